"""Polynomial least squares in exact fractions, and data on which floats struggle."""

import math
from fractions import Fraction

import numpy as np


def exact_polynomial(x, y, degree, through_origin=False, weights=None):
    """The free coefficients, lowest power first, and their standard errors."""
    powers = range(through_origin, degree + 1)
    x, y, w = (
        [Fraction(float(value)) for value in values] for values in (x, y, [1] * len(x) if weights is None else weights)
    )
    moments = [sum(c * a**k for a, c in zip(x, w, strict=True)) for k in range(2 * degree + 1)]
    right = [sum(c * b * a**k for a, b, c in zip(x, y, w, strict=True)) for k in powers]
    rows = [
        [*(moments[j + k] for k in powers), b, *(int(j == k) for k in powers)]
        for j, b in zip(powers, right, strict=True)
    ]
    for j in range(len(rows)):
        pivot = [value / rows[j][j] for value in rows[j]]
        rows = [
            pivot if k == j else [a - row[j] * b for a, b in zip(row, pivot, strict=True)] for k, row in enumerate(rows)
        ]
    size = len(rows)
    coefficients = [row[size] for row in rows]
    sse = sum(c * b * b for b, c in zip(y, w, strict=True)) - sum(
        a * b for a, b in zip(coefficients, right, strict=True)
    )
    stderrs = [math.sqrt(sse / (len(x) - size) * row[size + 1 + j]) for j, row in enumerate(rows)]
    return list(map(float, coefficients)), stderrs


def hard_polynomials():
    """Each is x, y and the degree."""
    chance, whole = np.random.default_rng(1), np.arange(21.0)
    loads, near, years = np.tile(np.arange(1, 21) * 1.5e5, 2), chance.uniform(-9, -3, 80), np.arange(1950.0, 2026)
    return {
        "a load cell, degree 2": (loads, 7e-4 + 7e-7 * loads - 3e-15 * loads**2 + chance.normal(0, 2e-4, 40), 2),
        "years as x, degree 4": (years, np.exp((years - 1950) / 40) + chance.normal(0, 0.05, 76), 4),
        "no noise, degree 5": (whole, np.polyval([1] * 6, whole), 5),
        "huge noise, degree 5": (
            whole,
            np.polyval([1] * 6, whole) + 50 * np.diff(np.eye(21), 6) @ chance.integers(-9999, 9999, 15),
            5,
        ),
        "x from -9 to -3, degree 10": (near, 0.85 + np.tanh(near + 6) / 15 + chance.normal(0, 0.003, 80), 10),
    }
