"""How often the 95% intervals hold the truth, beside statsmodels', and how often clean data draw a finding.

Give a number of runs for each design; the default is 2,000. It exits with 1 if a figure misses its target.
"""

import sys

import numpy as np
import statsmodels.api as sm
from scipy import stats

from common import print_table
from fitline.maths.findings import find
from fitline.maths.influence import most_influential
from support.simulations import (
    CLEAN,
    EVEN_LEVELS,
    HARD,
    INDEPENDENT,
    LEVELS,
    SPOILT,
    Design,
    holds,
    is_likely_walk,
    itself,
    judged,
    ramp,
    times,
    walk,
)

MOST_POINTS = 2_000  # larger designs get fewer runs
MISSES = []


def percent(name, share, runs, low=0.0, high=1.0):
    """Notes a share that is outside its target by more than the chance in so many runs."""
    slack = 2 * np.sqrt(0.05 * 0.95 / runs)
    if not low - slack <= share <= high + slack:
        MISSES.append(f"{name}: {share:.1%}")
    return f"{share:.1%}"


def runs_for(points, runs):
    return max(runs * MOST_POINTS // max(points, MOST_POINTS), runs // 4)


def statsmodels_intervals(design, y):
    """For m: the default, and Newey and West's with the usual number of lags."""
    terms = np.vander(design.x, design.model.degree + 1, True)[:, design.model.through_origin :]
    fitted = sm.WLS(y, terms, 1.0 if design.weights is None else design.weights).fit()
    hac = fitted.get_robustcov_results("HAC", maxlags=int(4 * (len(y) / 100) ** (2 / 9)))
    return [result.conf_int()[0 if design.model.through_origin else 1] for result in (fitted, hac)]


def coverage(name, design, runs, low, high, widest):
    runs, held, errors, widths, named = runs_for(len(design.x), runs), [], [], [], []
    for y, found in design.runs(runs):
        m = design.truth[1]
        held.append([holds(interval, m) for interval in (*statsmodels_intervals(design, y), found.intervals[1])])
        held[-1].append(holds(found.intervals[0] or (0, 0), design.truth[0]))
        errors.append(found.fit.m - m)
        widths.append(np.ptp(found.intervals[1]))
        findings = find(found)
        named.append((any("random walk" in one.text for one in findings), any(one.kind == "curve" for one in findings)))
    default, hac, ours, of_b = np.mean(held, axis=0)
    width = np.mean(widths) / (2 * np.quantile(np.abs(errors), 0.95))
    if width > widest:
        MISSES.append(f"{name}: {width:.2f} times the ideal width")
    of_b = "" if design.model.through_origin else percent(f"{name}, b", of_b, runs, low, high)
    shown = percent(name, ours, runs, low, high)
    return (
        name,
        f"{default:.0%}",
        f"{hac:.0%}",
        shown,
        of_b,
        f"{width:.2f}",
        *(f"{share:.0%}" for share in np.mean(named, axis=0)),
    )


def likely_walks(name, design, runs):
    """Of the runs that are called a likely random walk, and so are given the intervals of one."""
    held = [holds(found.intervals[1], design.truth[1]) for _, found in design.runs(runs) if is_likely_walk(found)]
    return name, f"{len(held) / runs:.0%}", percent(name, np.mean(held), len(held), 0.9)


def predictions(name, x, size, runs, weights=None):
    """The chance that a new reading at each end is inside its interval. With weights, the top end is twice as far."""
    design, ends, chances = Design(x, times(size), weights=weights), x[[0, -1]] * [1, 1 if weights is None else 2], []
    for y, found in design.runs(runs):
        gap = found.fit.curve.at(ends) - np.polyval(design.truth[::-1], ends)
        low, high = sm.OLS(y, sm.add_constant(x)).fit().get_prediction(sm.add_constant(ends)).conf_int(obs=True).T
        halves = np.array([(high - low) / 2, found.half_band(ends, 1)])
        chances.append(stats.norm.cdf((gap + halves) / size(ends)) - stats.norm.cdf((gap - halves) / size(ends)))
    theirs, ours = np.mean(chances, axis=0)
    return name, *(f"{share:.0%}" for share in theirs), *(percent(name, share, runs, 0.9, 0.99) for share in ours)


def false_alarms(name, make, runs):
    chance, alarms = np.random.default_rng(0), []
    for _ in range(runs := runs_for(len(make(chance)[0]), runs)):
        *data, more = make(chance)
        found = judged(*data, **more)
        alarms.append((bool(find(found)), any(pull.stands_out for pull in most_influential(found.fit))))
    return name, *(percent(name, share, runs, high=0.05) for share in np.mean(alarms, axis=0))


def main():
    runs = int(sys.argv[1]) if len(sys.argv) > 1 else 2000
    header = ["statsmodels", "its HAC", "fitline", "fitline, for b", "Width", "Called a walk", "A curve"]
    rows = [coverage(*item, runs, 0.94, 0.96, 1.5) for item in INDEPENDENT.items()]
    print_table(["Errors", *header], rows + [coverage(*item, runs, 0.9, 1, 1.5) for item in SPOILT.items()])
    print_table(["Hard cases", *header], [coverage(*item, runs, 0, 1, np.inf) for item in HARD.items()])
    walks = [likely_walks(name, design, runs) for name, design in HARD.items() if design.noise is walk]
    print_table(["Random walks", "Called likely", "Of those, held"], walks)
    calibrations = [
        ("∝ x, 8 levels × 3, 1 to 200", LEVELS, itself),
        ("∝ x, 8 levels × 3, 1 to 8", EVEN_LEVELS, itself),
        ("√(5² + x²), 8 levels × 3, 1 to 200", LEVELS, lambda x: np.hypot(5, x)),
        ("∝ x, n = 100, 1 to 10", ramp(100), itself),
    ]
    header = ["Scatter", "statsmodels, low end", "high end", "fitline, low end", "high end"]
    beyond = predictions("∝ x, fitline given weights, at twice the top standard", LEVELS, itself, runs, LEVELS**-2)
    print_table(header, [*(predictions(*calibration, runs) for calibration in calibrations), beyond])
    print_table(["Clean data", "Any finding", "Any mark"], [false_alarms(*item, runs) for item in CLEAN.items()])
    sys.exit("\n".join(["Short of the target:", *MISSES]) if MISSES else 0)


if __name__ == "__main__":
    main()
