"""All that drawing remembers from one frame to the next. A fresh one gives the same cells, only slower."""

from fitline.drawing.memo import Memo
from fitline.drawing.panel.panel import Panel
from fitline.drawing.views.base import View
from fitline.drawing.views.catalogue import view_class
from fitline.maths.model import Model


class DrawingCache:
    def __init__(self) -> None:
        self.memo, self.panel = Memo(), Panel()
        self._views: dict[tuple[type[View], bool], View] = {}

    def view(self, view_id: str, model: Model, beside: bool = False) -> View:
        """A view holds nothing but a memo of its own layers, which differ when it stands beside another."""
        kind = view_class(view_id, model)
        if (kind, beside) not in self._views:
            self._views[kind, beside] = kind()
        return self._views[kind, beside]
