"""Resume, take over or discard the work that other runs have kept."""

from functools import partial

from fitline.controls.action import Action, Group
from fitline.controls.actions import lessons
from fitline.controls.questions import Menu, MenuItem
from fitline.controls.session import Session
from fitline.errors import Problem
from fitline.text import counted, printable
from fitline.workspace.kept import kept_runs, recovery
from fitline.workspace.kept.kept_runs import KeptRun

KEY = "O"


def resume_at_start(session: Session) -> None:
    """The newest work comes straight back, unless a running app holds it."""
    runs = [run for run in _other_runs(session) if not run.set_aside]
    if not runs:
        raise Problem("There is nothing to resume.")
    if runs[0].holder:
        _ask_about(session, runs[0])
        return
    _put_back(session, recovery.take(runs[0]))
    if unsaved := sum(run.unsaved for run in runs[1:]):
        session.say(session.conversation.message, f"{KEY} lists {counted(unsaved, 'other run')} with unsaved work.")


def reminder() -> str:
    """For a start without --resume."""
    runs = kept_runs.kept_runs()
    if kept_runs.is_over_bounds(runs):
        size = kept_runs.megabytes(sum(run.size for run in runs))
        return f"Kept work takes {size} in {counted(len(runs), 'run')}: {KEY} lists it, to resume or discard."
    if any(not (run.holder or run.set_aside) for run in runs):
        return "An earlier run was cut off: fitline --resume brings back its work."
    if any(run.holder and run.unsaved for run in runs):
        return f"Another run holds unsaved work. If its link dropped, {KEY} takes it over."
    return ""


def choose(session: Session) -> None:
    runs = _other_runs(session)
    if not runs:
        raise Problem("No other run has kept any work.")
    choices = [
        MenuItem(run.when, partial(_ask_about, session, run), str(number) * (number < 10), _detail(run))
        for number, run in enumerate(runs, 1)
    ]
    session.ask(Menu("Kept work", choices, "Choose one to resume or discard."))


def _detail(run: KeptRun) -> str:
    return ("still running: " if run.holder else "") + printable(run.contents)


def _other_runs(session: Session) -> list[KeptRun]:
    return [run for run in kept_runs.kept_runs() if not session.journal.holds(run.path)]


def _ask_about(session: Session, run: KeptRun) -> None:
    resume, back = partial(_resume, session, run), MenuItem("No, list all", partial(choose, session), "n")
    text = f"{run.when}: {run.summary}."
    if run.holder:
        text += " That is still running, perhaps behind a link that has dropped."
        text += " It will lose its hold on this work, and on any serial port."
        session.ask(Menu("Take over this work?", [MenuItem("Yes, take it over", resume, "y"), back], text))
    else:
        choices = [MenuItem("Resume it", resume, "r")] * (not run.set_aside)
        choices += [back, MenuItem("Discard it", partial(_discard, session, run), "d", kept_runs.megabytes(run.size))]
        session.ask(Menu("Resume this work?", choices, text))


def _resume(session: Session, run: KeptRun) -> None:
    session.say("Resuming...")
    session.jobs.start(partial(recovery.take, run), partial(_put_back, session))


def _put_back(session: Session, taken: recovery.Taken) -> None:
    session.modes.end()
    lessons.close(session)
    session.say(recovery.put_back(taken, session.workspace, session.journal))


def _discard(session: Session, run: KeptRun) -> None:
    def discard() -> None:
        kept_runs.discard(run)
        session.say(f"Discarded {run.summary}.")
        if _other_runs(session):
            choose(session)

    if not run.unsaved:
        discard()
        return
    choices = [MenuItem("No, go back", partial(choose, session), "n"), MenuItem("Yes, discard it", discard, "y")]
    session.ask(Menu("Discard unsaved work?", choices, f"{run.when}: {run.summary}. This cannot be undone."))


ACTIONS = [
    Action("kept-work", (KEY,), "Kept work: resume or discard", Group.FILES, choose),
]
