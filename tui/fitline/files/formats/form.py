"""What is known of a table's text from the way it was stored."""

from dataclasses import dataclass, field, replace

from fitline.files.options import ReadOptions


@dataclass
class Form:
    """The defaults are those of plain delimited text, of which nothing is known in advance."""

    name: str | None = None  # such as "JSON records" or "a stamped log"
    encoding: str | None = None  # None for ASCII, and for what is not stored as text
    delimiter: str | None = None
    decimal: str | None = None
    names_line: int | None = None  # the index of a line of column names that was put in, and is no line of the file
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
