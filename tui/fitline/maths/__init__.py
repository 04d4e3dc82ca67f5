"""Least squares, gradient descent and their statistics. Uses numpy only."""
