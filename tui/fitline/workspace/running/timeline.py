"""Where descent has been, so that it can go back. A step cannot be inverted, so it is replayed from before."""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

from fitline.maths.descent.run import Run, advance

KEPT = 10_000  # frames

type Runs = tuple[Run, ...]


def latest_step(runs: Runs) -> int:
    return max((run.steps for run in runs), default=0)


class Bookmark(NamedTuple):
    runs: Runs
    past: tuple[Runs, ...]


class Timeline:
    def __init__(self) -> None:
        self._past: deque[Runs] = deque(maxlen=KEPT)

    def clear(self) -> None:
        self._past.clear()

    def bookmark(self, now: Runs) -> Bookmark:
        return Bookmark(now, tuple(self._past))

    def go_to(self, bookmark: Bookmark) -> None:
        self._past = deque(bookmark.past, KEPT)

    def note(self, runs: Runs) -> None:
        """Call it with the runs that are about to move on."""
        self._past.append(tuple(replace(run, trail=()) for run in runs))

    def back_to(self, step: int, now: Runs) -> Runs | None:
        """The runs as they were at that step, or None if that is not known."""
        if not self._past or latest_step(self._past[0]) > step:
            return None
        while latest_step(self._past[-1]) > step:
            self._past.pop()
        return tuple(
            run if run.steps <= step else advance(_with_trail(then, run), step - then.steps)
            for then, run in zip(self._past[-1], now, strict=True)
        )


def _with_trail(then: Run, now: Run) -> Run:
    return replace(then, trail=tuple(mark for mark in now.trail if mark.step <= then.steps))
