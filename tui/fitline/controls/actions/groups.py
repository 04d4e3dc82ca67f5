"""Go from one group's fit to another's, and compare them."""

from functools import partial

from fitline.controls.action import Action, Group
from fitline.controls.questions import Menu, MenuItem
from fitline.controls.session import Session
from fitline.controls.slow_question import ask_when_ready
from fitline.errors import Problem
from fitline.results.digits import r2_text
from fitline.results.result import FitResult
from fitline.results.summary import coefficient_name
from fitline.text import aligned, printable, short, shortened
from fitline.workspace.every_fit import EveryFit


def _labels(session: Session) -> list[str]:
    if not (labels := session.workspace.dataset.groups):
        raise Problem("These points are not in groups. M can group them by a column.")
    return labels


def activate(session: Session, group: int) -> None:
    labels = _labels(session)
    session.workspace.dataset.activate(group := group % len(labels))
    session.workspace.restart()
    session.say(f"Group {group + 1} of {len(labels):,}: {labels[group]}")


def next_group(session: Session) -> None:
    activate(session, session.workspace.dataset.active + 1)


def table_of_fits(session: Session) -> None:
    labels, dataset, settings = _labels(session), session.workspace.dataset, session.workspace.settings
    fits, powers = EveryFit(dataset, settings), settings.model.powers[::-1][:2]

    def table() -> Menu:
        header = [
            dataset.recipes[0].by or "y",
            "n",
            *(word for power in powers for word in (coefficient_name(power), "std err")),
        ]
        rows = [[label, *_figures(result, powers)] for label, result in zip(labels, fits.results(), strict=True)]
        top, *lines = aligned([[shortened(printable(cell), 14) for cell in row] for row in ([*header, "R²"], *rows)])
        choices = [MenuItem(line, partial(activate, session, group)) for group, line in enumerate(lines)]
        return Menu("Fits", choices, searchable=len(choices) > 12, current=dataset.active, heading=top)

    ask_when_ready(session, table, "Fits")


def _figures(result: FitResult | Problem, powers: range) -> list[str]:
    if isinstance(result, Problem):
        return ["no fit"]
    cells = [f"{result.n:,}"]
    for power in powers:
        stderr = result.coefficient_stderrs[power]
        cells += [short(result.coefficients[power], 6), "-" if stderr is None else short(stderr, 2)]
    return [*cells, r2_text(result.fit, 4)]


ACTIONS = [
    Action("next-group", ("G",), "Go to the next group", Group.ANSWERS, next_group),
    Action("fits", ("T",), "Table of every group's fit", Group.ANSWERS, table_of_fits, words="compare"),
]
