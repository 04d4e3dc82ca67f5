"""Flow control against a simulated link and clock."""

import math
from collections import deque

import pytest

from fitline.ui.terminal.flow import PATIENCE, PROBE, SLOW_RATE, WINDOW, Flow
from fitline.ui.terminal.route import Route

SSH = {"SSH_CONNECTION": "192.0.2.1 50000 192.0.2.2 22"}
TMUX = {"TMUX": "socket,1,0", "TERM": "tmux-256color"}


class Link:
    """`answers` is when a probe is answered: at the far end, at once as by a multiplexer, or never."""

    def __init__(self, rate, round_trip=0.15, environment=SSH, answers="far end"):
        self.rate, self.round_trip, self.answers = rate, round_trip, answers
        self.now = self.free_at = 0.0
        self.flow, self.due = Flow(Route(environment), lambda: self.now), deque()
        self.send(60)

    def send(self, size):
        self.flow.sent(size)
        self.free_at = max(self.free_at, self.now) + size / self.rate
        if self.flow.probe() and self.answers != "never":
            self.due.append(self.now if self.answers == "at once" else self.free_at + self.round_trip)

    def wait(self, seconds):
        end = self.now + seconds
        while self.due and self.due[0] <= end:
            self.now = self.due.popleft()
            self.flow.answered()
        self.now = end

    def flood(self, seconds):
        """Send all that is allowed. Returns the bytes sent, and the longest that a key's frame would have queued."""
        total = longest = 0
        for _ in range(round(seconds * 100)):
            if self.flow.has_room(for_key=False):
                self.send(size := math.ceil(min(self.flow.room(), 20_000)))
                total, longest = total + size, max(longest, self.free_at - self.now)
            self.wait(0.01)
        return total, longest


@pytest.mark.parametrize(("rate", "round_trip"), [(32_000, 0.15), (32_000, 0.01), (125_000, 0.3), (1e6, 0.05)])
def test_a_link_is_kept_busy_but_not_queued(rate, round_trip):
    total, longest = Link(rate, round_trip).flood(10)
    assert total > 0.7 * rate * 10
    assert longest < 0.05


@pytest.mark.parametrize(
    ("environment", "answers"), [(SSH | TMUX, "at once"), (SSH | {"STY": "1.pts"}, "at once"), (SSH, "never")]
)
def test_a_link_that_cannot_be_timed_is_taken_to_be_slow(environment, answers):
    total, longest = Link(32_000, environment=environment, answers=answers).flood(10)
    assert total > 200_000
    assert longest < 0.05


def test_tmux_without_ssh_gets_whole_frames_and_every_key_but_paced_animation():
    link = Link(1e9, environment=TMUX, answers="at once")
    link.send(30_000)
    link.wait(0)
    assert (link.flow.room(), link.flow.has_room(for_key=True)) == (math.inf, True)
    assert link.flood(10)[0] < 2 * SLOW_RATE * 10


def test_a_link_that_slows_down_does_not_build_a_queue():
    link = Link(1e6)
    link.flood(3)
    link.rate = 8_000
    link.flood(60)
    assert link.flood(5)[1] < WINDOW / link.rate


def test_little_is_sent_into_a_stall():
    link = Link(32_000)
    link.flood(3)
    link.answers = "never"
    assert link.flood(2)[0] < 32_000 * (0.15 + 0.1)


def test_animation_waits_for_the_link_before_keys_do():
    link = Link(32_000)
    link.wait(1)
    link.answers, room = "never", []
    for size in (10, WINDOW, WINDOW):
        link.send(size)
        link.wait(0.5)
        room.append((link.flow.has_room(for_key=False), link.flow.has_room(for_key=True)))
    assert room == [(True, True), (False, True), (False, False)]


def test_lost_answers_are_got_over():
    link = Link(32_000)
    link.flood(3)
    link.answers = "never"
    link.flood(1)
    link.answers = "far end"
    link.flood(2 * PATIENCE)
    assert link.flood(5)[0] > 0.7 * 32_000 * 5


def test_only_a_key_overtakes_a_frame_that_is_under_way():
    link = Link(32_000)
    link.flow.is_mid_frame = True
    assert (link.flow.has_room(for_key=False), link.flow.has_room(for_key=True)) == (False, True)


def test_a_terminal_that_never_answers_is_not_asked_for_long_and_awaited_for_a_while():
    link = Link(32_000, answers="never")
    link.flood(1)
    link.flow.sent(10)
    assert (link.flow.probe(), link.flow.awaits_answer) == ("", True)
    link.wait(PATIENCE)
    assert not link.flow.awaits_answer
    link.flow.answered()
    link.flow.sent(10)
    assert link.flow.probe() == PROBE
