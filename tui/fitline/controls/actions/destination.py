"""Ask where to write a file, and before replacing one."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from fitline.controls.actions import loading
from fitline.controls.questions import Menu, MenuItem, Prompt
from fitline.controls.session import Session
from fitline.errors import Problem
from fitline.files.line_report import Verdict
from fitline.files.options import ReadOptions
from fitline.files.sources.file import File
from fitline.files.sources.followed import FollowedFile
from fitline.text import counted
from fitline.workspace.dataset import Dataset, Provenance
lazy from fitline.files.reader import read_pairs

COUNTED_AT_ONCE = 1 << 20  # bytes; the rows of a larger file are counted in the background
NOT_CSV = ".xlsx", ".xls", ".ods", ".parquet", ".json", ".jsonl"
NOT_ROWS = (Verdict.ABOVE, Verdict.BLANK, Verdict.COMMENT, Verdict.HEADER, Verdict.NOTE)


def suggested_name(session: Session, ending: str) -> str:
    """Never the name of the file that was loaded, since the ending is added to its stem."""
    origin = session.workspace.dataset.origin
    return f"{origin.source.path.stem}-{ending}" if origin and isinstance(origin.source, File) else ending


def ask_path(session: Session, title: str, suggestion: str, write: Callable[[Path], object], is_csv: bool) -> None:
    """A CSV has a row for each point."""

    def submit(text: str) -> None:
        path = Path(os.path.expanduser(text.strip()))
        if "\0" in text or not text.strip() or os.path.isdir(path):
            raise Problem("Type the name of a file.")
        if not os.path.isdir(path.parent):
            raise Problem(f"There is no folder {path.parent}.")
        if is_csv and path.suffix.lower() in NOT_CSV:
            raise Problem(f"This is written as CSV, so its name cannot end in {path.suffix}.")
        again = partial(ask_path, session, title, text, write, is_csv)

        def confirm(warning: str, replace: Callable[[], object]) -> None:
            choices = [MenuItem("No, choose another name", again, "n"), MenuItem("Yes, replace it", replace, "y")]
            session.ask(Menu("Replace the file?", choices, f"{path} exists. {warning}".strip()))

        if not os.path.lexists(path):
            write(path)
        elif origin := origin_at(session, path):
            _confirm_source(session, path, origin, is_csv, confirm, partial(_write_over_source, session, path, write))
        else:
            confirm("", partial(write, path))

    session.ask(Prompt(title, "Type a file name.", submit, suggestion))


def origin_at(session: Session, path: Path) -> Provenance | None:
    """Of the points on show, or of any that undo can reach, if they came from this file under whatever name."""
    return next((dataset.origin for dataset in _sets_from(session, path)), None)


def _sets_from(session: Session, path: Path) -> Iterator[Dataset]:
    for dataset in session.workspace.history.datasets():
        source = dataset.origin and dataset.origin.source
        with suppress(OSError, ValueError):
            if isinstance(source, File) and path.is_file() and path.samefile(source.path):
                yield dataset


def _write_over_source(session: Session, path: Path, write: Callable[[Path], object]) -> None:
    """Reading it again, or following it, would add the edits that it now holds to the same edits."""
    for dataset in list(_sets_from(session, path)):
        dataset.is_detached = True
        if session.loads.feed and session.loads.feed.origin is dataset.origin:
            loading.end_feed(session)
    write(path)


def _confirm_source(
    session: Session,
    path: Path,
    origin: Provenance,
    is_csv: bool,
    confirm: Callable[[str, Callable[[], object]], None],
    write: Callable[[], object],
    is_growing: bool = False,
) -> None:
    """The rows are counted as the file stands now, and again if it changes while the question is open."""
    file = File(path)
    stamp, is_growing = file.stamp(), is_growing or isinstance(origin.source, FollowedFile)

    def ask(has: int | None) -> None:
        session.say("")
        confirm(_warning(has, session.workspace.dataset.count if is_csv else 0, is_growing), replace)

    def replace() -> None:
        if is_growing or file.stamp() == stamp:
            write()
        else:
            _confirm_source(session, path, origin, is_csv, confirm, write, is_growing=True)

    if stamp and stamp[0] > COUNTED_AT_ONCE:
        session.say(f"Counting the rows of {file.name}...")
        session.jobs.start(partial(_count_rows, file, origin.options), ask)
    else:
        ask(_count_rows(file, origin.options))


def _count_rows(file: File, options: ReadOptions) -> int | None:
    """Those that give no point count too. After a save over it, the file no longer needs its old options."""
    for attempt in (options, ReadOptions()):
        with suppress(Problem):
            report = read_pairs(file, attempt).info.lines
            return report.lines - sum(report.counts[verdict] for verdict in NOT_ROWS)
    return None


def _warning(has: int | None, left: int, is_growing: bool) -> str:
    sentences = ["It is the file that these points came from, and its other columns and notes would be lost."]
    if has is None:
        sentences.append(f"Its rows cannot be counted now, and it would be left with {counted(left, 'row')}.")
    elif has > left:
        sentences.append(f"{has - left:,} of its {counted(has, 'row')} would go.")
    return " ".join(sentences + ["It is still being written: rows that arrive meanwhile would go too."] * is_growing)
