"""All that drawing remembers from one frame to the next. A fresh one gives the same cells, only slower."""

from fitline.drawing.memo import Memo
from fitline.drawing.panel import Panel
from fitline.drawing.views.base import View
from fitline.drawing.views.catalogue import view_class
from fitline.workspace.analysis import Analysis


class DrawingCache:
    def __init__(self) -> None:
        self.memo, self.panel = Memo(), Panel()
        self._views: dict[type[View], View] = {}

    def view(self, view_id: str, analysis: Analysis) -> View:
        """A view holds nothing but a memo of its own layers."""
        kind = view_class(view_id, analysis)
        if kind not in self._views:
            self._views[kind] = kind()
        return self._views[kind]
