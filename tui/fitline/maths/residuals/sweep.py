"""One pass over more rows than a sample holds, for what a sample can miss: rare outliers, and brief drift."""

import math
from typing import NamedTuple

import numpy as np

from fitline.maths.curve import Floats
from fitline.maths.least_squares import Fit
from fitline.maths.residuals.drift import Loads, Series, block_starts
from fitline.maths.residuals.outliers import abrupt, cutoff, scores
from fitline.maths.residuals.sample import Flags, Rows, Sample
from fitline.maths.residuals.trend import Trend

SAMPLE_DOUBT = 1.05  # widens the cutoff, since the scatter is known only from the sample


class Sweep(NamedTuple):
    outliers: Rows
    series: Series
    loads: Loads
    sandwich: Floats  # the coefficients' covariance if the rows are independent. Only where the scatter is uneven


def sweep(fit: Fit, trend: Trend, vouched: Rows, marked: Rows) -> Sweep:
    """`vouched` are the sample's outliers. The `marked` rows are left out."""
    points, powers, own = fit.points, trend.powers, fit.model.degree + 1
    limit = SAMPLE_DOUBT * cutoff(trend, fit.n, trend.dof)
    furthest = limit * math.sqrt(max(trend.variance, trend.floor))
    starts = block_starts(fit.n).tolist()
    ones = np.ones(starts[1])
    outliers, rows, sandwich = [vouched[:0]], [], np.zeros((own, own))
    for start, stop in zip(starts, [*starts[1:], fit.n], strict=True):
        x, y = points.x[start:stop], points.y[start:stop]
        place, root = trend.place(x), ones[: len(x)]
        misses = trend.curve.at(place)
        np.subtract(y, misses, out=misses)
        skipped = _flags(marked, start, stop)
        if points.weights is not None:
            root = np.sqrt(points.weights[start:stop] * (1 / fit.mean_weight))
            if not root.min():
                skipped = root == 0 if skipped is None else skipped | (root == 0)
        pull = load = root
        if trend.scatter:
            sd = trend.scatter.at(x)
            pull, load = root / sd, root * sd
        if points.weights is not None or trend.scatter:
            misses *= pull
        if skipped is not None:
            misses[skipped] = 0.0
        if not -furthest <= misses.min() <= misses.max() <= furthest:
            far = ~(np.abs(misses) <= furthest)
            far[far] = scores(trend, Sample(fit.model, vouched, x[far], y[far], root[far], True, 0.0)) > limit
            far = abrupt(misses, far, _flags(vouched, start, stop))
            outliers.append(start + np.flatnonzero(far))
            skipped = far if skipped is None else far | skipped
        if skipped is not None:
            is_even, kept = load is pull, np.flatnonzero(~skipped)
            place, misses, pull = place[kept], misses[kept], pull[kept]
            load = pull if is_even else load[kept]
        if not len(misses):
            continue
        raised = [ones[: len(misses)], place]
        while len(raised) < powers:
            raised.append(raised[-1] * place)
        moved = misses if points.weights is None and not trend.scatter else misses * load
        terms = [pull @ power for power in raised]
        loads = terms[:own] if load is pull else [load @ power for power in raised[:own]]
        moves = [moved @ power for power in raised[:own]]
        total = moves[0] if moved is misses else misses @ raised[0]
        rows.append([len(misses), misses @ misses, misses[1:] @ misses[:-1], total, *terms, *loads, *moves])
        if trend.scatter:
            parts = [moved, *(moved * power for power in raised[1:own])]
            sandwich += [[one @ other for other in parts] for one in parts]

    table, to_basis = np.array(rows), trend.in_powers(fit.basis.curves) / fit.used
    counts, squares, neighbours, totals = table[:, :4].T
    lengths = np.sqrt(counts)[:, None]
    columns = table[:, 4 : 4 + powers] @ (trend.terms[:powers, : trend.size] @ trend.inverse)
    dof, total = int(counts.sum()) - trend.size, float(squares.sum()) or 1e-300
    series = Series(np.column_stack([columns, totals]) / lengths, dof, total / dof, float(neighbours.sum()) / total)
    loaded, moved = table[:, -2 * own : -own] @ to_basis, table[:, -own:] @ to_basis
    within = moved - loaded * (totals / counts)[:, None]
    return Sweep(np.concatenate(outliers), series, Loads(loaded / lengths, within), to_basis.T @ sandwich @ to_basis)


def _flags(rows: Rows, start: int, stop: int) -> Flags | None:
    """None if none of these sorted rows is in the stretch."""
    if not (len(rows) and len(inside := rows[slice(*rows.searchsorted((start, stop)))])):
        return None
    flags = np.zeros(stop - start, bool)
    flags[inside - start] = True
    return flags
