import subprocess
import sys

from fitline.drawing.braille import BLANK
from fitline.drawing.plotext_lines import STAND_INS, rasterise


def test_plotext_still_has_all_that_is_stood_in_for():
    """In a process of its own, since this one may hold the stand-ins."""
    uses = (f"sys.modules[{module!r}].{name}" for module, stand_in in STAND_INS.items() for name in vars(stand_in))
    subprocess.run([sys.executable, "-c", "; ".join(["import sys, plotext", *uses])], check=True)


def test_drawing_a_line_imports_neither_pillow_nor_unittest():
    draw = "from fitline.drawing.plotext_lines import rasterise; rasterise((((0, 0), (3, 0)),), (2, 4))"
    check = "import sys; assert not {'PIL', 'unittest'} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", f"{draw}; {check}"], check=True)


def test_pieces_are_drawn_from_the_bottom_left_and_not_joined():
    dots = rasterise((((0, 0), (3, 0)), ((7, 4), (7, 7))), (2, 4))
    assert ["".join(chr(BLANK + cell) for cell in row) for row in dots.tolist()] == ["⠀⠀⠀⢸", "⣀⣀⠀⠀"]
