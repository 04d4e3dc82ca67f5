"""`fitline.fit` with its standard errors, on a million points in memory, beside numpy and statsmodels."""

import timeit

import numpy as np
import statsmodels.api as sm

import fitline
from common import noisy_line, print_table

COUNT = 1_000_000


def milliseconds(job, repeat):
    return min(timeit.repeat(job, number=1, repeat=repeat)) * 1e3


def main():
    x, y = noisy_line(COUNT).values()
    sigma = 1 + x / 10
    uneven, weights = 2.5 * x + 7 + (y - 2.5 * x - 7) * sigma, sigma**-2
    spoilt, terms, pulls = y + 500 * (np.arange(COUNT) % 20 == 0), sm.add_constant(x), 1 / sigma
    jobs = [
        ("a line", y, {}, "numpy.polyfit", lambda: np.polyfit(x, y, 1)),
        ("a weighted line", uneven, {"weights": weights}, "numpy.polyfit", lambda: np.polyfit(x, uneven, 1, w=pulls)),
        ("a cubic", y, {"degree": 3}, "numpy.polyfit", lambda: np.polyfit(x, y, 3)),
        ("a robust line", spoilt, {"robust": True}, "statsmodels RLM", lambda: sm.RLM(spoilt, terms).fit().bse),
    ]
    rows = []
    for name, heights, options, peer, job in jobs:
        ours = milliseconds(lambda y=heights, options=options: fitline.fit(x, y, **options).coefficient_stderrs, 9)
        theirs = milliseconds(job, 2 if options.get("robust") else 9)
        rows.append((name, ours, peer, theirs, theirs / ours))
    print_table(["Fit", "fitline (ms)", "Peer", "Peer (ms)", "Times as quick"], rows)


if __name__ == "__main__":
    main()
