"""Start the app on a real terminal, and see that it ends however the terminal does."""

import argparse
import os
import signal
import stat
import sys
import threading
import time
from concurrent.futures import wait
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from fitline.controls.actions import lessons, loading, opening, resuming
from fitline.controls.session import Session
from fitline.drawing.frame import TerminalStyle
from fitline.errors import Problem
from fitline.files.options import ReadOptions
from fitline.files.sources.choose import live_or_file
from fitline.files.sources.chunks import Source
from fitline.files.sources.pipe import Pipe
from fitline.files.sources.samples import sample_source
from fitline.files.writing import abandon_drafts
from fitline.ui.colours import colour_count
from fitline.ui.terminal.charset import can_show_unicode
from fitline.workspace.kept.journal import Journal
from fitline.workspace.threads import in_thread
from fitline.workspace.workspace import Workspace
lazy from fitline.ui.app import FitlineApp
lazy from fitline.ui.terminal.driver import Terminal

NO_TERMINAL = "The app needs a terminal. Use ssh -t, or print the result with: fitline fit FILE"
GRACE = 1.2  # seconds for an orderly end after SIGTERM
WAIT_TO_KEEP, WAIT_TO_DISCARD = 20.0, 3.0  # seconds, after which the state folder's disk counts as stuck


def launch(args: argparse.Namespace, options: ReadOptions, settings: dict[str, Any]) -> int:
    if not os.isatty(1) or os.environ.get("TERM") == "dumb":
        raise Problem(NO_TERMINAL)
    source = _source(args)
    session = _session(args, settings)
    opening.start(session, source, options, args.recipes, args.window)
    if args.lesson is not None:
        lessons.open_named(session, args.lesson)
    sys.setswitchinterval(0.001)  # a key should not wait long for a worker to let go of the interpreter
    make_app = FitlineApp  # this imports Textual, while the source is being read
    if session.loads.opening:
        session.loads.opening.has_news.wait(loading.SMALL_FILE_WAIT)
        loading.take_in(session)
    app = make_app(session, args.fps)
    signalled = 0

    def end_now(status: int) -> NoReturn:
        _finish(session.journal, keep=True)
        os._exit(status)

    def on_signal(number: int, _: object) -> None:
        nonlocal signalled
        signalled, session.leaving.how = 128 + number, "keep"
        Terminal.leave_by = time.monotonic() + GRACE / 2
        threading.Timer(0 if number == signal.SIGHUP else GRACE, end_now, [signalled]).start()
        threading.Thread(target=session.wake).start()

    Terminal.ascii_only, Terminal.on_hang_up = session.view_state.look.ascii, lambda: end_now(128 + signal.SIGHUP)
    for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
        signal.signal(number, on_signal)
    if not session.leaving.how:
        app.run()
    session.journal.note(session.workspace)
    keep = session.leaving.how != "quit"
    if not _finish(session.journal, keep) and keep:
        reason = session.journal.failure or "the disk is stuck"
        raise Problem(f"Your latest work could not be kept for --resume: {reason}")
    if session.leaving.failure:
        raise Problem(session.leaving.failure)
    return signalled or app.return_code or 0


def _finish(journal: Journal, keep: bool) -> bool:
    """False if the work could not be kept or discarded. A disk that is stuck is not waited for."""

    def finish() -> None:
        if keep:
            journal.flush()
        journal.close(discard=not keep)

    is_done = bool(wait([in_thread(finish)], WAIT_TO_KEEP if keep else WAIT_TO_DISCARD).done)
    wait([in_thread(abandon_drafts)], WAIT_TO_DISCARD)
    return is_done and not journal.is_behind


def _source(args: argparse.Namespace) -> Source | None:
    """Data on standard input moves aside, since keys are read from there."""
    piped = None
    if not os.isatty(0):
        with suppress(OSError):
            piped = None if stat.S_ISCHR(os.fstat(0).st_mode) else Pipe(os.dup(0))
        try:
            os.dup2(os.open(os.ttyname(1), os.O_RDWR | os.O_NOCTTY), 0)
        except OSError:  # after su, the device belongs to someone else
            os.dup2(1, 0)
    if args.sample:
        return sample_source(args.sample)
    if args.file in ("-", "/dev/stdin") and piped is None:
        raise Problem("Nothing is piped in. Try: cat FILE | fitline -")
    if args.file in (None, "-", "/dev/stdin"):
        return None if args.resume else piped
    return live_or_file(Path(args.file), args.follow, args.baud)


def _session(args: argparse.Namespace, settings: dict[str, Any]) -> Session:
    look = TerminalStyle(args.ascii or not can_show_unicode(), not os.environ.get("NO_COLOR"), colour_count())
    session = Session(Workspace(), look)
    if args.resume:
        resuming.resume_at_start(session)
    else:
        session.say(resuming.reminder())
    session.workspace.configure(**settings)
    return session
