"""The cache behind each layer of the screen."""

from collections.abc import Callable
from typing import Any


class Memo:
    """Keeps the latest value under each name, for as long as what it was made from stays the same."""

    def __init__(self) -> None:
        self._latest: dict[str, tuple[object, Any]] = {}

    def get[T](self, name: str, made_from: object, make: Callable[[], T]) -> T:
        if name not in self._latest or self._latest[name][0] != made_from:
            self._latest[name] = made_from, make()
        value: T = self._latest[name][1]
        return value
