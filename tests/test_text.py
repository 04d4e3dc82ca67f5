import subprocess
import sys

import pytest

from fitline.text import shortened, text_width, to_ascii, with_signs_spelt, wrapped


@pytest.mark.parametrize(("text", "cells"), [("volts", 5), ("°C µs", 5), ("気温", 4), ("e\u0301", 1), ("⠒●", 2)])
def test_text_is_measured_in_cells(text, cells):
    assert text_width(text) == len(to_ascii(text)) == cells


def test_a_wide_character_is_never_cut_in_half():
    assert shortened("気温気温", 6) == "気温…"
    assert wrapped("気温気温", 5) == ["気温", "気温"]


def test_fit_does_not_import_rich():
    code = "import sys; from fitline.cli.main import main; main(['fit', '--sample', 'thermistor'])"
    subprocess.run([sys.executable, "-c", f"{code}; sys.exit('rich' in sys.modules)"], check=True, capture_output=True)


def test_signs_that_are_spelt_out_keep_a_table_in_line():
    assert with_signs_spelt("χ²     ±    2 ± 1, by χ².") == "chi2   +-   2 +- 1, by chi2."
