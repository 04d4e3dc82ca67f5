"""The next step of a descent, set out so that it can be checked by hand.

Every result is the rule's own: this module takes the step, and only names the numbers that went into it. They are in
the coordinates in which descent runs, and are listed as its parameters are, lowest power first.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from fitline.frozen import FrozenValue
from fitline.maths.curve import Curve
from fitline.maths.descent import updates
from fitline.maths.descent.run import Run
from fitline.maths.descent.scaling import Parameters
from fitline.maths.descent.updates import ADAM_DECAY, EPSILON, RMSPROP_DECAY, State, filled, recalled
from fitline.text import short


class Row(NamedTuple):
    """One point's part in the step."""

    x: float  # in data units, like y
    y: float
    features: Parameters  # what each parameter is multiplied by: for a line, 1 and the scaled x
    target: float  # the scaled y
    fitted: float
    miss: float  # fitted - target
    weight: float  # weights average 1
    products: Parameters  # weight·feature·miss
    after: Parameters | None  # with `per-point`, the parameters once this point has moved them


class Working(NamedTuple):
    """One line of arithmetic: name = formula = numbers = value."""

    name: str
    formula: str
    template: str  # the formula, with {} for each operand
    operands: tuple[float, ...]
    value: float

    def numbers(self, digits: int = 5) -> str:
        texts = (short(operand, digits) for operand in self.operands)
        is_enclosed = "({})" in self.template and len(self.operands) == 1
        return self.template.format(*(f"({text})" if text[0] == "-" and not is_enclosed else text for text in texts))


class WorkedStep(FrozenValue):
    number: int
    names: tuple[str, ...]  # b, m, c2, c3…
    rows: tuple[Row, ...]  # the first few of the points that the step uses
    count: int  # how many it uses
    sums: Parameters  # of `products`, over all of them
    workings: tuple[tuple[Working, ...], ...]  # for each parameter: the gradient, any memory, and last the update
    before: Parameters
    after: Parameters
    curve: Curve  # `after`, in data units


def work_out(run: Run, most_rows: int = 8) -> WorkedStep:
    """A step that would overflow gives inf or nan."""
    surface, state, rule = run.surface, run.state, run.rule
    chosen = updates.subset(surface.n, run.tuning, state.taken) if rule.uses_batch_size else range(surface.n)
    names = tuple("bm"[power] if power < 2 else f"c{power}" for power in surface.fit.model.powers)
    with np.errstate(all="ignore"):
        moved = rule.step(surface, state, run.rate, run.tuning)
        rows = _rows(run, list(chosen[: max(most_rows, 1)]))
    gradient = moved.direction if rule.uses_batch_size else surface.gradient(state.parameters)
    is_summed = rule.step in (updates.summed, updates.per_point)
    sums = moved.direction if is_summed else [slope * len(chosen) / 2 for slope in gradient]

    def workings(k: int) -> tuple[Working, ...]:
        lines = [Working("gradient", "(2/n)·sum", f"(2/{len(chosen)})·{{}}", (sums[k],), gradient[k])] * (not is_summed)
        lines += _MEMORIES[rule.step](run, moved, k, gradient[k]) if rule.step in _MEMORIES else []
        formula = f"{names[k]} - rate·{lines[-1].name if lines else 'sum'}"
        operands = state.parameters[k], run.rate, moved.direction[k]
        return (*lines, Working(names[k], formula, "{} - {}·{}", operands, moved.parameters[k]))

    return WorkedStep(
        run.steps + 1,
        names,
        rows,
        len(chosen),
        sums,
        tuple(map(workings, range(len(names)))),
        state.parameters,
        moved.parameters,
        surface.scale.to_curve(moved.parameters),
    )


def _rows(run: Run, chosen: list[int]) -> tuple[Row, ...]:
    ((features, targets, weights),) = run.surface.points(chosen)
    points, parameters, rows = run.surface.fit.points, np.array(run.state.parameters), []
    maps = updates.point_maps(features, targets, run.rate * weights) if run.rule.step is updates.per_point else None
    for at, weight in enumerate(np.broadcast_to(weights, len(chosen)).tolist()):
        own, target, after = features[:, at], float(targets[at]), None
        fitted = float(parameters @ own)
        if maps is not None:
            parameters = parameters + maps[:, :, at] @ np.append(parameters, 1.0)
            after = parameters.tolist()
        x, y, miss = float(points.x[chosen[at]]), float(points.y[chosen[at]]), fitted - target
        rows.append(Row(x, y, own.tolist(), target, fitted, miss, weight, (weight * miss * own).tolist(), after))
    return tuple(rows)


def _sign(run: Run, moved: State, k: int, slope: float) -> Sequence[Working]:
    return [Working("sign", "sign(gradient)", "sign({})", (slope,), moved.direction[k])]


def _momentum(run: Run, moved: State, k: int, slope: float) -> Sequence[Working]:
    operands = run.tuning.momentum, recalled(run.state, 1)[0][k], slope
    return [Working("speed", "momentum·speed + gradient", "{}·{} + {}", operands, moved.memory[0][k])]


def _adagrad(run: Run, moved: State, k: int, slope: float) -> Sequence[Working]:
    before, after = recalled(run.state, 1)[0][k], moved.memory[0][k]
    squares = Working("squares", "squares + gradient²", "{} + {}²", (before, slope), after)
    return [squares, _stride(moved, k, slope, squares)]


def _rmsprop(run: Run, moved: State, k: int, slope: float) -> Sequence[Working]:
    square = _blended("square", RMSPROP_DECAY, recalled(run.state, 1)[0][k], slope, "²", moved.memory[0][k])
    return [square, _stride(moved, k, slope, square)]


def _adam(run: Run, moved: State, k: int, slope: float) -> Sequence[Working]:
    (means, squares), decay = recalled(run.state, 2), run.tuning.momentum
    mean = _blended("mean", decay, means[k], slope, "", moved.memory[0][k])
    square = _blended("square", ADAM_DECAY, squares[k], slope, "²", moved.memory[1][k])
    formula = f"(mean/(1 - {short(decay)}^t))/sqrt(square/(1 - {ADAM_DECAY}^t))"
    operands = mean.value, filled(decay, moved.taken), square.value, filled(ADAM_DECAY, moved.taken)
    template = _over_root("({}/{})", "{}/{}", square.value / operands[-1])
    return [mean, square, Working("stride", formula, template, operands, moved.direction[k])]


def _blended(name: str, decay: float, before: float, slope: float, power: str, after: float) -> Working:
    formula = f"{short(decay)}·{name} + {short(1 - decay)}·gradient{power}"
    return Working(name, formula, "{}·{} + {}·{}" + power, (decay, before, 1 - decay, slope), after)


def _stride(moved: State, k: int, slope: float, square: Working) -> Working:
    template = _over_root("{}", "{}", square.value)
    return Working("stride", f"gradient/sqrt({square.name})", template, (slope, square.value), moved.direction[k])


def _over_root(above: str, below: str, square: float) -> str:
    """The guard against dividing by zero is shown once it is large enough to alter a shown digit."""
    return f"{above}/sqrt({below})" if square > (1e6 * EPSILON) ** 2 else f"{above}/(sqrt({below}) + {EPSILON})"


_MEMORIES: dict[object, Callable[[Run, State, int, float], Sequence[Working]]] = {
    updates.fixed_step: _sign,
    updates.momentum: _momentum,
    updates.adagrad: _adagrad,
    updates.rmsprop: _rmsprop,
    updates.adam: _adam,
}
