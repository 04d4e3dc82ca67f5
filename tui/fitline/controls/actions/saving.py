"""Save the points, export results, and quit without losing either."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from fitline import report
from fitline.controls.desk import Desk
from fitline.controls.questions import Choice, Menu, Page, Prompt
from fitline.drawing.screen import Captions, compose
from fitline.errors import Problem
from fitline.files.sources.streams import File
from fitline.files.writing import atomically
from fitline.text import counted


def _suggestion(desk: Desk, ending: str) -> str:
    """Never the name of the file that was loaded, since the ending is added to its stem."""
    origin = desk.workspace.dataset.origin
    return f"{origin.source.path.stem}-{ending}" if origin and isinstance(origin.source, File) else ending


def _is_loaded_file(desk: Desk, path: Path) -> bool:
    origin = desk.workspace.dataset.origin
    return bool(
        origin and isinstance(origin.source, File) and os.path.realpath(path) == os.path.realpath(origin.source.path)
    )


def _ask_path(desk: Desk, title: str, suggestion: str, write: Callable[[Path], object]) -> None:
    def submit(text: str) -> None:
        path = Path(os.path.expanduser(text.strip()))
        if "\0" in text or not text.strip() or os.path.isdir(path):
            raise Problem("Type the name of a file.")
        if not os.path.isdir(path.parent):
            raise Problem(f"There is no folder {path.parent}.")
        if not os.path.lexists(path):
            write(path)
            return
        again = partial(_ask_path, desk, title, text, write)
        warning = " It is the file that these points came from, and its other columns and notes would be lost."
        choices = [Choice("No, choose another name", again, "n"), Choice("Yes, replace it", partial(write, path), "y")]
        desk.ask(Menu("Replace the file?", choices, f"{path} exists.{warning * _is_loaded_file(desk, path)}"))

    desk.ask(Prompt(title, "Type a file name.", submit, suggestion))


def save(desk: Desk, then_quit: bool = False) -> None:
    dataset = desk.workspace.dataset
    if not dataset.count:
        raise Problem("There are no points to save.")

    def write(path: Path) -> None:
        from fitline.files.points_csv import save_table  # an empty grid need not wait for pyarrow

        table, version = dataset.as_table(), dataset.version

        def saved() -> None:
            dataset.saved_version, desk.saved_as = version, str(path)
            desk.say(f"Saved {counted(len(table.x), 'point')} to {path}.")

        desk.say(f"Saving {path}...")
        desk.after_jobs = partial(ask_to_quit, desk) if then_quit else None
        desk.in_background(partial(save_table, path, table), saved)

    again = desk.saved_as and not _is_loaded_file(desk, Path(desk.saved_as))
    _ask_path(desk, "Save the points", desk.saved_as if again else _suggestion(desk, "points.csv"), write)


def export(desk: Desk) -> None:
    def to_file(title: str, ending: str, prepare: Callable[[Desk], Callable[[Path], object]]) -> None:
        writer = prepare(desk)

        def write(path: Path) -> None:
            desk.say(f"Writing {path}...")
            desk.in_background(partial(writer, path), partial(desk.say, f"Wrote {path}."))

        _ask_path(desk, title, _suggestion(desk, ending), write)

    choices = [
        Choice("Equation", partial(_copy_equation, desk), "e", "to the clipboard, at full precision"),
        Choice("JSON", partial(to_file, "Export the result", "fit.json", _json), "j", "the result, as from fit --json"),
        Choice("CSV", partial(to_file, "Export residuals", "fit.csv", _csv), "c", "x, y, fitted and residual"),
        Choice("SVG", partial(to_file, "Export the screen", "screen.svg", _svg), "s", "a picture of the screen"),
    ]
    desk.ask(Menu("Export", choices))


def _copy_equation(desk: Desk) -> None:
    analysis = desk.workspace.analysis
    desk.clipboard = equation = report.equation(analysis)
    note = "It is on your clipboard, if your terminal allows that. If not, hold Shift and select it with the mouse."
    desk.ask(Page("Equation", [f"  {equation}", "", f"  {report.title(analysis)}.", f"  {note}"]))


def _write_text(text: str, path: Path) -> None:
    with atomically(path) as file:
        file.write(text.encode())


def _json(desk: Desk) -> Callable[[Path], object]:
    desk.workspace.analysis.require_fit()
    return partial(_write_text, report.as_json(desk.workspace.analysis, desk.workspace.runs[0]) + "\n")


def _csv(desk: Desk) -> Callable[[Path], object]:
    from fitline.files.points_csv import save_table

    line, table = desk.workspace.analysis.require_fit().line, desk.workspace.dataset.as_table()

    def write(path: Path) -> None:
        fitted = line.at(table.x)
        save_table(path, table, {"fitted": fitted, "residual": table.y - fitted})

    return write


def _svg(desk: Desk) -> Callable[[Path], object]:
    from fitline.drawing.svg import as_svg

    return partial(_write_text, as_svg(compose(desk.stage, Captions())))


def ask_to_quit(desk: Desk) -> None:
    if desk.jobs:
        desk.after_jobs = partial(ask_to_quit, desk)
        desk.say("Finishing the file, then quitting...")
        return
    here = desk.workspace.dataset.unsaved
    if not (here or desk.workspace.history.unsaved_earlier()):
        desk.leaving = "quit"
        return
    choices = [
        *([Choice("Save, then quit", partial(save, desk, then_quit=True), "s")] if here else []),
        Choice("No, go back", lambda: None, "n"),
        Choice("Yes, quit without saving", partial(setattr, desk, "leaving", "quit"), "y"),
    ]
    text = "Your edits are not saved." if here else "The points you edited earlier are not saved: u goes back to them."
    desk.ask(Menu(QUIT_TITLE, choices, text))


QUIT_TITLE = "Quit without saving?"
