"""The open dialog: a path box with completion, the samples, and a preview of the table."""

import os
from itertools import islice, takewhile
from pathlib import Path

from textual.widget import Widget
from textual.widgets import OptionList, Static

from fitline.controls.questions import FilePrompt
from fitline.errors import Ambiguity, Problem
from fitline.files.reader import read_opening
from fitline.files.sources.file import File
from fitline.files.sources.samples import SAMPLES, sample_source
from fitline.files.table import Pairs
from fitline.text import counted, exact, printable, shortened, text_width
from fitline.ui.dialogs import LIST_KEYS, MOST_CHOICES, Answer, ChoiceList, FieldDialog, plain, rows_for

MOST_SCANNED = 50_000
TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".dat", ".log", ".gz", ".xlsx", ".ods", ".json", ".jsonl", ".parquet")


class FileDialog(FieldDialog):
    HINT = "Tab completes, Enter opens, Esc cancels"
    DEFAULT_CSS = """
    FileDialog #box { height: 22; }
    FileDialog #box Input { margin: 0; }
    FileDialog #box OptionList { height: 1fr; max-height: 100%; }
    FileDialog #preview { height: 7; border-top: solid ansi_default; }
    """

    def __init__(self, prompt: FilePrompt, answer: Answer) -> None:
        super().__init__(prompt.title, answer, placeholder="Type a path, or choose with Up and Down")
        self._list, self._preview = ChoiceList(), Static(id="preview")
        self._matches: list[str] = []

    def parts(self) -> list[Widget]:
        return [self.field, self._list, self._preview]

    def on_mount(self) -> None:
        self.edited()

    @property
    def _chosen(self) -> str:
        return self.field.value if self._list.highlighted is None else self._matches[self._list.highlighted]

    def edited(self) -> None:
        super().edited()
        typed = self.field.value
        samples = {name: f"sample: {what}" for name, what in SAMPLES.items() if name.startswith(typed)}
        paths = completions(typed)
        tables = [path for path in paths if path.lower().endswith(TABLE_ENDINGS)]
        self._matches = list(dict.fromkeys([*tables[: MOST_CHOICES // 2], *samples, *paths]))[:MOST_CHOICES]
        names = (match.removeprefix(typed[: typed.rfind("/") + 1]) for match in self._matches)
        self._list.show(rows_for([("", name, samples.get(name, "")) for name in names]), None)
        self._show_preview()

    def _show_preview(self) -> None:
        self._preview.update(plain(preview(self._chosen)), layout=False)

    def _type(self, text: str) -> None:
        self.field.value = text
        self.field.cursor_position = len(text)
        self.edited()

    def _open(self, text: str) -> None:
        if text and os.path.isdir(os.path.expanduser(text)):
            self._type(os.path.join(text, ""))
        else:
            self.answer(_as_meant(text))

    async def press(self, key: str) -> None:
        if key == "enter":
            self._open(self._chosen)
        elif key == "tab":
            shared = _shared_start(self._matches)
            completed = shared if self._list.highlighted is None else self._chosen
            if completed.isprintable() and len(completed) >= len(self.field.value):
                self._type(completed)
        elif key in LIST_KEYS:
            await self.use_binding(self._list, key)
            self._show_preview()
        else:
            await super().press(key)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._open(self._matches[event.option_index])


def _shared_start(texts: list[str]) -> str:
    return "".join(
        letters[0] for letters in takewhile(lambda letters: len(set(letters)) == 1, zip(*texts, strict=False))
    )


def _as_meant(text: str) -> str:
    """A path that is pasted or dropped often comes with spaces or quotes round it."""
    return text if os.path.lexists(os.path.expanduser(text)) else text.strip().strip("'\"")


def completions(typed: str) -> list[str]:
    folder, start = typed[: typed.rfind("/") + 1], typed[typed.rfind("/") + 1 :]
    try:
        with os.scandir(os.path.expanduser(folder) or ".") as entries:
            names = [
                entry.name + "/" * entry.is_dir()
                for entry in islice(entries, MOST_SCANNED)
                if entry.name.startswith(start) and (start or not entry.name.startswith("."))
            ]
    except OSError, ValueError:
        return []
    return [folder + name for name in sorted(names, key=str.casefold)]


def preview(text: str) -> str:
    path = os.path.expanduser(_as_meant(text))
    if not os.path.isfile(path) and text not in SAMPLES:
        return ""
    try:
        return "\n".join(_preview_text(read_opening(File(Path(path)) if os.path.isfile(path) else sample_source(text))))
    except Ambiguity as ambiguity:
        return f"{ambiguity.question} If the rest of the file does not settle it, you will be asked."
    except Problem as problem:
        return str(problem)


def _preview_text(table: Pairs) -> list[str]:
    info, time = table.info, table.info.time
    points = zip(table.x[:3].tolist(), table.y[:3].tolist(), strict=True)
    rows = [(f"x: {info.x_name}", f"y: {info.y_name}")]
    rows += [(f"   {time.label(x) if time else exact(x)}", f"   {exact(y)}") for x, y in points]
    cells = [(shortened(printable(x), 32), shortened(printable(y), 32)) for x, y in rows]
    width = max(text_width(x) for x, _ in cells) + 3
    remarks = " ".join([*info.notes, info.lines.summary() or ""])
    summary = f"{counted(len(info.columns), 'column')}: {info.dialect}. {remarks}"
    return [*(x + " " * (width - text_width(x)) + y for x, y in cells), summary]
