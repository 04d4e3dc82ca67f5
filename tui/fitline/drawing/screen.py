"""The whole screen, put together from cached parts."""

from fitline.drawing.cache import DrawingCache
from fitline.drawing.chart import home_chart
from fitline.drawing.description import Focus, ScreenDescription
from fitline.drawing.frame import Frame, Ink, Words
from fitline.drawing.glyphs import QUADRANTS
from fitline.drawing.inputs import PlotInputs
from fitline.drawing.lesson_box import lesson_box
from fitline.drawing.notices import notices
from fitline.drawing.screen_layout import BODY, SMALLEST, Columns
from fitline.drawing.surround import draw_surround
from fitline.drawing.views.base import View, caption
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

    def body(columns: Columns) -> Frame:
        return frame.part(columns.left, BODY, columns.width, layout.body_height)

    legend: Words = []
    if why_not := view.why_not(inputs):
        _explain(body(layout.chart), why_not)
    else:
        legend = view.memo.get("legend", inputs, lambda: view.legend(inputs))
        if isinstance(view, StepView):
            frame.paste(view.page(inputs, layout.chart.width, layout.body_height + 1), layout.chart.left, BODY)
    if focus:
        body(layout.chart).paste(_chart_with_cursor(view, inputs, focus), 0, 0)
        frame.write_words(1, BODY + layout.body_height, _readout(view, inputs, focus))
    if layout.beside:
        other = cache.view(VIEWS[screen.view_id].beside, inputs.data.model, beside=True)
        line = view.line_shown(inputs, focus.cursor) if focus and focus.moved else None
        _draw_beside(body(layout.beside), other, inputs._replace(pointed_at=line))
    if layout.panel_width:
        body(Columns(width - layout.panel_width, layout.panel_width)).paste(_panel(screen, view, cache), 0, 0)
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
    for row, line in enumerate(wrapped(text, width)):
        frame.write(0, row, line)
    return frame


def _explain(area: Frame, text: str, ink: Ink = Ink.PLAIN) -> None:
    caption(area, max((area.height - len(wrapped(text, area.width - 2))) // 2 - 1, 0), text, ink)


def _draw_beside(area: Frame, view: View, inputs: PlotInputs) -> None:
    """Its place is kept while it has nothing to show, so that the points stay under the cursor."""
    if not view.why_not(inputs):
        area.paste(home_chart(view, inputs, area.width, area.height), 0, 0)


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


def _readout(view: View, inputs: PlotInputs, focus: Focus) -> Words:
    words = view.readout(inputs, focus.chart.viewport, focus.cursor)
    if isinstance(view, PointsView):
        words += view.point_readout(inputs, focus.chart.viewport, focus.cursor, focus.point)
    return words
