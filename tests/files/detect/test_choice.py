"""The default columns are the measurements."""

import pytest

from fitline.errors import Problem
from fitline.files.options import Wanted
from support.reading import names, points, read, table_of


def table(header, *columns):
    return "\n".join([header, *(",".join(map(str, row)) for row in zip(*columns, strict=True))])


COUNT, T, V, W, FIXED = [0, 1, 2, 3], [0.5, 2.0, 4.5, 7.0], [20.1, 20.6, 20.9, 21.6], [51, 50, 48, 47], [260] * 4


@pytest.mark.parametrize(
    ("content", "chosen"),
    [
        (table("station,t,v", FIXED, T, V), ("t", "v")),
        (table("t,range,v", T, FIXED, V), ("t", "v")),
        (table("Sample No.,t,v", [7, 7, 8, 12], T, V), ("t", "v")),
        (table("#,t,v", [501.0, 501.0, 502.0, 507.0], T, V), ("t", "v")),
        (table("Trial,t,v", [1, 2, 1, 2], T, V), ("t", "v")),
        (table("y,x,w", V, T, W), ("x", "y")),
        (table("scan,t,v", COUNT, T, V), ("t", "v")),
        (table("sensor_id,t,v", [1, 2, 1, 2], T, V), ("t", "v")),
        (table(",t,v", COUNT, T, V), ("t", "v")),
        (table("conc,v,sd", COUNT, V, W), ("conc", "v")),
        (table("rows,v,sd", [10, 100, 1000, 5000], V, W), ("rows", "v")),
        (table("n,v,sd", [10, 20, 40, 80], V, W), ("n", "v")),
        (table("id,v", COUNT, V), ("id", "v")),
        (table("id,gain,v", COUNT, FIXED, V), ("id", "v")),
        (table("a,b,v", FIXED, FIXED, V), ("row", "v")),
        (table("x,y", FIXED, V), ("x", "y")),
        (table("day,t,v", ["2024-01-01"] * 4, T, V), ("t", "v")),
        (table("t,v", T, V, W), ("t", "v")),
        (table("t,v", T, V, W, W), ("t", "v")),
        (table('"t","v"', ['"a"', '"b"', '"c"', '"d"'], T, V), ("t", "v")),
        (table("fitline_sigma,t,v", W, T, V), ("t", "v")),
        (
            table("Model,M4\nFormat,Y\nScale,0.1\nInterval,8e-08\nLength,125\nRate,5\nLabel,\nTIME,CH1", T, V),
            ("TIME", "CH1"),
        ),
        (table("X,CH1,Start,Step\nSequence,Volt,-6e-03,1e-05", COUNT, V, [""] * 4), ("X", "CH1")),
        (table("#,t,v\n(-),(s),(V)", COUNT, T, V), ("t", "v")),
        (table("code,volts,unit", T, V, ["V"] * 4), ("code", "volts")),
    ],
)
def test_default_columns(content, chosen):
    assert names(read(content)) == chosen


def test_other_measurements_are_named_only_when_the_choice_was_a_guess():
    content = table("id,t,v,w,gain", COUNT, T, V, W, FIXED)
    assert read(content).info.notes == ("Other columns to choose from: 'w'.",)
    assert read(content, x="t", y="v").info.notes == ()


def test_a_column_of_weights_is_not_taken_as_y():
    assert names(table_of(table("t,w,v", T, W, V), lambda schema: Wanted(avoid=(1,))).pairs()) == ("t", "v")


@pytest.mark.parametrize("gap", ["nan", "NaN"])
def test_a_sensor_that_never_read_is_named(gap):
    with pytest.raises(Problem, match="Column 'v' is empty"):
        read(table("t,v", T, [gap] * 4))


def test_a_table_that_runs_across_is_refused():
    with pytest.raises(Problem, match="Each row looks like one quantity"):
        read("t,0,2,4,6,8\na,3,4,5,6,7\nb,1,4,7,10,13\n")


def test_the_header_line_can_be_given_or_denied():
    content = "Rig 4,Bay 2\n10,20\ns,V\n1,2.5\n3,4.5\n"
    assert (names(pairs := read(content, header=2)), points(pairs)) == (("10", "20"), [(1, 2.5), (3, 4.5)])
    assert points(read("2019,2020\n1,2.5\n3,4.5\n", header=0))[0] == (2019, 2020)
    assert names(read("a,b\n1,2.5\n3,4.5\n", header=0)) == ("column 1", "column 2")
