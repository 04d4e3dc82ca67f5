"""Slices are played on a terminal emulator, which must end up showing the frame."""

import math

import numpy as np
import pyte
from hypothesis import given
from hypothesis import strategies as st

from fitline.drawing.frame import Frame, Ink
from fitline.ui.terminal.slices import Cover, Slicer, size_of

WIDTH, HEIGHT = 40, 16
COVERS = [None, Cover((5, 4, 6, 2), ["dialog", "first "]), Cover((5, 4, 6, 2), ["dialog", "second"])]
COVERS.append(Cover((4, 13, 8, 3), ["another!"] * 3))


def noise(seed):
    frame, chance = Frame(WIDTH, HEIGHT), np.random.default_rng(seed)
    frame.chars[:] = chance.choice(list(" ab⣿"), frame.chars.shape)
    frame.inks[:] = chance.choice([Ink.PLAIN, Ink.RED], frame.chars.shape)
    return frame


@given(st.lists(st.tuples(st.integers(0, 3), st.sampled_from(COVERS), st.integers(0, 2000)), min_size=1, max_size=5))
def test_however_frames_and_dialogs_overtake_each_other_the_last_is_shown(steps):
    screen, slicer = pyte.Screen(WIDTH, HEIGHT), Slicer(Frame(WIDTH, HEIGHT))
    stream = pyte.Stream(screen)
    for seed, cover, room in steps:
        stream.feed(slicer.start(frame := noise(seed), True, cover) + slicer.take(room))
    while not slicer.is_done:
        stream.feed(slicer.take(0))
    assert str(frame) == str(noise(seed))
    for row, line in enumerate(cover.lines, cover.area[1]) if cover else ():
        frame.write(cover.area[0], row, line)
    assert "\n".join(line.rstrip() for line in screen.display) == str(frame)
    is_red = np.array([[screen.buffer[row][column].fg == "red" for column in range(WIDTH)] for row in range(HEIGHT)])
    assert (is_red == (frame.inks == Ink.RED))[frame.chars != " "].all()


def test_a_message_is_in_the_first_slice_and_a_held_key_starves_no_row():
    slicer, rows_sent = Slicer(Frame(WIDTH, HEIGHT)), set()
    for seed in range(HEIGHT):
        frame = noise(seed)
        for row in (0, HEIGHT - 3, HEIGHT - 2, HEIGHT - 1):
            frame.paste(Frame(WIDTH, 1), 0, row)
        frame.write(1, HEIGHT - 2, message := chr(ord("A") + seed) * 5)
        codes = slicer.start(frame, True) + slicer.take(500)
        assert message in codes
        assert size_of(codes) < 800
        rows_sent |= {row for row in range(1, HEIGHT - 3) if f"\x1b[{row + 1};" in codes}
    assert rows_sent == set(range(1, HEIGHT - 3))


def test_a_dialog_sends_only_its_lines_that_changed():
    slicer = Slicer(noise(0), COVERS[1])
    assert slicer.start(noise(0), True, COVERS[2]) + slicer.take(math.inf) == "\x1b[6;6Hsecond"
