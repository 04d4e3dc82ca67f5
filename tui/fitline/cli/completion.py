"""Shell completion, by argcomplete."""

import os
from typing import Any, cast

import argcomplete

from fitline.cli.flags import app_parser, fit_parser


def script(shell: str) -> str:
    code: str = argcomplete.shell_integration.shellcode(["fitline"], shell=shell)
    return code


def complete() -> None:
    """Answer the shell, which has described its line in the environment, and exit."""
    before = os.environ.get("COMP_LINE", "")[: int(os.environ.get("COMP_POINT", "0"))]
    words, files = (before + "_").split(), argcomplete.completers.FilesCompleter()

    def files_or_fit(prefix: str, **_: Any) -> list[str]:
        return [*["fit"] * (len(words) == 2), *files(prefix)]

    parser = fit_parser() if words[1:2] == ["fit"] else app_parser()
    argcomplete.CompletionFinder()(parser, always_complete_options=False, default_completer=cast(Any, files_or_fit))
