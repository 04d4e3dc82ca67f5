"""What a lesson shows at one moment."""

import re
from typing import Literal

from fitline.frozen import FrozenValue
from fitline.text import text_width, wrapped

type Role = Literal["plain", "key", "right", "wrong"]
type Line = list[tuple[str, Role]]

TEXT_ROWS = 3  # the lessons that ship need no more at 80 columns
_KEY = re.compile(r"`([^`\s]+)`")


class Card(FrozenValue):
    title: str
    number: int  # of the step, from 1
    count: int
    text: str  # a key's name stands between backticks
    choices: tuple[str, ...] = ()  # of a prediction
    verdict: str = ""  # on the last prediction
    was_right: bool = False

    @property
    def keys(self) -> list[str]:
        return _KEY.findall(self.text)

    def lines(self, width: int, most: int | None = None) -> list[Line]:
        """The verdict, the text and any choices, wrapped. Past `most` rows it is the text that is cut."""
        words: list[Line] = [[(word, "right" if self.was_right else "wrong")] for word in self.verdict.split()]
        words += [_marked(piece) for word in self.text.split() for piece in wrapped(word, width)]
        choices: list[Line] = [
            [(f"[{number}]", "key"), (f" {choice}", "plain")] for number, choice in enumerate(self.choices, 1)
        ]
        prose, options = _flowed(words, " ", width), _flowed(choices, "   ", width)
        if most is not None and len(prose) > (room := max(most - len(options), 1)):
            prose[room - 1 :] = [[("… (a larger window shows the rest)", "wrong")]]
        return prose + options


def _marked(word: str) -> Line:
    return [(piece, "key" if at % 2 else "plain") for at, piece in enumerate(_KEY.split(word)) if piece]


def _flowed(items: list[Line], gap: str, width: int) -> list[Line]:
    lines: list[Line] = []
    for item in items:
        if lines and sum(text_width(text) for text, _ in lines[-1] + item) + len(gap) <= width:
            lines[-1] += [(gap, "plain"), *item]
        else:
            lines.append(list(item))
    return lines
