"""The whole screen, put together from cached parts."""

from fitline.drawing.cache import DrawingCache
from fitline.drawing.chart import home_chart
from fitline.drawing.description import Focus, ScreenDescription
from fitline.drawing.frame import Frame, Ink, Words, flowed
from fitline.drawing.glyphs import QUADRANTS
from fitline.drawing.inputs import PlotInputs
from fitline.drawing.lesson_box import lesson_box
from fitline.drawing.notices import notices
from fitline.drawing.screen_layout import BODY, SMALLEST
from fitline.drawing.surround import draw_surround
from fitline.drawing.views.base import View, explain
from fitline.drawing.views.catalogue import VIEWS
from fitline.drawing.views.loss import LossView, mark_at
from fitline.drawing.views.points_view import PointsView
from fitline.drawing.views.step.view import StepView
from fitline.text import wrapped


def compose(screen: ScreenDescription, cache: DrawingCache) -> Frame:
    width, height = screen.size
    if width < SMALLEST[0] or height < SMALLEST[1]:
        return _too_small(width, height)
    layout, inputs, captions, focus = screen.layout, screen.inputs, screen.captions, screen.focus
    around = layout, inputs.data, screen.unsaved, screen.view_id, captions.hints, captions.live, inputs.look
    frame = cache.memo.get("surround", around, lambda: draw_surround(screen)).copy()
    view = cache.view(screen.view_id, inputs.data.model)

    legend: list[Words] = []
    if why_not := view.why_not(inputs):
        explain(frame.part(layout.chart.left, BODY, layout.chart.width, layout.body_height), why_not)
    else:
        legend = view.memo.get("legend", inputs, lambda: view.legend(inputs))
        if isinstance(view, StepView):
            frame.paste(view.page(inputs, layout.chart.width, layout.body_height + 1), layout.chart.left, BODY)
    if focus:
        frame.paste(_chart_with_cursor(view, inputs, focus), layout.chart.left, BODY)
        frame.write_words(1, BODY + layout.body_height, _readout(view, inputs, focus, width - 1))
    if layout.beside:
        other = cache.view(VIEWS[screen.view_id].beside, inputs.data.model, beside=True)
        line = view.line_shown(inputs, focus.cursor) if focus and focus.moved else None
        if not other.why_not(inputs):  # its place is kept even so, so that the points stay under the cursor
            chart = home_chart(other, inputs._replace(pointed_at=line), layout.beside.width, layout.body_height)
            frame.paste(chart, layout.beside.left, BODY)
    if layout.panel_width:
        frame.paste(_panel(screen, view, cache), width - layout.panel_width, BODY)
    if layout.lesson:
        card = layout.lesson, width, layout.lesson_rows
        frame.paste(cache.memo.get("lesson", card, lambda: lesson_box(*card)), 0, layout.lesson_top)
    said = layout, captions, legend, inputs.look
    rows, top = cache.memo.get("notices", said, lambda: notices(*said))
    frame.paste(rows, 0, top)
    return frame


def _too_small(width: int, height: int) -> Frame:
    frame = Frame(width, height)
    text = f"The window is too small: fitline needs {SMALLEST[0]}x{SMALLEST[1]}. q quits."
    frame.write_lines(0, 0, ([(line, Ink.PLAIN)] for line in wrapped(text, width)))
    return frame


def _panel(screen: ScreenDescription, view: View, cache: DrawingCache) -> Frame:
    """With no room for the points beside Loss, the panel shows them, with the line of the step at the cursor."""
    layout, inputs, focus, panel = screen.layout, screen.inputs, screen.focus, cache.panel
    size, is_loss = (layout.panel_width, layout.body_height), isinstance(view, LossView)
    if is_loss and focus and focus.moved and not layout.beside and not inputs.race:
        at_step = inputs, mark_at(inputs.runs[0], focus.cursor[0]), *size
        return cache.memo.get("panel at a step", at_step, lambda: panel.draw_at_step(*at_step))
    asked = inputs, screen.pace, layout.lesson, *size, not is_loss
    return cache.memo.get("panel", asked, lambda: panel.draw(*asked))


def _chart_with_cursor(view: View, inputs: PlotInputs, focus: Focus) -> Frame:
    chart, cursor = focus.chart, focus.cursor
    viewport, frame = chart.viewport, chart.draw(view, inputs)
    plot = chart.plot_in(frame)
    view.draw_at_cursor(plot, viewport, inputs, cursor, focus.moved)
    if viewport.shows(cursor):
        row, column = viewport.cell(cursor)
        corner_row, corner_column = viewport.cell(focus.corner or cursor)
        (top, bottom), (left, right) = sorted((row, corner_row)), sorted((column, corner_column))
        region = plot.part(max(left, 0), max(top, 0), right + 1 - max(left, 0), bottom + 1 - max(top, 0))
        region.inks[:] = Ink.REVERSE
        if focus.point is not None or focus.corner:  # reversed, a quarter would read as the other three
            for quarters in QUADRANTS[1:]:
                region.chars[region.chars == quarters] = "●"
        if plot.chars[row, column] not in "●•◦◆×X⊗":
            plot.chars[row, column] = "+"
    return frame


def _readout(view: View, inputs: PlotInputs, focus: Focus, room: int) -> Words:
    """Only whole figures, since a number that is cut short misleads. If some must go, the cursor's point stays."""
    at = inputs, focus.chart.viewport, focus.cursor
    figures = view.readout(*at)
    if isinstance(view, PointsView):
        figures += view.point_readout(*at, focus.point)
    pieces = [[(f"{name} ", Ink.DIM), (value, Ink.PLAIN)] for name, value in figures]
    if len(lines := flowed(pieces, room)) > 1 and focus.point is not None:
        lines = flowed(pieces[-1:] + pieces[:-1], room)
    return lines[0]
