"""Keys survive, and nothing else becomes a key, however a link splits or bunches the bytes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fitline.ui.terminal.input_parser import InputParser

PAUSE = None
UNKNOWN = [
    b"\x1b[13;2u",
    b"\x1b[27;2;13~",
    b"\x1b[0n",
    b"\x1b[?62;1;4;6;9;15;16;17;18;21;22;28;29;52c",
    b"\x1b[?2004;1$y",
    b"\x1b[1;3A",
    b"\x1b[97:65;2u",
    b"\x1b[201~",
    b"\x1b[M q\xf5",
    b"\x1bO2u",
    b"\x1b]10;rgb:2e2e/3434/3636\x07",
    b"\x1b]52;c;cXVpdA==\x1b\\",
    b"\x1b]lquit\x1b\\",
    b"\x1bP>|XTerm(379)\x1b\\",
    b"\x1bP1$r0;1m\x1b\\",
    b"\x1b_Gi=1;OK\x1b\\",
    b"\x1b^quit\x1b\\",
    b"\x1bXquit\x1b\\",
    *(b"\x1b[<%d;10;10%b" % (button, end) for button in (66, 67, 128, 129, 132, 160) for end in (b"M", b"m")),
]
KNOWN = {b"\x1b[A": "up", b"\x1bOB": "down", b"\x1b[1;2C": "shift+right", b"\x1b[3~": "delete", b"\x1b[[A": "f1"}
KNOWN |= {b"\x1b[3$": "shift+delete", b"\x1bOq": "1", b"\x1b[7;17R": "CursorPosition", b"\x1b[<0;5;5M": "MouseDown"}
KNOWN |= {b"\x1b[<80;5;5M": "MouseScrollUp", b"\x1b[<32;5;5M": "MouseMove", b"u": "u", b"[": "[", "気".encode(): "気"}
KNOWN |= {b"\t": "tab", b"\x1b[Z": "shift+tab", b"\x1b]11;rgb:2e2e/3434/3636\x07": "Background"}
KNOWN |= {b"\x1b[200~\x1b[1;31m12\x1b[0m.5\x1b[201~": "paste 12.5"}


def name(message):
    if hasattr(message, "key"):
        return message.character if message.is_printable else message.key
    return f"paste {message.text}" if hasattr(message, "text") else type(message).__name__


def parsed(*reads):
    parser, messages = InputParser(), []
    for data in reads:
        messages += parser.pause() if data is PAUSE else parser.feed(data)
    while parser.is_waiting:
        messages += parser.pause()
    return list(map(name, messages))


@given(st.lists(st.sampled_from([*UNKNOWN, *KNOWN])), st.sets(st.integers(1, 200)))
def test_only_what_is_known_comes_through_wherever_the_reads_are_cut(pieces, cuts):
    data, cuts = b"".join(pieces), sorted(cuts)
    reads = filter(None, (data[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)))
    assert parsed(*reads) == [KNOWN[piece] for piece in pieces if piece in KNOWN]


@pytest.mark.parametrize("sequence", [*UNKNOWN, *(known for known in KNOWN if known.startswith(b"\x1b"))])
def test_a_hold_up_inside_a_sequence_types_nothing(sequence):
    expected = [KNOWN[sequence]] if sequence in KNOWN else []
    for cut in range(2, len(sequence)):
        assert parsed(sequence[:cut], *[PAUSE] * 6, sequence[cut:], b"x") == [*expected, "x"], cut


@pytest.mark.parametrize("sequence", UNKNOWN)
def test_a_hold_up_after_the_first_byte_costs_only_an_escape(sequence):
    assert parsed(sequence[:1], *[PAUSE] * 6, sequence[1:], b"x") == ["escape", "x"]


@pytest.mark.parametrize("key", ["u", "q", "]", "[", "P", "O", "\r", "\x7f", "é"])
def test_escape_and_the_next_key_are_kept_unless_they_begin_a_sequence(key):
    pair, alone = b"\x1b" + key.encode(), parsed(key.encode())
    assert parsed(pair) == ([] if key in "][PO" else ["escape", *alone])
    assert parsed(b"\x1b", PAUSE, key.encode(), PAUSE, b"u") == ["escape", *alone, "u"]
    assert parsed(b"\x1b", key.encode()) == ["escape", *alone]


@pytest.mark.parametrize(
    ("reads", "expected"),
    [
        ([b"\x1b"], ["escape"]),
        ([b"\x1b\x1b"], ["escape", "escape"]),
        ([b"\x1b5\x1bb"], ["escape", "5", "escape", "b"]),
        ([b"\x1bqy"], ["escape", "q", "y"]),
        ([b"\x1bP12\r"], ["escape", "P", "1", "2", "enter"]),
        ([b"\x1b]]u"], ["escape", "]", "]", "u"]),
        ([b"\x1b[[["], ["escape", "[", "[", "["]),
        ([b"\x1b]]\x1b[A"], ["escape", "]", "]", "up"]),
        ([b"\x1b", b"\x1b[1;1R"], ["escape", "CursorPosition"]),
        ([b"\x1b[1;1R\x1b"], ["CursorPosition", "escape"]),
        ([b"\x1b[13;\x1b[A"], ["up"]),
        ([b"\x1b]11;rgb\x03"], ["ctrl+c"]),
        ([b"\x1b[13;", *[PAUSE] * 60, b"u"], ["u"]),
        ([b"\xff", b"\xe6\xb0", b"\x97a"], ["気", "a"]),
        ([b"\x1b[200~q\x1bq\x1b[Aq\r\x1b[201~u"], ["paste q\x1bqq\r", "u"]),
        ([b"\x1b[200~no end", *[PAUSE] * 60, b"q"], ["paste no end", "q"]),
        ([b"\x1b[200~no end", *[PAUSE] * 20, b"q"], ["paste no end", "q"]),
        ([b"\x1b[200~no end", b"\x03"], ["paste no end", "ctrl+c"]),
        ([b"\x1b[200~held ", *[PAUSE] * 40, b"up\x1b[201~"], ["paste held up"]),
        ([b"\x1b", *[PAUSE] * 8, b"[C"], ["escape", "right"]),
    ],
)
def test_a_real_escape_and_the_keys_after_it_are_kept(reads, expected):
    assert parsed(*reads) == expected


def test_escape_needs_only_one_pause():
    parser = InputParser()
    assert [list(parser.feed(b"\x1b")), list(map(name, parser.pause()))] == [[], ["escape"]]


@given(st.lists(st.lists(st.sampled_from(list(b"\x1b\x1b[]OPM<;12~u\\\x07\xe6")), min_size=1).map(bytes) | st.none()))
def test_no_noise_leaves_the_keyboard_dead(reads):
    assert parsed(*reads, *[PAUSE] * 60, b"z")[-1] == "z"
