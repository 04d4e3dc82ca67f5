"""What spoils a fit, each in one sentence."""

import math
from typing import Literal, NamedTuple

import numpy as np

from fitline.maths.curve import Floats
from fitline.maths.least_squares import Fit
from fitline.maths.residuals.bend import SURE_LEVELS, intercept_of, turns_one_way
from fitline.maths.residuals.drift import LIKELY_WALK
from fitline.maths.residuals.survey import Survey, survey_of
from fitline.maths.residuals.trend import Trend
from fitline.maths.uncertainty import Uncertainty
from fitline.text import quoted, short

POSSIBLE_WALK = 0.015  # the odds of a random walk that are worth a word
ENOUGH = 0.97  # the share of a bend that the degree on offer must remove
EVEN_WEIGHTS = "1"  # the formula that undoes weights

type Kind = Literal["curve", "outliers", "marker", "correlated", "uneven", "groups", "intercept", "flat"]


class Finding(NamedTuple):
    """The app words the cure for each kind as a key, and the command line as a flag."""

    kind: Kind
    text: str
    subject: str = ""  # what the cure needs: the marker's value, the groups' column, a degree, a formula of weights
    points: tuple[int, ...] = ()  # the outliers or the markers, as indexes of the observations


def find(uncertainty: Uncertainty) -> list[Finding]:
    """The most important first."""
    fit = uncertainty.fit.plain
    survey = survey_of(fit)
    checks = [_flat, _marker, _groups]
    if not uncertainty.fit.robustness:
        checks.append(_outliers)
    if not survey.groups:  # the residuals of pooled groups say nothing about any one of them
        checks += [_intercept, _curve, _correlated, _uneven]
    with np.errstate(all="ignore"):
        return [finding for check in checks if (finding := check(fit, survey))]


def _flat(fit: Fit, _: Survey) -> Finding | None:
    return None if fit.syy else Finding("flat", "Every y is the same, so the line is flat and R² is undefined.")


def _marker(fit: Fit, survey: Survey) -> Finding | None:
    if not survey.marker:
        return None
    axis, value, rows = survey.marker
    shown = (fit.points.x_text if axis == "x" else fit.points.y_text)(value)
    often = "once" if len(rows) == 1 else f"{len(rows):,} times"
    text = f"{axis} = {shown} comes {often}, far from the rest: it looks like a missing reading."
    return Finding("marker", text, shown, tuple(rows.tolist()))


def _groups(_: Fit, survey: Survey) -> Finding | None:
    if not survey.groups:
        return None
    column, many, _share = survey.groups
    return Finding("groups", f"The {many:,} groups in {quoted(column)} lie on different lines.", column)


def _outliers(fit: Fit, survey: Survey) -> Finding | None:
    rows, trend = survey.outliers, survey.trend
    if not (trend and len(rows)):
        return None
    misses = np.abs(fit.points.y[rows] - trend.curve.at(trend.place(fit.points.x[rows])))
    worst = fit.points.point_text(int(rows[misses.argmax()]))
    if len(rows) == 1:
        text = f"One point, {worst}, lies far from the rest."
    else:
        text = f"{len(rows):,} points lie far from the rest; the furthest is {worst}."
    return Finding("outliers", text, points=tuple(rows.tolist()))


def _intercept(_: Fit, survey: Survey) -> Finding | None:
    if not survey.trend or (height := intercept_of(survey.trend)) is None:
        return None
    return Finding("intercept", f"The points do not head for the origin: left free, b is about {short(height, 3)}.")


def _curve(fit: Fit, survey: Survey) -> Finding | None:
    trend = survey.trend
    if not trend or trend.size <= fit.model.degree + 1:
        return None
    if survey.kink is not None:
        where = fit.points.x_text(survey.kink)
        return Finding("curve", f"The fit stops holding at x = {where}: the slope changes sharply, as in clipping.")
    shape = "a straight line" if fit.model.is_straight else f"degree {fit.model.degree}"
    return Finding("curve", f"The residuals curve: {shape} misses the shape of this data.", str(_enough_degree(trend)))


def _enough_degree(trend: Trend) -> int:
    least, squares = trend.sample.model.degree + 1, trend.squares
    gain = squares[least] - squares[trend.size]
    return next(
        size - 1 for size in range(least + 1, trend.size + 1) if squares[least] - squares[size] >= ENOUGH * gain
    )


def _correlated(_: Fit, survey: Survey) -> Finding | None:
    if not survey.drift or survey.is_dwarfed:
        return None
    if survey.drift.level_variance:
        why = "share an error" if survey.drift.dof >= SURE_LEVELS else "share an error, or it misses a bend"
        return Finding("correlated", f"Replicates agree better with each other than with the fit: they {why}.")
    if survey.drift.walk_odds > LIKELY_WALK:
        return Finding("correlated", "The residuals wander like a random walk, so the trend cannot be pinned down.")
    is_smooth = survey.trend and survey.trend.spare and turns_one_way(survey.trend)
    if survey.drift.walk_odds > POSSIBLE_WALK and not is_smooth:
        return Finding("correlated", "The residuals drift together, and may be a random walk that no fit can pin down.")
    return Finding("correlated", "The residuals drift together, so the points say less than their number suggests.")


def _uneven(fit: Fit, survey: Survey) -> Finding | None:
    if survey.uneven is None or not (survey.trend and (scatter := survey.trend.scatter)):
        return None
    sample = survey.trend.sample
    if fit.points.weights is not None:
        given, logs = "error bars" if fit.points.has_sigma else "weights", np.log(scatter.at(sample.x))
        if np.std(logs - np.log(sample.root)) < np.std(logs) / 2:
            cure = "" if fit.points.has_sigma else EVEN_WEIGHTS
            return Finding("uneven", f"The {given} differ along x far more than the scatter does.", cure)
        return Finding("uneven", f"The scatter changes along x in a way that the {given} do not match.")
    x = np.sort(sample.x)
    sds = scatter.at(x)
    first, middle, last = scatter.at(np.array([x[0], (x[0] + x[-1]) / 2, x[-1]])).tolist()
    # A shape from few points can overshoot, so no figure is beyond the residuals that can be seen.
    largest = float(np.abs(sample.y - fit.curve.at(sample.x)).max())
    low, high, start, end = (short(min(sd, largest), 2) for sd in (sds.min(), sds.max(), first, last))
    if not min(first, last) / 1.2 <= middle <= max(first, last) * 1.2:
        return Finding("uneven", f"The scatter changes along x, between {low} and {high}.")
    verb, cure = "grows" if last > first else "shrinks", _weight_formula(x, sds) if fit.points.is_x_as_read else ""
    return Finding("uneven", f"The scatter {verb} with x, from about {start} to {end}.", cure)


def _weight_formula(x: Floats, sds: Floats) -> str:
    """The one that leaves the scatter most even, if any does better than none. x is in order."""
    weights = {"": np.ones(len(x))}
    if x[0] > 0:
        weights |= {"1/x": 1 / x, "1/x^2": (x[-1] / x) ** 2}
    elif x[0] == 0:  # a blank has scatter too, so the powers are of x plus a round number
        top = math.floor(math.log10(x[-1]))
        for offset in (digit * 10.0**place for place in range(top - 5, top + 1) for digit in (1, 2, 5)):
            shares, formula = x[-1] / (x + offset), f"1/(x+{short(offset, 1)})"
            weights |= {formula: shares, f"{formula}^2": shares**2}
    return min(weights, key=lambda formula: float(np.std(np.log(sds) + np.log(weights[formula]) / 2)))
