"""A lesson's card: its title and progress on a rule, and its text below."""

from fitline.drawing.frame import Frame, Ink
from fitline.text import printable, shortened
from fitline.workspace.lessons.card import Card

ROLE_INKS = {"plain": Ink.PLAIN, "key": Ink.BOLD_CYAN, "right": Ink.GREEN, "wrong": Ink.YELLOW}


def lesson_box(lesson: Card, width: int, height: int) -> Frame:
    box = Frame(width, height)
    beads = "●" * lesson.number + "·" * (lesson.count - lesson.number) + " " if lesson.count <= width // 5 else ""
    progress = f" {beads}{lesson.number} of {lesson.count} " + "─ Esc leaves " * (width >= 76)
    title = shortened(printable(lesson.title), width - len(progress) - 5)
    box.write(0, 0, "─" * width, Ink.DIM_CYAN)
    box.write(1, 0, f" {title} ", Ink.BOLD_CYAN)
    box.write(width - len(progress) - 1, 0, progress, Ink.CYAN)
    lines = lesson.lines(width - 2, height - 1)
    box.write_lines(1, 1, ([(text, ROLE_INKS[role]) for text, role in line] for line in lines))
    return box
