import pytest

from fitline.maths.descent.diagnosis import diagnose
from fitline.workspace.running.pacing import HURRY, SPEEDS, next_beat
from support.driving import press, session_on, watch


def on(sample="study", **settings):
    session = session_on(sample)
    session.workspace.configure(**settings)
    return session


def test_the_first_steps_come_one_at_a_time_and_slowly():
    runs, holds = on().workspace.runs, []
    for step in range(1, 11):
        seconds, runs = next_beat(runs, (True,), 25, 30)
        holds.append(seconds)
        assert runs[0].steps == step
    assert holds == sorted(holds, reverse=True) and holds[0] == 0.5 and sum(holds) > 2.5


@pytest.mark.parametrize("sample", ["study", "thermistor", "close", "pair"])
@pytest.mark.parametrize("method", ["batch", "sum", "momentum", "adam", "adagrad"])
def test_it_converges_within_ten_seconds(sample, method):
    session = on(sample, method=method)
    assert 1.5 < watch(session, 20) < 10 and session.workspace.run.ending == "converged"


@pytest.mark.parametrize("sample", ["study", "thermistor", "close", "pair"])
@pytest.mark.parametrize("method", ["fixed-step", "per-point", "mini-batch", "rmsprop"])
def test_a_rule_that_may_not_settle_has_arrived_within_ten_seconds(sample, method):
    runs, seconds = on(sample, method=method).workspace.runs, 0.0
    while not (runs[0].ending or runs[0].hovering):
        hold, runs = next_beat(runs, (True,), 25, 30)
        seconds += hold
    assert 1.5 < seconds < 10


def test_little_time_passes_with_nothing_to_see():
    session = on()
    while session.workspace.run.distance > 0.01:
        watch(session, 0.01)
    assert watch(session) < 0.3


@pytest.mark.parametrize(("rate", "least"), [(1.1, 4), (2, 3), (3, 2)])
def test_a_divergence_can_be_followed(rate, least):
    session = on(rate=rate)
    assert least < watch(session, 20) < 10 and session.workspace.run.ending == "diverged"


def test_a_crawl_stays_a_crawl_and_hovering_is_not_hurried():
    crawl, hover = on("close", scale="raw"), on(method="fixed-step", rate=0.1)
    watch(crawl, 5)
    assert 1000 < crawl.workspace.run.steps <= 5 * HURRY and diagnose(crawl.workspace.run).status == "crawling"
    watch(hover, 10)
    assert hover.workspace.run.hovering and hover.workspace.run.steps < 250


def test_a_new_rate_is_shown_slowly_again():
    session = on(rate=0.01)
    watch(session, 4.5)
    assert session.workspace.run.steps > 20
    press(session, "b")
    assert next_beat(session.workspace.runs, (True,), 25, 30).seconds == 0.5


@pytest.mark.parametrize("speed", [speed for speed in SPEEDS if speed != 25])
@pytest.mark.parametrize("fps", [5, 30])
def test_any_other_speed_is_steps_a_second(speed, fps):
    seconds, (run,) = next_beat(on(rate=1e-9).workspace.runs, (True,), speed, fps)
    assert run.steps / seconds == pytest.approx(speed) and seconds >= 1 / fps


def test_work_stops_when_time_is_up():
    assert next_beat(on(rate=1e-9).workspace.runs, (True,), 100_000, 30, lambda: True).runs[0].steps < 10
