"""A sheet of a workbook as lines.

It is read in a process of its own: a small file can make calamine ask for gigabytes, and abort if they are denied.
"""

import json
import os
import subprocess
import sys
from typing import BinaryIO

from fitline.errors import Problem
from fitline.files.formats.form import TAB, FormatInfo
from fitline.files.options import ReadOptions
from fitline.files.sources.chunks import CHUNK, Chunks
from fitline.text import listed, quoted

TOO_MUCH = "It is a workbook that is damaged, or has a cell far from the others. Save the table alone, or as CSV."


def workbook_lines(file: BinaryIO, options: ReadOptions, form: FormatInfo) -> Chunks:
    request = json.dumps([options.sheet, options.decimal])
    command = [sys.executable, "-P", "-m", "fitline.files.formats.sheet", request]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}  # to find the same packages
    with subprocess.Popen(
        command, stdin=file, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment, start_new_session=True
    ) as child:
        assert child.stdout
        try:
            _describe(json.loads(child.stdout.readline() or "{}"), options, form)
            while block := child.stdout.read(CHUNK):
                yield block if block.endswith(b"\n") else block + child.stdout.readline()
            if child.wait():
                raise Problem(TOO_MUCH)
        finally:
            child.kill()


def _describe(answer: dict[str, str], options: ReadOptions, form: FormatInfo) -> None:
    form.sheets = tuple(answer.get("sheets", ()))
    if "sheet" not in answer:
        raise Problem(answer.get("problem", TOO_MUCH))
    form.name, form.delimiter, form.decimal, form.sheet = "a workbook", TAB, answer["decimal"], answer["sheet"]
    if options.sheet is None and (others := [quoted(name) for name in form.sheets if name != form.sheet]):
        form.notes.append(f"Read the sheet {quoted(form.sheet)}. --sheet takes another: {listed(others, 8)}.")
