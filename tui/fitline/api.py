"""What `import fitline` offers to scripts and notebooks."""

import os
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
lazy from numpy.typing import ArrayLike

from fitline.errors import Problem
from fitline.files.line_report import LineReport, Verdict
from fitline.files.options import MAX_VALUE, Wanted
from fitline.maths.curve import Floats
from fitline.maths.model import Confidence, Model
from fitline.results.result import FitResult
from fitline.selection.arrays import as_axis, as_floats
from fitline.selection.description import Description
from fitline.selection.quantity import Quantity
from fitline.selection.recipe import Recipe
from fitline.selection.weighting import refuse_both, refuse_impossible
lazy from fitline.files.reader import read_table
lazy from fitline.files.sources.choose import read_to_end
lazy from fitline.files.sources.samples import sample_source
lazy from fitline.files.table import Table
lazy from fitline.files.typed_options import typed_options


def fit(
    x: ArrayLike,
    y: ArrayLike,
    sigma: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    degree: int = 1,
    through_origin: bool = False,
    robust: bool = False,
    level: float = 0.95,
    *,
    errors: str = "auto",
    per: str | None = None,
) -> FitResult:
    """Fit y against x by least squares.

    x may be dates or times, and then the slope is `per` second, minute, hour, day or year. `sigma` is each y's standard
    error, and `weights` multiply the squared errors. A point with a missing value, or no weight, is skipped.
    `errors="textbook"` gives the plain standard errors, whatever the residuals show. Bad input raises `Problem`.
    """
    if errors not in ("auto", "textbook"):
        raise Problem(f"errors must be 'auto' or 'textbook', not {errors!r}.")
    model, confidence = Model(degree, bool(through_origin), bool(robust)), Confidence(level, errors == "textbook")
    (across, time), up = as_axis(x, per), as_floats(y, "y")
    if len(across) != len(up):
        raise Problem(f"x has {len(across):,} values and y has {len(up):,}. They must have the same number.")
    heaviness = _weights(sigma, weights, len(up))
    kept, lines = _usable(across, up, heaviness)
    description = Description(
        Quantity(_name(x, "x"), time),
        Quantity(_name(y, "y")),
        lines,
        recipe=Recipe(sigma=None if sigma is None else "sigma"),
        weighting=float(np.asarray(sigma)) if np.isscalar(sigma) else None,
    )
    points = description.observations(across, up, heaviness)
    return FitResult(
        points if kept is None else points.only(kept),
        model,
        confidence,
        description,
        (across, up, None if kept is None else ~kept),
    )


def read(
    file: str | os.PathLike[str] | None = None,
    *,
    sample: str | None = None,
    x: str | int | None = None,
    y: str | int | None = None,
    skip: int | None = None,
    header: int | None = None,
    missing: Any = (),
    delimiter: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    date_format: str | None = None,
    per: str | None = None,
    sheet: str | int | None = None,
) -> Table:
    """Read a table as `fitline fit` does: `table.columns` are its names, and `table["volts"]` is an array.

    The keywords are the command's options. Bad input raises `Problem`.
    """
    if (file is None) == (sample is None):
        raise Problem("Give a file or a sample.")
    if not isinstance(file, str | os.PathLike | None):
        raise Problem(f"Give the path of a file, not {type(file).__name__}.")
    options = typed_options(
        x=x,
        y=y,
        skip=skip,
        header=header,
        missing=missing,
        delimiter=delimiter,
        decimal=decimal,
        encoding=encoding,
        date_format=date_format,
        per=per,
        sheet=sheet,
    )
    source = sample_source(str(sample)) if file is None else read_to_end(Path(file))
    return read_table(source, options, lambda _: Wanted(options.x, options.y, everything=True))


def _name(values: object, plain: str) -> str:
    name = getattr(values, "name", None)
    return name if isinstance(name, str) and name else plain


def _weights(sigma: Any, weights: Any, count: int) -> Floats | None:
    if sigma is None and weights is None:
        return None
    refuse_both(sigma, weights)
    name, given = ("weights", weights) if sigma is None else ("sigma", sigma)
    values = as_floats(given, name)
    if len(values) != count and (np.ndim(given) or len(values) != 1):
        raise Problem(f"y has {count:,} values and {name} has {len(values):,}. They must have the same number.")
    refuse_impossible(values, sigma is not None, lambda index: f"at index {index:,}")
    with np.errstate(all="ignore"):
        values = values if sigma is None else values**-2.0
    return values if len(values) == count else np.full(count, values[0])


def _usable(x: Floats, y: Floats, weights: Floats | None) -> tuple[Any, LineReport]:
    """Which points can be fitted (None if all can), and the count of the others by reason."""
    kept, counts = None, Counter({Verdict.POINT: len(x)})
    for values, lowest, missing, beyond in (
        (x, -MAX_VALUE, Verdict.X_MISSING, Verdict.X_RANGE),
        (y, -MAX_VALUE, Verdict.Y_MISSING, Verdict.Y_RANGE),
        (weights, 1 / MAX_VALUE, Verdict.OTHER_MISSING, Verdict.DOMAIN),
    ):
        if values is None or not len(values) or (lowest <= values.min() and values.max() <= MAX_VALUE):
            continue
        before = np.ones(len(x), bool) if kept is None else kept
        kept = before & (values >= lowest) & (values <= MAX_VALUE)
        counts[missing] = int((before & np.isnan(values)).sum())
        counts[beyond] = int(before.sum() - kept.sum()) - counts[missing]
        counts[Verdict.POINT] = int(kept.sum())
    return kept, LineReport(counts)
