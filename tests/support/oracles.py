"""The maths done the slow, plain way, sharing no code with fitline."""

import math
from fractions import Fraction

import numpy as np


def exact_fit(x, y, through_origin=False):
    x, y, n = list(map(Fraction, x)), list(map(Fraction, y)), len(x)
    x_mean, y_mean = (0, 0) if through_origin else (sum(x) / n, sum(y) / n)
    sxx = sum((a - x_mean) ** 2 for a in x)
    m = sum((a - x_mean) * (c - y_mean) for a, c in zip(x, y, strict=True)) / sxx
    b = y_mean - m * x_mean
    sse = sum((m * a + b - c) ** 2 for a, c in zip(x, y, strict=True))
    dof = n - (1 if through_origin else 2)
    return {"m": float(m), "b": float(b), "sse": float(sse), "m_stderr": math.sqrt(sse / dof / sxx) if dof else None}


def digits(value, truth):
    """How many significant digits of `value` are right, up to 16."""
    error = abs(value - truth) / abs(truth)
    return max(-math.log10(max(error, 1e-16)), 0.0) if math.isfinite(error) else 0.0


def hard_cases():
    chance, i = np.random.default_rng(1), np.arange(1000.0)
    return {
        "epoch milliseconds, 10 ms apart": (1.7e12 + 10 * i, 20 + 0.003 * i + chance.normal(0, 0.05, 1000)),
        "a line with 1e-6 noise": (i, 3 + 2.5 * i + chance.normal(0, 1e-6, 1000)),
        "tiny x, y near 1e9": (i * 1e-9, 1e9 + 0.002 * i + chance.normal(0, 0.01, 1000)),
    }


def literal_descent(rule, points, m, b, rate, steps, through_origin, subset):
    """m and b, after `literal_steps`."""
    rows = [([x, 0 if through_origin else 1], y, 1) for x, y in points]
    return tuple(literal_steps(rule, rows, [m, b], rate, steps, subset))


def literal_steps(rule, rows, values, rate, steps, subset, momentum=0.9):
    """Each row is a point's features, its y and its weight. `subset(step)` gives the indexes of a mini-batch."""

    def slopes_of(used):
        misses = [w * (sum(f * v for f, v in zip(features, values, strict=True)) - y) for features, y, w in used]
        return [sum(row[0][k] * miss for row, miss in zip(used, misses, strict=True)) for k in range(len(values))]

    speed, square = [0.0] * len(values), [0.0] * len(values)
    for step in range(steps):
        if rule == "per-point":
            for row in rows:
                values = [value - rate * slope for value, slope in zip(values, slopes_of([row]), strict=True)]
            continue
        used = [rows[i] for i in subset(step)] if rule == "mini-batch" else rows
        moves = [slope * (1 if rule == "sum" else 2 / len(used)) for slope in slopes_of(used)]
        for k, slope in enumerate(moves):
            if rule == "fixed-step":
                moves[k] = math.copysign(1, slope) if slope else 0
            if rule == "momentum":
                moves[k] = speed[k] = momentum * speed[k] + slope
            if rule == "adam":
                speed[k] = momentum * speed[k] + (1 - momentum) * slope
                square[k] = 0.999 * square[k] + 0.001 * slope**2
                root = (square[k] / (1 - 0.999 ** (step + 1))) ** 0.5
                moves[k] = speed[k] / (1 - momentum ** (step + 1)) / (root + 1e-8)
            if rule == "adagrad":
                square[k] += slope**2
                moves[k] = slope / (square[k] ** 0.5 + 1e-8)
            if rule == "rmsprop":
                square[k] = 0.9 * square[k] + 0.1 * slope**2
                moves[k] = slope / (square[k] ** 0.5 + 1e-8)
        values = [value - rate * move for value, move in zip(values, moves, strict=True)]
    return values
