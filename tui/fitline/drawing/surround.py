"""The rows around the plot that seldom change: the title with its tabs, and the footer."""

from fitline.drawing.description import ScreenDescription
from fitline.drawing.frame import Frame, Ink, first_to_fit
from fitline.drawing.views.catalogue import VIEWS
from fitline.text import counted, printable, shortened, text_width


def draw_surround(screen: ScreenDescription) -> Frame:
    layout = screen.layout
    frame = Frame(layout.width, layout.height)
    _draw_title(frame, screen)
    _draw_footer(frame, list(screen.captions.hints))
    return frame


def tab_at(width: int, column: int) -> str | None:
    """The id of the view whose tab is there."""
    for view_id, (start, label) in zip(VIEWS, _tabs(width), strict=True):
        if start <= column < start + len(label):
            return view_id
    return None


def _tabs(width: int) -> list[tuple[int, str]]:
    """As fully named as leaves room for the data's name."""
    tabs = list(enumerate(VIEWS.values(), 1))
    if width >= 96:
        labels = [f" {number} {tab.title} " for number, tab in tabs]
    elif width >= 76:
        labels = [f" {number} {tab.title[:5]} " for number, tab in tabs]
    else:
        labels = [f" {number}{tab.short_title or tab.title}" for number, tab in tabs]
    return [(width - sum(map(len, labels[at:])), label) for at, label in enumerate(labels)]


def _draw_title(frame: Frame, screen: ScreenDescription) -> None:
    data, tabs = screen.inputs.data, _tabs(frame.width)
    room, full_name = tabs[0][0] - 2, printable(data.name)
    count, excluded = counted(data.n, "point"), f"{len(data.excluded):,} excluded" * bool(len(data.excluded))
    if data.description.group is not None:
        count = f"{shortened(printable(data.description.group), 12)}: {count}"
    live, unsaved = "live" * screen.captions.live, "unsaved" * screen.unsaved
    choices = (count, excluded, live, unsaved), (count, live, unsaved), (live, unsaved), (unsaved,)
    summaries = (", ".join(filter(None, facts)) for facts in choices)
    summary = first_to_fit(filter(None, summaries), room, otherwise=count)
    name = shortened(full_name, spare) if (spare := room - text_width(summary) - 2) >= 6 else ""
    words = [(f"{name}  " if name else "", Ink.BOLD), (summary, Ink.PLAIN)]
    if text_width(full_name + summary) + 11 <= room:
        words = [("fitline  ", Ink.DIM if name else Ink.BOLD), *words]
    frame.part(1, 0, room, 1).write_words(0, 0, words)
    for view_id, (start, label) in zip(VIEWS, tabs, strict=True):
        frame.write(start, 0, label, Ink.REVERSE if view_id == screen.view_id else Ink.DIM)


def _draw_footer(frame: Frame, hints: list[tuple[str, str]]) -> None:
    while sum(len(key) + len(word) + 3 for key, word in hints) > frame.width and len(hints) > 2:
        del hints[-3]  # the last two, help and quit, always stay
    column = 1
    for key, word in hints:
        column = frame.write_words(column, frame.height - 1, [(key, Ink.BOLD), (f" {word}", Ink.DIM)]) + 2
