"""The entry point: choose between the app and `fit`, and turn problems into one line and an exit status."""

import os
import sys
from contextlib import suppress
from typing import NoReturn

from fitline.cli import startup
from fitline.errors import Problem
from fitline.text import printable
lazy from fitline.cli import arguments
lazy from fitline.cli.completion import complete, script
lazy from fitline.cli.fit import fit
lazy from fitline.ui.launch import launch
lazy from fitline.workspace.kept import kept_runs
lazy from fitline.workspace.settings import Settings


def main(words: list[str]) -> int:
    args = arguments.parse(words)
    options, settings = arguments.read_options(args), arguments.given_settings(args)
    try:
        if sys.stdout is None:
            raise Problem("Standard output is closed, so there is nowhere to show the result.")
        if args.completion:
            print(script(args.completion))
            return 0
        if args.is_fit:
            status = fit(args, options, Settings(**settings))
            sys.stdout.flush()
            return status
        if args.kept or args.discard:
            print(kept_runs.listing() if args.kept else kept_runs.discard_named(args.discard))
            return 0
        return launch(args, options, settings)
    except Problem as problem:
        message = str(problem)
    except MemoryError:
        message = "There is not enough memory for this many points."
    except BrokenPipeError:  # as with `| head`
        return 141
    except OSError as error:
        message = f"{error.filename or 'Cannot write the result'}: {error.strerror}."
    print(f"fitline: {printable(message)}", file=sys.stderr)
    return 1


def run() -> NoReturn:
    startup.prepare()
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115 (if it is closed, print would use standard output)
    if "_ARGCOMPLETE" in os.environ:
        complete()
    try:
        startup.import_numpy()
        status = main(sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    with suppress(OSError):
        if sys.stdout:
            sys.stdout.flush()
    os._exit(status)  # tearing the interpreter down would only add to the wait
