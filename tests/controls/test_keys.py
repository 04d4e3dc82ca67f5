from fitline.controls.action import _HARMLESS
from fitline.controls.captions import FOOTER
from fitline.controls.keys import ACTIONS, BY_ID, BY_KEY


def test_no_two_actions_share_an_id_or_a_key():
    assert len(BY_ID) == len(ACTIONS)
    assert len(BY_KEY) == sum(len(action.keys) for action in ACTIONS)


def test_every_action_has_a_key_without_ctrl_or_alt():
    assert [action.id for action in ACTIONS if all("ctrl+" in key or "alt+" in key for key in action.keys)] == [
        "suspend"
    ]


def test_the_ids_that_are_named_elsewhere_exist():
    assert FOOTER.keys() <= BY_ID.keys()
    assert _HARMLESS | {"export"} <= BY_ID.keys()
