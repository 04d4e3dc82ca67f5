"""The manual's examples are run, and its links are followed."""

import doctest
import os
import re
import subprocess
from pathlib import Path

import pytest

from fitline.cli.flags import app_parser, fit_parser
from support.terminal import FITLINE

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
CONSOLE = [
    pytest.param(block, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, block in enumerate(re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL))
]


def rounded(text):
    """The last digits of a fit depend on the processor."""
    return re.sub(r"\d\.\d{11,}", lambda number: f"{float(number[0]):.9f}", text)


@pytest.mark.parametrize("block", CONSOLE)
def test_a_command_prints_what_the_page_shows(block):
    commands, shown = re.findall(r"^\$ (.*)", block, re.MULTILINE), re.sub(r"(?m)^\$ .*\n", "", block)
    env = os.environ | {"PATH": f"{Path(FITLINE).parent}:{os.environ['PATH']}", "LC_ALL": "C.UTF-8"}
    printed = subprocess.check_output(["bash", "-ec", "\n".join(commands)], env=env, text=True)
    assert shown.strip(". \n") and doctest.OutputChecker().check_output(
        rounded(shown), rounded(printed), doctest.ELLIPSIS
    ), printed


def test_the_python_examples_give_what_the_page_shows():
    results = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert results.attempted and not results.failed


def test_every_flag_is_in_the_manual():
    flags = set(re.findall(r"(?m)^  (--[a-z-]+)", app_parser().format_help() + fit_parser().format_help()))
    assert flags - set(re.findall(r"--[a-z-]+", (ROOT / "docs/command-line.md").read_text())) == {"--version"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", re.sub(r"`[^`\n]*`", "", page.read_text())):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text())
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
