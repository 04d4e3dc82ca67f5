"""A formula as a tree, and its value."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np


class Name(NamedTuple):
    text: str


class Operation(NamedTuple):
    operator: str
    operands: tuple[Node, ...]


type Node = float | str | Name | Operation  # a str is text in quotes


class Function(NamedTuple):
    apply: Callable[[Any], Any]
    slope: Callable[[Any], Any]


FUNCTIONS = {
    "ln": Function(np.log, lambda a: 1 / a),
    "log10": Function(np.log10, lambda a: 1 / (a * np.log(10))),
    "log2": Function(np.log2, lambda a: 1 / (a * np.log(2))),
    "exp": Function(np.exp, np.exp),
    "sqrt": Function(np.sqrt, lambda a: 0.5 / np.sqrt(a)),
    "abs": Function(np.abs, np.sign),
    "sin": Function(np.sin, np.cos),
    "cos": Function(np.cos, lambda a: -np.sin(a)),
    "tan": Function(np.tan, lambda a: 1 / np.cos(a) ** 2),
    "asin": Function(np.arcsin, lambda a: 1 / np.sqrt(1 - a * a)),
    "acos": Function(np.arccos, lambda a: -1 / np.sqrt(1 - a * a)),
    "atan": Function(np.arctan, lambda a: 1 / (1 + a * a)),
}
COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": np.equal,
    "!=": lambda a, b: (a < b) | (a > b),  # like the others, false where a reading is missing
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
}
LOGIC = "and", "or", "not"
_ARITHMETIC: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "negative": np.negative,
} | {name: function.apply for name, function in FUNCTIONS.items()}

X, Y = Name("x"), Name("y")


def apply(operator: str, *operands: Node) -> Operation:
    return Operation(operator, operands)


def walk(node: Node) -> Iterator[Node]:
    yield node
    for operand in node.operands if isinstance(node, Operation) else ():
        yield from walk(operand)


def names_in(node: Node) -> list[Name]:
    """As often as each appears."""
    return [part for part in walk(node) if isinstance(part, Name)]


def renamed(node: Node, meaning: Callable[[Name], Node]) -> Node:
    if isinstance(node, Operation):
        return Operation(node.operator, tuple(renamed(operand, meaning) for operand in node.operands))
    return meaning(node) if isinstance(node, Name) else node


def evaluate(node: Node, values: Mapping[Name, Any]) -> Any:
    """NaN or infinite outside the formula's domain. The arithmetic has the precision of the values."""
    if isinstance(node, Name):
        return values[node]
    if not isinstance(node, Operation):
        return node
    with np.errstate(all="ignore"):
        value = _ARITHMETIC[node.operator](*(evaluate(operand, values) for operand in node.operands))
    return value if np.ndim(value) else float(value)


def slope(node: Node, values: Mapping[Name, Any], along: Name) -> Any:
    """The derivative with respect to one name."""
    if not isinstance(node, Operation) or along not in names_in(node):
        return float(node == along)
    a, *others = (np.asarray(evaluate(operand, values)) for operand in node.operands)
    da, *other_slopes = (slope(operand, values, along) for operand in node.operands)
    with np.errstate(all="ignore"):
        if not others:
            return -da if node.operator == "negative" else FUNCTIONS[node.operator].slope(a) * da
        (b,), (db,) = others, other_slopes
        if node.operator == "^":
            return b * a ** (b - 1) * da + (a**b * np.log(a) * db if np.any(db) else 0.0)
        return {"+": da + db, "-": da - db, "*": da * b + a * db, "/": (da - a / b * db) / b}[node.operator]
