"""Ask for a file or a sample to open."""

import os
from pathlib import Path

from fitline.controls.action import Action, Group
from fitline.controls.actions.loading import open_now
from fitline.controls.questions import FilePrompt
from fitline.controls.session import Session
from fitline.errors import Problem
from fitline.files.options import ReadOptions
from fitline.files.sources.samples import SAMPLES, sample_source
from fitline.files.sources.streams import live_or_file


def ask(session: Session) -> None:
    def submit(text: str) -> None:
        path = os.path.expanduser(text)
        if text in SAMPLES and not os.path.lexists(path):
            open_now(session, sample_source(text), ReadOptions())
        elif not os.path.exists(path):
            raise Problem(f"There is no file {text}." if text else "Type a path, or choose with the arrow keys.")
        else:
            open_now(session, live_or_file(Path(path).absolute()), session.loads.read_options)

    session.ask(FilePrompt("Open", submit))


ACTIONS = [
    Action("open", ("o",), "Open a file or a sample", Group.FILES, ask),
]
