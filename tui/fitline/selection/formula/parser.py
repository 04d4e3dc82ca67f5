"""The grammar of formulas and of conditions."""

import re
from collections import deque
from collections.abc import Callable

from fitline.errors import Problem
from fitline.selection.formula.tree import COMPARISONS, FUNCTIONS, LOGIC, Name, Node, Operation, apply
from fitline.text import listed, quoted

MOST_TOKENS = 200
DEEPEST = 20

_TOKEN = r"""\s*(
    (?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)? | [^\W\d²³](?:[^\W²³]|\.(?=\w))* | \$[0-9]+
    | `(?:[^`]|``)+` | "[^"]*" | '[^']*' | [“‘][^”’]*[”’] | \*\* | [<>=!]= | <> | && | \|\| | \S )"""
_SPELLINGS = {"**": ["^"], "²": ["^", "2"], "³": ["^", "3"], "×": ["*"], "·": ["*"], "÷": ["/"], "−": ["-"]}
_SPELLINGS |= {"=": ["=="], "<>": ["!="], "≠": ["!="], "≤": ["<="], "≥": [">="], "&&": ["and"], "||": ["or"]}
_SPELLINGS |= {word.upper(): [word] for word in LOGIC}


def parse_formula(text: str) -> Node:
    return _Parser(text).whole(is_condition=False)


def parse_condition(text: str) -> Node:
    return _Parser(text).whole(is_condition=True)


class _Parser:
    """One method for each level of precedence, loosest first."""

    def __init__(self, text: str) -> None:
        self._text, self._depth = text, 0
        tokens = re.findall(_TOKEN, text, re.VERBOSE)
        self._tokens = deque(part for token in tokens for part in _SPELLINGS.get(token, [token]))

    def whole(self, is_condition: bool) -> Node:
        if len(self._tokens) > MOST_TOKENS:
            raise self._fault(f"it has more than {MOST_TOKENS} parts")
        node = self._either()
        if self._tokens:
            raise self._fault(f"{quoted(self._tokens[0])} is out of place. Write * to multiply, and `a b` for a name")
        self._check(node, is_condition)
        return node

    def _check(self, node: Node, is_condition: bool) -> None:
        operator = node.operator if isinstance(node, Operation) else ""
        if is_condition != (operator in LOGIC or operator in COMPARISONS):
            raise self._fault("it needs a comparison, such as t > 5" if is_condition else "a comparison is no number")
        if isinstance(node, str):
            raise self._fault("text in quotes can only be compared. Write a column's name in `backticks`")
        for operand in node.operands if isinstance(node, Operation) else ():
            if not (operator in COMPARISONS and isinstance(operand, str)):
                self._check(operand, operator in LOGIC)

    def _fault(self, why: str) -> Problem:
        return Problem(f"The formula {quoted(self._text)} cannot be read: {why}.")

    def _take(self, *wanted: str) -> str | None:
        return self._tokens.popleft() if self._tokens and self._tokens[0] in wanted else None

    def _chain(self, part: Callable[[], Node], *operators: str) -> Node:
        node = part()
        while operator := self._take(*operators):
            node = apply(operator, node, part())
        return node

    def _either(self) -> Node:
        return self._chain(lambda: self._chain(self._comparison, "and"), "or")

    def _comparison(self) -> Node:
        """1 < t < 5 means what it does on paper."""
        if self._take("not"):
            return apply("not", self._comparison())
        left, found = self._sum(), None
        while operator := self._take(*COMPARISONS):
            link = apply(operator, left, right := self._sum())
            left, found = right, apply("and", found, link) if found else link
        return found or left

    def _sum(self) -> Node:
        return self._chain(lambda: self._chain(self._power, "*", "/"), "+", "-")

    def _power(self) -> Node:
        if sign := self._take("+", "-"):
            return self._power() if sign == "+" else apply("negative", self._power())
        base = self._value()
        return apply("^", base, self._power()) if self._take("^") else base

    def _value(self) -> Node:
        if self._take("("):
            return self._bracketed()
        if not self._tokens:
            raise self._fault("it ends too soon")
        token = self._tokens.popleft()
        if re.match(r"\.?[0-9]", token):
            return float(token)
        if len(token) > 1 and token[0] in "`\"'“‘":
            return Name(token[1:-1].replace("``", "`")) if token[0] == "`" else token[1:-1]
        if not re.match(r"\w|\$.", token):
            raise self._fault(f"{quoted(token)} is out of place")
        if not self._take("("):
            return Name(token)
        if token.lower() == "log":
            raise self._fault("log has two meanings, so write ln or log10")
        if token.lower() not in FUNCTIONS:
            raise self._fault(f"{quoted(token)} is none of {listed(list(FUNCTIONS))}. Put a name in `backticks`")
        return apply(token.lower(), self._bracketed())

    def _bracketed(self) -> Node:
        self._depth += 1
        if self._depth > DEEPEST:
            raise self._fault(f"its brackets go more than {DEEPEST} deep")
        node = self._either()
        if not self._take(")"):
            raise self._fault(
                f"{quoted(self._tokens[0])} is out of place" if self._tokens else "a bracket is not closed"
            )
        self._depth -= 1
        return node
