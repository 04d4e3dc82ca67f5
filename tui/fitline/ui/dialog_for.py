"""Which dialog shows which question."""

from fitline.controls.questions import Form, Menu, Page, Prompt, Question, Reading
from fitline.text import with_signs_spelt
from fitline.ui.dialogs import Answer, Dialog, MenuDialog, PageDialog, PromptDialog
from fitline.ui.form_dialog import FormDialog
from fitline.ui.reading_dialog import ReadingDialog
lazy from fitline.ui.file_dialog import FileDialog


def dialog_for(question: Question, answer: Answer, ascii_only: bool) -> Dialog:
    if isinstance(question, Reading):
        return ReadingDialog(question, answer)
    if isinstance(question, Form):
        return FormDialog(question, answer)
    if isinstance(question, Menu):
        return MenuDialog(question, answer)
    if isinstance(question, Prompt):
        return PromptDialog(question, answer)
    if isinstance(question, Page):
        lines = list(map(with_signs_spelt, question.lines)) if ascii_only else question.lines
        return PageDialog(question._replace(lines=lines), answer)
    return FileDialog(question, answer)
