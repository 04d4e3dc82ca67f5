"""What is put off at the start is not loaded by the first frame, and works when it is needed."""

import subprocess
import sys

import pytest


def run(script):
    start = "import sys\nfrom fitline.ui.deferred import *\ndefer_unneeded()\n"
    subprocess.run([sys.executable, "-c", start + script], check=True)


def test_the_libraries_start_without_them_and_can_still_use_them():
    run("""
import fitline.ui.app, fitline.drawing.plotext_lines as lines
lines.rasterise((((0, 0), (5, 5)),), (4, 4))
assert not [name for name in UNNEEDED if not isinstance(sys.modules[name], Deferred)]

import ssl, textual.app
assert ssl.SSLError.__name__ == "SSLError"
assert textual.app.CommandPalette.__name__ == "CommandPalette"
for name in UNNEEDED:
    if not name.startswith("PIL"):  # it need not be installed
        getattr(sys.modules[name], "anything", None)
        assert sys.modules[name].__file__
""")


def test_dataclasses_are_as_ever():
    run("""
import dataclasses, pytest
@dataclasses.dataclass(frozen=True)
class Pair:
    x: int
    y: tuple = dataclasses.field(default_factory=tuple)
assert repr(Pair(1)) == "Pair(x=1, y=())" and {Pair(1), dataclasses.replace(Pair(2), x=1)} == {Pair(x=1)}
with pytest.raises(dataclasses.FrozenInstanceError):
    Pair(1).x = 2
""")


def test_a_figure_gets_the_picture_library(tmp_path):
    pytest.importorskip("matplotlib")
    run(f"""
import plotext, fitline
from pathlib import Path
from fitline.results.figure import save_figure
save_figure(Path({str(tmp_path / "a.png")!r}), {{"": fitline.fit([1, 2, 3, 4], [2, 4, 7, 8])}})
""")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
