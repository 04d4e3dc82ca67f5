"""Which dialog shows which question."""

from fitline.controls.questions import Menu, Page, Prompt, Question
from fitline.ui.dialogs import Answer, Dialog, MenuDialog, PageDialog, PromptDialog


def dialog_for(question: Question, answer: Answer) -> Dialog:
    if isinstance(question, Menu):
        return MenuDialog(question, answer)
    if isinstance(question, Prompt):
        return PromptDialog(question, answer)
    if isinstance(question, Page):
        return PageDialog(question, answer)
    from fitline.ui.file_dialog import FileDialog  # it brings in pyarrow

    return FileDialog(question, answer)
