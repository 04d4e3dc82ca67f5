"""The process that reads a workbook from standard input. It writes a line of JSON, and then the sheet's rows."""

import datetime
import json
import os
import re
import resource
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, BinaryIO

import python_calamine as calamine

from fitline.errors import Problem
from fitline.files.formats.form import TAB, as_cell
from fitline.text import listed, quoted

MAX_UNPACKED_BYTES = 1 << 30
MAX_CELLS = 25_000_000
MOST_PACKING = 200  # real workbooks pack by less than a hundred to one
SPARE_CELLS = 2_000_000  # empty ones, beyond what the file's size accounts for
CELLS_AT_A_TIME = 100_000


def main(wanted: str | None, decimal: str | None) -> None:
    answer: dict[str, Any] = {}
    try:
        size = _unpacked_size(sys.stdin.buffer)
        most_cells = min(size + SPARE_CELLS, MAX_CELLS)
        _limit(resource.RLIMIT_DATA, (128 << 20) + 80 * most_cells + 4 * size)
        _limit(resource.RLIMIT_CPU, 10 + (size >> 21))
        _limit(resource.RLIMIT_CORE, 0)
        book = calamine.CalamineWorkbook.from_filelike(sys.stdin.buffer)
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
        answer["sheets"] = [sheet.name for sheet in sheets]
        shown = [sheet.name for sheet in sheets if sheet.visible == calamine.SheetVisibleEnum.Visible]
        names = shown or answer["sheets"] if wanted is None else [_named(wanted, answer["sheets"])]
        sheet = _first_with_table(book, names, most_cells)
        timed, has_commas = _survey(sheet)
        answer |= {"sheet": sheet.name, "decimal": None if has_commas else "."}
    except Problem as problem:
        answer["problem"] = str(problem)
    except calamine.PasswordError:
        answer["problem"] = "It is a workbook with a password. Save a copy without one."
    except (calamine.CalamineError, zipfile.BadZipFile) as error:
        if "limit" not in str(error):
            answer["problem"] = "It is a workbook that is damaged or cut short."
    print(json.dumps(answer), flush=True)
    if "sheet" in answer:
        for columns in _columns(sheet):
            texts = [_texts(column, index in timed, decimal) for index, column in enumerate(columns)]
            sys.stdout.buffer.write("\n".join([*map(TAB.join, zip(*texts, strict=True)), ""]).encode(errors="replace"))


def _limit(kind: int, most: int) -> None:
    with suppress(ValueError, OSError):  # a lower limit is already in force
        resource.setrlimit(kind, (most, most))


def _unpacked_size(file: BinaryIO) -> int:
    size = packed = os.fstat(file.fileno()).st_size
    file.seek(0)
    if file.read(2) == b"PK":
        with zipfile.ZipFile(file) as archive:
            if not {"xl/workbook.xml", "xl/workbook.bin", "content.xml"} & set(archive.namelist()):
                raise Problem("It is a zip archive, but no workbook. Unpack it first: only .gz is read directly.")
            size = sum(member.file_size for member in archive.infolist())
    file.seek(0)
    if size > MAX_UNPACKED_BYTES:
        raise Problem(f"It is a workbook that unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 30} GB.")
    if size > max(MOST_PACKING * packed, 16 << 20):
        raise Problem(f"It is a workbook that unpacks to more than the limit of {MOST_PACKING} times its size.")
    return size


def _named(wanted: str, names: list[str]) -> str:
    """A name wins over a number."""
    found = [name for name in names if name == wanted]
    found += [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
    found += [name for number, name in enumerate(names, 1) if str(number) == wanted.strip()]
    if not found:
        raise Problem(f"It has no sheet {quoted(wanted)}. The sheets are {listed([quoted(name) for name in names])}.")
    return found[0]


def _first_with_table(book: calamine.CalamineWorkbook, names: list[str], most_cells: int) -> calamine.CalamineSheet:
    """A cover sheet, with a date or a version number on it, is passed over if a later one has more."""
    best, best_count = None, -1
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.end is None:
            continue
        if (sheet.end[0] + 1) * sheet.width > most_cells:
            where = f"row {sheet.end[0] + 1:,} and column {sheet.end[1] + 1:,}"
            if most_cells == MAX_CELLS:
                raise Problem(f"Sheet {quoted(name)} reaches {where}, past the limit of {MAX_CELLS:,} cells.")
            raise Problem(f"Sheet {quoted(name)} has a cell far from the others: it reaches {where}. Delete that cell.")
        counts = [count for row in islice(sheet.iter_rows(), 1000) if (count := sum(map(_is_value, row[:200])))]
        if sum(count > 1 for count in counts) > 1 or len(counts) > 9:
            return sheet
        if len(counts) > best_count:
            best, best_count = sheet, len(counts)
    if best is None:
        raise Problem(f"Sheet {quoted(names[0])} is empty." if len(names) == 1 else "Its sheets are empty.")
    return best


def _is_value(cell: object) -> bool:
    return bool(re.fullmatch(r"[-+]?\d[\d.,]*", cell)) if isinstance(cell, str) else not isinstance(cell, bool)


def _columns(sheet: calamine.CalamineSheet) -> Iterator[list[tuple[Any, ...]]]:
    rows = sheet.iter_rows(preserve_errors=True)
    while some := list(islice(rows, CELLS_AT_A_TIME // sheet.width + 1)):
        yield list(zip(*some, strict=True))


def _survey(sheet: calamine.CalamineSheet) -> tuple[set[int], bool]:
    """The columns that have dates with times, and whether any number is kept as text with a comma in it."""
    timed, has_commas = set(), False
    for columns in _columns(sheet):
        for index, column in enumerate(columns):
            kinds = set(map(type, column))
            if datetime.datetime in kinds:
                timed.add(index)
            if str in kinds and not has_commas:
                texts = "\n".join(cell for cell in column if type(cell) is str)
                has_commas = bool(re.search(r"(?m)^\W{0,3}[\d.]+,\d", texts))
    return timed, has_commas


def _texts(column: tuple[Any, ...], is_timed: bool, decimal: str | None) -> list[str]:
    if decimal == ",":
        return [_text(cell, is_timed).replace(".", "," if type(cell) is float else ".") for cell in column]
    return [repr(cell).removesuffix(".0") if type(cell) is float else _text(cell, is_timed) for cell in column]


def _text(cell: Any, is_timed: bool) -> str:
    match cell:
        case str():
            return cell and as_cell(cell)
        case datetime.datetime() | datetime.time():
            return str(cell)
        case datetime.date():  # calamine gives midnight as a plain date
            return f"{cell} 00:00:00" if is_timed else str(cell)
        case datetime.timedelta():
            minutes, rest = divmod(abs(cell), datetime.timedelta(minutes=1))
            fraction = f".{rest.microseconds:06}" if rest.microseconds else ""
            return f"{'-' * (cell.days < 0)}{minutes // 60}:{minutes % 60:02}:{rest.seconds:02}{fraction}"
        case calamine.CellError():
            return as_cell(cell.value)
    return repr(cell).lower().removesuffix(".0")


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
