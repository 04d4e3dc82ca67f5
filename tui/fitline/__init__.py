"""Fit y = m·x + b by least squares and gradient descent, in a terminal or from Python."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fitline.api import fit, read
    from fitline.errors import Problem
    from fitline.files.table import Table
    from fitline.maths.findings import Finding
    from fitline.results.answers import Answer
    from fitline.results.descent import Descent
    from fitline.results.result import FitResult

__version__ = "0.2.0"
__all__ = ["Answer", "Descent", "Finding", "FitResult", "Problem", "Table", "fit", "read"]

# Each is imported when it is first used, so that the command starts as soon as it can.
_HOMES = {
    "fit": "api",
    "read": "api",
    "Problem": "errors",
    "Table": "files.table",
    "Finding": "maths.findings",
    "Answer": "results.answers",
    "Descent": "results.descent",
    "FitResult": "results.result",
}

if not TYPE_CHECKING:  # a type checker would take any name for granted

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'fitline' has no attribute {name!r}")
        return getattr(import_module(f"fitline.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
