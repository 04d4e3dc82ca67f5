"""Run and tune gradient descent."""

from dataclasses import replace
from functools import partial

from fitline.controls.action import Action, Group
from fitline.controls.questions import Menu, MenuItem, Prompt
from fitline.controls.session import Session
from fitline.errors import Problem
from fitline.maths.curve import Curve
from fitline.maths.descent.rules import RULES
from fitline.maths.descent.run import Run
from fitline.maths.descent.scaling import SCALINGS
from fitline.maths.descent.settings import Start
from fitline.text import short
from fitline.workspace.pacing import SPEEDS
from fitline.workspace.races import RANDOM_STARTS, Race
from fitline.workspace.rates import next_rate
from fitline.workspace.typed_settings import typed_rate, typed_start


def _run(session: Session) -> Run:
    if (run := session.workspace.run) is None:
        raise Problem("Descent needs a line to find: place two points first.")
    return run


def pause(session: Session) -> None:
    session.workspace.paused = not session.workspace.paused


def step(session: Session) -> None:
    if _run(session).ending and not session.workspace.race:
        raise Problem("Descent has ended. r restarts it.")
    session.workspace.step()


def restart(session: Session) -> None:
    _run(session)
    session.workspace.restart()


def _one_rule(session: Session) -> None:
    if session.workspace.race in ("rules", "best"):
        raise Problem("In this race each rule has its own rate. b gives each its best, and Esc ends the race.")


def change_rate(session: Session, direction: int) -> None:
    _one_rule(session)
    rate = next_rate(_run(session).rate, direction)
    session.workspace.configure(rate=rate)
    session.say(
        f"Rate {short(rate)}." + (" r restarts descent with it." if _run(session).ending == "converged" else "")
    )


def best_rate(session: Session) -> None:
    _run(session)
    session.workspace.use_best_rate()
    session.say(
        "Each rule has its best rate."
        if session.workspace.race in ("rules", "best")
        else f"Rate {short(_run(session).rate, 4)}."
    )


def standardise(session: Session) -> None:
    session.workspace.configure(scale="standard", rate=None)
    session.say("Standard scaling, at the default rate.")


def change_speed(session: Session, direction: int) -> None:
    workspace = session.workspace
    workspace.speed = SPEEDS[min(max(SPEEDS.index(workspace.speed) + direction, 0), len(SPEEDS) - 1)]
    session.say(f"Speed: up to {workspace.speed:,} {'step' if workspace.speed == 1 else 'steps'} a second.")


def settings(session: Session) -> None:
    workspace = session.workspace
    now = workspace.settings
    rate = short(now.rate) if now.rate else "the rule's default"
    model = "y = m*x, through the origin" if now.model.through_origin else "y = m*x + b"
    other_model = replace(now.model, through_origin=not now.model.through_origin)
    choices = [
        MenuItem("Rule", partial(_choose_rule, session), "r", now.method),
        MenuItem("Rate", partial(_type_rate, session), "a", rate),
        MenuItem("Scaling", partial(_choose_scaling, session), "s", now.scale),
        MenuItem("Model", lambda: workspace.configure(model=other_model), "m", model),
        MenuItem(
            "Start", partial(_type_start, session), "t", _start_text(now.start) or "flat, at the bottom of the plot"
        ),
    ]
    session.ask(Menu("Descent settings", choices))


def _start_text(start: Start) -> str:
    return f"{short(start.m)}, {short(start.b)}" if isinstance(start, Curve) else start or ""


def _choose_rule(session: Session) -> None:
    def pick(name: str) -> None:
        session.workspace.race = None if session.workspace.race in ("rules", "best") else session.workspace.race
        session.workspace.configure(method=name, rate=None)

    choices = [
        MenuItem(name, partial(pick, name), str(number), rule.summary)
        for number, (name, rule) in enumerate(RULES.items(), 1)
    ]
    session.ask(Menu("Update rule", choices, current=list(RULES).index(session.workspace.settings.method)))


def _choose_scaling(session: Session) -> None:
    choices = [
        MenuItem(name, partial(session.workspace.configure, scale=name), name[0], why) for name, why in SCALINGS.items()
    ]
    session.ask(Menu("Scaling", choices, current=list(SCALINGS).index(session.workspace.settings.scale)))


def _type_rate(session: Session) -> None:
    _one_rule(session)
    workspace = session.workspace
    limit = workspace.run and workspace.run.rate_limit
    text = "Type a rate. Empty gives the rule's default." + (f" It is stable below {short(limit, 4)}." if limit else "")
    now = short(workspace.settings.rate) if workspace.settings.rate else ""
    session.ask(
        Prompt("Rate", text, lambda rate: workspace.configure(rate=typed_rate(rate) if rate.strip() else None), now)
    )


def _type_start(session: Session) -> None:
    workspace = session.workspace
    now = workspace.settings

    def submit(text: str) -> None:
        start = typed_start(text) if text.strip() else None
        workspace.configure(start=start, seed=now.seed + (start == now.start == "random"))

    text = "Type m and b, or the word random. Empty gives a flat line at the bottom of the plot."
    session.ask(Prompt("Start", text, submit, _start_text(now.start)))


def race(session: Session) -> None:
    workspace = session.workspace
    _run(session)

    def begin(kind: Race | None) -> None:
        workspace.set_race(kind)
        workspace.paused = False
        if kind and session.view_state.view_id not in ("loss", "bowl"):
            session.view_state.view_id = "bowl"
        session.view_state.follow_data(even_if_steered=True)

    choices = [
        MenuItem("All the rules", partial(begin, "rules"), "r", "from one start, each at its default rate"),
        MenuItem(
            "Random starts", partial(begin, "starts"), "s", f"{RANDOM_STARTS} of them, by {workspace.settings.method}"
        ),
        *([MenuItem("End the race", partial(begin, None), "e")] if workspace.race else []),
    ]
    session.ask(Menu("Race", choices))


ACTIONS = [
    Action("pause", ("space",), "Pause or resume", Group.DESCENT, pause),
    Action("step", (".",), "Take one step", Group.DESCENT, step),
    Action("restart", ("r",), "Restart descent", Group.DESCENT, restart),
    Action("lower-rate", ("[",), "Lower the rate", Group.DESCENT, partial(change_rate, direction=-1)),
    Action("raise-rate", ("]",), "Raise the rate", Group.DESCENT, partial(change_rate, direction=1)),
    Action("best-rate", ("b",), "Use the best rate", Group.DESCENT, best_rate),
    Action("standardise", ("z",), "Standardise the axes, at the default rate", Group.DESCENT, standardise),
    Action("slower", ("<",), "Slower", Group.DESCENT, partial(change_speed, direction=-1)),
    Action("faster", (">",), "Faster", Group.DESCENT, partial(change_speed, direction=1)),
    Action("settings", ("m",), "Settings: rule, rate, scaling, through the origin, start", Group.DESCENT, settings),
    Action("race", ("R",), "Race the rules, or random starts", Group.DESCENT, race),
]
