"""The Model dialog: the app agrees with `fit`, and editing, saving and resuming go on working."""

import json
import math
import shlex
from pathlib import Path

import numpy as np
import pytest

from fitline.workspace.kept.stored_dataset import read_dataset, store_arrays, store_dataset
from support.driving import fitted, new_session
from support.lab import go_to, keys, opened, page, said, set_model

NOISE = np.random.default_rng(3).normal(0, 0.2, 24).round(3)
LOG = "t,v,err,unit\n" + "".join(
    f"{t / 2},{(3 + t % 2) * t / 2 + 4 + NOISE[t]:.3f},{0.1 + t / 100:.2f},{'A=B'[t % 3]}{t % 2}\n" for t in range(24)
).replace("A", "=").replace("B", "=")
MODELS = {
    "formulas": {"x": "sqrt(t)", "y": "v^2"},
    "two columns": {"y": "v/err"},
    "power": {"model": "power"},
    "cubic": {"degree": "3", "through_origin": "yes"},
    "sigma": {"sigma": "err", "model": "exp"},
    "weight": {"weight": "1/x^2"},
    "robust": {"robust": "yes"},
    "rows": {"from_": "2", "to": "9", "where": "err != 0.2"},
    "groups": {"by": "unit", "sigma": "0.5"},
    "several y": {"y": "v; ln(err)"},
    "level": {"level": "99%", "errors": "textbook"},
}
every_model = pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)


def modelled(model):
    session = opened(LOG)
    assert set_model(session, **model) is None
    return session


def edited(model):
    session = modelled(model)
    points, history = session.workspace.dataset.points, session.workspace.history
    history.toggle_excluded(np.array([4]))
    history.delete(np.array([6]))
    history.move(2, (points.at(2)[0], points.at(2)[1] * 1.1))
    assert keys(session, "a", "3.25, 15") is None
    return session


def first_fit(record):
    return record.get("fits", [record])[0]


@every_model
def test_the_exported_command_repeats_the_exported_result(model, fit_json):
    session = modelled(model)
    keys(session, "e", "j", "out.json", "e", "r")
    ours, theirs = (
        json.loads(Path("out.json").read_text()),
        first_fit(fit_json(*shlex.split(session.conversation.clipboard)[2:])),
    )
    for name in ("n", "level", "findings", "equation", "least_squares"):
        assert ours[name] == theirs[name]
    assert ours["source"].endswith("t.csv") and ours["edits"] == {} and "differ" not in page(session)


@every_model
def test_a_saved_file_gives_the_same_fit_and_keeps_every_point(model, fit_json):
    session = edited(model)
    keys(session, "s", "saved.csv")
    again = opened(Path("saved.csv").read_text(), "again.csv")
    again.workspace.configure(model=session.workspace.settings.model, confidence=session.workspace.settings.confidence)
    ours, theirs = (one.workspace.analysis.result for one in (session, again))
    assert theirs.coefficients == pytest.approx(ours.coefficients, rel=1e-10)
    assert theirs.fit.sse == pytest.approx(ours.fit.sse, rel=1e-8)
    assert theirs.predict(5).y == pytest.approx(ours.predict(5).y, rel=1e-9)
    assert (again.workspace.dataset.count, again.workspace.dataset.groups) == (
        session.workspace.dataset.count,
        session.workspace.dataset.groups,
    )


def test_a_saved_file_has_what_was_measured():
    keys(edited(MODELS["power"]), "s", "saved.csv")
    lines = Path("saved.csv").read_text().splitlines()
    assert lines[0].startswith("t,v,fitline_x=ln($1),fitline_y=ln($2)")
    assert lines[1].split(",")[:2] == LOG.splitlines()[2].split(",")[:2] and lines[-1].startswith("3.25,15,")
    keys(opened("\n".join(lines), "again.csv"), "s", "twice.csv")
    assert Path("twice.csv").read_text().splitlines() == lines


@every_model
def test_kept_work_gives_the_same_fit_and_can_go_back_to_a_plain_line(model):
    session = edited(model)
    dataset, settings = session.workspace.dataset, session.workspace.settings
    stored = json.loads(json.dumps(store_dataset(dataset)))
    resumed = new_session(read_dataset(stored, store_arrays(dataset, np.arange(dataset.points.size))))
    resumed.workspace.configure(model=settings.model, confidence=settings.confidence)
    ours, theirs = (one.workspace.analysis.result.to_dict() for one in (session, resumed))
    assert theirs | {"lines": None} == ours | {"lines": None}
    for one in session, resumed:
        assert (
            set_model(one, x="t", y="v", model="plain", sigma="", weight="", by="", from_="", to="", where="") is None
        )
    assert fitted(resumed) == fitted(session)


