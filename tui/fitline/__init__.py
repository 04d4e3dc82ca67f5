"""Fit y = m·x + b in a terminal, by least squares and gradient descent at once."""

__version__ = "0.1.0"
