"""The words with which rows of totals and statistics are labelled."""

import re
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from fitline.files.values.texts import Labels, Texts

TOTAL, MEAN = "total", "mean"
_WORDS = {
    TOTAL: "total totals subtotal sum summe gesamt insgesamt totaal totale somme suma 合計 総計 小計 計 all overall"
    " 合计 总计 합계 итого всего сумма razem celkem toplam σ",
    MEAN: "mean average averages avg mittelwert moyenne media promedio 平均 среднее średnia",
    "median": "median",
    "sd": "sd std stdev stddev deviation stabw standardabweichung écart",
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


def labelled_rows(cells: Texts | Labels) -> Iterator[tuple[str, list[int]]]:
    """Each label that names a statistic, with the rows that bear it."""
    texts = cells.distinct if isinstance(cells, Labels) else cells
    places: dict[str, list[int]] = {}
    for place in range(len(texts)) if len(texts) < 100 else _likely(texts):
        if statistic_in(label := texts[place].strip('"')):
            places.setdefault(label, []).append(place)
    for label, found in places.items():
        yield label, np.flatnonzero(np.isin(cells.codes, found)).tolist() if isinstance(cells, Labels) else found


def _likely(texts: Texts) -> list[int]:
    """Of many labels, the short ones, and those that start or end as one of the words does."""
    data = np.frombuffer(texts.data.lower() + bytes(8), np.uint8)
    fours = np.ndarray((len(data) - 3,), "<u4", data, strides=(1,))
    starts, ends = texts.offsets[:-1], texts.offsets[1:]
    starts = starts + (data[starts] < ord("0"))  # a space or a bracket
    ends = ends - (data[ends - 1] < ord("0")) - (data[ends - 1] == ord(":"))
    words = [word.encode() for word in (*_STATISTIC_OF, "grand", "standard") if len(word.encode()) > 2]
    is_likely = np.zeros(len(texts), bool)
    for part, places in ((slice(3), starts), (slice(-3, None), ends - 3)):
        known, found = np.sort([int.from_bytes(word[part], "little") for word in words]), fours[places] & 0xFFFFFF
        is_likely |= known.take(known.searchsorted(found), mode="clip") == found
    is_short_word = (ends - starts <= 2) & (ends > starts) & (data[starts] >= ord("a"))
    likely: list[int] = np.flatnonzero(is_likely | is_short_word).tolist()
    return likely


def is_unmistakable(label: str) -> bool:
    return bool(re.fullmatch(_UNMISTAKABLE, label))
