"""The one path from a source to a table, for the app, for `fit` and for the Python API."""

from collections.abc import Iterator
from contextlib import contextmanager

from fitline.errors import Ambiguity, Problem
from fitline.files.options import ReadOptions
from fitline.files.parse.passes import Plan as Plan
from fitline.files.parse.passes import Progress, Reader
from fitline.files.sources.chunks import Source
from fitline.files.sources.file import File, Opening
from fitline.files.table import Pairs, Table
from fitline.text import printable


def read_table(source: Source, options: ReadOptions, plan: Plan | None = None) -> Table:
    """For a live source, what has come by its first pause."""
    return next(read_tables(source, options, plan))


def read_tables(
    source: Source,
    options: ReadOptions,
    plan: Plan | None = None,
    progress: Progress = lambda lines: None,
    endless: bool = False,
) -> Iterator[Table]:
    """One table for a file. For a live source, the new rows at each pause. `endless` lifts the size limits."""
    with problems_of(source):
        yield from Reader(source, options, plan, progress, endless).tables()


def read_pairs(source: Source, options: ReadOptions) -> Pairs:
    return read_table(source, options).pairs()


def read_opening(file: File) -> Pairs:
    """The first rows only."""
    return read_pairs(Opening(file), ReadOptions())


@contextmanager
def problems_of(source: Source) -> Iterator[None]:
    name = printable(source.name)
    try:
        yield
    except Ambiguity:
        raise
    except Problem as problem:
        raise Problem(f"{name}: {problem}") from None
    except OSError as error:
        raise Problem(f"{name}: {error.strerror or error}.") from None
    except MemoryError:
        raise Problem(f"{name}: There is not enough memory to read it.") from None
