"""The menus and prompts that set descent up."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from fitline.controls.action import Action, Group
from fitline.controls.actions.model import ask_model
from fitline.controls.questions import Menu, MenuItem, Prompt
from fitline.controls.session import Session
from fitline.errors import Problem
from fitline.maths.curve import Curve
from fitline.maths.descent.diagnosis import stable_below
from fitline.maths.descent.rules import RULES
from fitline.maths.descent.scaling import SCALINGS
from fitline.maths.descent.settings import Start
from fitline.maths.descent.updates import MINI_BATCH, MOMENTUM
from fitline.text import short
from fitline.workspace.running.races import OF_RULES, WITH_OWN_RATES
from fitline.workspace.settings import Settings
from fitline.workspace.typed_settings import typed_batch_size, typed_momentum, typed_rate, typed_start, typed_steps

RATE = "step size alpha eta lr"  # its other names, for the palette
_RULE_WORDS = {"mini-batch": "sgd minibatch", "per-point": "sgd stochastic online", "batch": "plain vanilla full"}


def settings(session: Session) -> None:
    session.ask(Menu("Descent settings", setting_items(session)))


def setting_items(session: Session) -> list[MenuItem]:
    workspace = session.workspace
    now = workspace.settings
    model = "a straight line" if now.model.is_straight else f"a polynomial of degree {now.model.degree}"
    origin = "yes: b is held at 0" if now.model.through_origin else "no"
    rate = short(now.rate) if now.rate else "the rule's default"
    start = _start_text(now.start) or "flat, at the bottom of the plot"
    batch = str(now.batch_size or f"half the points, up to {MINI_BATCH}")
    stop = "it converges" if now.steps is None else f"step {now.steps:,}"
    rows: list[tuple[str, Callable[[Session], object], str, str, str]] = [
        ("Rule", _choose_rule, "r", now.method, "update optimiser optimizer method algorithm"),
        ("Learning rate", _type_rate, "a", rate, RATE),
        ("Scaling", _choose_scaling, "s", now.scale, "feature normalise normalize standardize raw unit"),
        ("Start", _type_start, "t", start, "starting initial initialise initialize random seed"),
        ("Momentum", _type_momentum, "o", short(now.momentum), "beta friction inertia velocity"),
        ("Batch size", _type_batch_size, "b", batch, "mini-batch minibatch sgd stochastic"),
        ("Stop after", _type_steps, "n", stop, "number of steps iterations epochs limit maximum early"),
        ("Through the origin", _toggle_origin, "m", origin, "intercept proportional"),
        ("Model", ask_model, "M", model, ""),
    ]
    return [MenuItem(label, partial(act, session), key, value, words) for label, act, key, value, words in rows]


def rule_items(session: Session) -> list[MenuItem]:
    return [
        MenuItem(name, partial(_use_rule, session, name), str(number), rule.summary, _RULE_WORDS.get(name, ""))
        for number, (name, rule) in enumerate(RULES.items(), 1)
    ]


def require_one_rate(session: Session) -> None:
    if session.workspace.race in WITH_OWN_RATES:
        raise Problem("In this race each racer has its own rate. Esc ends it, and R starts another.")


def _start_text(start: Start) -> str:
    return f"{short(start.m)}, {short(start.b)}" if isinstance(start, Curve) else start or ""


def _toggle_origin(session: Session) -> None:
    model = session.workspace.settings.model
    session.workspace.configure(model=replace(model, through_origin=not model.through_origin))


def _use_rule(session: Session, name: str) -> None:
    workspace = session.workspace
    workspace.race = None if workspace.race in OF_RULES else workspace.race
    workspace.configure(method=name, rate=None)


def _choose_rule(session: Session) -> None:
    session.ask(Menu("Update rule", rule_items(session), current=list(RULES).index(session.workspace.settings.method)))


def _choose_scaling(session: Session) -> None:
    choices = [
        MenuItem(name, partial(session.workspace.configure, scale=name), name[0], why) for name, why in SCALINGS.items()
    ]
    session.ask(Menu("Scaling", choices, current=list(SCALINGS).index(session.workspace.settings.scale)))


def _type_number(
    session: Session, name: str, title: str, text: str, typed: Callable[[str], float], used_by: str = ""
) -> None:
    """A setting that the present rule ignores would seem to do nothing, so the rule `used_by` then takes over."""
    workspace = session.workspace

    def submit(number: str) -> None:
        workspace.configure(**{name: typed(number) if number.strip() else getattr(Settings(), name)})
        if used_by and workspace.race not in OF_RULES:
            _use_rule(session, used_by)
            session.say(f"The rule is now {used_by}, which uses that.")

    now = getattr(workspace.settings, name)
    session.ask(Prompt(title, text, submit, "" if now is None else short(now) if isinstance(now, float) else str(now)))


def _type_rate(session: Session) -> None:
    require_one_rate(session)
    workspace = session.workspace
    limit = workspace.race not in OF_RULES and workspace.run and workspace.run.rate_limit
    text = "Type a rate. Empty gives the rule's default." + (f" {stable_below(limit)}" if limit else "")
    _type_number(session, "rate", "Learning rate", text, typed_rate)


def _type_start(session: Session) -> None:
    workspace = session.workspace
    now = workspace.settings

    def submit(text: str) -> None:
        start = typed_start(text) if text.strip() else None
        workspace.configure(start=start, seed=now.seed + (start == now.start == "random"))

    text = "Type m and b, or the word random. Empty gives a flat line at the bottom of the plot."
    session.ask(Prompt("Start", text, submit, _start_text(now.start)))


def _type_momentum(session: Session) -> None:
    text = "The share of its speed that momentum, or adam, keeps at each step: from 0 to below 1."
    used_by = "" if RULES[session.workspace.settings.method].uses_momentum else "momentum"
    _type_number(session, "momentum", "Momentum", f"{text} Empty gives {MOMENTUM}.", typed_momentum, used_by)


def _type_batch_size(session: Session) -> None:
    text = f"How many random points each step of mini-batch uses. Empty gives half of them, up to {MINI_BATCH}."
    used_by = "" if RULES[session.workspace.settings.method].uses_batch_size else "mini-batch"
    _type_number(session, "batch_size", "Batch size", text, typed_batch_size, used_by)


def _type_steps(session: Session) -> None:
    text = "Type a number of steps. Empty lets descent run until it converges."
    _type_number(session, "steps", "Stop after", text, typed_steps)


ACTIONS = [
    Action(
        "settings",
        ("m",),
        "Settings: rule, rate, scaling, start, momentum, batch size, steps",
        Group.DESCENT,
        settings,
        words="options hyperparameters gradient descent",
    ),
]
