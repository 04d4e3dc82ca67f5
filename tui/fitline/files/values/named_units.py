"""The unit that a column's name states, and how a difference in one unit is given in another."""

import re

from fitline.files.values.units import PREFIXES, UnitScale, scale_of

_IN_NAME = r"[(\[](?:±|\+/?-)?([^()\[\]]+)[)\]]$|^[^/]+/ ?(\w+)$| in (\S+)$"
_SUFFIX = r"|_([^\W_]+)$"
_POWERS = str.maketrans("⁻¹²³", "-123")
_DEGREES = {"°C": "K", "°": "K"}


def unit_in_name(name: str, may_be_a_suffix: bool = False) -> str:
    """As in `V (mV)`, `load [N]`, `T/K` or `U in V`. A suffix, as in `err_mV`, is as often no unit."""
    last = re.search(_IN_NAME + _SUFFIX * may_be_a_suffix, name)
    return unit if last and _scale(unit := last[last.lastindex or 0].strip()) else ""


def ratio(unit: str, other: str) -> float:
    """How many of the other make one of this unit. 1 unless both are known, and measure the same thing."""
    own, wanted = _scale(unit), _scale(other)
    if not (own and wanted and own.base == wanted.base):
        return 1.0
    return own.times / wanted.times * 10.0 ** (own.power - wanted.power)


def measure_alike(unit: str, other: str) -> bool:
    """Whether a difference in one can be given in the other. True unless both are known."""
    own, wanted = _scale(unit), _scale(other)
    return not (own and wanted) or own.base == wanted.base


def _scale(unit: str) -> UnitScale | None:
    """It knows more than `scale_of`, since in a cell `m2` is as likely a label."""
    if not unit:
        return None
    if raised := re.fullmatch(r"([nuµμmck]?)m\^?(-1|-?[23])", unit.translate(_POWERS)):
        return UnitScale(f"m^{raised[2]}", PREFIXES.get(raised[1], 0) * int(raised[2]))
    if unit[1:] == "K" and unit[0] in "muµμ":
        return UnitScale("K", PREFIXES[unit[0]])
    scale = scale_of(unit)
    return scale and scale._replace(base=_DEGREES.get(scale.base, scale.base))
