import re
from pathlib import Path

import pytest

from fitline.controls.actions import lessons
from fitline.controls.teaching.scene import aspects, excluded_points
from fitline.errors import Problem
from fitline.workspace.lessons import values
from support.driving import answer, fitted, frame, new_session, press, session_on, session_with, watch
from support.learner import Learner

DOCS = Path(__file__).parents[3] / "docs" / "lessons.md"
GOOD = """\
title = "A title" # rate = 5
points = [
    [1, 2],  # one, [two]
    [2, 3],
    [3, 5],
]

[settings]
rate = 0.1

[[steps]]
text = '''Not a key:
answer = 7'''
choices = ["a", "b"]
answer = 1

[[steps]]
text = "Go."
set = { rate = 0.2 }
until = { step = 3 }
"""


@pytest.fixture
def opened(tmp_path):
    def open_lesson(text):
        path = tmp_path / "mine.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        session = new_session()
        lessons.open_named(session, str(path))
        return Learner(None, session)

    return open_lesson


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("rate = 0.1", "rate = 0.1.1", 9, "not TOML"),
        ("rate = 0.1", "rate = -1", 9, "rate must be a number above zero"),
        ("rate = 0.1", "rate = nan", 9, "rate must be a number"),
        ("rate = 0.1", "rate = true", 9, "rate must be a number"),
        ("rate = 0.1", "rate = " + "9" * 400, 9, "rate must be a number"),
        ("rate = 0.1", "raet = 0.1", 9, "'raet' means nothing here. Perhaps rate"),
        ("rate = 0.1", 'method = "newton"', 9, "one of batch, sum"),
        ("rate = 0.1", "method = []", 9, "one of batch, sum"),
        ("[2, 3]", '[2, "3"]', 4, "points item 2 must be two numbers"),
        ("[3, 5]", "[3, inf]", 5, "points item 3"),
        ("answer = 1", "answer = 3", 15, "there are 2 choices"),
        ("rate = 0.2", "rate = 0", 19, "rate must be"),
        ("step = 3", 'view = "pie"', 20, "view must be one of fit"),
        ("{ step = 3 }", "3", 20, "until must hold name = value"),
        ('text = "Go."', "", 17, "text = "),
        ('text = "Go."', f'text = "{"a" * 501}"', 18, "at most 500"),
        ("answer = 1", "until = { step = 1 }", 15, "choices or until"),
        ("\n\n[settings]", '\nsample = "study"\n[settings]', 2, "cannot go with a sample"),
        ("\n\n[settings]", "\nplot = [1, 0, 0, 1]\n[settings]", 7, "left below right"),
        ("step = 3 }", "step = 3 }\nx = [", 21, "not TOML"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_gets_its_line_and_cause(opened, old, new, line, cause):
    with pytest.raises(Problem, match=rf"mine.toml, line {line}: .*{re.escape(cause)}"):
        opened(GOOD.replace(old, new))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "title = "),
        ('title = "t"', "at least one"),
        ("#" * 1_000_001, "larger than"),
        ("a = " + "[" * 5000, "nested too deeply"),
        (GOOD.replace("[1, 2],", "[1, 2]," * 10_000), "0 to 10,000 items"),
        (GOOD.replace("Go.", "Allé").encode("cp1252"), "line 18: .*UTF-8"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_lesson_is_refused(opened, text, cause):
    with pytest.raises(Problem, match=cause):
        opened(text)


def test_a_missing_file_is_named_and_a_key_opens_a_shipped_lesson(tmp_path):
    session = new_session()
    with pytest.raises(Problem, match=r"none\.toml: No such file"):
        lessons.open_named(session, str(tmp_path / "none.toml"))
    lessons.open_named(session, "4")
    assert session.lesson.card.title == "Unscaled data"


def test_a_file_from_notepad_reads_the_same(opened):
    assert opened("\ufeff" + GOOD.replace("\n", "\r\n")).card == opened(GOOD).card


def test_text_stays_text(opened):
    you = opened('title = "\\u001b[2J[red]"\n[[steps]]\ntext = "{n} {m} {m.__class__} {0} [/b] \\u001b]0;x\\u0007"')
    assert you.card.text == "0 unknown {m.__class__} {0} [/b] \\x1b]0;x\\x07"
    assert "\x1b" not in str(frame(you.session))


def test_a_task_that_cannot_be_done_can_be_passed(opened):
    you = opened(GOOD.replace("step = 3", 'status = "diverged"'))
    press(you.session, "1", *"." * 60, "tab")
    assert you.card.number == 3 and "end of this lesson" in you.card.text


def test_the_exported_screen_opens_as_it_was_and_plays(opened):
    session = session_with([1e-7, 2.5, 3, 1 / 3, 9], [2, 3, 5e20, 4, -1], ('say "hi" \\ 温度', "y\n# z"))
    press(session, "n", "x", "S", "m", "s", "u", "m", "o")
    answer(session, "0.5")
    press(session, "y")
    answer(session, "2x - 1")
    press(session, "3", "space")
    you = opened(lessons.as_toml(session))
    assert (aspects(you.session), fitted(you.session)) == (aspects(session), fitted(session))
    assert excluded_points(you.session) == excluded_points(session) != {}
    assert you.workspace.analysis.description.x.name == 'say "hi" \\ 温度'
    you.predicts("lower it")
    you.does(*"." * 10)
    assert you.reads("After 10 steps").has_finished()


@pytest.mark.parametrize("sample", [None, "drift"])
def test_an_empty_grid_and_dates_export_too(opened, sample):
    session = session_on(sample) if sample else new_session()
    assert fitted(opened(lessons.as_toml(session)).session) == fitted(session)


def test_too_many_points_are_not_exported():
    with pytest.raises(Problem, match="at most 10,000 points"):
        lessons.as_toml(session_with(range(10_001), range(10_001)))


def test_the_example_in_the_docs_plays(opened):
    you = opened(re.search(r"```toml\n(.*?)```", DOCS.read_text(), re.S)[1])
    assert you.predicts("about 35")
    you.does()
    you.does()
    assert you.has_finished() and you.card.verdict == 'Yes, "about 35".' and you.run.steps == pytest.approx(35, abs=3)


def test_the_docs_name_every_key_and_lesson():
    text = DOCS.read_text()
    names = [*values.SETTINGS, *values.VIEW, *values.GOALS, *(f"{{{name}}}" for name in values.FIGURES)]
    assert [name for name in names if f"`{name}`" not in text] == []
    assert all(f"| `{key}` | {lesson.title} |" in text for key, lesson in lessons.shipped().items())


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"Go."', '"It is {best_eror}."', "line 18: there is no figure 'best_eror'. Perhaps best_error"),
        ("step = 3", "drop = [[9, 9]]", r"line 20: drop names \(9, 9\), which is not in the fit"),
    ],
)
def test_a_figure_or_a_point_that_does_not_exist_is_refused(opened, old, new, complaint):
    with pytest.raises(Problem, match=complaint):
        opened(GOOD.replace(old, new))


def test_a_task_that_descent_cannot_finish_says_so(opened):
    you = opened(GOOD.replace("rate = 0.2", "rate = 2").replace("step = 3", 'status = "converged"'))
    press(you.session, "1", "space")
    assert not you.card.verdict
    watch(you.session, 20)
    assert "ended (diverged) without getting there" in you.card.verdict
    press(you.session, "tab")
    assert "passed over" in you.session.conversation.message


def test_a_view_says_why_the_model_has_no_line(opened):
    you = opened(GOOD.replace("rate = 0.1", 'degree = 5\n[view]\nname = "step"'))
    assert you.workspace.analysis.why_no_line in " ".join(str(frame(you.session)).split())


def test_choices_stay_when_a_text_is_too_long_for_the_screen(opened):
    you = opened(GOOD.replace("Not a key:", "Many words. " * 40))
    you.session.view_state.size = 50, 14
    assert "[1] a   [2] b" in str(frame(you.session)) and "larger window" in str(frame(you.session))
