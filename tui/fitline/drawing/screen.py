"""The whole screen, put together from cached parts."""

from dataclasses import dataclass

from fitline.drawing.chart import TOP
from fitline.drawing.frame import Frame, Ink, Words
from fitline.drawing.panel import Panel
from fitline.drawing.screen_layout import SMALLEST
from fitline.drawing.view_state import VIEWS, ViewState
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


def compose(view_state: ViewState, captions: Captions) -> Frame:
    frame = Frame(*view_state.size)
    if frame.width < SMALLEST[0] or frame.height < SMALLEST[1]:
        text = f"The window is too small: fitline needs {SMALLEST[0]}x{SMALLEST[1]}. q quits."
        for row, line in enumerate(wrapped(text, frame.width)):
            frame.write(0, row, line)
        return frame
    layout, inputs, workspace, memo = view_state.layout, view_state.inputs, view_state.workspace, view_state.memo
    around = layout, inputs.analysis, workspace.dataset.unsaved, view_state.view_name, captions.hints, captions.live
    frame = memo.get("surround", around, lambda: _surround(view_state, captions)).copy()

    pace = "paused" if workspace.paused else f"{workspace.speed:,}/s"
    asked = inputs, pace, layout.panel_width, layout.body_height, view_state.view_name != "Loss"
    panel = memo.get("panel", asked, lambda: memo.get("panel painter", None, Panel).draw(*asked))
    frame.paste(panel, layout.width - layout.panel_width, BODY)

    if view_state.has_chart:
        frame.paste(_chart_with_cursor(view_state), 0, BODY)
        frame.write_words(1, BODY + layout.body_height, _readout(view_state))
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


def _surround(view_state: ViewState, captions: Captions) -> Frame:
    layout, dataset, analysis = view_state.layout, view_state.workspace.dataset, view_state.workspace.analysis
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
        frame.write(start, 0, tab, Ink.REVERSE if view_name == view_state.view_name else Ink.DIM)

    for row, line in enumerate(layout.lesson, BODY + layout.body_height + 1):
        frame.write(1, row, line, Ink.CYAN)
    hints = list(captions.hints)
    while sum(len(key) + len(word) + 3 for key, word in hints) > layout.width and len(hints) > 2:
        del hints[-3]  # the last two, help and quit, always stay
    column = 1
    for key, word in hints:
        column = frame.write_words(column, layout.height - 1, [(key, Ink.BOLD), (f" {word}", Ink.DIM)]) + 2
    return frame


def _chart_with_cursor(view_state: ViewState) -> Frame:
    chart, view, inputs, cursor = view_state.chart, view_state.view, view_state.inputs, view_state.cursor
    viewport, frame = chart.viewport, chart.draw(view, inputs)
    plot = frame.part(chart.left, TOP, *viewport.shape[::-1])
    view.draw_at_cursor(plot, viewport, inputs, cursor, moved=view_state.camera.cursor is not None)
    if viewport.shows(cursor):
        row, column = viewport.cell(cursor)
        corner_row, corner_column = viewport.cell(view_state.corner) if view_state.corner else (row, column)
        (top, bottom), (left, right) = sorted((row, corner_row)), sorted((column, corner_column))
        plot.inks[max(top, 0) : bottom + 1, max(left, 0) : right + 1] = Ink.REVERSE
        if plot.chars[row, column] not in "●•◦◆X⊗":
            plot.chars[row, column] = "+"
    return frame


def _readout(view_state: ViewState) -> Words:
    view, inputs, viewport, cursor = view_state.view, view_state.inputs, view_state.viewport, view_state.cursor
    words = view.readout(inputs, viewport, cursor)
    if not isinstance(view, PointsView):
        return words
    scatter, points = view.scatter(inputs, viewport), view_state.workspace.dataset.points
    if (index := view_state.index_at_cursor()) is not None and viewport.shows(cursor):
        here = scatter.counts[viewport.cell(cursor)] + scatter.excluded_counts[viewport.cell(cursor)]
        name = "excluded" if points.state[index] == EXCLUDED else "point"
        text = inputs.analysis.point_text(*points.at(index)) + (f" and {here - 1:,} more" if here > 1 else "")
        words += figures((name, text))
    elif scatter.out_of_view:
        words.append((f"{scatter.out_of_view:,} out of view: f shows all", Ink.DIM))
    return words
