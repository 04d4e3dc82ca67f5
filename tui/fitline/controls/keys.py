"""Every action, gathered from the modules that declare them."""

from fitline.controls.action import Action, Group
from fitline.controls.actions import (
    answers,
    columns,
    cures,
    cursor,
    descent,
    descent_settings,
    editing,
    enter_escape,
    exporting,
    groups,
    help_pages,
    lessons,
    model,
    opening,
    own_line,
    quitting,
    resuming,
    saving,
    views,
)
from fitline.controls.session import Session

# Within a group, the help lists actions in this order.
_DECLARED = [
    *lessons.ACTIONS,
    *enter_escape.ACTIONS,
    *editing.ACTIONS,
    *descent.ACTIONS,
    *descent_settings.ACTIONS,
    *own_line.ACTIONS,
    *opening.ACTIONS,
    *columns.ACTIONS,
    *saving.ACTIONS,
    *exporting.ACTIONS,
    *resuming.ACTIONS,
    *model.ACTIONS,
    *cures.ACTIONS,
    *answers.ACTIONS,
    *groups.ACTIONS,
    *views.ACTIONS,
    *cursor.ACTIONS,
    *help_pages.actions(lambda: ACTIONS),
    *quitting.ACTIONS,
]
ACTIONS: list[Action] = [action for group in Group for action in _DECLARED if action.group is group]
BY_ID = {action.id: action for action in ACTIONS}
BY_KEY = {key: action for action in ACTIONS for key in action.keys}


def action_for(session: Session, key: str) -> Action | None:
    return lessons.own_action(session, key) or BY_KEY.get(key)
