"""Fit y = m·x + b by least squares and gradient descent, in a terminal or from Python."""

lazy from fitline.api import fit, read
lazy from fitline.errors import Problem
lazy from fitline.files.table import Table
lazy from fitline.maths.findings import Finding
lazy from fitline.results.answers import Answer
lazy from fitline.results.descent import Descent
lazy from fitline.results.result import FitResult

__version__ = "0.2.0"
__all__ = ["Answer", "Descent", "Finding", "FitResult", "Problem", "Table", "fit", "read"]
