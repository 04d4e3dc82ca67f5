"""Read a column of numbers: its decimal mark, its units, and the values that stand for no reading."""

import re
from collections.abc import Callable, Iterable
from itertools import islice

import numpy as np
lazy from numpy.typing import NDArray

from fitline.errors import Ambiguity, Problem
from fitline.files.line_report import GOOD, MISSING, OUT_OF_RANGE, OVERLOAD, TEXT
from fitline.files.options import MAX_VALUE
from fitline.files.values import numbers
from fitline.files.values.named_units import unit_in_name
from fitline.files.values.reading import ColumnReader, Evidence, Guess, ParsedColumn
from fitline.files.values.shapes import Floats, Shape, fill_in
from fitline.files.values.texts import Labels, Texts
from fitline.files.values.units import Conversion, UnitScale, Use, are_labels, conversion_for
from fitline.text import quoted

NO_DECIMAL_MARK = "\x01"
OVERLOAD_CODE, NOT_A_NUMBER_CODE, ALL_NINES = 9.9e37, 9.91e37, 9.999e37


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark under which more of the cells are numbers, if there is one."""
    votes = 0
    for cell in islice((cell for cell in cells if "." in cell or "," in cell[:-1]), 300):
        if numbers.is_plain(cell):  # 1.234 could have a thousands mark, but not 0.234, 1.23 or 1234.567
            whole, _, fraction = cell.removeprefix("-").partition(".")
            votes += len(fraction) != 3 or not 0 < len(whole) <= 3 or whole[0] == "0"
        else:
            votes += bool(numbers.match_number(cell, ".")) - bool(numbers.match_number(cell, ","))
        if abs(votes) > 5:
            break
    return None if not votes else "." if votes > 0 else ","


class NumberReader(ColumnReader):
    def __init__(self, name: str, missing: tuple[str, ...], decimal: str | None, separator: str) -> None:
        super().__init__(name, missing)
        self.separator = separator
        self.conventions = (decimal,) if decimal else (",", ".") if separator == ";" else (".", ",")
        self.guess = Guess(self.conventions[0], {})
        self.has_unit_column = False
        self.may_mix_units = False  # set where rows will be told apart by a column of text
        stand_ins = (numbers.read_number(text.replace(",", ".")) for text in missing)
        self._stand_ins = [value for value in stand_ins if value is not None]

    def plain_mark(self) -> str:
        """The mark with which cells may be converted wholesale. While it is open, that is for integers only."""
        return self.guess.convention if self.is_settled() else NO_DECIMAL_MARK

    def way(self) -> str:
        return "decimal commas" if self.plain_mark() == "," else ""

    def expect(self, cells: Iterable[str]) -> None:
        """Guess at the units from some cells, so that most files are read only once."""
        for cell in cells:
            if match := numbers.match_number(cell, self.guess.convention):
                self.evidence.count(numbers.unit_of(match), Use(1, abs(float(numbers.plain_form(match)))))
        self.guess, self.evidence = self.best_guess(), Evidence()

    def read(self, cells: Texts) -> ParsedColumn:
        if b"0x" in cells.data or b"0X" in cells.data:
            pattern = re.compile(numbers.HEXADECIMAL.encode())
            cells = Texts.of([pattern.sub(lambda code: b"%d" % int(code[0], 16), cell) for cell in cells.cells()])
        return super().read(cells)

    def convert(self, shape: Shape, evidence: Evidence) -> Floats | None:
        if "9" not in shape.text:
            return np.zeros(len(shape.rows)) if numbers.is_accounting_zero(shape.text) else None
        is_marked = "." in shape.text or "," in shape.text
        marks = self.conventions if is_marked else (self.guess.convention,)
        matches = {mark: numbers.match_number(shape.text, mark) for mark in marks}
        if not any(matches.values()):
            return None
        digits, readings = shape.digits(), dict[str, Floats | None]()
        for mark, match in matches.items():
            read = fill_in(numbers.plain_form(match), digits) if match else None
            if match and match["grouped"] and read is not None:
                read[digits[0] == 0] = np.nan
            readings[mark] = read
        if len(readings) > 1 and not shape.text.rstrip().endswith(","):  # `2,` is more likely from a sentence
            evidence.compare(readings, shape)
        if not is_marked:
            evidence.traits.add(f"{len(digits)} bare digits")
        match, values = matches[self.guess.convention], readings[self.guess.convention]
        if match is None or values is None:
            return None
        return self._scaled(values, numbers.unit_of(match), evidence)

    def _scaled(self, values: Floats, unit: str, evidence: Evidence) -> Floats | None:
        sizes = np.abs(values[~np.isin(values, self._stand_ins)] if self._stand_ins else values)
        evidence.count(unit, Use(len(values), float(sizes.max(initial=0, where=sizes < OVERLOAD_CODE))))
        if not unit:
            return values
        scale: UnitScale | None = self.guess.units.get(unit)
        if scale is None or (not scale.power and scale.times == 1):
            return None if scale is None else values
        with np.errstate(over="ignore"):
            scaled = (
                values * (scale.times * 10.0**scale.power)
                if scale.power >= 0
                else values * scale.times / 10.0**-scale.power
            )
        return np.where(np.isin(values, self._stand_ins) | is_overload(values), values, scaled)

    def plain(self, values: Floats) -> ParsedColumn:
        evidence, largest = Evidence(), max(-float(values.min()), float(values.max()))
        faults = None
        if not largest < OVERLOAD_CODE or self._stand_ins:
            faults = np.where(np.isnan(values), np.uint8(MISSING), np.uint8(GOOD))
            self._scaled(values, "", evidence)
            largest = evidence.units[""].largest
        evidence.units[""] = Use(len(values), largest)
        if self.plain_mark() == NO_DECIMAL_MARK:
            evidence.traits.add(f"{len(str(int(largest)))} bare digits")
        return ParsedColumn(values, faults, evidence)

    def with_units(self, reading: ParsedColumn, units: Labels) -> ParsedColumn:
        """Bare numbers, with their units in the next column."""
        values, evidence = reading.values.copy(), reading.evidence
        present = ~np.isnan(values)
        evidence.units.pop("", None)
        for code, unit in enumerate(units.words()):
            if len(rows := np.flatnonzero((units.codes == code) & present)):
                scaled = self._scaled(values[rows], unit, evidence)
                values[rows] = np.nan if scaled is None else scaled
        faults = np.zeros(len(values), np.uint8) if reading.faults is None else reading.faults
        faults[present & np.isnan(values)] = TEXT
        return reading._replace(values=values, faults=faults)

    def screened(self, reading: ParsedColumn, has_overloads: Callable[[], bool]) -> ParsedColumn:
        """Without the values that were read but cannot be used."""
        values, faults = reading.values, reading.faults
        if not self._stand_ins and not max(-np.fmin.reduce(values), np.fmax.reduce(values)) >= OVERLOAD_CODE:
            return reading
        faults = np.zeros(len(values), np.uint8) if faults is None else faults
        faults[np.abs(values) > MAX_VALUE] = OUT_OF_RANGE
        if has_overloads():
            faults[is_overload(values)] = OVERLOAD
        faults[np.isin(values, self._stand_ins)] = MISSING
        return reading._replace(values=np.where(faults == GOOD, values, np.nan), faults=faults)

    def _conversion(self) -> Conversion:
        if self.has_unit_column and are_labels(self.evidence.units):
            return Conversion({label: UnitScale(label) for label in self.evidence.units})
        has_units = any(self.evidence.units)
        return conversion_for(self.evidence.units, unit_in_name(self.name) if has_units else "")

    def _likeliest(self) -> list[str]:
        tied, evidence = self.least_failing(), self.evidence
        if len(tied) == 1 or not evidence.example or "," in evidence.example or self.separator == ";":
            return tied
        # 1.050 is a decimal, unless it follows 950 and the file could come from where points mark thousands.
        digits = {int(trait.split()[0]) for trait in evidence.traits}
        follows_hundreds = max(digits, default=0) == 3 and min(map(abs, evidence.ranges["."])) < 10
        changes_scale = bool(self._conversion().note)  # as from 950 mV to 1.050 V
        return tied if follows_hundreds and self.separator != "," and not changes_scale else ["."]

    def best_guess(self) -> Guess:
        likeliest, scales = self._likeliest(), self._conversion().scales
        convention = self.guess.convention if self.guess.convention in likeliest else likeliest[0]
        return Guess(convention, scales)

    def problem(self) -> Problem | None:
        if self.evidence.example and len(self._likeliest()) > 1:
            return Ambiguity(
                f"In column {quoted(self.name)}, the mark in {quoted(self.evidence.example)} "
                "could be for decimals or for thousands.",
                "--decimal '.' or --decimal ','",
                {"Decimal point: 1,234.5": {"decimal": "."}, "Decimal comma: 1.234,5": {"decimal": ","}},
            )
        if (conflict := self._conversion().conflict) and not self.may_mix_units:
            return Problem(f"Column {quoted(self.name)} mixes {conflict}, which do not convert. Write it in one unit.")
        return None

    def unit(self) -> str:
        return next((scale.base for scale in self.guess.units.values()), "")

    def notes(self) -> list[str]:
        conversion = self._conversion()
        if conversion.conflict:
            return [f"Column {quoted(self.name)} mixes {conversion.conflict}."]
        return [f"In {quoted(self.name)}, {conversion.note}."] if conversion.note else []


def is_overload(values: Floats) -> NDArray[np.bool_]:
    """SCPI instruments send 9.9e37 for an overload and 9.91e37 for no number. Some send all nines."""
    sizes = np.abs(values)
    return np.isin(sizes, (OVERLOAD_CODE, NOT_A_NUMBER_CODE)) | ((sizes >= ALL_NINES) & (sizes < 1e38))
