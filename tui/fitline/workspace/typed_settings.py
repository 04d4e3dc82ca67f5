"""Settings as they are typed, on the command line or at a prompt."""

from fitline.errors import Problem
from fitline.files.typed import typed_number, typed_pair
from fitline.maths.curve import Curve
from fitline.maths.descent.settings import LOWEST_RATE, Start
from fitline.text import quoted


def typed_rate(text: str) -> float:
    try:
        rate = typed_number(text)
    except Problem:
        rate = 0.0
    if rate < LOWEST_RATE:
        raise Problem(f"The rate must be a number above zero, such as 0.1, not {quoted(text)}.")
    return rate


def typed_line(text: str) -> Curve:
    m, b = typed_pair(text, "m, b")
    return Curve.line(typed_number(m), typed_number(b))


def typed_start(text: str) -> Start:
    if text.strip().lower() == "random":
        return "random"
    try:
        return typed_line(text)
    except Problem:
        raise Problem(f"The start must be two numbers, M,B, or the word random, not {quoted(text)}.") from None
