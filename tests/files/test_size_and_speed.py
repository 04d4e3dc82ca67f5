"""The same content gives the same result in a short file, in a long one and as a slow feed."""

import pytest

from fitline.errors import Problem
from fitline.files import reader
from fitline.files.options import ReadOptions
from fitline.files.parse import grid, passes
from support.generated_tables import generate
from support.reading import Text, as_feed, names, points, read

BANNER = "ets Jun  8 2016 00:22:57\nrst:0x1 (POWERON_RESET),boot:0x13\nclock div 2\nLogger 1.2 ready\n"
# The top, the row for most of the file, the row for its last tenth, and what the first and last points must be.
LATE_CHANGES = {
    "y starts empty": ("t,v,w", "{t},,{t}.25", "{t},{t}.5,1", "v", lambda t: t + 0.5),
    "y starts as nan": ("t,v", "{t},nan", "{t},{t}.5", "v", lambda t: t + 0.5),
    "y starts as a word": ("t,v,w", "{t},warming,{t}.25", "{t},{t}.5,1", "v", lambda t: t + 0.5),
    "y starts constant": ("t,v,w", "{t},0,{t}.25", "{t},{t}.5,1", "v", lambda t: t + 0.5),
    "the range changes": ("t,v", "{t},{t} mV", "{t},{t}.5 V", "v", lambda t: t + 0.5),
    "a prefix comes": ("t,v", "{t},{t}", "{t},{t}.5k", "v", lambda t: t * 1000 + 500),
    "the unit column changes": ("t,v,unit", "{t},{t},V", "{t},{t}.5,kV", "v", lambda t: t * 1000 + 500),
    "a decimal comma comes": ("t\tv", "{t}\t{t}", "{t}\t{t},5", "v", lambda t: t + 0.5),
    "a banner": (BANNER + "t,v", "{t},{t}.5", "{t},{t}.5", "v", lambda t: t + 0.5),
}


@pytest.fixture
def small_heads(monkeypatch):
    """So that a few hundred rows are a long file."""
    monkeypatch.setattr(passes, "HEAD_BYTES", 600)
    monkeypatch.setattr(grid, "SMALL_BLOCK", 300)


def late_change(name, count):
    top, early, late = LATE_CHANGES[name][:3]
    return "\n".join([top, *((early if row < 0.9 * count else late).format(t=2 * row + 2) for row in range(count)), ""])


@pytest.mark.parametrize("name", LATE_CHANGES)
def test_a_late_change_is_read_alike_at_any_size_and_speed(name, request):
    y_name, y_of = LATE_CHANGES[name][3:]
    content = late_change(name, 200)
    short = read(content)
    assert (names(short), points(short)[-1]) == (("t", y_name), (400, y_of(400)))
    assert as_feed(content, 7)[0] == points(short)
    request.getfixturevalue("small_heads")
    assert points(read(content)) == as_feed(content, 7)[0] == points(short)


@pytest.mark.parametrize("name", ["y starts empty", "the range changes"])
def test_a_late_change_in_a_file_of_several_blocks(name):
    pairs = read(late_change(name, 200_000))
    assert points(pairs)[-1] == (400_000, 400_000.5)
    assert points(pairs)[0] == ((2, 0.002) if "range" in name else (360_002, 360_002.5))


@pytest.mark.parametrize("count", [200, 200_000])
def test_a_late_change_of_date_order_is_refused_at_any_size(count):
    with pytest.raises(Problem, match="mixes day-first and month-first"):
        read("day,v\n" + "13/02/2024,1\n" * (count - 20) + "02/14/2024,2\n" * 20)


@pytest.mark.parametrize("is_long", [False, True])
def test_generated_tables_end_the_same_as_feeds(is_long, request):
    if is_long:
        request.getfixturevalue("small_heads")
    compared = 0
    for seed in range(60):
        data = generate(seed, count=40).data
        try:
            whole = read(data)
            found, last, report = as_feed(data, 1 if seed % 6 == 0 else 9)
        except Problem:  # a feed must ask before the row that would settle a doubt has come
            continue
        compared += 1
        assert (found, names(last), last.info.time) == (points(whole), names(whole), whole.info.time), seed
        assert (report.lines, report.skipped) == (whole.info.lines.lines, whole.info.lines.skipped), seed
    assert compared > 50


def test_a_long_feed_tells_its_closing_summaries_from_a_category(small_heads):
    rows = [f"{('poor', 'average', 'good')[row % 3]},{row}.5,{row % 7}.25\n" for row in range(90)]
    assert len(as_feed("".join(["grade,x,y\n", *rows, "Total,4050,289.5\n", "SD,26.1,2.0\n"]), 3)[0]) == 90


def test_a_steady_feed_only_adds_rows():
    content = "t,v\n" + "".join(f"{2 * row},{row}.5\n" for row in range(20))
    tables = list(reader.read_tables(Text(content, 2), ReadOptions()))
    assert not any(table.replaces for table in tables)
    assert [table.first_row for table in tables] == [0, *range(1, 20, 2), 20]
    assert [table.line_numbers([0])[0] for table in tables[:3]] == [2, 3, 5]
