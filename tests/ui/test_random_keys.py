"""No run of keys, pastes and resizes breaks the app, in any view, dialog or model, on any kind of terminal."""

import os
import random
import re

import pytest
from textual import events

from fitline.controls.keys import BY_KEY
from fitline.drawing.frame import TerminalStyle
from support.app import running
from support.driving import new_session

SEEDS = range(int(os.environ.get("FITLINE_RANDOM_RUNS", "3")))
LOOKS = TerminalStyle(), TerminalStyle(ascii=True), TerminalStyle(colour=False)
SIZES = (80, 24), (60, 18), (50, 14), (7, 3), (150, 45)
KEYS = [*(key for key in BY_KEY if key not in ("ctrl+c", "ctrl+z")), "tab", "backspace", "pagedown", "7"]
SAMPLES = "drift", "outlier", "close", "sensors", "assay", "pendulum", "ntc"
TEXTS = "1e99,-1e99", "0,0", "1e-99", "random", "2024-03-01,5", "2, 3", "4 5 6"
PASTES = "1,2\r3,5", "a\tb\r1\t2\r2\t1e99", "[b]x", "2024-03-01,5"
# What may be typed in each row of the Model dialog.
MODEL = [
    ["", "row", "$1^2", "1/$1", "$2-$1", "ln($2)"],
    ["", "$1", "$2; $1", "sqrt($2)", "$2/$1", "sin($2)", "$3"],
    ["e", "l", "p"],
    ["1", "2", "3", "10"],
    ["y", "n"],
    ["y", "n"],
    ["", "0.5", "$3", "y/10", "1e-60"],
    ["", "1/x", "1/y^2", "$2"],
    ["", "2", "2024-03-02"],
    ["", "12", "0"],
    ["", "x > 3", "y != 4", '$1 == "A"'],
    ["", "1", "2", "3"],
    ["50", "99.99"],
    ["a", "t"],
]


def phrase(chance):
    row = chance.randrange(len(MODEL))
    return chance.choice(
        [
            ["escape", "o", *chance.choice(SAMPLES), "enter"],
            [*chance.choice(TEXTS), "enter"],
            *[["escape", "M", *["down"] * row, "backspace", *chance.choice(MODEL[row]), "enter"]] * 3,
            ["C", chance.choice("xyshmdfpe"), chance.choice(["1", "2", "down"]), "enter"],
            *[["enter"], ["escape"]] * 2,
        ]
    )


@pytest.mark.parametrize("seed", SEEDS)
async def test_random_keys_break_nothing(seed):
    chance, session = random.Random(seed), new_session(look=LOOKS[seed % len(LOOKS)])
    async with running(session) as user:
        user.app.exit = lambda: setattr(session.leaving, "how", None)
        for _ in range(300):
            keys = phrase(chance) if chance.random() < 0.25 else [chance.choice(KEYS)]
            await user.press(*("space" if key == " " else key for key in keys))
            assert not re.search(r"\b(nan|inf)\b|Error\(", str(user.app.canvas.frame))
            if chance.random() < 0.02:
                await user.pilot.resize_terminal(*chance.choice(SIZES))
            if chance.random() < 0.02:
                user.app.post_message(events.Paste(chance.choice(PASTES)))
        await user.pilot.resize_terminal(80, 24)
        await user.until(lambda: not (session.loads.opening or session.background.pending or session.jobs.running))
        await user.press("escape", "escape", "escape", "escape", "?")
        await user.sees("Keys")
        del user.app.exit
