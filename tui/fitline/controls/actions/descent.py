"""Run and tune gradient descent."""

from functools import partial

from fitline.controls.desk import Desk
from fitline.controls.questions import Choice, Menu, Prompt
from fitline.errors import Problem
from fitline.maths.bowl import SCALINGS
from fitline.maths.descent import Run
from fitline.maths.line import Line
from fitline.maths.rules import RULES
from fitline.text import short
from fitline.workspace.settings import Start, next_rate, typed_rate, typed_start
from fitline.workspace.workspace import RANDOM_STARTS, SPEEDS, Race


def _run(desk: Desk) -> Run:
    if (run := desk.workspace.run) is None:
        raise Problem("Descent needs a line to find: place two points first.")
    return run


def pause(desk: Desk) -> None:
    desk.workspace.paused = not desk.workspace.paused


def step(desk: Desk) -> None:
    if _run(desk).ending and not desk.workspace.race:
        raise Problem("Descent has ended. r restarts it.")
    desk.workspace.step()


def restart(desk: Desk) -> None:
    _run(desk)
    desk.workspace.restart()


def _one_rule(desk: Desk) -> None:
    if desk.workspace.race == "rules":
        raise Problem("In this race each rule has its own rate. b gives each its best, and Esc ends the race.")


def change_rate(desk: Desk, direction: int) -> None:
    _one_rule(desk)
    rate = next_rate(_run(desk).rate, direction)
    desk.workspace.configure(rate=rate)
    desk.say(f"Rate {short(rate)}." + (" r restarts descent with it." if _run(desk).ending == "converged" else ""))


def best_rate(desk: Desk) -> None:
    _run(desk)
    desk.workspace.use_best_rate()
    desk.say("Each rule has its best rate." if desk.workspace.race == "rules" else f"Rate {short(_run(desk).rate, 4)}.")


def standardise(desk: Desk) -> None:
    desk.workspace.configure(scale="standard", rate=None)
    desk.say("Standard scaling, at the default rate.")


def change_speed(desk: Desk, direction: int) -> None:
    workspace = desk.workspace
    workspace.speed = SPEEDS[min(max(SPEEDS.index(workspace.speed) + direction, 0), len(SPEEDS) - 1)]
    desk.say(f"Speed: up to {workspace.speed:,} {'step' if workspace.speed == 1 else 'steps'} a second.")


def settings(desk: Desk) -> None:
    workspace = desk.workspace
    now = workspace.settings
    rate = short(now.rate) if now.rate else "the rule's default"
    model = "y = m*x, through the origin" if now.through_origin else "y = m*x + b"
    choices = [
        Choice("Rule", partial(_choose_rule, desk), "r", now.method),
        Choice("Rate", partial(_type_rate, desk), "a", rate),
        Choice("Scaling", partial(_choose_scaling, desk), "s", now.scale),
        Choice("Model", lambda: workspace.configure(through_origin=not now.through_origin), "m", model),
        Choice("Start", partial(_type_start, desk), "t", _start_text(now.start) or "flat, at the bottom of the plot"),
    ]
    desk.ask(Menu("Descent settings", choices))


def _start_text(start: Start) -> str:
    return f"{short(start.m)}, {short(start.b)}" if isinstance(start, Line) else start or ""


def _choose_rule(desk: Desk) -> None:
    def pick(name: str) -> None:
        desk.workspace.race = None if desk.workspace.race == "rules" else desk.workspace.race
        desk.workspace.configure(method=name, rate=None)

    choices = [
        Choice(name, partial(pick, name), str(number), rule.summary)
        for number, (name, rule) in enumerate(RULES.items(), 1)
    ]
    desk.ask(Menu("Update rule", choices, current=list(RULES).index(desk.workspace.settings.method)))


def _choose_scaling(desk: Desk) -> None:
    choices = [
        Choice(name, partial(desk.workspace.configure, scale=name), name[0], why) for name, why in SCALINGS.items()
    ]
    desk.ask(Menu("Scaling", choices, current=list(SCALINGS).index(desk.workspace.settings.scale)))


def _type_rate(desk: Desk) -> None:
    _one_rule(desk)
    workspace = desk.workspace
    limit = workspace.run and workspace.run.rate_limit
    text = "Type a rate. Empty gives the rule's default." + (f" It is stable below {short(limit, 4)}." if limit else "")
    now = short(workspace.settings.rate) if workspace.settings.rate else ""
    desk.ask(
        Prompt("Rate", text, lambda rate: workspace.configure(rate=typed_rate(rate) if rate.strip() else None), now)
    )


def _type_start(desk: Desk) -> None:
    workspace = desk.workspace
    now = workspace.settings

    def submit(text: str) -> None:
        start = typed_start(text) if text.strip() else None
        workspace.configure(start=start, seed=now.seed + (start == now.start == "random"))

    text = "Type m and b, or the word random. Empty gives a flat line at the bottom of the plot."
    desk.ask(Prompt("Start", text, submit, _start_text(now.start)))


def race(desk: Desk) -> None:
    workspace = desk.workspace
    _run(desk)

    def begin(kind: Race | None) -> None:
        workspace.set_race(kind)
        workspace.paused = False
        if kind and desk.stage.view_name not in ("Loss", "Bowl"):
            desk.stage.view_name = "Bowl"
        desk.stage.follow_data(even_if_steered=True)

    choices = [
        Choice("All the rules", partial(begin, "rules"), "r", "from one start, each at its default rate"),
        Choice(
            "Random starts", partial(begin, "starts"), "s", f"{RANDOM_STARTS} of them, by {workspace.settings.method}"
        ),
        *([Choice("End the race", partial(begin, None), "e")] if workspace.race else []),
    ]
    desk.ask(Menu("Race", choices))
