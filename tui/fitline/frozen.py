"""Dataclasses that are quick to define, and that mypy keeps from being changed.

`@dataclass(frozen=True)` compiles six methods for each class, which came to a tenth of a small fit's whole time.
These compile only `__init__`.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, ClassVar, dataclass_transform


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
class Frozen:
    """Equal only to itself, as suits what holds arrays."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # or dataclass would work out a signature to put there
        dataclass(cls, repr=False, eq=False)


class FrozenValue(Frozen):
    """Equal to another of its class that has equal fields."""

    def _values(self) -> object:
        return attrgetter(*self.__dataclass_fields__)(self)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self._values())

    def __repr__(self) -> str:
        shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self))
        return f"{type(self).__name__}({', '.join(shown)})"
