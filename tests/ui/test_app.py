import json
import re
from pathlib import Path

import pytest
from textual import events

from fitline.drawing.frame import TerminalStyle
from support.app import running
from support.driving import session_on


async def test_the_worker_converges_and_pause_and_step_hold_it():
    async with running() as user:
        await user.press("space", "enter", "L", "K", "enter", ".", ".")
        assert user.session.workspace.run.steps == 2
        await user.press(">", ">", "space")
        await user.sees("Converged")


async def test_open_completes_previews_and_shows_names_as_text():
    Path("[b]log.csv").write_text("mass [kg];[/]\n1,5;2\n2,5;5\n")
    async with running() as user:
        await user.press("o", "[", "tab")
        for words in ("[b]log.csv", "x: mass [kg]", "y: [/]", "decimal commas"):
            await user.sees(words)
        await user.press("enter")
        await user.sees("2 points")
        await user.press("C", "x")
        await user.sees("mass [kg]")


async def test_a_bad_file_leaves_the_points():
    async with running() as user:
        await user.press("enter", "L", "enter")
        await user.opens("\0\1\2\3" * 50)
        await user.sees("binary")
        assert user.session.workspace.analysis.n == 2


async def test_an_ambiguous_file_asks():
    async with running() as user:
        await user.opens("day,v\n01/02/2024,1\n01/03/2024,2\n")
        await user.sees("Month first")
        await user.press("2")
        await user.sees("2 points")
        assert user.session.workspace.dataset.description.x.time.label(0) == "2024-01-02"


async def test_columns_are_chosen_and_swapped():
    async with running() as user:
        await user.opens("a,b,c\n5,2,30\n7,4,50\n")
        await user.press("C", "y", "c", "enter")
        await user.until(lambda: user.session.workspace.analysis.fit.m == 10)
        await user.press("C", "s")
        assert user.session.workspace.analysis.fit.m == 0.1


async def test_saving_asks_before_replacing_and_quitting_asks_until_saved():
    async with running() as user:
        await user.opens(original := "a,b\n5,2\n7,4\n")
        await user.press("a", *"9,0.1", "enter", "q")
        await user.sees("not saved")
        await user.press("s")
        await user.sees("t-points.csv")
        await user.press(*"t.csv", "enter")
        await user.sees("Replace the file?")
        await user.press("enter", *"new.csv", "enter")
        await user.until(lambda: user.session.leaving.how == "quit")
    assert (Path("t.csv").read_text(), Path("new.csv").read_text()) == (original, original + "9,0.1\n")


async def test_exports():
    async with running() as user:
        await user.opens("=a,b\n0,1\n2,7\n4,7\n")
        await user.press("e", "e")
        await user.sees("y = 1.5 * x + 2.0")
        assert user.app.clipboard == "y = 1.5 * x + 2.0"
        await user.press("escape", "e", "j", "enter", "e", "c", "enter", "e", "s", "enter")
        await user.until(lambda: not user.session.jobs.running)
    assert json.loads(Path("t-fit.json").read_text())["least_squares"]["m"] == 1.5
    assert Path("t-fit.csv").read_text() == "'=a,b,fitted,residual\n0,1,2,-1\n2,7,5,2\n4,7,8,-1\n"
    assert "Least squares" in Path("t-screen.svg").read_text()


async def test_a_bad_rate_keeps_the_prompt_open():
    async with running() as user:
        await user.press("m", "a", *"-1", "enter")
        await user.sees("must be a number above zero")
        await user.press("home", "delete", "enter")
        assert user.session.workspace.settings.rate == 1


async def test_the_palette_runs_a_command():
    async with running() as user:
        await user.press(":", *"bowl", "enter")
        assert user.session.view_state.view_id == "bowl"


async def test_the_model_dialog_keeps_what_was_typed_until_it_is_right():
    async with running() as user:
        await user.opens("a,b\n1,2\n2,16\n3,54\n")
        await user.press("M", "down", *"c/2", "down", "p", "enter")
        await user.sees("There is no column 'c'")
        await user.press("home", "delete", "b", "enter")
        assert user.session.workspace.analysis.result.coefficients == pytest.approx((0, 3), abs=1e-12)


async def test_the_chosen_row_is_marked_without_colour():
    async with running() as user:
        await user.press("e", "down")
        await user.until(lambda: re.findall(r"> \w  \w+", user.screen()) == ["> o  Code"])


async def test_a_narrow_menu_leaves_out_details_that_would_be_stubs():
    async with running(size=(50, 14)) as user:
        await user.press("t")
        await user.sees("Lessons")
        assert not re.search(r"  \w{1,2}…", user.screen())


async def test_rows_pasted_on_the_main_screen_become_points():
    async with running() as user:
        user.app.post_message(events.Paste("mass\tlength\r1\t2\r3\t7\r"))
        await user.sees("Pasted 2 points")


async def test_the_details_spell_out_their_signs_in_ascii():
    async with running(session_on("thermistor", look=TerminalStyle(ascii=True)), size=(120, 50)) as user:
        await user.press("i")
        await user.sees("+- is one standard error.")
        assert "±" not in user.screen()
