from dataclasses import asdict, field, replace

import pytest

from fitline.frozen import Frozen, FrozenValue


class Held(Frozen):
    values: list = field(default_factory=list)


class Point(FrozenValue):
    x: float
    y: float = 0.0


class Named(Point):
    name: str = ""


def test_one_that_holds_arrays_is_equal_only_to_itself():
    first, second = Held(), Held()
    assert first == first != second
    assert first.values is not second.values


def test_values_are_equal_by_class_and_fields():
    assert len({Point(1.0), Point(1.0, 0.0), Point(1.0, 2.0), Named(1.0), Named(1.0, name="a")}) == 4
    assert Point(1.0) != (1.0, 0.0)


def test_they_are_dataclasses():
    moved = replace(Named(1.0, name="a"), y=2.0)
    assert (repr(moved), asdict(moved)) == ("Named(x=1.0, y=2.0, name='a')", {"x": 1.0, "y": 2.0, "name": "a"})
    with pytest.raises(TypeError):
        Point()
