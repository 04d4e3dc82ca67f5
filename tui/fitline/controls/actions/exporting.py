"""Export the equation, the result, the residuals or the screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from fitline.controls.action import Action, Group
from fitline.controls.actions.destination import ask_path, suggested_name
from fitline.controls.display import draw
from fitline.controls.questions import Menu, MenuItem, Page
from fitline.controls.session import Session
from fitline.drawing.description import Captions
from fitline.files.writing import atomically
from fitline.results import record, summary


def export(session: Session) -> None:
    def to_file(title: str, ending: str, prepare: Callable[[Session], Callable[[Path], object]]) -> None:
        writer = prepare(session)

        def write(path: Path) -> None:
            session.say(f"Writing {path}...")
            session.jobs.start(partial(writer, path), partial(session.say, f"Wrote {path}."))

        ask_path(session, title, suggested_name(session, ending), write)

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
    result = session.workspace.analysis.require_result()
    session.conversation.clipboard = equation = result.equation
    note = "It is on your clipboard, if your terminal allows that. If not, hold Shift and select it with the mouse."
    session.ask(Page("Equation", [f"  {equation}", "", f"  {summary.title(result)}.", f"  {note}"]))


def _write_text(text: str, path: Path) -> None:
    with atomically(path) as file:
        file.write(text.encode())


def _json(session: Session) -> Callable[[Path], object]:
    result = session.workspace.analysis.require_result()
    return partial(_write_text, record.as_json(record.as_dict(result, session.workspace.runs[0])) + "\n")


def _csv(session: Session) -> Callable[[Path], object]:
    from fitline.files.points_csv import save_table

    line, table = session.workspace.analysis.require_fit().curve, session.workspace.dataset.as_table()

    def write(path: Path) -> None:
        fitted = line.at(table.x)
        save_table(path, table, {"fitted": fitted, "residual": table.y - fitted})

    return write


def _svg(session: Session) -> Callable[[Path], object]:
    from fitline.drawing.svg import as_svg

    return partial(_write_text, as_svg(draw(session, Captions())))


ACTIONS = [
    Action("export", ("e",), "Export: equation, JSON, CSV, SVG", Group.FILES, export),
]
