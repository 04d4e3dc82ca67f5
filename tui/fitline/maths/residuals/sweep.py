"""One pass over more rows than a sample holds, for what a sample can miss: rare outliers, and brief drift."""

import math
from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from fitline.maths.curve import Floats
from fitline.maths.least_squares import Fit
from fitline.maths.residuals.drift import Loads, Series, block_starts
from fitline.maths.residuals.outliers import abrupt, cutoff, scores
from fitline.maths.residuals.sample import NO_ROWS, Flags, Rows, Sample
from fitline.maths.residuals.trend import Trend
from fitline.maths.sums import dot

SAMPLE_DOUBT = 1.05  # widens the cutoff, since the scatter is known only from the sample


class Block(NamedTuple):
    """A stretch of rows: its outliers, and figures for each of the others."""

    outliers: Rows
    place: Floats
    misses: Floats  # pulled
    pull: Floats
    load: Floats  # what a pulled miss is multiplied by, to give the weighted residual that moves the fit


class Sweep(NamedTuple):
    outliers: Rows
    series: Series
    loads: Loads
    sandwich: Floats  # the coefficients' covariance if the rows are independent. Only where the scatter is uneven


def blocks(fit: Fit, trend: Trend, vouched: Rows, marked: Rows) -> Iterator[Block]:
    """`vouched` are the sample's outliers. The `marked` rows are left out, like those of no weight."""
    points, scatter = fit.points, trend.scatter
    limit = SAMPLE_DOUBT * cutoff(trend, fit.n, trend.dof)
    furthest = limit * math.sqrt(max(trend.variance, trend.floor))
    if scatter and scatter.bins and trend.sample.x_order is not None:
        # Looking up every row's bin is slow out of order, and the rough shape serves for all but the final scores.
        furthest, scatter = furthest * float(scatter.bins[1].min()), scatter._replace(bins=None)
    starts = block_starts(fit.n).tolist()
    ones = np.ones(starts[1])
    for start, stop in zip(starts, [*starts[1:], fit.n], strict=True):
        x, y = points.x[start:stop], points.y[start:stop]
        place, skipped, outliers = trend.place(x), _flags(marked, start, stop), NO_ROWS
        root = ones[: len(x)]
        if points.weights is not None:
            root = np.sqrt(points.weights[start:stop] * (1 / fit.mean_weight))
            if fit.used < fit.n:
                skipped = root == 0 if skipped is None else skipped | (root == 0)
        pull = load = root
        if scatter:
            load = scatter.at(x)
            pull = root / load
            if points.weights is not None:
                load *= root
        misses = trend.curve.at(place)
        np.subtract(y, misses, out=misses)
        if points.weights is not None or scatter:
            misses *= pull
        if skipped is not None:
            misses[skipped] = 0.0
        if not -furthest <= misses[misses.argmin()] <= misses[misses.argmax()] <= furthest:
            far = ~(np.abs(misses) <= furthest)
            far[far] = scores(trend, Sample(fit.model, NO_ROWS, x[far], y[far], root[far], True, 0.0)) > limit
            far = abrupt(misses, far, _flags(vouched, start, stop))
            outliers, skipped = start + np.flatnonzero(far), far if skipped is None else far | skipped
        if skipped is not None:
            kept = ~skipped
            place, misses = place[kept], misses[kept]
            pull = pull[kept] if points.weights is not None or scatter else ones[: len(place)]
            load = load[kept] if scatter else pull
        yield Block(outliers, place, misses, pull, load)


def sweep(fit: Fit, trend: Trend, vouched: Rows, marked: Rows) -> Sweep:
    """Sums each block against powers of x. The trend's terms and the fit's basis are both mixes of those."""
    powers, own = trend.powers, fit.model.degree + 1
    is_plain = fit.points.weights is None and not trend.scatter
    ones = np.ones(block_starts(fit.n)[1])
    outliers, rows, sandwich = [], [], np.zeros((own, own))
    for far, place, misses, pull, load in blocks(fit, trend, vouched, marked):
        outliers.append(far)
        if not len(misses):
            continue
        raised = [ones[: len(misses)], place]
        while len(raised) < powers:
            raised.append(raised[-1] * place)
        moved = misses if is_plain else misses * load
        terms = [dot(pull, power) for power in raised]
        loads = [dot(load, power) for power in raised[:own]] if trend.scatter else terms[:own]
        moves = [dot(moved, power) for power in raised[:own]]
        total = moves[0] if is_plain else dot(misses, raised[0])
        rows.append([len(misses), dot(misses, misses), dot(misses[1:], misses[:-1]), total, *terms, *loads, *moves])
        if trend.scatter:
            parts = [moved, *(moved * power for power in raised[1:own])]
            for i, j in combinations_with_replacement(range(own), 2):
                sandwich[i, j] = sandwich[j, i] = sandwich[i, j] + dot(parts[i], parts[j])

    table, to_basis = np.array(rows), trend.in_powers(fit.basis.curves) / fit.used
    counts, squares, neighbours, totals = table[:, :4].T
    lengths = np.sqrt(counts)[:, None]
    columns = table[:, 4 : 4 + powers] @ (trend.terms[:powers, : trend.size] @ trend.inverse)
    dof, square = int(counts.sum()) - trend.size, float(squares.sum()) or 1e-300
    series = Series(np.column_stack([columns, totals]) / lengths, dof, square / dof, float(neighbours.sum()) / square)
    loaded = table[:, -2 * own : -own] @ to_basis
    within = table[:, -own:] @ to_basis - loaded * (totals / counts)[:, None]
    return Sweep(np.concatenate(outliers), series, Loads(loaded / lengths, within), to_basis.T @ sandwich @ to_basis)


def _flags(rows: Rows, start: int, stop: int) -> Flags | None:
    """None if none of these sorted rows is in the stretch."""
    if not (len(rows) and len(inside := rows[slice(*rows.searchsorted((start, stop)))])):
        return None
    flags = np.zeros(stop - start, bool)
    flags[inside - start] = True
    return flags
