"""Errors whose message is written for the user."""

from typing import Any


class Problem(ValueError):
    """Something that the user can mend, in one plain line."""


class Ambiguity(Problem):
    """A file that can be read two ways. Each choice is a label and the read options that select it."""

    def __init__(self, question: str, flags: str, choices: dict[str, dict[str, Any]]) -> None:
        super().__init__(f"{question} Say which with {flags}.")
        self.question = question
        self.choices = choices
