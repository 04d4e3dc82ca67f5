"""What has passed between the app and the user."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from fitline.controls.questions import Question


class Asked(NamedTuple):
    """A question about the fit. Its answer is worked out anew, so that it follows the points."""

    kind: Literal["predict", "solve"]
    value: str  # as it was measured
    replicates: int = 1


@dataclass
class Conversation:
    message: str = ""  # shown until the next key
    question: Question | None = None  # shown as a dialog
    clipboard: str | None = None  # waiting to be sent to the terminal
    last_action: str | None = None  # its id
    repeated: bool = False  # whether the action under way is the same as the one before
    saved_as: str = ""  # the name that the points were last saved under, to suggest again
    has_just_closed: bool = False  # a dialog, with no action since
    follows_a_dialog: bool = False  # whether the action under way is the first since one closed
    asked: dict[object, list[Asked]] = field(default_factory=dict)  # by the fit that they were about
    awaiting_fit: list[Callable[[Any], object]] = field(default_factory=list)  # each takes the session

    def begin(self, action_id: str) -> None:
        self.repeated, self.last_action, self.message = self.last_action == action_id, action_id, ""
        self.follows_a_dialog, self.has_just_closed = self.has_just_closed, False
