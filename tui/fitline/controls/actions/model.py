"""The Model dialog: all that decides what is fitted, and to which rows."""

from collections.abc import Mapping

from fitline.controls.action import Action, Group
from fitline.controls.actions.revising import revise
from fitline.controls.questions import Field, Form
from fitline.controls.revision import Revision
from fitline.controls.session import Session
from fitline.errors import Problem
from fitline.files.typed_options import typed_level
from fitline.maths.model import MAX_DEGREE, Confidence, Model
from fitline.selection.recipe import SHORTHANDS, Recipe
from fitline.text import listed, quoted
from fitline.workspace.dataset import Dataset, Recipes

NO, YES = "no", "yes"
NO_LOGARITHM = "plain"
AUTO, TEXTBOOK = "auto", "textbook"
BETWEEN_YS = ";"

_FIELDS = (
    Field("x", "x", "A column, or a formula of columns: ln(R), 1/(T+273.15), $2-$3, `m (g)`/1000"),
    Field("y", "y", f"A column or a formula, such as T^2. For one fit each, put {BETWEEN_YS} between several."),
    Field("model", "Shape", "exp fits ln y, log fits against ln x, and power does both.", (NO_LOGARITHM, *SHORTHANDS)),
    Field("degree", "Degree", f"1 is a straight line. A polynomial goes up to {MAX_DEGREE}."),
    Field("through_origin", "Through origin", "Leave out the constant term, b.", (NO, YES)),
    Field("robust", "Robust", "A fit that outliers cannot move. It discounts them, and removes none.", (NO, YES)),
    Field("sigma", "Error bars", "Each y's standard error, or sigma: a column, a formula or a number."),
    Field("weight", "Weight", "Relative weights: 1/x, 1/x^2, a column or a formula."),
    Field("from_", "From x", "The lowest x to fit, as it was measured. It may be a date."),
    Field("to", "To x", "The highest x to fit, as it was measured. It may be a date."),
    Field("where", "Where", 'The rows to fit, such as: sensor == "B" and t > 5'),
    Field("by", "Group by", "One fit for each value of this column."),
    Field("level", "Level", "Of every interval and band, such as 95% or 0.99."),
    Field("errors", "Errors", "auto allows for drift and uneven scatter; textbook never does.", (AUTO, TEXTBOOK)),
)
_AS_TYPED = "sigma", "weight", "from_", "to", "where", "by"


def ask_model(session: Session, typed: Mapping[str, str] | None = None, complaint: str = "") -> None:
    dataset, now = session.workspace.dataset, _values(session)

    def submit(values: Mapping[str, str]) -> None:
        def refuse(problem: Problem) -> None:
            if session.conversation.question is None:
                ask_model(session, values, str(problem))
            else:
                session.say(str(problem))

        recipes = _recipes(dataset, {name: text.strip() for name, text in values.items()}, now)
        revise(session, Revision("changing the model", recipes, settings=_settings(values)), refuse)

    changed = next((field.id for field in _FIELDS if typed and typed[field.id] != now[field.id]), "")
    columns = f"Columns: {listed(dataset.header.columns, 30)}"
    session.ask(Form("Model", _FIELDS, typed or now, submit, columns, complaint, changed))


def _values(session: Session) -> dict[str, str]:
    dataset, settings = session.workspace.dataset, session.workspace.settings
    recipes, model, confidence = dataset.recipes, settings.model, settings.confidence
    x, *ys = (dataset.header.text_for(axis) for axis in (recipes[0].x, *(one.y for one in recipes)) if axis is not None)
    return {name: getattr(recipes[0], name) or "" for name in _AS_TYPED} | {
        "x": x,
        "y": f"{BETWEEN_YS} ".join(ys),
        "model": recipes[0].model or NO_LOGARITHM,
        "degree": str(model.degree),
        "through_origin": YES if model.through_origin else NO,
        "robust": YES if model.robust else NO,
        "level": confidence.percent,
        "errors": TEXTBOOK if confidence.textbook else AUTO,
    }


def _recipes(dataset: Dataset, values: Mapping[str, str], before: Mapping[str, str]) -> Recipes:
    """An axis that was not touched keeps its column by position, which its name may not tell."""
    old = dataset.recipes
    x = old[0].x if values["x"] == before["x"].strip() else values["x"] or None
    ys: list[str | int | None] = [one.y for one in old]
    if (text := values["y"]) != before["y"].strip():
        parts = [text] if text in dataset.header.columns else [part.strip() for part in text.split(BETWEEN_YS)]
        ys = list(dict.fromkeys(filter(None, parts))) or [None]
    shape = None if values["model"] == NO_LOGARITHM else values["model"]
    return tuple(Recipe(x, y, shape, **{name: values[name] or None for name in _AS_TYPED}) for y in ys)


def _settings(values: Mapping[str, str]) -> dict[str, object]:
    degree = values["degree"].strip() or "1"
    if not (degree.isdecimal() and len(degree) < 5):
        raise Problem(f"The degree must be a whole number from 1 to {MAX_DEGREE}, not {quoted(degree)}.")
    level = typed_level(values["level"]) if values["level"].strip() else Confidence.level
    return {
        "model": Model(int(degree), values["through_origin"] == YES, values["robust"] == YES),
        "confidence": Confidence(level, values["errors"] == TEXTBOOK),
    }


_WORDS = (
    "formula log exp power polynomial degree origin robust sigma error bars weight range filter group level textbook"
)
ACTIONS = [
    Action("model", ("M",), "Model: formulas, degree, weights, ranges, groups", Group.ANSWERS, ask_model, words=_WORDS),
]
