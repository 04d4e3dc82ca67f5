import subprocess
import sys

from fitline.drawing.braille import BLANK
from fitline.drawing.plotext_lines import HELP_PAGES, rasterise


def test_plotext_still_has_the_help_pages_that_are_stubbed_out():
    """In a process of its own, since this one may hold the stub."""
    subprocess.run([sys.executable, "-c", f"import sys, plotext; sys.modules[{HELP_PAGES!r}].docs"], check=True)


def test_pieces_are_drawn_from_the_bottom_left_and_not_joined():
    dots = rasterise((((0, 0), (3, 0)), ((7, 4), (7, 7))), (2, 4))
    assert ["".join(chr(BLANK + cell) for cell in row) for row in dots.tolist()] == ["⠀⠀⠀⢸", "⣀⣀⠀⠀"]
