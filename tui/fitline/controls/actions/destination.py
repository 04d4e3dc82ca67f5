"""Ask where to write a file, and before replacing one."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from fitline.controls.questions import Menu, MenuItem, Prompt
from fitline.controls.session import Session
from fitline.errors import Problem
from fitline.files.sources.streams import File


def suggested_name(session: Session, ending: str) -> str:
    """Never the name of the file that was loaded, since the ending is added to its stem."""
    origin = session.workspace.dataset.origin
    return f"{origin.source.path.stem}-{ending}" if origin and isinstance(origin.source, File) else ending


def is_loaded_file(session: Session, path: Path) -> bool:
    origin = session.workspace.dataset.origin
    return bool(
        origin and isinstance(origin.source, File) and os.path.realpath(path) == os.path.realpath(origin.source.path)
    )


def ask_path(session: Session, title: str, suggestion: str, write: Callable[[Path], object]) -> None:
    def submit(text: str) -> None:
        path = Path(os.path.expanduser(text.strip()))
        if "\0" in text or not text.strip() or os.path.isdir(path):
            raise Problem("Type the name of a file.")
        if not os.path.isdir(path.parent):
            raise Problem(f"There is no folder {path.parent}.")
        if not os.path.lexists(path):
            write(path)
            return
        again = partial(ask_path, session, title, text, write)
        warning = " It is the file that these points came from, and its other columns and notes would be lost."
        choices = [
            MenuItem("No, choose another name", again, "n"),
            MenuItem("Yes, replace it", partial(write, path), "y"),
        ]
        session.ask(Menu("Replace the file?", choices, f"{path} exists.{warning * is_loaded_file(session, path)}"))

    session.ask(Prompt(title, "Type a file name.", submit, suggestion))
