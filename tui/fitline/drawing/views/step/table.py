"""Each point's part in the step, with the sums."""

from typing import NamedTuple

from fitline.drawing.frame import Ink, TerminalStyle, Words, first_to_fit
from fitline.drawing.glyphs import power_of, spelled
from fitline.drawing.views.step.page import Lines, Need
from fitline.maths.descent.run import Run
from fitline.maths.descent.worked import WorkedStep
from fitline.text import short

FIRST_POINTS = 3
GIVEN, DERIVED, SCALED, NEEDED = range(4)  # where columns are short, the lowest go first


class Column(NamedTuple):
    title: str
    cells: list[str]
    need: int
    total: str = ""

    @property
    def width(self) -> int:
        return max(4, *map(len, (self.title, self.total, *self.cells))) + 2


def table(run: Run, step: WorkedStep, shown: range, look: TerminalStyle, width: int) -> Lines:
    """`shown` has the places of the parameters that are worked through."""
    columns = [column._replace(title=spelled(column.title, look)) for column in _columns(run, step, shown, look)]
    if sum(column.width for column in columns) > width:
        columns = [column for column in columns if column.need > GIVEN]
    while sum(column.width for column in columns) > width and len(columns) > 1:
        columns.remove(min(columns, key=lambda column: column.need))
    spare = min(max(width - 1 - sum(column.width for column in columns), 0) // len(columns), 2)

    def row(cells: list[str], ink: Ink) -> Words:
        return [("".join(cell.rjust(column.width + spare) for cell, column in zip(cells, columns, strict=True)), ink)]

    lines: Lines = [(Need.MUST, row([column.title for column in columns], Ink.DIM))]
    for at in range(len(step.rows)):
        need = Need.LATER_POINTS if at >= FIRST_POINTS else Need.FIRST_POINTS if at else Need.MUST
        lines.append((need, row([column.cells[at] for column in columns], Ink.PLAIN)))
    ((totals, _),) = row([column.total for column in columns], Ink.BOLD)
    room = len(totals) - len(totals.lstrip())
    more = step.count - len(step.rows)
    labels = (f"… and {more:,} more{' drawn' * run.rule.uses_batch_size}; sum  ", f"+{more:,} more, sum ", "… sum ")
    label = first_to_fit(labels if more else ["sum  "], room)
    return [*lines, (Need.MUST, [(label.rjust(room), Ink.DIM), (totals.strip(), Ink.BOLD)])]


def prime(run: Run) -> str:
    """What marks a quantity as scaled."""
    return "" if run.surface.scaling == "raw" else "'"


def feature_name(run: Run, power: int, look: TerminalStyle) -> str:
    """Standard scaling takes the lower powers out of each higher one, so those are not powers of x'."""
    is_mixed = run.surface.scaling == "standard" and power > 1
    return f"f{power}" if is_mixed else power_of(f"x{prime(run)}", power, look)


def _columns(run: Run, step: WorkedStep, shown: range, look: TerminalStyle) -> list[Column]:
    model, rows, tick = run.surface.fit.model, step.rows, prime(run)
    weight = "w·" * (run.surface.fit.points.weights is not None)

    def column(title: str, values: list[float], need: int = NEEDED, total: float | None = None) -> Column:
        digits = 10 if title in ("x", "y") and max(map(abs, values)) >= 1e5 else 5
        return Column(title, [short(value, digits) for value in values], need, "" if total is None else short(total, 5))

    given = GIVEN if tick else SCALED  # unscaled, these are what the step works on
    features = {k: feature_name(run, model.powers[k], look) for k in shown}
    columns = [column("x", [row.x for row in rows], given), column("y", [row.y for row in rows], given)]
    for k, name in features.items():
        if name not in ("", "x"):
            columns.append(column(name, [row.features[k] for row in rows], SCALED))
    if tick:
        columns.append(column("y'", [row.target for row in rows], SCALED))
    height = f"m{tick}·x{tick}" + f"+b{tick}" * (not model.through_origin) if model.is_straight else "curve"
    columns.append(column(height, [row.fitted for row in rows], DERIVED))
    sums_misses = not (weight or model.through_origin)
    columns.append(column("miss e", [row.miss for row in rows], total=step.sums[0] if sums_misses else None))
    if weight:
        columns.append(column("weight w", [row.weight for row in rows]))
    for k, name in features.items():
        if title := weight + f"{name}·" * bool(name):
            columns.append(column(f"{title}e", [row.products[k] for row in rows], total=step.sums[k]))
    if len(afters := [row.after for row in rows if row.after]):
        columns += [column(f"then {step.names[k]}{tick}", [after[k] for after in afters]) for k in reversed(shown)]
    return columns
