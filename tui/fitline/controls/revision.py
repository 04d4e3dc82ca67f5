"""A change to how the points are made from their source, or to what is fitted to them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from fitline.files.options import ReadOptions
from fitline.workspace.dataset import Recipes


class Revision(NamedTuple):
    """What is None stays as it is."""

    label: str  # follows "Undid"
    recipes: Recipes | None = None
    options: ReadOptions | None = None
    settings: Mapping[str, Any] = frozendict()
    by_hand: bool = False  # whether it is something to save
    remark: str = ""
