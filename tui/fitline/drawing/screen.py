"""The whole screen, put together from cached parts."""

from dataclasses import dataclass

from fitline.drawing.chart import TOP
from fitline.drawing.frame import Frame, Ink, Words
from fitline.drawing.layout import SMALLEST
from fitline.drawing.panel import Panel
from fitline.drawing.stage import VIEWS, Stage
from fitline.drawing.views.base import caption, figures
from fitline.drawing.views.points import PointsView
from fitline.text import counted, printable, shortened, text_width, wrapped
from fitline.workspace.points import EXCLUDED

BODY = 1  # the row under the title
TABS = [f" {number} {name} " for number, name in enumerate(VIEWS, 1)]


@dataclass(frozen=True)
class Captions:
    """What the app has to say, around the picture."""

    message: str = ""  # shown whole, until the next key
    standing: str = ""  # shown on one row when there is no message
    hints: tuple[tuple[str, str], ...] = ()  # keys and their words, for the footer
    live: bool = False


def compose(stage: Stage, captions: Captions) -> Frame:
    frame = Frame(*stage.size)
    if frame.width < SMALLEST[0] or frame.height < SMALLEST[1]:
        text = f"The window is too small: fitline needs {SMALLEST[0]}x{SMALLEST[1]}. q quits."
        for row, line in enumerate(wrapped(text, frame.width)):
            frame.write(0, row, line)
        return frame
    layout, scene, workspace, memo = stage.layout, stage.scene, stage.workspace, stage.memo
    around = layout, scene.analysis, workspace.dataset.unsaved, stage.view_name, captions.hints, captions.live
    frame = memo.get("surround", around, lambda: _surround(stage, captions)).copy()

    pace = "paused" if workspace.paused else f"{workspace.speed:,}/s"
    asked = scene, pace, layout.panel_width, layout.body_height, stage.view_name != "Loss"
    panel = memo.get("panel", asked, lambda: memo.get("panel painter", None, Panel).draw(*asked))
    frame.paste(panel, layout.width - layout.panel_width, BODY)

    if stage.has_chart:
        frame.paste(_chart_with_cursor(stage), 0, BODY)
        frame.write_words(1, BODY + layout.body_height, _readout(stage))
    else:
        empty = frame.part(0, BODY, layout.chart_width, layout.body_height)
        caption(empty, empty.height // 2 - 1, "This view needs a line. Press 1 to place points, or o to open a file.")

    lines = wrapped(printable(captions.message), layout.width - 2)[: layout.height - 2] or [captions.standing]
    for row, line in enumerate(lines, layout.height - 1 - len(lines)):
        frame.chars[row] = " "
        frame.write(1, row, line, Ink.BOLD if captions.message else Ink.MAGENTA)
    return frame


def tab_at(width: int, column: int) -> str | None:
    for name, (start, tab) in zip(VIEWS, _tabs(width), strict=True):
        if start <= column < start + len(tab):
            return name
    return None


def _tabs(width: int) -> list[tuple[int, str]]:
    tabs = TABS if width >= 76 else [tab[:2] + tab[3:].replace("Residuals", "Res") for tab in TABS]
    return [(width - sum(map(len, tabs[at:])), tab) for at, tab in enumerate(tabs)]


def _surround(stage: Stage, captions: Captions) -> Frame:
    layout, dataset, analysis = stage.layout, stage.workspace.dataset, stage.workspace.analysis
    frame, tabs = Frame(layout.width, layout.height), _tabs(layout.width)
    facts = [counted(analysis.n, "point")] + [f"{len(analysis.excluded):,} excluded"] * bool(len(analysis.excluded))
    facts += ["live"] * captions.live + ["unsaved"] * dataset.unsaved
    summary, room = ", ".join(facts), tabs[0][0] - 2
    name = shortened(printable(dataset.name), spare) if (spare := room - len(summary) - 2) >= 6 else ""
    words = [(f"{name}  " if name else "", Ink.BOLD), (summary, Ink.PLAIN)]
    if text_width(printable(dataset.name)) + len(summary) + 11 <= room:
        words = [("fitline  ", Ink.DIM if name else Ink.BOLD), *words]
    frame.part(1, 0, room, 1).write_words(0, 0, words)
    for view_name, (start, tab) in zip(VIEWS, tabs, strict=True):
        frame.write(start, 0, tab, Ink.REVERSE if view_name == stage.view_name else Ink.DIM)

    for row, line in enumerate(layout.lesson, BODY + layout.body_height + 1):
        frame.write(1, row, line, Ink.CYAN)
    hints = list(captions.hints)
    while sum(len(key) + len(word) + 3 for key, word in hints) > layout.width and len(hints) > 2:
        del hints[-3]  # the last two, help and quit, always stay
    column = 1
    for key, word in hints:
        column = frame.write_words(column, layout.height - 1, [(key, Ink.BOLD), (f" {word}", Ink.DIM)]) + 2
    return frame


def _chart_with_cursor(stage: Stage) -> Frame:
    chart, view, scene, cursor = stage.chart, stage.view, stage.scene, stage.cursor
    viewport, frame = chart.viewport, chart.draw(view, scene)
    plot = frame.part(chart.left, TOP, *viewport.shape[::-1])
    view.draw_at_cursor(plot, viewport, scene, cursor, moved=stage.camera.cursor is not None)
    if viewport.shows(cursor):
        row, column = viewport.cell(cursor)
        corner_row, corner_column = viewport.cell(stage.corner) if stage.corner else (row, column)
        (top, bottom), (left, right) = sorted((row, corner_row)), sorted((column, corner_column))
        plot.inks[max(top, 0) : bottom + 1, max(left, 0) : right + 1] = Ink.REVERSE
        if plot.chars[row, column] not in "●•◦◆X⊗":
            plot.chars[row, column] = "+"
    return frame


def _readout(stage: Stage) -> Words:
    view, scene, viewport, cursor = stage.view, stage.scene, stage.viewport, stage.cursor
    words = view.readout(scene, viewport, cursor)
    if not isinstance(view, PointsView):
        return words
    scatter, points = view.scatter(scene, viewport), stage.workspace.dataset.points
    if (index := stage.index_at_cursor()) is not None and viewport.shows(cursor):
        here = scatter.counts[viewport.cell(cursor)] + scatter.excluded_counts[viewport.cell(cursor)]
        name = "excluded" if points.state[index] == EXCLUDED else "point"
        text = scene.analysis.point_text(*points.at(index)) + (f" and {here - 1:,} more" if here > 1 else "")
        words += figures((name, text))
    elif scatter.out_of_view:
        words.append((f"{scatter.out_of_view:,} out of view: f shows all", Ink.DIM))
    return words
