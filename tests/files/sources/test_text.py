import pytest
from hypothesis import given
from hypothesis import strategies as st

from fitline.errors import Problem
from fitline.files.sources.lines import first_lines
from support.converting import converted

GAP = bytes(400)


@pytest.mark.parametrize(
    "content",
    [
        b"t,v\n1,2\n" + GAP + b"3,4\n",
        b"t,v\n1,2\n3,4\n" + GAP * 9000,
        GAP + b"t,v\n1,2\n3,4\n",
        b"t,v\n\x001,2\n\x003,4\n\x00",
        b"t,v\0\0\0\0\0\n1,2\0\0\0\0\0\n3,4\0\0\0\0\0\n",
        b"\x1b[H\x1b[2J\x1b]0;title\x07\x1b[1mt,v\x1b[0m\n1,\x1b[38;5;196m2\x1b(B\x1b[m\n3,4\x1b[K\n\x1b[?25h",
    ],
    ids=range(6),
)
def test_zeros_and_terminal_codes_leave_no_trace(content):
    for given_as in (content, [content[at : at + 5] for at in range(0, min(len(content), 900), 5)]):
        lines, form = converted(given_as)
        assert (lines, form.notes) == (["t,v", "1,2", "3,4"], [])


def test_a_move_of_the_cursor_does_not_join_two_numbers():
    assert converted(b"1,20\x1b[5C51\n")[0] == ["1,20\x1b[5C51"]


def test_a_line_that_a_power_cut_tore_gives_no_point_and_is_told_of():
    lines, form = converted(b"t,v\n1,20.5\n2,2" + GAP + b"3,20.7\n4,2" + GAP)
    assert lines == ["t,v", "1,20.5", "3,20.7"]
    assert form.notes == ["Left out 2 lines that zero bytes cut short, as a power cut does: '2,2'."]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("rows", [3, 300_000])
def test_the_first_text_beyond_ascii_settles_the_encoding_wherever_it_is(encoding, rows):
    lines, form = converted(("1,2\n" * rows + "3,4 µV\n").encode(encoding))
    assert (lines[-1], form.encoding) == ("3,4 µV", encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_a_character_may_be_cut_between_two_reads(encoding):
    data = "時間,温度,気温,湿度\n1,2,3,4\n".encode(encoding)
    assert converted([bytes([byte]) for byte in data])[0] == ["時間,温度,気温,湿度", "1,2,3,4"]


@pytest.mark.parametrize(
    ("encoding", "lines"),
    [
        ("gbk", ["时间,温度", "x,力", "时间(s),位移(mm)", "温度(℃),电阻"]),
        ("cp932", ["時間,温度", "x,温度", "身長,体重"]),
        ("cp1252", ["t,°C", "t,µA", "1,£318", "1,€708", "t,µg/m³", "año,Å", "1,20°C"]),
    ],
)
def test_a_few_characters_tell_the_encoding(encoding, lines):
    assert [converted(f"{line}\r\n1,2\r\n".encode(encoding))[0][0] for line in lines] == lines


def test_bytes_that_the_encoding_lacks_are_marked_at_any_size():
    assert converted(b"1,2\n" * 300_000 + b"3,4\xb5\n", encoding="utf-8")[0][-1] == "3,4\ufffd"


def test_noise_before_readings_is_not_a_binary_file():
    noise = bytes(range(1, 9)) * 9 + b"\xfe\x80\n"
    assert converted([noise, *[b"1,2\n"] * 5])[0][1:] == ["1,2"] * 5
    for binary in (noise * 9, GAP):
        with pytest.raises(Problem, match="binary"):
            converted(binary)


@given(st.lists(st.sampled_from([b"\n", b"\r", b"\r\n", b"1", b"2" * 31, b"3" * 200]), max_size=40), st.integers(1, 9))
def test_the_first_lines_are_whole(pieces, count):
    block = b"".join(pieces)
    assert first_lines(block, count) == block.splitlines()[:count]
