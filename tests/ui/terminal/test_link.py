"""What a slow link does to input and output."""

import pytest

from fitline.ui.terminal.flow import KEY_WINDOW, PROBE, WINDOW, Flow
from fitline.ui.terminal.input_parser import InputParser


@pytest.mark.parametrize(
    ("chunks", "expected"),
    [
        ([b"\x1b"], ["escape"]),
        ([b"\x1b5\x1bb"], ["escape", "5", "escape", "b"]),
        ([b"\x1b\x1b"], ["escape", "escape"]),
        ([b"\x1b", b"\x1b[1;1R"], ["escape", "CursorPosition"]),
        ([b"\x1b", b"[A\x1b[", b"1;2C\x1bOB"], ["up", "shift+right", "down"]),
        ([b"\xff", b"\xe6\xb0", b"\x97a"], ["気", "a"]),
    ],
)
def test_keys_survive_however_their_bytes_are_bunched(chunks, expected):
    parser = InputParser()
    messages = [*(message for chunk in chunks for message in parser.feed(chunk)), *parser.pause()]
    assert [getattr(message, "key", type(message).__name__) for message in messages] == expected


def test_animation_waits_for_the_link_before_keys_do(monkeypatch):
    monkeypatch.setattr("fitline.ui.terminal.flow.time.monotonic", lambda: 0.0)
    flow, room = Flow(), []
    for size, arrives in ((10, True), (WINDOW, False), (KEY_WINDOW, False)):
        flow.sent(size)
        assert flow.probe() == PROBE
        if arrives:
            flow.answered()
        room.append((flow.has_room(for_key=False), flow.has_room(for_key=True)))
    assert room == [(True, True), (False, True), (False, False)]
    flow.answered()
    flow.answered()
    assert flow.has_room(for_key=False)
