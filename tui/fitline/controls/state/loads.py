"""The reading that is under way."""

from collections.abc import Callable
from dataclasses import dataclass, field

from fitline.controls.load import Load
from fitline.errors import Problem
from fitline.files.options import ReadOptions
from fitline.maths.model import Model
from fitline.workspace.dataset import PLAIN, Dataset, Provenance, Recipes


@dataclass
class Loads:
    read_options: ReadOptions = field(default_factory=ReadOptions)  # for files that are opened from the app
    recipes: Recipes = PLAIN  # likewise
    model: Model = field(default_factory=Model)  # likewise
    opening: Load | None = None  # has not given its first points yet
    then: Callable[[Dataset], object] = lambda dataset: None  # what is done with them
    otherwise: Callable[[Problem], object] = lambda problem: None  # or with the reason that there are none
    show_refused: Callable[[], object] | None = None  # the reading of the last file that could not be read
    feed: Load | None = None  # has, and may give more
    named_at_start: Provenance | None = None  # if this one has nothing to read, the app ends with its reason
