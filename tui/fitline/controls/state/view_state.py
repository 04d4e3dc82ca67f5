"""What the user is looking at: the view, its camera, and the point under the cursor."""

from fitline.controls.advice import key_for
from fitline.controls.state.camera import Camera
from fitline.controls.state.lesson import LessonState
from fitline.drawing.axis import Point, Viewport, Window
from fitline.drawing.cache import DrawingCache
from fitline.drawing.chart import Chart
from fitline.drawing.frame import TerminalStyle
from fitline.drawing.inputs import PlotInputs, Switches
from fitline.drawing.memo import Memo
from fitline.drawing.plot_data import PlotData
from fitline.drawing.screen_layout import ScreenLayout
from fitline.drawing.views.base import Axes, View
from fitline.drawing.views.points_view import PointsView
from fitline.workspace.points import DELETED
from fitline.workspace.workspace import Workspace


class ViewState:
    def __init__(self, workspace: Workspace, look: TerminalStyle, lesson: LessonState) -> None:
        self.workspace, self.look, self._lesson = workspace, look, lesson
        self.size = 80, 24
        self.view_id = "fit"
        self.switches = Switches()
        self.chosen: int | None = None  # the id of the point last jumped to or placed, among several in one cell
        self.cache = DrawingCache()
        self._memo = Memo()
        self._cameras: dict[str, Camera] = {}

    @property
    def inputs(self) -> PlotInputs:
        workspace = self.workspace
        analysis, guessing = workspace.analysis, workspace.guessing
        data = self._memo.get("data", analysis, lambda: PlotData.of(analysis))
        runs = () if guessing else workspace.runs
        return PlotInputs(
            data, runs, self.look, workspace.race, workspace.labels, workspace.own_line, self.switches, guessing
        )

    @property
    def layout(self) -> ScreenLayout:
        workspace, card = self.workspace, self._lesson.card
        is_hidden = card or workspace.guessing  # it could give an answer away
        finding = "" if is_hidden else self._memo.get("finding", workspace.analysis, self._finding)
        asked = self.size, self.view_id, workspace.race is not None, card, finding, workspace.dataset.on_grid
        return self._memo.get("layout", asked, lambda: ScreenLayout.of(*asked))

    def _finding(self) -> str:
        """The most important, with the key that deals with it."""
        result = self.workspace.analysis.result
        if not (result and result.findings):
            return ""
        return f"{result.findings[0].text} {key_for(result.findings[0], self.workspace)}".strip()

    @property
    def view(self) -> View:
        return self.cache.view(self.view_id, self.workspace.settings.model)

    @property
    def has_chart(self) -> bool:
        return self.view.is_chart and not self.view.why_not(self.inputs)

    @property
    def camera(self) -> Camera:
        return self._camera_for(self.view, self.inputs)

    def _camera_for(self, view: View, inputs: PlotInputs) -> Camera:
        """A view gets a new one when its axes come to mean something else."""
        dataset = self.workspace.dataset
        meaning = dataset.origin or dataset.on_grid, view, self._axes(view, inputs)
        camera = self._cameras.get(self.view_id)
        if camera is None or camera.meaning != meaning:
            camera = self._cameras[self.view_id] = Camera(meaning)
        return camera

    def _axes(self, view: View, inputs: PlotInputs) -> Axes:
        return self._memo.get("axes", (inputs, view), lambda: view.axes(inputs))

    @property
    def window(self) -> Window:
        return self._window(self.view, self.inputs)

    def _window(self, view: View, inputs: PlotInputs) -> Window:
        held = self._camera_for(view, inputs).window
        return held or self._memo.get("home", (inputs, view), lambda: view.home(inputs))

    @property
    def chart(self) -> Chart:
        return self._chart(self.view, self.inputs)

    def _chart(self, view: View, inputs: PlotInputs) -> Chart:
        layout = self.layout
        asked = self._axes(view, inputs), self._window(view, inputs), layout.chart.width, layout.body_height
        return self._memo.get("chart", asked, lambda: Chart.of(*asked))

    @property
    def viewport(self) -> Viewport:
        return self.chart.viewport

    @property
    def cursor(self) -> Point:
        inputs, view = self.inputs, self.view
        viewport, cursor = self._chart(view, inputs).viewport, self._camera_for(view, inputs).cursor
        if cursor is None or not viewport.shows((cursor[0], viewport.y.first) if view.has_track else cursor):
            cursor = view.rest(inputs, viewport)
        return view.on_track(inputs, cursor)

    def put_cursor(self, point: Point) -> None:
        """The view follows."""
        viewport, camera = self.viewport, self.camera
        camera.cursor = point
        camera.pan_to((point[0], viewport.y.first) if self.view.has_track else point, self.window, viewport)

    def keep_still(self) -> None:
        """Before an edit, so that the picture does not shift under the cursor."""
        if self.view_id == "fit":
            self.camera.window, self.camera.cursor = self.window, self.cursor

    def follow_data(self, even_if_steered: bool = False) -> None:
        for camera in self._cameras.values():
            if even_if_steered or not camera.steered:
                camera.window, camera.steered = None, False

    def go_to(self, index: int) -> None:
        """Put the cursor on a point."""
        view, points = self.points_view(), self.workspace.dataset.points
        self.chosen = index + points.dropped
        self.put_cursor(view.from_data(self.inputs, points.at(index)))

    def points_view(self) -> PointsView:
        """The current view if it shows points, and otherwise the Fit view, which is then shown."""
        if not (isinstance(self.view, PointsView) and self.has_chart):
            self.view_id = "fit"
        assert isinstance(self.view, PointsView)
        return self.view

    def chosen_index(self) -> int | None:
        """The chosen point, while the cursor is still exactly on it."""
        view, points = self.view, self.workspace.dataset.points
        index = -1 if self.chosen is None else self.chosen - points.dropped
        if not (isinstance(view, PointsView) and 0 <= index < points.size and points.state[index] != DELETED):
            return None
        return index if view.from_data(self.inputs, points.at(index)) == self.cursor else None

    def index_at_cursor(self) -> int | None:
        view = self.view
        if not (isinstance(view, PointsView) and self.has_chart):
            return None
        if (index := self.chosen_index()) is not None:
            return index
        viewport, cursor = self.viewport, self.cursor
        if not viewport.shows(cursor):
            return None
        index = int(view.scatter(self.inputs, viewport).owners[viewport.cell(cursor)])
        return index if index >= 0 else None
