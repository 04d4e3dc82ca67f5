"""Gradient descent: the surface that it runs on, its rules, and why it is where it is."""
