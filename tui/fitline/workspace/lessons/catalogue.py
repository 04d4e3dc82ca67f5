"""The lessons that ship with fitline."""

from collections.abc import Collection
from pathlib import Path

from fitline.workspace.lessons.lesson import Lesson
from fitline.workspace.lessons.reading import read_lesson

FOLDER = Path(__file__).with_name("shipped")


def shipped(views: Collection[str]) -> dict[str, Lesson]:
    """By key, which is the first character of the file's name. The lettered ones, the basics, come first."""
    paths = sorted(FOLDER.glob("*.toml"), key=lambda path: (path.name[0].isdigit(), path.name))
    return {path.name[0]: read_lesson(path, views) for path in paths}
