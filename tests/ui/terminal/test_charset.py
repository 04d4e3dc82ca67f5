import sys

import pytest

from support.terminal import Terminal

ASK = "from fitline.ui.terminal.charset import *; print('says', can_show_unicode(), 'textual' in sys.modules)"


@pytest.mark.parametrize(
    ("env", "expected"),
    [
        ({}, True),
        ({"LANG": ""}, True),  # as SSH often leaves it
        ({"LC_ALL": "POSIX"}, False),
        ({"LANG": "C", "PYTHONCOERCECLOCALE": "0"}, False),
        ({"PYTHONIOENCODING": "latin-1"}, False),
        ({"TERM": "linux"}, False),
    ],
)
def test_the_locale_decides_even_in_utf8_mode(env, expected):
    with Terminal([sys.executable, "-X", "utf8", "-c", "import sys; " + ASK], **env) as terminal:
        assert terminal.shows(r"says (\w+) False")[1] == str(expected)
