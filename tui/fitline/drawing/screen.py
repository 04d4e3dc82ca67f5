"""The whole screen, put together from cached parts."""

from fitline.drawing.cache import DrawingCache
from fitline.drawing.chart import TOP
from fitline.drawing.description import Focus, ScreenDescription
from fitline.drawing.frame import Frame, Ink, Words
from fitline.drawing.inputs import PlotInputs
from fitline.drawing.screen_layout import BODY, SMALLEST
from fitline.drawing.surround import draw_surround
from fitline.drawing.views.base import View, caption, figures
from fitline.drawing.views.points_view import PointsView
from fitline.text import printable, wrapped
from fitline.workspace.points import EXCLUDED


def compose(screen: ScreenDescription, cache: DrawingCache) -> Frame:
    width, height = screen.size
    if width < SMALLEST[0] or height < SMALLEST[1]:
        return _too_small(width, height)
    layout, inputs, captions = screen.layout, screen.inputs, screen.captions
    around = layout, inputs.analysis, screen.unsaved, screen.view_id, captions.hints, captions.live
    frame = cache.memo.get("surround", around, lambda: draw_surround(screen)).copy()

    asked = inputs, screen.pace, layout.panel_width, layout.body_height, screen.view_id != "loss"
    frame.paste(cache.memo.get("panel", asked, lambda: cache.panel.draw(*asked)), width - layout.panel_width, BODY)

    if screen.focus:
        view = cache.view(screen.view_id, inputs.analysis)
        frame.paste(_chart_with_cursor(view, inputs, screen.focus), 0, BODY)
        frame.write_words(1, BODY + layout.body_height, _readout(view, inputs, screen.focus))
    else:
        empty = frame.part(0, BODY, layout.chart_width, layout.body_height)
        caption(empty, empty.height // 2 - 1, "This view needs a line. Press 1 to place points, or o to open a file.")

    lines = wrapped(printable(captions.message), width - 2)[: height - 2] or [captions.standing]
    for row, line in enumerate(lines, height - 1 - len(lines)):
        frame.chars[row] = " "
        frame.write(1, row, line, Ink.BOLD if captions.message else Ink.MAGENTA)
    return frame


def _too_small(width: int, height: int) -> Frame:
    frame = Frame(width, height)
    text = f"The window is too small: fitline needs {SMALLEST[0]}x{SMALLEST[1]}. q quits."
    for row, line in enumerate(wrapped(text, width)):
        frame.write(0, row, line)
    return frame


def _chart_with_cursor(view: View, inputs: PlotInputs, focus: Focus) -> Frame:
    chart, cursor = focus.chart, focus.cursor
    viewport, frame = chart.viewport, chart.draw(view, inputs)
    plot = frame.part(chart.left, TOP, *viewport.shape[::-1])
    view.draw_at_cursor(plot, viewport, inputs, cursor, focus.moved)
    if viewport.shows(cursor):
        row, column = viewport.cell(cursor)
        corner_row, corner_column = viewport.cell(focus.corner or cursor)
        (top, bottom), (left, right) = sorted((row, corner_row)), sorted((column, corner_column))
        plot.inks[max(top, 0) : bottom + 1, max(left, 0) : right + 1] = Ink.REVERSE
        if plot.chars[row, column] not in "●•◦◆X⊗":
            plot.chars[row, column] = "+"
    return frame


def _readout(view: View, inputs: PlotInputs, focus: Focus) -> Words:
    viewport, cursor, index = focus.chart.viewport, focus.cursor, focus.point
    words = view.readout(inputs, viewport, cursor)
    if not isinstance(view, PointsView):
        return words
    scatter, points = view.scatter(inputs, viewport), inputs.analysis.dataset.points
    if index is not None and viewport.shows(cursor):
        here = scatter.counts[viewport.cell(cursor)] + scatter.excluded_counts[viewport.cell(cursor)]
        name = "excluded" if points.state[index] == EXCLUDED else "point"
        text = inputs.analysis.point_text(*points.at(index)) + (f" and {here - 1:,} more" if here > 1 else "")
        words += figures((name, text))
    elif scatter.out_of_view:
        words.append((f"{scatter.out_of_view:,} out of view: f shows all", Ink.DIM))
    return words
