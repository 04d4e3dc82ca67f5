"""The things to take away: the equation, code, a command, the result, the residuals, a figure, or the screen."""

import os
import shlex
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from fitline.controls.action import Action, Group
from fitline.controls.actions import lessons
from fitline.controls.actions.answers import answer_to, asked_so_far
from fitline.controls.actions.destination import ask_path, suggested_name
from fitline.controls.awaiting_fit import refuse_if_no_fit, when_fitted, write_when_fitted
from fitline.controls.display import draw
from fitline.controls.questions import Menu, MenuItem, Page
from fitline.controls.session import Session
from fitline.drawing.description import Captions
from fitline.errors import Problem
from fitline.files.sources.file import File
from fitline.files.sources.samples import SAMPLES, sample_source
from fitline.files.writing import atomically
from fitline.results import record, summary
from fitline.results.code import as_code
from fitline.results.command import as_command
from fitline.text import listed
from fitline.workspace import hand_edits
from fitline.workspace.dataset import Dataset
from fitline.workspace.every_fit import EveryFit
lazy from fitline.drawing.svg import as_svg
lazy from fitline.results.figure import MOST_FITS, check_figure, save_figure
lazy from fitline.results.residual_table import save_residuals

type Writer = Callable[[Path], object]  # it runs on a thread, so it holds all that it needs
LANGUAGES = {"c": "C", "python": "Python", "spreadsheet": "Spreadsheet"}
SELECTING_KEY = "Fn or Option" if sys.platform == "darwin" else "Shift (on a Mac, Fn or Option)"


def export(session: Session) -> None:
    def to_file(title: str, ending: str, prepare: Callable[[Session], Writer]) -> Callable[[], None]:
        return lambda: _ask_where(session, title, ending, partial(_start_writing, session, prepare(session)))

    choices = [
        MenuItem("Equation", partial(when_fitted, _copy_equation, session), "e", "to the clipboard, at full precision"),
        MenuItem("Code", partial(_choose_language, session), "o", "the fit in C, Python or a spreadsheet"),
        MenuItem("Command", partial(_copy_command, session), "r", "the fitline fit command that repeats this"),
        MenuItem("JSON", partial(_ask_where_json, session), "j", "the result, as from fit --json"),
        MenuItem("CSV", to_file("Export residuals", "fit.csv", _csv), "c", "x, y, fitted and residual"),
        MenuItem("Figure", to_file("Export a figure", "figure.svg", _figure), "f", "for a report: SVG, PNG or PDF"),
        MenuItem("SVG", to_file("Export the screen", "screen.svg", _svg), "s", "a picture of the screen"),
        MenuItem("Lesson", to_file("Export a lesson", "lesson.toml", _lesson), "l", "this screen, as the start of one"),
    ]
    session.ask(Menu("Export", choices))


def _ask_where(session: Session, title: str, ending: str, write: Callable[[Path], None]) -> None:
    ask_path(session, title, suggested_name(session, ending), write, is_csv=ending.endswith(".csv"))


def _ask_where_json(session: Session) -> None:
    """It holds the descent too, which only the app's own fit has. That can go on while the name is typed."""
    dataset = session.workspace.dataset

    def start(path: Path) -> None:
        if session.workspace.dataset is not dataset:
            raise Problem(f"Other points are on show now, so {path} was not written.")
        _start_writing(session, _json(session), path)

    refuse_if_no_fit(session)
    _ask_where(session, "Export the result", "fit.json", lambda path: write_when_fitted(partial(start, path), session))


def _start_writing(session: Session, writer: Writer, path: Path) -> None:
    session.say(f"Writing {path}...")
    session.jobs.start(partial(writer, path), lambda _: session.say(f"Wrote {path}."))


def _copy(session: Session, title: str, text: str, *remarks: str) -> None:
    session.conversation.clipboard = text
    note = f"It is on your clipboard, if your terminal allows that. If not, hold {SELECTING_KEY} and select it."
    session.ask(Page(title, [f"  {line}".rstrip() for line in (*text.splitlines(), "", *remarks, note)]))


