"""Show a table as it was read, and let each guess about it be corrected."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from fitline.controls.questions import Menu, MenuItem, Prompt, Reading
from fitline.controls.session import Session
from fitline.controls.slow_question import ask_when_ready
from fitline.errors import Ambiguity, Problem
from fitline.files.options import ROW_NUMBER, SPACES, ReadOptions
from fitline.files.typed_options import CONVERTERS
from fitline.frozen import FrozenValue
from fitline.selection.binding import Binding, plan
from fitline.selection.recipe import Recipe
from fitline.workspace.dataset import PLAIN, Header, Provenance, Recipes
lazy from fitline.files.preview import Preview, preview, preview_lines

ROWS_SHOWN = 5
GUESS = "Work it out"
SEPARATORS = {"Commas": ",", "Semicolons": ";", "Tabs": "\t", "Spaces": SPACES, "Pipes": "|"}
_TYPED = {
    "delimiter": ("Separator", "Type the mark that stands between cells."),
    "header": ("Header line", "Type the number of the line that names the columns, or 0 if none does."),
    "date_format": ("Date format", "Type it as for strptime, such as %d/%m/%Y %H:%M, or %s for Unix time."),
    "encoding": ("Encoding", "Type a name such as utf-8, cp1252, utf-16 or shift_jis."),
}


class ReadingMenu(FrozenValue):
    """`again` reads the source with other choices. `columns` are the items for x and y, if its points are on show."""

    session: Session
    origin: Provenance
    again: Callable[[ReadOptions, Recipes], object]
    columns: tuple[MenuItem, ...] = ()

    def show(self, problem: Problem | None = None) -> None:
        ask_when_ready(self.session, lambda: self._menu(self._preview(), problem), self._menu(None, problem))

    def refuse(self, problem: Problem) -> None:
        if not isinstance(problem, Ambiguity):
            self.show(problem)
            return
        answers = enumerate(problem.choices.items(), 1)
        choices = [MenuItem(label, partial(self._set, **changes), str(number)) for number, (label, changes) in answers]
        choices.append(MenuItem("Show the table first", partial(self.show, problem), "C"))
        self.session.ask(Menu(f"How should {self.origin.source.name} be read?", choices, problem.question))

    def _preview(self, options: ReadOptions | None = None) -> Preview:
        origin = self.origin
        return preview(origin.source, options or origin.options, None if options else plan(*origin.recipes))

    def _menu(self, shown: Preview | None, problem: Problem | None) -> Reading:
        def lines(width: int) -> list[str]:
            if shown is None:
                return ["Reading..."]
            return preview_lines(replace(shown, rows=shown.rows[:ROWS_SHOWN], problem=problem or shown.problem), width)

        options = self.origin.options
        separator = partial(self._choose, "Separator", "delimiter", SEPARATORS)
        decimal = partial(self._choose, "Decimal mark", "decimal", {"Point: 1.5": ".", "Comma: 1,5": ","})
        mark, line = (shown.decimal, shown.header) if shown else (options.decimal, options.header)
        choices = [
            *(self.columns or self._column_items(shown)),
            MenuItem("Header line", partial(self._type, "header"), "h", "none" if line == 0 else str(line or "")),
            MenuItem("Missing values", self._type_missing, "m", " ".join(options.missing)),
            MenuItem("Decimal mark", decimal, "d", {".": "point", ",": "comma"}.get(mark or "", "")),
            MenuItem("Date format", partial(self._type, "date_format"), "f", options.date_format or ""),
        ]
        if shown and shown.sheets:
            sheets = partial(self._choose, "Sheet", "sheet", {name: name for name in shown.sheets})
            choices.append(MenuItem("Sheet", sheets, "w", shown.sheet or options.sheet or ""))
        if not (shown and shown.form):
            name, encoding = (shown.separator_name, shown.encoding) if shown else (None, None)
            choices.append(MenuItem("Separator", separator, "p", name or options.delimiter or ""))
            choices.append(
                MenuItem("Encoding", partial(self._type, "encoding"), "e", encoding or options.encoding or "")
            )
        return Reading(self.origin.source.name, choices, lines=lines)

    def _column_items(self, shown: Preview | None) -> list[MenuItem]:
        if not (shown and shown.columns):
            return []
        header, recipe = Header(shown.columns, shown.kinds), self.origin.recipes[0]

        def pick(axis: str, index: int) -> None:
            chosen = replace(recipe, x=index) if axis == "x" else replace(recipe, y=index)
            if not _binds((chosen,), header):  # what else was asked for may be the trouble
                chosen = Recipe(x=index) if axis == "x" else Recipe(y=index)
            self.again(self.origin.options, (chosen,))

        def choose(axis: str, now: int | None) -> None:
            self.session.ask(column_menu(header, axis, now or 0, partial(pick, axis)))

        return [
            MenuItem(f"Choose {axis}", partial(choose, axis, now), axis, "" if now is None else header.text_for(now))
            for axis, now in (("x", shown.x_index), ("y", shown.y_index))
        ]

    def _choose(self, title: str, option: str, values: dict[str, str]) -> None:
        every: dict[str, str | None] = {**values, GUESS: None}
        choices = [
            MenuItem(label, partial(self._set, **{option: value}), str(number) * (len(every) < 10))
            for number, (label, value) in enumerate(every.items(), 1)
        ]
        choices += [MenuItem("Another", partial(self._type, option), "a")] * (option in _TYPED)
        given, known = getattr(self.origin.options, option), list(every.values())
        current = known.index(given) if given in known else 0
        self.session.ask(Menu(title, choices, searchable=len(every) >= 10, current=current, back=self.show))

    def _type(self, option: str) -> None:
        def submit(text: str) -> None:
            self._set(**{option: CONVERTERS[option](text.strip()) if text.strip() else None})

        (title, text), given = _TYPED[option], getattr(self.origin.options, option)
        now = "" if given is None else str(given)
        self.session.ask(Prompt(title, f"{text} Empty works it out.", submit, now, back=self.show))

    def _type_missing(self) -> None:
        def submit(text: str) -> None:
            self._set(missing=tuple(value.rstrip(",;") or value for value in text.split()))

        text = "Type the values that mean no reading, with spaces between them, such as -99.99 ERR"
        now = " ".join(self.origin.options.missing)
        self.session.ask(Prompt("Missing values", text, submit, now, back=self.show))

    def _set(self, **changes: Any) -> None:
        """Columns that were chosen by name are chosen anew if the change has given them other names."""
        options, recipes = replace(self.origin.options, **changes), self.origin.recipes
        if recipes == PLAIN:
            self.again(options, recipes)
            return

        def go_on(shown: Preview) -> None:
            still_fit = not shown.columns or _binds(recipes, Header(shown.columns, shown.kinds))
            self.again(options, recipes if still_fit else PLAIN)

        self.session.background.run(partial(self._preview, options), go_on)


def column_menu(header: Header, axis: str, now: int, pick: Callable[[int], object]) -> Menu:
    columns = enumerate(zip(header.columns, header.kinds, strict=True))
    choices = [
        MenuItem(name, partial(pick, index), detail=kind.value, words=f"${index + 1}")
        for index, (name, kind) in columns
    ]
    choices += [MenuItem("the row number", partial(pick, ROW_NUMBER))] * (axis == "x")
    return Menu(f"Which column is {axis}?", choices, searchable=True, current=now % len(choices))


def _binds(recipes: Recipes, header: Header) -> bool:
    try:
        for recipe in recipes:
            Binding(recipe, header)
    except Problem:
        return False
    return True
