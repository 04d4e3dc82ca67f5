"""A formula written out, for people or in another language."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from fitline.selection.formula.tree import Name, Node
from fitline.text import exact

SUM, PRODUCT, SIGNED, POWER, ATOM = range(5)
_RANKS = {"+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT, "^": POWER}


def name_text(name: str) -> str:
    """As it must be typed in a formula."""
    return name if re.fullmatch(r"[^\W\d²³][^\W²³]*", name) else "`" + name.replace("`", "``") + "`"


class Notation(NamedTuple):
    number: Callable[[float], str] = exact
    name: Callable[[str], str] = name_text
    power: str = "{}^{}"
    functions: Mapping[str, str] = {}  # those that it spells otherwise
    space: str = " "

    def write(self, node: Node) -> str:
        return self._ranked(node)[0]

    def _ranked(self, node: Node) -> tuple[str, int]:
        if isinstance(node, Name):
            return self.name(node.text), ATOM
        if isinstance(node, float | int):
            return self.number(node), SIGNED if node < 0 else ATOM
        assert not isinstance(node, str)
        operator, (first, *others) = node.operator, node.operands
        # Languages disagree on -a^b and a^b^c, so those always get brackets.
        if operator == "negative":
            return f"-{self._at_least(first, ATOM)}", SIGNED
        if not others:
            return self.functions.get(operator, operator + "({})").format(self.write(first)), ATOM
        if operator == "^":
            exponent = re.sub(r"\A([0-9]+)\.0\Z", r"\1", self._at_least(others[0], ATOM))
            return self.power.format(self._at_least(first, ATOM), exponent), POWER
        rank = _RANKS[operator]
        right = self._at_least(others[0], rank + 1)
        right = f"({right})" if right.startswith("-") else right
        return self.space.join([self._at_least(first, rank), operator, right]), rank

    def _at_least(self, node: Node, rank: int) -> str:
        text, own = self._ranked(node)
        return text if own >= rank else f"({text})"