def _copy_equation(session: Session) -> None:
    result = session.workspace.analysis.require_result()
    _copy(session, "Equation", result.equation, f"{summary.title(result)}.")


def _choose_language(session: Session) -> None:
    def copy(language: str, session: Session) -> None:
        code = as_code(session.workspace.analysis.require_result(), language)
        _copy(session, LANGUAGES[language], code.text, *code.remarks)

    refuse_if_no_fit(session)
    choices = [
        MenuItem(name, partial(when_fitted, partial(copy, key), session), key[0]) for key, name in LANGUAGES.items()
    ]
    session.ask(Menu("Code", choices))


def _copy_command(session: Session) -> None:
    dataset, settings = session.workspace.dataset, session.workspace.settings
    if not (origin := dataset.origin) or dataset.is_detached:
        raise Problem("No file gives these points by these choices. Save them, and open that file.")
    source, names = _source_words(dataset), dataset.header.columns
    command = as_command(source, names, origin.options, dataset.recipes, settings.model, settings.confidence, settings)
    asked, remarks = asked_so_far(session), []
    replicates = {one.replicates for one in asked if one.kind == "solve"}
    if len(replicates) > 1:
        asked = [one for one in asked if one.kind != "solve"]
        remarks.append("It leaves out the solutions, since one command takes one number of replicates.")
    elif replicates - {1}:
        command += f" --replicates {min(replicates)}"
    command += "".join(f" --{one.kind}={shlex.quote(one.value)}" for one in asked if one.value.isprintable())
    if edits := hand_edits.counts(dataset):
        made = listed([f"{count:,} {how}" for how, count in edits.items()])
        remarks.append(f"Its result will differ, since it lacks your edits to the points ({made}). s saves those.")
    if origin.window:
        remarks.append(f"It fits every row, not just the latest {origin.window:,}.")
    if source == ["-"]:
        remarks.append("Pipe the same rows into it.")
    _copy(session, "Command", command, *remarks)


def _source_words(dataset: Dataset) -> list[str]:
    source = dataset.origin.source if dataset.origin else None
    if not isinstance(source, File):
        return ["-"]
    if sample := next((name for name in SAMPLES if sample_source(name).path == source.path), None):
        return ["--sample", sample]
    path = source.path.absolute()
    return [str(path.relative_to(os.getcwd()) if path.is_relative_to(os.getcwd()) else path)]


def _write_text(text: str, path: Path) -> None:
    with atomically(path) as file:
        file.write(text.encode())


def _json(session: Session) -> Writer:
    result, run, answers = session.workspace.analysis.require_result(), session.workspace.runs[0], []
    for asked in asked_so_far(session):
        with suppress(Problem):  # the list of answers says why this one has none now
            answers.append(answer_to(session, asked))
    return partial(_write_text, record.as_json(record.as_dict(result, run, answers)) + "\n")


def _every_fit(session: Session) -> EveryFit:
    refuse_if_no_fit(session)
    return EveryFit(session.workspace.dataset, session.workspace.settings)


def _csv(session: Session) -> Writer:
    fits = _every_fit(session)

    def write(path: Path) -> None:
        save_residuals(path, fits.require_results())

    return write


def _figure(session: Session) -> Writer:
    """Of every group if they are few enough, and otherwise of the active one."""
    fits, label = _every_fit(session), session.workspace.dataset.description.group or ""

    def write(path: Path) -> None:
        check_figure(path)
        results = fits.require_results()
        save_figure(path, results if len(results) <= MOST_FITS else {label: results[label]})

    return write


def _lesson(session: Session) -> Writer:
    return partial(_write_text, lessons.as_toml(session))


def _svg(session: Session) -> Writer:
    return partial(_write_text, as_svg(draw(session, Captions())))


ACTIONS = [
    Action(
        "export",
        ("e",),
        "Export: equation, code, command, JSON, CSV, figure",
        Group.FILES,
        export,
        words="copy residuals svg png pdf python spreadsheet lesson screenshot",
    ),
]
