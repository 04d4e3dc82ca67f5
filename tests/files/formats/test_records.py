import gzip
import json
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as parquet
import pytest

from fitline.errors import Problem
from support.converting import converted

RECORDS = [{"t": 1, "v": 0.1 + 0.2}, {"v": 1e-300, "t": 2}]
LINES = ["t\tv", "1\t0.30000000000000004", "2\t1e-300"]
COLUMNS = {"t": [1, 2], "v": [0.1 + 0.2, 1e-300]}


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2),
        "".join(json.dumps(record) + "\n" for record in RECORDS),
        json.dumps({"channel": {"id": 7}, "feeds": RECORDS}),
        '{"feeds": [\n' + ",\n".join(map(json.dumps, RECORDS)) + "\n]}\n",
        json.dumps(COLUMNS, indent=1),
        json.dumps({name: dict(enumerate(column)) for name, column in COLUMNS.items()}),
        json.dumps({"columns": ["t", "v"], "index": [0, 1], "data": list(zip(*COLUMNS.values(), strict=True))}),
        json.dumps([["t", "v"], *zip(*COLUMNS.values(), strict=True)]),
    ],
)
def test_json_in_each_arrangement_however_it_comes(text):
    data = text.encode()
    for content in (data, gzip.compress(data), text.encode("utf-16"), [bytes([byte]) for byte in data]):
        assert converted(content)[0] == LINES


def test_json_values_of_every_kind():
    records = [{"a": None, "b": True, "c": 'x\t"y"'}, {"a": float("nan"), "d": "1/2 °"}]
    assert converted(json.dumps(records))[0] == ["a\tb\tc\td", "\ttrue\tx 'y'\t", "NaN\t\t\t1/2 °"]


def test_a_decimal_mark_for_strings_does_not_change_the_true_numbers():
    for content in ('[{"a": 1.234, "b": "1,5"}]', saved({"a": [1.234], "b": ["1,5"]})):
        assert converted(content, decimal=",")[0] == ["a\tb", "1,234\t1,5"]


def test_json_lines_refuses_a_decimal_comma_for_its_numbers():
    with pytest.raises(Problem, match="--decimal does not apply"):
        converted('{"a": 1.234, "b": 2}\n', decimal=",")


def test_a_torn_line_of_json_lines_costs_only_itself():
    lines, form = converted('{"t": 0, "v"\n{"t": 1, "v": 2}\n{"t": 2, "v": 4}\n{"t": 3, "v": 6')
    assert lines[form.names_line :] == ["t\tv", "1\t2", "2\t4", "{'t': 3, 'v': 6\t"]


def saved(columns, **options):
    parquet.write_table(pa.table(columns), "t.parquet", **options)
    return Path("t.parquet")


def test_parquet_keeps_every_bit_from_a_file_a_pipe_or_gzip():
    values = np.random.default_rng(1).standard_normal(60_000) * 10.0 ** np.arange(-30, 30).repeat(1000)
    path = saved({"double": values, "single": values.astype(np.float32)}, row_group_size=25_000)
    lines = converted(path)[0]
    read = np.array([line.split("\t") for line in lines[1:]], float)
    assert np.array_equal(read, np.column_stack([values, values.astype(np.float32)]))
    data = saved(COLUMNS).read_bytes()
    assert converted([data[:2], data[2:]])[0] == converted(gzip.compress(data))[0] == LINES


def test_parquet_values_of_every_kind():
    moment = datetime(2024, 3, 1, 6, 0, 0, 250000)
    values = [moment, date(2024, 3, 1), time(6, 5), timedelta(seconds=1.5), Decimal("1.50"), True, 'a\t"b"', b"\xff"]
    columns = {str(index): [value, None] for index, value in enumerate(values)}
    columns["zoned"] = pa.array([moment.replace(tzinfo=UTC), None], pa.timestamp("ms", "+09:00"))
    assert converted(saved(columns))[0][1:] == [
        "2024-03-01 06:00:00.250000\t2024-03-01\t06:05:00.000000\t1.5\t1.50\ttrue\ta 'b'\t\t2024-03-01 06:00:00.250Z",
        "\t" * 8,
    ]


def test_the_index_of_a_data_frame_comes_first():
    pandas = pytest.importorskip("pandas")
    for index in (pandas.Index([5.0, 7.0], name="t"), pandas.RangeIndex(5, 9, 2, name="t")):
        pandas.DataFrame({"v": [1.5, 2.5]}, index).to_parquet("t.parquet")
        assert converted(Path("t.parquet"))[0] == ["t\tv", "5\t1.5", "7\t2.5"]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: json.dumps(RECORDS)[:-1], "damaged: it is cut short"),
        (lambda: '[{"a": 1},\n {"a": oops}]', "damaged: line 2"),
        (lambda: "[]", "no records"),
        (lambda: '[{"a": 1}, 5]', "mixes records"),
        (lambda: '[{"t": 1, "at": {"x": 2}}]', "nested: 'at'"),
        (lambda: '{"a": {"b": 1}, "c": 2}', "nested JSON"),
        (lambda: '{"a": [1, 2], "b": [1]}', "differ in length"),
        (lambda: "[" * 100_000, "too deeply"),
        (lambda: saved(COLUMNS).read_bytes()[:-20], "damaged"),
        (lambda: saved({"t": [1], "at": [[1, 2]]}), "nested: 'at'"),
        (lambda: saved({"t": pa.array([], pa.float64())}), "no rows"),
        (lambda: saved({"t": pa.nulls(25_000_001)}), "limit of 25,000,000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_refused_is_named(make, cause):
    with pytest.raises(Problem, match=cause):
        converted(make())