def test_points_whose_pipe_has_gone_keep_their_groups_and_weights_and_say_what_they_lack():
    dataset = modelled({"by": "unit", "sigma": "err", "where": "err < 0.3"}).workspace.dataset
    stored = store_dataset(dataset)
    stored["origin"]["path"] = None
    session = new_session(read_dataset(stored, store_arrays(dataset)))
    assert set_model(session, from_="2") is None and "lacks 4 rows" in said(session)
    whole = modelled({"by": "unit", "sigma": "err", "where": "err < 0.3", "from_": "2"})
    for _ in range(2):
        ours, theirs = (one.workspace.analysis.result for one in (session, whole))
        assert (ours.coefficients, ours.m_stderr) == (theirs.coefficients, theirs.m_stderr)
        keys(session, "G")
        keys(whole, "G")
    assert set_model(session, from_="") is None
    assert list(session.workspace.analysis.observations.weights) == list(dataset.points.weights[::2])


@every_model
def test_a_model_is_one_step_of_undo(model):
    session = opened(LOG)
    before = session.workspace.analysis.result.to_dict()
    set_model(session, **model)
    after = session.workspace.analysis.result.to_dict()
    assert after != before and not session.workspace.history.unsaved()
    keys(session, "u")
    assert session.workspace.analysis.result.to_dict() == before
    keys(session, "U")
    assert session.workspace.analysis.result.to_dict() == after


def test_hand_edits_are_counted_in_the_json_and_named_beside_the_command():
    keys(session := edited({}), "e", "j", "out.json", "e", "r")
    assert json.loads(Path("out.json").read_text())["edits"] == {"placed": 1, "moved": 1, "deleted": 1, "excluded": 1}
    assert "will differ" in page(session)


@pytest.mark.parametrize(
    ("model", "words"),
    [
        ({"y": "ln(w)"}, "no column"),
        ({"x": "__import__('os')"}, "column"),
        ({"sigma": "0"}, "above zero"),
        ({"sigma": "1", "weight": "1/x"}, "not both"),
        ({"degree": "11"}, "from 1 to 10"),
        ({"degree": "two"}, "from 1 to 10"),
        ({"degree": "9", "to": "2"}, "degree 9"),
        ({"from_": "50"}, "No row lies in that range"),
        ({"where": "unit > 3"}, "holds text"),
        ({"level": "200"}, "level"),
    ],
)
def test_bad_input_gets_one_line_and_loses_nothing(model, words):
    session = edited({})
    before = session.workspace.analysis.result.to_dict()
    complaint = set_model(session, **model)
    assert words in complaint and "\n" not in complaint and session.conversation.question.title == "Model"
    assert session.workspace.analysis.result.to_dict() == before


def test_an_exclusion_outlives_a_filter_that_hides_its_row():
    go_to(session := opened(LOG), 1)
    keys(session, "x")
    before = fitted(session)
    set_model(session, from_="5")
    assert not len(session.workspace.analysis.excluded)
    set_model(session, from_="")
    assert fitted(session) == before


def test_formulas_and_weights_work_on_points_placed_by_hand():
    keys(session := new_session(), "a", "0, 1", "a", "1, 3", "a", "2, 12")
    assert set_model(session, model="power", weight="1/y") is None and "Set aside 1 point" in said(session)
    keys(session, "a", "4, 48")
    result = session.workspace.analysis.result
    assert (result.m, math.exp(result.b)) == pytest.approx((2, 3))
    assert result.points.weights == pytest.approx([1 / 3, 1 / 12, 1 / 48])
    assert "no value at -1" in keys(session, "a", "-1, 5")
    keys(session, "escape")
    set_model(session, x="x", y="y/x", model="plain", weight="")
    assert fitted(session) == [(1, 3), (2, 6), (4, 12)]
    set_model(session, y="y")
    assert sorted(fitted(session)) == [(0, 1), (1, 3), (2, 12), (4, 48)] and session.workspace.dataset.on_grid


@pytest.mark.parametrize(
    "model",
    [{"weight": "1/x^2"}, {"sigma": "2"}, {"sigma": "sqrt(y)", "model": "exp"}, {"weight": "1/t", "x": "sqrt(t)"}],
)
def test_a_saved_formula_of_weights_gives_the_same_answers(model):
    keys(session := edited(model), "s", "saved.csv")
    again = opened(Path("saved.csv").read_text(), "again.csv")
    ours, theirs = (one.workspace.analysis.result for one in (session, again))
    assert theirs.predict(30).interval == pytest.approx(ours.predict(30).interval, rel=1e-9)
    assert theirs.solve(12).interval == pytest.approx(ours.solve(12).interval, rel=1e-9)


def test_a_saved_formula_can_be_changed_or_set_aside(fit_json):
    keys(modelled({"model": "exp", "sigma": "err"}), "s", "saved.csv")
    again, plain = opened(Path("saved.csv").read_text(), "again.csv"), modelled({"sigma": "err"})
    assert set_model(again, model="plain") is None and fitted(again) == fitted(plain)
    assert fit_json("saved.csv", "-y", "v")["least_squares"]["m"] == pytest.approx(plain.workspace.analysis.result.m)
    assert fit_json("saved.csv", "--model", "exp")["least_squares"] == fit_json("saved.csv")["least_squares"]


