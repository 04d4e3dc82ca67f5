"""The pieces that the panel is made of, and which of them go first when rows are short."""

import enum

from fitline.drawing.axis import bounded
from fitline.drawing.equations import equation
from fitline.drawing.frame import Ink, Words, first_to_fit
from fitline.drawing.glyphs import power_of
from fitline.drawing.inputs import PlotInputs
from fitline.maths.curve import Curve
from fitline.text import printable, steady, wrapped

FIGURE_ENDS = 18  # columns for a name and its value


class Rank(enum.IntEnum):
    """All the rows of one rank go together, the lowest first."""

    GAP = enum.auto()
    DESCENT_TERMS = enum.auto()
    GROUPS = enum.auto()
    NOTE = enum.auto()
    QUALITY = enum.auto()
    EQUATION = enum.auto()
    SETTING = enum.auto()
    TERMS = enum.auto()
    FIGURES = enum.auto()
    MUST = enum.auto()


type Rows = list[tuple[Rank, Words]]
GAP: Rows = [(Rank.GAP, [])]


def fitted(rows: Rows, height: int) -> list[Words]:
    """Where even m and b have no room, the equation stands in for both."""
    for lowest in range(Rank.GAP, Rank.MUST):
        if len(kept := [words for rank, words in rows if rank >= lowest]) <= height:
            return kept
    return [words for rank, words in rows if rank in (Rank.EQUATION, Rank.MUST)]


def heading(title: str, sample: str, ink: Ink, width: int) -> Rows:
    return [(Rank.MUST, [(title, ink), (sample.rjust(width - len(title)), ink)])]


def figure(name: str, value: str, rest: str = "", rank: Rank = Rank.MUST) -> Rows:
    return [(rank, [(f" {name:<5}", Ink.DIM), (value.ljust(12), Ink.PLAIN), (rest, Ink.DIM)])]


def sentence(text: str, width: int, ink: Ink = Ink.PLAIN, rank: Rank = Rank.MUST) -> Rows:
    return [(rank, [(f" {line}", ink)]) for line in wrapped(printable(text), width - 1)]


def equation_row(inputs: PlotInputs, curve: Curve, ink: Ink, width: int, rank: Rank = Rank.EQUATION) -> Rows:
    text = equation(curve, inputs.data.model.through_origin and not curve.b, inputs.look, width - 1)
    return [(rank, [(f" {text}", ink)])] if text else []


def terms(inputs: PlotInputs, values: list[float], rests: list[str], rank: Rank) -> Rows:
    """The coefficients, highest first. `rank` is for a polynomial's, which are many."""
    model = inputs.data.model
    rows: Rows = []
    for power in reversed(model.powers):
        name = "bm"[power] if model.is_straight else power_of("x", power, inputs.look) or "1"
        rows += figure(name, steady(values[power]), rests[power], Rank.FIGURES if model.is_straight else rank)
    return rows + (figure("b", " 0 (held)", rank=Rank.NOTE) if model.through_origin and model.is_straight else [])


def error_rows(inputs: PlotInputs, error: float, width: int) -> Rows:
    """The sum joins the mean while Slope or the squares show it."""
    rows = _labelled("mean squared error" if width >= 30 else "mean sq. error", error, width, Rank.MUST)
    if (inputs.switches.summed or inputs.switches.squares) and (result := inputs.data.result):
        rows += _labelled("sum of squares", bounded(error * result.fit.sums.weight), width, Rank.QUALITY)
    return rows


def _labelled(name: str, value: float, width: int, rank: Rank) -> Rows:
    return [(rank, [(f" {name}", Ink.DIM), (squeezed(value, width - 1 - len(name)), Ink.PLAIN)])]


def squeezed(value: float, room: int) -> str:
    """With as many digits as there is room for, up to six."""
    return first_to_fit((steady(value, digits) for digits in range(6, 1, -1)), room, otherwise=f"{value: .0e}")
