"""Why a descent is where it is, in a sentence or two."""

import math
from typing import Literal, NamedTuple

from fitline.maths.descent.rules import critical_rate
from fitline.maths.descent.run import Run
from fitline.text import counted, short

CRAWL = 2000  # steps to go
NARROW = 50  # steepest curvature over flattest

type Status = Literal["converged", "closing in", "crawling", "overshooting", "hovering", "diverged"]
type Cure = Literal["best rate", "standard scaling", "lower rate"]


class Diagnosis(NamedTuple):
    """The app words the cure as a key, and the command line as a flag."""

    status: Status
    sentence: str
    cure: Cure | None = None


def steps_to_go(run: Run) -> int | None:
    """Each step multiplies the distance along each axis of the bowl by 1 - η·λ, so the count is known."""
    if run.ending == "converged":
        return 0
    surface, rate = run.surface, run.batch_rate
    if run.ending or not run.rule.predictable or rate is None:
        return None
    paces = [rate * curvature for curvature in surface.curvatures]
    if max(paces) >= 2:
        return None
    decays = [math.log1p(-min(pace, 2 - pace, 1 - 1e-16)) for pace in paces]
    parts = surface.distances_by_axis(run.state.parameters)

    def arrived(steps: int) -> bool:
        left = (part * math.exp(decay * steps) for part, decay in zip(parts, decays, strict=True))
        return math.hypot(*left) <= surface.tolerance

    low, high = 0, 1
    while not arrived(high):
        if high > 1e300:
            return None
        low, high = high, high * 16
    while high - low > 1 + high // 10**6:
        middle = (low + high) // 2
        low, high = (low, middle) if arrived(middle) else (middle, high)
    return high


def stable_below(limit: float) -> str:
    """Rounded down, so that it holds for every rate under the figure shown."""
    unit = 10.0 ** (math.floor(math.log10(limit * (1 + 1e-12))) - 2)
    return f"Rates below {short(math.floor(limit * (1 + 1e-12) / unit) * unit, 3)} are stable."


def diagnose(run: Run) -> Diagnosis:
    diagnosis = _diagnose(run)
    return diagnosis._replace(sentence=f"Stopped as set. {diagnosis.sentence}") if run.stopped else diagnosis


def _diagnose(run: Run) -> Diagnosis:
    surface, limit = run.surface, run.rate_limit
    if run.ending == "converged":
        return Diagnosis("converged", f"Converged on least squares in {counted(run.steps, 'step')}.")
    if run.ending == "diverged":
        bound = stable_below(limit) if limit else "It is too high for these points."
        return Diagnosis("diverged", f"Diverged at rate {short(run.rate, 3)}. {bound}", "best rate")
    if limit and run.rate >= limit * (1 - 1e-12):
        how = "by more each time" if run.rate > limit * (1 + 1e-12) else "and never by less"
        return Diagnosis("overshooting", f"Overshooting, {how}. {stable_below(limit)}", "best rate")

    narrow = surface.steepest > NARROW * surface.flattest
    gap = short(run.distance * surface.scale.y_unit, 2)
    if run.hovering:
        sentence = f"Hovering about {gap} in y from least squares: this rule does not settle."
        return Diagnosis("hovering", sentence, "standard scaling" if narrow else "lower rate")

    to_go = steps_to_go(run)
    left = (
        f"{gap} in y to go"
        if to_go is None
        else f"about {rounded_count(to_go)} {'step' if to_go == 1 else 'steps'} to go"
    )
    if _crawls(run, to_go):
        if narrow:
            return Diagnosis("crawling", f"Crawling, {left}: {_why_narrow(run)}.", "standard scaling")
        if not _overshoots(run):
            return Diagnosis("crawling", f"Crawling, {left}: the rate is too low.", "best rate")
    if _overshoots(run):
        return Diagnosis("overshooting", f"Overshooting, but by less each time: {left}.", "best rate")
    return Diagnosis("closing in", f"Closing in: {left}.")


def _crawls(run: Run, to_go: int | None) -> bool:
    if to_go is not None:
        return to_go > CRAWL
    if run.ending == "stalled":
        return True
    if run.slowest_pace is not None:
        return run.slowest_pace * CRAWL < math.log(run.distance / run.surface.tolerance) / 4
    return (
        max(abs(value - best) for value, best in zip(run.state.parameters, run.surface.best, strict=True))
        > CRAWL * run.rate
    )


def _overshoots(run: Run) -> bool:
    """Whether swinging across the minimum is what keeps descent from arriving."""
    surface, rule = run.surface, run.rule
    if rule.predictable and run.batch_rate:
        return run.batch_rate * (surface.flattest + surface.steepest) > 2 * 1.01
    if rule.name == "momentum":
        return run.rate > 1.01 * critical_rate(surface, run.tuning)
    return False


def _why_narrow(run: Run) -> str:
    sums, scale = run.surface.fit.sums, run.surface.scale
    if not run.surface.fit.model.is_straight:
        return "the powers of x are too alike"
    spread = math.sqrt(sums.sxx / sums.weight) / scale.x_unit
    if abs(sums.x_mean - scale.x0) / scale.x_unit > max(1.0, 3 * spread):
        return "the points are far from x = 0"
    if spread < 1:
        return "the points are close together in x"
    return "the x values are large" if spread * spread > NARROW else "x is not centred on 0"


def rounded_count(steps: int) -> str:
    return f"{steps:.0e}" if steps >= 1e9 else f"{round(steps, min(0, 2 - len(str(steps)))):,}"