@pytest.mark.parametrize("model", [{"sigma": "err"}, {"sigma": "0.5", "model": "exp"}, {"weight": "1/x"}])
def test_saved_error_bars_and_weights_are_for_the_saved_y_alone(model, fit_json):
    keys(modelled(model), "s", "saved.csv")
    Path("bare.csv").write_text(
        "".join(",".join(row.split(",")[:2]) + "\n" for row in Path("saved.csv").read_text().split())
    )
    for axes in (["-x", "v", "-y", "t"], ["-x", "v"]):
        assert fit_json("saved.csv", *axes)["least_squares"] == fit_json("bare.csv", *axes)["least_squares"]


def test_saving_names_a_unit_of_time_that_the_file_would_not_give():
    rows = "".join(f"2024-03-{day:02},{day % 3}\n" for day in range(1, 9))
    keys(session := opened(f"day,v\n{rows}"), "s", "all.csv")
    assert "--per" not in said(session) and set_model(session, from_="2024-03-07") is None
    keys(session, "s", "some.csv")
    assert said(session).endswith("open it with --per day.")


def test_saving_names_the_flags_that_the_file_cannot_hold():
    keys(session := modelled({"degree": "2", "level": "99"}), "s", "saved.csv")
    assert said(session).endswith("open it with --degree 2 --level 0.99.")


def test_a_point_that_is_set_aside_stays_unsaved():
    keys(session := new_session(), "a", "0, 1", "a", "1, 3", "a", "2, 12", "s", "saved.csv")
    set_model(session, model="log")
    keys(session, "s", "saved.csv", "y")
    assert "It lacks 1 point" in said(session) and session.workspace.dataset.unsaved


def test_a_moved_point_takes_the_weight_of_its_place_until_that_is_undone():
    session = modelled({"weight": "1/x^2"})
    session.workspace.history.move(0, (4, 1))
    assert session.workspace.analysis.result.points.weights[0] == 1 / 16
    keys(session, "u")
    assert session.workspace.analysis.result.points.weights[0] == 4 and not session.workspace.analysis.description.edits


def test_clearing_is_not_undone_by_a_new_model():
    keys(session := opened(LOG), "c", "a", "1, 4")
    set_model(session, y="sqrt(v)")
    assert fitted(session) == [(1, 2)]


def test_one_group_is_active_and_the_table_has_them_all():
    session = modelled({"by": "unit"})
    assert session.workspace.analysis.result.m == pytest.approx(3, abs=0.05)
    keys(session, "G", "a", "20, 84")
    assert (session.workspace.analysis.result.m, session.workspace.analysis.n) == (pytest.approx(4, abs=0.05), 13)
    keys(session, "T")
    rows = [item.label.split() for item in session.conversation.question.choices]
    assert [(row[0], row[1], round(float(row[2]))) for row in rows] == [("=0", "12", 3), ("=1", "13", 4)]
    keys(session, session.conversation.question.choices[0].label)
    assert session.workspace.analysis.n == 12


def test_an_exclusion_belongs_to_one_of_several_y():
    session = modelled({"y": "v; err"})
    session.workspace.history.toggle_excluded(np.array([30]))
    set_model(session, to="10")
    assert not len(session.workspace.analysis.excluded)
    keys(session, "G")
    assert len(session.workspace.analysis.excluded) == 1


def test_answers_are_in_measured_units_and_gather_with_their_replicates(fit_json):
    session = modelled({"model": "exp", "sigma": "0.5"})
    keys(session, "p", "4", "P", "19 20 21", "P", "30 x3", "A")
    assert [line[:22] for line in page(session).splitlines()[1:3]] == [
        "Mean of 3. For v = 20,",
        "Mean of 3. For v = 30,",
    ]
    keys(session, "escape", "e", "j", "out.json", "e", "r")
    ours, theirs = json.loads(Path("out.json").read_text()), fit_json(*shlex.split(session.conversation.clipboard)[2:])
    assert (ours["predictions"], ours["solutions"]) == (theirs["predictions"], theirs["solutions"])
    assert ours["predictions"][0]["y"] == pytest.approx(
        math.exp(ours["least_squares"]["b"] + 4 * ours["least_squares"]["m"])
    )
    keys(session, "escape", "A", "c", "A")
    assert "no answers" in said(session)


def test_the_calibration_is_that_of_the_command(fit):
    keys(session := new_session(), "o", "assay")
    set_model(session, weight="1/x^2")
    keys(session, "P", "50 x2", "D")
    assert (
        page(session)
        in fit("--sample", "assay", "--weight", "1/x^2", "--solve", 50, "--replicates", 2, "--calibration")[1]
    )


def test_code_the_residuals_and_a_figure_are_exported():
    session = modelled({"by": "unit", "y": "ln(v)"})
    keys(session, "e", "o", "p")
    exec(session.conversation.clipboard, names := {})
    assert names["fit"](3.0) == pytest.approx(session.workspace.analysis.result.predict(3).y)
    keys(session, "escape", "e", "c", "out.csv", "e", "f", "out.gif")
    assert len(Path("out.csv").read_text().splitlines()) == 25 and "must end in" in said(session)
