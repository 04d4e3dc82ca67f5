"""The words with which rows of totals and statistics are labelled."""

import re
from functools import lru_cache

TOTAL, MEAN = "total", "mean"
_WORDS = {
    TOTAL: "total totals subtotal sum summe gesamt insgesamt totaal totale somme suma 合計 総計 小計 計 all overall",
    MEAN: "mean average averages avg mittelwert moyenne media promedio 平均",
    "median": "median",
    "sd": "sd std stdev stddev deviation stabw",
    "se": "se sem stderr error",
    "variance": "var variance",
    "cv": "cv rsd",
    "min": "min minimum",
    "max": "max maximum",
    "range": "range",
    "count": "n count",
}
_STATISTIC_OF = {word: statistic for statistic, words in _WORDS.items() for word in words.split()}
_UNMISTAKABLE = (
    r"(?i)\W*(?:(?:grand|sub|overall)[ -]?)?(?:totals?|sum|summe|gesamt|insgesamt|totaal|totale|合計|総計|小計|計"
    r"|mean|average|avg|median|st(?:d\.? ?)?dev|standard deviation|mittelwert)"
    r"(?: (?:general|général|all|result))?\W*(?:\(.*\))?"
)


@lru_cache(maxsize=4096)
def statistic_in(label: str) -> str | None:
    words = re.findall(r"[^\W\d_]+", label.casefold()) if len(label) < 60 else []
    if len(words) > 1:  # a short word counts only where it is the whole label
        words = [word for word in words if len(word) > 2 or not word.isascii()]
    return next((_STATISTIC_OF[word] for word in words if word in _STATISTIC_OF), None)


def may_name_statistics(text: bytes) -> bool:
    """A quick test of many labels at once."""
    lowered = text.lower()
    return len(text) < 2000 or any(word.encode() in lowered for word in _STATISTIC_OF if len(word) > 1)


def is_unmistakable(label: str) -> bool:
    return bool(re.fullmatch(_UNMISTAKABLE, label))
