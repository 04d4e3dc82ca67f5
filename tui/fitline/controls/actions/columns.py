"""How the file was read: its table, which columns are x and y, and which lines were skipped."""

from dataclasses import replace
from functools import partial

from fitline.controls.action import Action, Group
from fitline.controls.actions.revising import revise
from fitline.controls.questions import Menu, MenuItem, Page
from fitline.controls.reading_menu import ReadingMenu, column_menu
from fitline.controls.revision import Revision
from fitline.controls.session import Session
from fitline.errors import Ambiguity, Problem
from fitline.files.options import ReadOptions
from fitline.results.summary import skipped_lines
from fitline.selection.binding import Binding, indexes_in
from fitline.text import counted
from fitline.workspace.dataset import Dataset, Provenance, Recipes
from fitline.workspace.own_points import has_no_source

LINES_LISTED = 500
_SWAPPED = {"exp": "log", "log": "exp", "power": "power", None: None}


def show_reading(session: Session) -> None:
    dataset = session.workspace.dataset
    swap = MenuItem("Swap x and y", partial(_swap, session), "s")
    if session.workspace.history.is_blank and session.loads.show_refused and not dataset.origin:
        session.loads.show_refused()
        return
    if dataset.origin is None or has_no_source(dataset):
        session.ask(Menu("Columns", [swap]))
        return
    y_names = ", ".join(about.y.name for about in dataset.series)
    x = MenuItem("Choose x", partial(_choose_column, session, "x"), "x", dataset.description.x.name)
    y = MenuItem("Choose y", partial(_choose_column, session, "y"), "y", y_names)
    _menu_for(session, dataset.origin, x, y, swap).show()


def _menu_for(session: Session, origin: Provenance, *columns: MenuItem) -> ReadingMenu:
    """The reading comes back, to show the effect. If that is a failure, the points stay and the choices can go on."""

    def shown() -> None:
        if session.conversation.question is None:
            show_reading(session)

    def again(options: ReadOptions, recipes: Recipes) -> None:
        failed = _menu_for(session, replace(origin, options=options, recipes=recipes))
        revise(session, Revision("changing how it is read", recipes, options), failed.refuse, shown)

    return ReadingMenu(session, origin, again, columns)


def _columns_of(dataset: Dataset) -> tuple[int, int]:
    """Of a formula, the first that it uses."""
    binding = Binding(dataset.recipes[0], dataset.header)
    return indexes_in(binding.x)[0], indexes_in(binding.y)[0]


def _choose_column(session: Session, axis: str) -> None:
    dataset = session.workspace.dataset
    (x, y), recipes = _columns_of(dataset), dataset.recipes

    def pick(index: int) -> None:
        if index == (y if axis == "x" else x) and len(recipes) == 1:
            if axis == "x" and dataset.description.x.time:  # which cannot take the place of y
                session.ask(column_menu(dataset.header, "y", y, partial(pick_both, index)))
            else:
                _swap(session)
            return
        chosen: Recipes = (replace(recipes[0], y=index),)
        if axis == "x":  # a range is in the units of the x that it was typed for
            chosen = tuple(
                replace(one, x=index) if index == x else replace(one, x=index, from_=None, to=None) for one in recipes
            )
        revise(session, Revision(f"changing {axis}", chosen), partial(refuse, chosen))

    def pick_both(new_x: int, new_y: int) -> None:
        if new_x == new_y:
            raise Problem("That column is to be x, so y must be another.")
        chosen = (replace(recipes[0], x=new_x, y=new_y, sigma=None, weight=None, from_=None, to=None),)
        revise(session, Revision("changing x and y", chosen), partial(refuse, chosen))

    def refuse(chosen: Recipes, problem: Problem) -> None:
        if not (isinstance(problem, Ambiguity) and dataset.origin):
            session.say(str(problem))
            return
        _menu_for(session, replace(dataset.origin, recipes=chosen)).refuse(problem)

    session.ask(column_menu(dataset.header, axis, x if axis == "x" else y, pick))


def _swap(session: Session) -> None:
    dataset = session.workspace.dataset
    recipe, *others = dataset.recipes
    if dataset.description.x.time:
        raise Problem("Dates and times can be x but not y.")
    if others:
        raise Problem("Several columns cannot all be x. Choose one y first.")
    if dropped := recipe.sigma or recipe.weight or recipe.from_ or recipe.to:
        recipe = replace(recipe, sigma=None, weight=None, from_=None, to=None)
    swapped = replace(recipe, x=recipe.y, y=recipe.x, model=_SWAPPED[recipe.model])
    remark = f"Swapped x and y of {counted(dataset.count, 'point')}."
    remark += " Any error bars, weights or range were for the old axes, and are gone." if dropped else ""
    revise(session, Revision("swapping x and y", (swapped,), by_hand=True, remark=remark))


def lines_read(session: Session) -> None:
    dataset = session.workspace.dataset
    if not dataset.origin:
        raise Problem("These points did not come from a file.")
    lines = skipped_lines(dataset.description.lines, LINES_LISTED)
    session.ask(Page(f"{dataset.name}: {dataset.header.dialect}", lines))


ACTIONS = [
    Action(
        "columns",
        ("C",),
        "Show the table as it was read; choose or swap the columns",
        Group.FILES,
        show_reading,
        words="separator delimiter decimal header date format encoding missing sheet",
    ),
    Action("lines-read", ("I",), "List the lines of the file that were skipped", Group.FILES, lines_read),
]
