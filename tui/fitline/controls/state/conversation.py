"""What has passed between the app and the user."""

from dataclasses import dataclass

from fitline.controls.questions import Question


@dataclass
class Conversation:
    message: str = ""  # shown until the next key
    question: Question | None = None  # shown as a dialog
    clipboard: str | None = None  # waiting to be sent to the terminal
    last_action: str | None = None  # its id
    repeated: bool = False  # whether the action under way is the same as the one before
    saved_as: str = ""  # the name that the points were last saved under, to suggest again

    def begin(self, action_id: str) -> None:
        self.repeated, self.last_action, self.message = self.last_action == action_id, action_id, ""
