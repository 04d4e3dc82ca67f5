"""A change to how the points are made from their source, or to what is fitted to them."""

from dataclasses import dataclass, field
from typing import Any

from fitline.files.options import ReadOptions
from fitline.workspace.dataset import Recipes


@dataclass(frozen=True)
class Revision:
    """What is None stays as it is."""

    label: str  # follows "Undid"
    recipes: Recipes | None = None
    options: ReadOptions | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    by_hand: bool = False  # whether it is something to save
    remark: str = ""
