"""Scales never mix."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fitline.errors import Ambiguity, Problem
from fitline.files.options import Wanted
from support.reading import read, table_of


def column(*cells, separator=";"):
    return f"t{separator}v\n" + "".join(f"{2 * row + 3}{separator}{cell}\n" for row, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("cells", "values", "said"),
    [
        (["470", "820", "1.2k", "1.5k"], [470, 820, 1200, 1500], "prefix k"),
        (["100", "4.7K", "2.2M"], [100, 4700, 2.2e6], "prefix K, M"),
        (["470n", "1.5u", "2.2µ"], [4.7e-7, 1.5e-6, 2.2e-6], "prefix"),
        (["850m", "950m", "1.05"], [0.85, 0.95, 1.05], "prefix m"),
        (["1.2k", "1.5k", "1.9k"], [1200, 1500, 1900], "prefix k"),
        (["806 mV", "1.61 V", "3.2V"], [0.806, 1.61, 3.2], "given in V"),
        (["999 mV DC", "1.25 V DC"], [0.999, 1.25], "given in V"),
        (["680 Ω", "1.2 kΩ", "1.5 MOhm"], [680, 1200, 1.5e6], "given in Ω"),
        (["500 g", "1.5 kg", "2 kg"], [500, 1500, 2000], "given in g"),
        (["80 cm", "1.2 m", "1500 mm"], [0.8, 1.2, 1.5], "given in m"),
        (["900 ms", "45 s", "2 min", "1 h"], [0.9, 45, 120, 3600], "given in s"),
        (["$900", "$1.1k", "$1.2M"], [900, 1100, 1.2e6], "given in $"),
        (["900 kHz", "1.1 MHz"], [9e5, 1.1e6], "given in Hz"),
        (["201 mV", "403 mV", "806 mV"], [201, 403, 806], None),
        (["280K", "290K", "300K"], [280, 290, 300], None),
        (["5m", "6m", "7m"], [5, 6, 7], None),
        (["12 kg", "13", "14"], [12, 13, 14], None),
        (["0", "5%", "10%"], [0, 5, 10], None),
        (["20.5°C", "21.5 °C", "22.5C"], [20.5, 21.5, 22.5], None),
        (["$(1,234.50)", "($12.00)", "$ -", "$20.00", "(4.50)"], [-1234.5, -12, 0, 20, -4.5], None),
        (["(1.234,50 €)", "- €", "12,00 €"], [-1234.5, 0, 12], None),
        (["0x0FA", "0X1f4", "0x3E8", "0xFFFFFFFF"], [250, 500, 1000, 2**32 - 1], None),
        (["1.234E-05", "2.456E-05"], [1.234e-5, 2.456e-5], None),
    ],
)
def test_a_column_comes_to_one_scale_and_says_so(cells, values, said):
    pairs = read(column(*cells))
    assert pairs.y.tolist() == pytest.approx(values, rel=1e-15)
    assert said in pairs.info.notes[0] if said else not pairs.info.notes


@pytest.mark.parametrize(
    "cells",
    [
        ["$10", "¥4500", "$50"],
        ["20 °C", "70 °F", "22 °C"],
        ["1.5 V", "2.5 A", "3.5 V"],
        ["5 kg", "12 lb", "6 kg"],
        ["30 mph", "50 kph", "40 mph"],
        ["0.1", "20%", "0.4"],
        ["806 mV", "900 mV", "1.61"],
        ["15", "30", "45", "1 h", "2 h"],
        ["20", "21", "72 °F", "23"],
        ["290K", "291", "292"],
        ["0.1M", "0.2M", "0.4"],
    ],
)
def test_units_that_do_not_convert_are_named(cells):
    with pytest.raises(Problem, match=r"Column 'v' mixes .* do not convert"):
        read(column(*cells))


def test_a_unit_column_converts_or_is_refused_unless_rows_are_told_apart():
    assert read("t,v,unit\n0,700,mV\n2,1.1,V\n5,900,uV\n").y.tolist() == [0.7, 1.1, 0.0009]
    assert read("t,v,unit\n0,700,mV\n2,810,mV\n5,900,mV\n").y.tolist() == [700, 810, 900]
    mixed = "t,v,unit\n0,20,°C\n0,50,%\n2,21,°C\n2,52,%\n"
    with pytest.raises(Problem, match="do not convert"):
        read(mixed)
    assert table_of(mixed, lambda schema: Wanted(labels=(2,)))["v"].tolist() == [20, 50, 21, 52]


@pytest.mark.parametrize(
    "content",
    [
        "t,unit,v\n1,mV,700\n2,mV,900\n3,V,1.1\n",
        "t,v,flag,unit\n1,700,ok,mV\n2,900,ok,mV\n3,1.1,ok,V\n",
        "t,v,range\n1,700,mV DC\n2,900,mV DC\n3,1.1,V DC\n",
        "1 700 mV\n2 900 mV\n3 1.1 V\n",
    ],
)
def test_a_unit_column_is_found_wherever_it_stands(content):
    pairs = read(content)
    assert (pairs.x.tolist(), pairs.y.tolist()) == ([1, 2, 3], [0.7, 0.9, 1.1])


@pytest.mark.parametrize(
    "cells", [["4k7", "5k6", "6k8"], ["1.5 ± 0.1"] * 3, ["<0.5", "<0.2", "0.7"], ["1*", "2*", "3"]]
)
def test_measurements_that_cannot_be_read_are_not_passed_over(cells):
    with pytest.raises(Problem, match="cells in column 'v' cannot be read"):
        read(column(*cells))


def test_units_that_do_not_convert_are_refused_in_groups_too():
    with pytest.raises(Problem, match="do not convert"):
        table_of("t,v,shop\n1,$5,A\n2,€6,A\n3,$7,B\n", lambda schema: Wanted(labels=(2,)))


@pytest.mark.parametrize(
    ("name", "cells", "values"),
    [
        ("V (mV)", ["200", "500", "1 V", "2.5 V"], [200, 500, 1000, 2500]),
        ("wait [min]", ["30 s", "45", "2 h"], [0.5, 45, 120]),
        ("Conc (M)", ["0.1M", "0.2M", "0.5"], [0.1, 0.2, 0.5]),
        ("T/K", ["290K", "291", "292"], [290, 291, 292]),
        ("R (Ω)", ["470", "820", "1.2k"], [470, 820, 1200]),
    ],
)
def test_bare_numbers_are_in_the_unit_of_the_name(name, cells, values):
    assert read(column(*cells).replace(";v", f";{name}", 1)).y.tolist() == values


@pytest.mark.parametrize("cells", [["1.03(2)", "2.03(2)"], ["4 ft 4 in", "4 ft 8 in", "5 ft 0 in"]])
def test_x_is_not_fitted_against_the_row_for_want_of_y(cells):
    with pytest.raises(Problem, match="Column 'v' holds text such as"):
        read(column(*cells, separator=","))


@pytest.mark.parametrize("count", [4, 20_000])
def test_a_unit_under_test_is_a_group(count):
    table = table_of("t,v,unit\n" + "".join(f"{n},{n}.5,{unit}\n" for unit in "ABCD" for n in range(count)))
    assert (len(table.pairs().y), table.pairs().info.notes, table.group_columns) == (4 * count, (), (2,))


def test_letters_that_name_groups_are_no_units():
    assert read("t,v,side\n0,7,A\n2,8,B\n5,9,C\n6,3,m\n").y.tolist() == [7, 8, 9, 3]


@pytest.mark.parametrize("code", ["9.9E+37", "-9.90000000E+37", "9.9e37", "9.91E37", "+9.99999999e+37"])
def test_an_overload_code_is_no_reading(code):
    pairs = read(column("20.1", code, "22.4", separator=","))
    assert pairs.y.tolist() == [20.1, 22.4]
    assert pairs.info.lines.skipped_by_reason() == {"y is an instrument's overload code": 1}


def test_errors_of_a_spreadsheet_are_missing_values():
    pairs = read(column("1.5", *["#DIV/0!"] * 5, "#REF!", "Err:502", "####", "2.5"))
    assert (pairs.y.tolist(), pairs.info.lines.skipped_by_reason()) == ([1.5, 2.5], {"y is missing": 8})


def test_a_point_after_hundreds_may_mark_thousands():
    with pytest.raises(Ambiguity, match="--decimal"):
        read(column("950", "1.050", "1.150", separator="\t"))
    assert read(column("2", "1.050", "1.150", separator="\t")).y.tolist() == [2, 1.05, 1.15]


@given(st.lists(st.from_regex(r"-?[0-9]{1,12}\.[0-9]{4,12}(e-?[0-9]{1,2})?", fullmatch=True), min_size=2))
def test_decorated_numbers_round_exactly_as_plain_ones(texts):
    texts = [text for text in texts if abs(float(text)) < 1e30] or ["1.5"]
    assert read(column(*(f"{text}%" for text in texts), separator=",")).y.tolist() == list(map(float, texts))
