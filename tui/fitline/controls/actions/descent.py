"""Run, step and race gradient descent."""

from functools import partial

from fitline.controls.action import Action, Group
from fitline.controls.actions.descent_settings import RATE, require_one_rate
from fitline.controls.questions import Menu, MenuItem
from fitline.controls.session import Session
from fitline.errors import Problem
from fitline.maths.descent.rules import RULES
from fitline.maths.descent.run import Run
from fitline.text import short
from fitline.workspace.running.pacing import DEFAULT_SPEED, SPEEDS
from fitline.workspace.running.races import OF_RULES, RANDOM_STARTS, Race
from fitline.workspace.running.rates import next_rate
from fitline.workspace.running.timeline import latest_step


def _run(session: Session) -> Run:
    if (run := session.workspace.run) is None:
        raise Problem("Descent needs a line to find: place two points first.")
    return run


def pause(session: Session) -> None:
    session.workspace.paused = not session.workspace.paused


def step(session: Session) -> None:
    """Once descent has ended it starts again, unless the key is held or there is a divergence to look back over."""
    workspace, run = session.workspace, _run(session)
    if any(map(workspace.is_moving, workspace.runs)):
        workspace.step()
    elif session.conversation.repeated or not latest_step(workspace.runs) or run.ending == "diverged":
        raise Problem("Descent has ended. r restarts it, and , steps back.")
    else:
        workspace.restart()
        workspace.paused = True
        session.say("Descent had ended, so it is back at its start. Press . for each step.")


def step_back(session: Session) -> None:
    _run(session)
    if not session.workspace.step_back():
        is_at_start = not latest_step(session.workspace.runs)
        raise Problem("Descent is at its start." if is_at_start else "Descent can go back no further. r restarts it.")


def restart(session: Session) -> None:
    _run(session)
    session.workspace.restart()


def change_rate(session: Session, direction: int) -> None:
    require_one_rate(session)
    rate = next_rate(_run(session).rate, direction)
    session.workspace.configure(rate=rate)
    has_ended = _run(session).ending == "converged" and not session.workspace.race
    session.say(f"Rate {short(rate)}." + " r restarts descent with it." * has_ended)


def best_rate(session: Session) -> None:
    workspace = session.workspace
    _run(session)
    if workspace.race not in OF_RULES:
        require_one_rate(session)
    workspace.use_best_rate()
    session.say("Each rule has its best rate." if workspace.race == "best" else f"Rate {short(_run(session).rate, 4)}.")


def standardise(session: Session) -> None:
    session.workspace.configure(scale="standard", rate=None)
    session.say("Standard scaling, at the default rate.")


def change_speed(session: Session, direction: int) -> None:
    workspace = session.workspace
    workspace.speed = speed = SPEEDS[min(max(SPEEDS.index(workspace.speed) + direction, 0), len(SPEEDS) - 1)]
    if speed == DEFAULT_SPEED:
        session.say("Speed: automatic. It starts slowly, and hurries once there is nothing to see.")
    else:
        session.say(f"Speed: up to {speed:,} {'step' if speed == 1 else 'steps'} a second.")


def race(session: Session) -> None:
    workspace, method = session.workspace, session.workspace.settings.method
    run = _run(session)
    shared = workspace.settings.rate or RULES[method].default_rate(run.surface, run.tuning)

    def begin(kind: Race | None) -> None:
        workspace.set_race(kind)
        workspace.paused = False
        if kind and session.view_state.view_id not in ("loss", "bowl"):
            session.view_state.view_id = "loss" if kind == "rates" else "bowl"  # every rate takes much the same path
        session.view_state.follow_data(even_if_steered=True)

    def share() -> None:
        workspace.configure(rate=shared)
        begin("shared")

    choices = [
        MenuItem("All the rules", partial(begin, "rules"), "r", "each at its default rate; b gives each its best"),
        MenuItem("Rules at one rate", share, "o", f"all at {short(shared, 4)}; [ and ] change it"),
        MenuItem("Rates", partial(begin, "rates"), "a", f"five, from too low to too high, by {method}"),
        MenuItem("Random starts", partial(begin, "starts"), "s", f"{RANDOM_STARTS} of them, by {method}"),
        *([MenuItem("End the race", partial(begin, None), "e")] if workspace.race else []),
    ]
    session.ask(Menu("Race", choices))


_action = partial(Action, group=Group.DESCENT)

ACTIONS = [
    _action("pause", ("space",), "Pause or resume", run=pause, words="play run stop go train animation"),
    _action("step", (".",), "Take one step", run=step, words="next forward single iteration epoch"),
    _action("step-back", (",",), "Go back one step", run=step_back, words="previous backward rewind"),
    _action("restart", ("r",), "Restart descent", run=restart, words="rerun reset replay again"),
    _action("lower-rate", ("[",), "Lower the learning rate", run=partial(change_rate, direction=-1), words=RATE),
    _action("raise-rate", ("]",), "Raise the learning rate", run=partial(change_rate, direction=1), words=RATE),
    _action("best-rate", ("b",), "Use the best learning rate", run=best_rate, words=f"{RATE} optimal"),
    _action(
        "standardise",
        ("z",),
        "Standardise the axes, at the default rate",
        run=standardise,
        words="standardize normalise normalize feature scaling z-score centre center",
    ),
    _action("slower", ("<",), "Slower", run=partial(change_speed, direction=-1), words="speed animation"),
    _action("faster", (">",), "Faster", run=partial(change_speed, direction=1), words="speed animation"),
    _action("race", ("R",), "Race rules, rates or starts", run=race, words="compare optimisers optimizers versus"),
]
