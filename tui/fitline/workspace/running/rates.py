"""The rates that can be set, and the round ones that the keys step through."""

import math

from fitline.maths.descent.settings import HIGHEST_RATE, LOWEST_RATE

RATE_NOTCHES = (1, 2, 3, 5, 7)


def next_rate(rate: float, direction: int) -> float:
    decade = math.floor(math.log10(rate))
    notches = [float(f"{notch}e{power}") for power in range(decade - 1, decade + 2) for notch in RATE_NOTCHES]
    onward = [notch for notch in notches[::direction] if (notch / rate - 1) * direction > 0.01]
    return min(max(onward[0], LOWEST_RATE), HIGHEST_RATE)
