"""What is known of a table's text from the way it was stored."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from fitline.errors import Problem
from fitline.files.options import ReadOptions
from fitline.text import quoted


@dataclass(repr=False)
class FormatInfo:
    """The defaults are those of plain delimited text, of which nothing is known in advance."""

    name: str | None = None  # such as "JSON records" or "a stamped log"
    encoding: str | None = None  # None for ASCII, and for what is not stored as text
    delimiter: str | None = None
    decimal: str | None = None
    names_line: int | None = None  # the index of a line of column names that was put in, and is no line of the file
    ends_in_mid_line: bool = False
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    notes: list[str] = field(default_factory=list)  # sentences to show with the result

    def applied_to(self, options: ReadOptions) -> ReadOptions:
        """The options by which to read the lines."""
        return replace(
            options,
            delimiter=self.delimiter or options.delimiter,
            decimal=options.decimal or self.decimal,
            skip=options.skip if self.names_line is None else self.names_line,
        )


TAB = "\t"  # between the cells of every table that is made here
LONGEST_CELL = 200


def as_cell(text: str) -> str:
    """Text with nothing in it that would end or quote a cell."""
    return " ".join(text[:LONGEST_CELL].split()).replace('"', "'")


def as_line(cells: Iterable[str]) -> bytes:
    return (TAB.join(map(as_cell, cells)) + "\n").encode(errors="replace")


def refuse_nested(name: str, options: ReadOptions) -> None:
    """The values that were meant may be inside, so the other columns are fitted only when they are asked for."""
    if options.y is None:
        raise Problem(
            f"It is nested: {quoted(name)} holds several values. Flatten it, or name flat columns with -x and -y."
        )


def refuse_flags(kind: str, **given: object) -> None:
    for flag, value in given.items():
        if value is not None:
            raise Problem(f"--{flag} does not apply to {kind}.")
