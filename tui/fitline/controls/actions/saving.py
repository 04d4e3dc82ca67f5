"""Save the points, export results, and quit without losing either."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from fitline import report
from fitline.controls.questions import Menu, MenuItem, Page, Prompt
from fitline.controls.session import Session
from fitline.drawing.screen import Captions, compose
from fitline.errors import Problem
from fitline.files.sources.streams import File
from fitline.files.writing import atomically
from fitline.text import counted


def _suggestion(session: Session, ending: str) -> str:
    """Never the name of the file that was loaded, since the ending is added to its stem."""
    origin = session.workspace.dataset.origin
    return f"{origin.source.path.stem}-{ending}" if origin and isinstance(origin.source, File) else ending


def _is_loaded_file(session: Session, path: Path) -> bool:
    origin = session.workspace.dataset.origin
    return bool(
        origin and isinstance(origin.source, File) and os.path.realpath(path) == os.path.realpath(origin.source.path)
    )


def _ask_path(session: Session, title: str, suggestion: str, write: Callable[[Path], object]) -> None:
    def submit(text: str) -> None:
        path = Path(os.path.expanduser(text.strip()))
        if "\0" in text or not text.strip() or os.path.isdir(path):
            raise Problem("Type the name of a file.")
        if not os.path.isdir(path.parent):
            raise Problem(f"There is no folder {path.parent}.")
        if not os.path.lexists(path):
            write(path)
            return
        again = partial(_ask_path, session, title, text, write)
        warning = " It is the file that these points came from, and its other columns and notes would be lost."
        choices = [
            MenuItem("No, choose another name", again, "n"),
            MenuItem("Yes, replace it", partial(write, path), "y"),
        ]
        session.ask(Menu("Replace the file?", choices, f"{path} exists.{warning * _is_loaded_file(session, path)}"))

    session.ask(Prompt(title, "Type a file name.", submit, suggestion))


def save(session: Session, then_quit: bool = False) -> None:
    dataset = session.workspace.dataset
    if not dataset.count:
        raise Problem("There are no points to save.")

    def write(path: Path) -> None:
        from fitline.files.points_csv import save_table  # an empty grid need not wait for pyarrow

        table, version = dataset.as_table(), dataset.version

        def saved() -> None:
            dataset.saved_version, session.saved_as = version, str(path)
            session.say(f"Saved {counted(len(table.x), 'point')} to {path}.")

        session.say(f"Saving {path}...")
        session.after_jobs = partial(ask_to_quit, session) if then_quit else None
        session.in_background(partial(save_table, path, table), saved)

    again = session.saved_as and not _is_loaded_file(session, Path(session.saved_as))
    _ask_path(session, "Save the points", session.saved_as if again else _suggestion(session, "points.csv"), write)


def export(session: Session) -> None:
    def to_file(title: str, ending: str, prepare: Callable[[Session], Callable[[Path], object]]) -> None:
        writer = prepare(session)

        def write(path: Path) -> None:
            session.say(f"Writing {path}...")
            session.in_background(partial(writer, path), partial(session.say, f"Wrote {path}."))

        _ask_path(session, title, _suggestion(session, ending), write)

    choices = [
        MenuItem("Equation", partial(_copy_equation, session), "e", "to the clipboard, at full precision"),
        MenuItem(
            "JSON", partial(to_file, "Export the result", "fit.json", _json), "j", "the result, as from fit --json"
        ),
        MenuItem("CSV", partial(to_file, "Export residuals", "fit.csv", _csv), "c", "x, y, fitted and residual"),
        MenuItem("SVG", partial(to_file, "Export the screen", "screen.svg", _svg), "s", "a picture of the screen"),
    ]
    session.ask(Menu("Export", choices))


def _copy_equation(session: Session) -> None:
    analysis = session.workspace.analysis
    session.clipboard = equation = report.equation(analysis)
    note = "It is on your clipboard, if your terminal allows that. If not, hold Shift and select it with the mouse."
    session.ask(Page("Equation", [f"  {equation}", "", f"  {report.title(analysis)}.", f"  {note}"]))


def _write_text(text: str, path: Path) -> None:
    with atomically(path) as file:
        file.write(text.encode())


def _json(session: Session) -> Callable[[Path], object]:
    session.workspace.analysis.require_fit()
    return partial(_write_text, report.as_json(session.workspace.analysis, session.workspace.runs[0]) + "\n")


def _csv(session: Session) -> Callable[[Path], object]:
    from fitline.files.points_csv import save_table

    line, table = session.workspace.analysis.require_fit().line, session.workspace.dataset.as_table()

    def write(path: Path) -> None:
        fitted = line.at(table.x)
        save_table(path, table, {"fitted": fitted, "residual": table.y - fitted})

    return write


def _svg(session: Session) -> Callable[[Path], object]:
    from fitline.drawing.svg import as_svg

    return partial(_write_text, as_svg(compose(session.view_state, Captions())))


def ask_to_quit(session: Session) -> None:
    if session.jobs:
        session.after_jobs = partial(ask_to_quit, session)
        session.say("Finishing the file, then quitting...")
        return
    here = session.workspace.dataset.unsaved
    if not (here or session.workspace.history.unsaved_earlier()):
        session.leaving = "quit"
        return
    choices = [
        *([MenuItem("Save, then quit", partial(save, session, then_quit=True), "s")] if here else []),
        MenuItem("No, go back", lambda: None, "n"),
        MenuItem("Yes, quit without saving", partial(setattr, session, "leaving", "quit"), "y"),
    ]
    text = "Your edits are not saved." if here else "The points you edited earlier are not saved: u goes back to them."
    session.ask(Menu("Quit without saving?", choices, text, on_interrupt=partial(setattr, session, "leaving", "keep")))
