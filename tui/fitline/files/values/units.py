"""Units that change within a column, and the factors that bring them to one."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from fitline.files.values.numbers import CURRENCY
from fitline.text import listed, quoted

PREFIXES = {"p": -12, "n": -9, "u": -6, "µ": -6, "μ": -6, "m": -3, "c": -2, "h": 2, "k": 3, "K": 3, "M": 6, "G": 9}
_SYMBOLS = "V A W Ω Hz F H s m g L Pa N J Wh Ah bar mol M T S B bps lx lm VA eV Sv Gy rad"
_BASES = {base.casefold() if len(base) > 1 or base in "VLW" else base: base for base in _SYMBOLS.split()} | {
    "ohm": "Ω",
    "ohms": "Ω",
    "ω": "Ω",
    "volt": "V",
    "volts": "V",
    "amp": "A",
    "amps": "A",
    "sec": "s",
    "G": "g",
}
_SECONDS = {"min": 60, "mins": 60, "h": 3600, "hr": 3600, "hrs": 3600, "hour": 3600, "hours": 3600}
_SPELLINGS = {"℃": "°C", "C": "°C", "degC": "°C", "℉": "°F", "degF": "°F", "％": "%", "USD": "$", "US$": "$"}
_SPELLINGS |= {"EUR": "€", "GBP": "£", "JPY": "¥", "￥": "¥"}
_UNPREFIXED = rf"{CURRENCY}|%|‰|°[CF]?|K|in|ft|yd|mi|lbs?|oz|psi|atm|[Tt]orr|mmHg|mph|kph|rpm|pp[mb]|dBm?|gal"


class UnitScale(NamedTuple):
    """A value in the unit is `times` × 10^`power` of the base."""

    base: str
    power: int = 0
    times: float = 1


class Use(NamedTuple):
    """How a unit is used in a column. The unit of a bare number is the empty string."""

    cells: int
    largest: float

    def plus(self, other: Use) -> Use:
        return Use(self.cells + other.cells, max(self.largest, other.largest))


class Conversion(NamedTuple):
    scales: dict[str, UnitScale]  # a cell in any other unit is no reading
    note: str = ""
    conflict: str = ""  # the units that cannot be brought together, if there are any


@lru_cache(maxsize=1024)
def scale_of(unit: str) -> UnitScale | None:
    """None for what is not known as a unit."""
    unit = _SPELLINGS.get(unit, unit.replace(" ", ""))
    if money := re.fullmatch(f"(k|K|m|M|B|bn)({CURRENCY})", unit):
        return UnitScale(_SPELLINGS.get(money[2], money[2]), {"k": 3, "m": 6, "b": 9}[money[1][0].lower()])
    if unit in _SECONDS:
        return UnitScale("s", 0, _SECONDS[unit])
    if re.fullmatch(_UNPREFIXED, unit):
        return UnitScale(unit)
    stem, tail = re.findall(r"(?s)\A(.*?)((?:[AD]C|rms|pp|/.+)?)\Z", unit)[0]
    for prefix, rest in (("", stem), (stem[:1], stem[1:])):
        if (base := _BASES.get(rest) or _BASES.get(rest.casefold())) and (not prefix or prefix in PREFIXES):
            return UnitScale(base + tail, PREFIXES.get(prefix, 0))
    return None


def is_unit(unit: str) -> bool:
    return unit in PREFIXES or scale_of(unit) is not None


def are_labels(words: Collection[str]) -> bool:
    """A column named `unit` may tell the unit under test, though A, B and C are also amperes, bytes and degrees."""
    written = [word for word in words if word]
    return {"A", "B"} <= {*written} or sum(map(is_unit, written)) * 2 < len(written)


def conversion_for(uses: Mapping[str, Use], named: str = "") -> Conversion:
    """One unit throughout stays as written. Several go to their base or, beside bare numbers, to the `named` one.

    `uses` are in the order in which they first come.
    """
    commonest = max(uses, key=lambda unit: uses[unit].cells, default="")
    units = [unit for unit in uses if unit and (is_unit(unit) or unit == commonest)]
    bare = uses.get("", Use(0, 0.0))
    if not units:
        return Conversion({})
    scales = {unit: scale_of(unit) or UnitScale(unit) for unit in units}
    own = scale_of(named) if named and bare.cells else None
    if own and all(scale.base == own.base for scale in scales.values()):
        scales = {unit: UnitScale(named, s.power - own.power, s.times / own.times) for unit, s in scales.items()}
        others = [unit for unit, scale in scales.items() if scale != UnitScale(named)]
        return Conversion(scales, f"values in {listed(sorted(others))} are given in {named}" if others else "")
    if all(unit in PREFIXES for unit in units) and _are_prefixes(units, uses, bare):
        scales = {unit: UnitScale("", PREFIXES[unit]) for unit in units}
        return Conversion(scales, f"the prefix {listed(sorted(units))} is multiplied out")
    bases, is_one = {scale.base for scale in scales.values()}, len(set(scales.values())) == 1
    if is_one:
        scales = {unit: UnitScale(unit) for unit in units}
    fits = not bare.largest or (is_one and not own and _shares_unit(bare, units[0], uses))
    if len(bases) > 1 or not fits:
        rest = [] if len(bases) > 1 else [quoted(named) if own else "numbers with no unit"]
        return Conversion(scales, conflict=" and ".join([*map(quoted, sorted(units)), *rest][:6]))
    return Conversion(scales, "" if is_one else f"values in {listed(sorted(units))} are all given in {bases.pop()}")


def _are_prefixes(letters: list[str], uses: Mapping[str, Use], bare: Use) -> bool:
    """K is also kelvin, m metres, M molar and h hours. As a prefix, it takes over where bare numbers grow unwieldy."""
    if len(letters) > 1:
        return not {"h", "c"} & set(letters)
    letter, largest = letters[0], uses[letters[0]].largest
    if letter in "mp":
        return 0 < bare.largest * 10 < largest
    return letter in "kuµμn" or (letter in "KMG" and bare.largest >= 1 and not 1 / 3 < largest / bare.largest < 3)


def _shares_unit(bare: Use, unit: str, uses: Mapping[str, Use]) -> bool:
    """Whether bare numbers only leave the unit out. 0.1 beside 20%, or 45 beside 2 h, may be in another."""
    scale, times = scale_of(unit) or UnitScale(unit), uses[unit].largest / bare.largest
    if scale.base == "%":
        return bare.largest > 1 or uses[unit].largest <= 1
    if unit in ("K", "M", "G"):
        return False
    if uses[unit].cells >= bare.cells:
        return times >= 0.1 and (times <= 10 or not scale.power)
    return times <= 1.5 and (times >= 1 / 3 or next(iter(uses)) == unit)
