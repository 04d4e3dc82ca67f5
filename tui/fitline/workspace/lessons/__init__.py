"""Short experiments. What each one claims is checked in tests/controls/test_lessons.py."""

from dataclasses import dataclass, field

from fitline.maths.curve import Curve
from fitline.maths.model import Model
from fitline.workspace.settings import Settings


@dataclass(frozen=True)
class Lesson:
    title: str
    sample: str
    text: str
    settings: Settings = field(default_factory=Settings)
    view: str = "fit"  # its id
    paused: bool = True
    grid_cursor: tuple[float, float] | None = None  # where the cursor starts, for a lesson on the round grid


LESSONS = (
    Lesson(
        "The line passes through the centroid",
        "pair",
        "The cursor is midway between two points: press Enter, and the line stays. Now place one point above "
        "the middle and one equally far below it. The centroid (X) ends where it began, and m never moves.",
        paused=False,
        grid_cursor=(10.0, 8.0),
    ),
    Lesson(
        "Close points make descent crawl",
        "close",
        "These x are so close that many lines fit almost alike: the bowl is a long, flat valley. Press Space: "
        "descent drops in, then crawls. Press z to standardise the axes, and it arrives in about 100 steps.",
        Settings(scale="raw", start=Curve.line(0.0, 0.0)),
        view="bowl",
    ),
    Lesson(
        "Too high a rate",
        "study",
        "Press Space: at rate 0.9 each step jumps across the minimum, yet lands nearer. Press ] twice, then r: "
        "past the limit of 1 each lands further away. Press b for the best rate, which needs one step.",
        Settings(rate=0.9),
    ),
    Lesson(
        "Unscaled data",
        "thermistor",
        "With x in the thousands the gradient is huge: press Space, and rate 0.1 blows up at once. Press b: even "
        "the best rate needs millions of steps. Press z to standardise the axes, and 0.1 works.",
        Settings(scale="raw"),
    ),
    Lesson(
        "One outlier",
        "outlier",
        "Errors are squared, so one mistyped reading outweighs all the others. Press w to go to it and x to "
        "exclude it: m rises from about 1.7 to 2.5, and descent follows. Press x again to bring it back.",
        paused=False,
    ),
    Lesson(
        "A slope by eye, then by fixed steps",
        "spring",
        "For y = m·x the error is a parabola in m. Slide the tangent with the arrow keys until it lies flat, "
        "then slide away and press Enter. Steps of 0.01 walk downhill and hover within 0.01 of the best m.",
        Settings(method="fixed-step", scale="raw", model=Model(through_origin=True)),
        view="slope",
    ),
)
