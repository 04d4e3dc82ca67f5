"""Settings as they are typed, on the command line or at a prompt."""

import math
import re
import unicodedata

from fitline.errors import Problem
from fitline.files.typed import typed_number, typed_pair
from fitline.files.values.numbers import MINUS
from fitline.maths.curve import Curve
from fitline.maths.descent.settings import HIGHEST_MOMENTUM, LARGEST_BATCH, LOWEST_RATE, MOST_STEPS, Start
from fitline.text import quoted

_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?"
_TERM = rf"([+-]*)({_NUMBER})?(?:/({_NUMBER}))?(\*?x)?(?:\*({_NUMBER}))?(?:/({_NUMBER}))?"
LONGEST_LINE = 200


def _number_or_nan(text: str) -> float:
    try:
        return typed_number(text)
    except Problem:
        return math.nan


def typed_rate(text: str) -> float:
    if not (rate := _number_or_nan(text)) >= LOWEST_RATE:
        raise Problem(f"The rate must be a number above zero, such as 0.1, not {quoted(text)}.")
    return rate


def typed_momentum(text: str) -> float:
    if not 0 <= (momentum := _number_or_nan(text)) <= HIGHEST_MOMENTUM:
        raise Problem(f"The momentum must be from 0 to {HIGHEST_MOMENTUM}, such as 0.9, not {quoted(text)}.")
    return momentum


def typed_batch_size(text: str) -> int:
    return _whole(text, "The batch size", 1, LARGEST_BATCH)


def typed_steps(text: str) -> int:
    return _whole(text, "The steps", 0, MOST_STEPS)


def _whole(text: str, what: str, least: int, most: int) -> int:
    number = _number_or_nan(re.sub(r"(?<=\d),(?=\d{3}\b)", "", text))
    if not (least <= number <= most and number.is_integer()):
        raise Problem(f"{what} must be a whole number from {least} to {most:,}, not {quoted(text)}.")
    return int(number)


def typed_line(text: str, through_origin: bool = False) -> Curve:
    """`2, 50`, `m = 2, b = 50` or an equation. A lone number is a height or, through the origin, a slope."""
    refusal = Problem(f"{quoted(text)} is not a line. Type one such as y = 2x + 50, or m and b: 2, 50")
    plain = re.sub(f"[{MINUS}]", "-", unicodedata.normalize("NFKC", text)).lower().strip()
    if len(plain) > LONGEST_LINE:
        raise refusal
    if re.fullmatch(r"([mb] *= *[^ ,;=]+[ ,;]*){1,2}", plain):
        named = re.findall(r"([mb]) *= *([^ ,;=]+)", plain)
        if len(given := dict(named)) < len(named):
            raise refusal
        return Curve.line(typed_number(given.get("m", "0")), typed_number(given.get("b", "0")))
    if "x" in plain or "=" in plain:
        if line := _equation(plain):
            return line
        raise refusal
    try:
        if re.fullmatch(rf"[+-]?{_NUMBER}", plain):
            return Curve.line(typed_number(plain), 0.0) if through_origin else Curve.line(0.0, typed_number(plain))
        m, b = typed_pair(plain, "m, b")
        return Curve.line(typed_number(m), typed_number(b))
    except Problem:
        raise refusal from None


def _equation(text: str) -> Curve | None:
    """A sum of numbers and multiples of x, with or without `y =`."""
    if re.search(r"[\d.] +[\d.]", text):
        return None
    text = re.sub(r"^(?:[yŷ]|f\(x\)|y\(x\))=|=y$", "", re.sub("[·×⋅]", "*", "".join(text.split())))
    text = re.sub(rf"(?<![\d.x)])\(([+-]?{_NUMBER}(?:/{_NUMBER})?)\)(?![\d.])", r"\1", text)
    m = b = 0.0
    for piece in re.split(r"(?<=[\d.x])(?=[+-])", text):
        if not (term := re.fullmatch(_TERM, piece)):
            return None
        signs, number, under, x, times, last_under = term.groups()
        size, divisor = (
            typed_number(a or "1") * typed_number(c or "1") for a, c in ((number, times), (under, last_under))
        )
        if not (number or (x == "x" and not under)) or not divisor:
            return None
        value = typed_number(repr((-1) ** signs.count("-") * size / divisor))
        m, b = (m + value, b) if x else (m, b + value)
    return Curve.line(m, b)


def typed_start(text: str) -> Start:
    if text.strip().lower() == "random":
        return "random"
    try:
        if not math.isnan(_number_or_nan(text)):  # one number could be m or b
            raise Problem(text)
        return typed_line(text)
    except Problem:
        raise Problem(f"The start must be two numbers, M,B, or the word random, not {quoted(text)}.") from None
