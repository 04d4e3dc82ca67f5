"""Weighs many candidate patterns of noise at once, each a variance for every row, by restricted likelihood."""

import numpy as np

from fitline.maths.curve import Floats


def products(left: Floats, right: Floats, weights: Floats) -> Floats:
    """leftᵀ·diag(w)·right, for each row w of the weights."""
    pairs = (left[:, :, None] * right[:, None, :]).reshape(len(left), -1)
    sums: Floats = weights @ pairs
    return sums.reshape(len(weights), left.shape[1], right.shape[1])


def eliminate(grams: Floats) -> tuple[Floats, Floats]:
    """From the products of some terms and, last, of y. For each number of terms from 0, gives the sum of squares
    that is left of y, and the log determinant of those terms' products."""
    size = grams.shape[1]
    lower = np.linalg.cholesky(grams + np.eye(size) * (1e-12 * grams + 1e-200))
    squares = np.cumsum(lower[:, -1, ::-1] ** 2, axis=1)[:, ::-1]
    logs = 2 * np.log(lower.diagonal(axis1=1, axis2=2))
    return squares, np.cumsum(logs, axis=1) - logs


def log_total(logs: Floats) -> Floats:
    """log Σ exp, down the first axis."""
    top = logs.max(axis=0)
    total: Floats = top + np.log(np.exp(logs - top).sum(axis=0))
    return total


def odds_of(logs: Floats) -> Floats:
    return np.exp(logs - log_total(logs))


def inflation(effect: Floats, noise: Floats) -> float:
    """How many times larger the variance of Σ effect·noise is than if the noise were independent from row to row."""
    along, memory = _autocorrelations(effect), _autocorrelations(noise)
    lags = int(np.argmax(memory < 1 / np.sqrt(len(noise))))
    return max(1 + 2 * float(along[1:lags] @ memory[1:lags]), 1.0)


def _autocorrelations(values: Floats) -> Floats:
    length = 2 << (len(values) - 1).bit_length()
    spectrum = np.abs(np.fft.rfft(values / (np.abs(values).max() or 1.0), length)) ** 2
    sums = np.fft.irfft(spectrum)[: len(values)]
    found: Floats = sums / (sums[0] or 1.0)
    return found
