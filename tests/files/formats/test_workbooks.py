import gzip
import zipfile
from datetime import date, datetime, time, timedelta
from pathlib import Path

import openpyxl
import pytest

from fitline.errors import Problem
from support.converting import converted

ROWS = [["x", "y"], [1, 0.1], [2, 1 / 3]]
LINES = ["x\ty", "1\t0.1", f"2\t{1 / 3}"]


def workbook(change=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in (sheets or {"Data": ROWS}).items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save("t.xlsx")
    return Path("t.xlsx")


def ods(rows):
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    with zipfile.ZipFile("t.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="Run">{rows}'
            "</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return Path("t.ods")


def ods_row(*values, rows=1, columns=1):
    cell = '<table:table-cell table:number-columns-repeated="{}" office:value-type="float" office:value="{!r}"/>'
    cells = "".join(cell.format(columns, value) for value in values)
    return f'<table:table-row table:number-rows-repeated="{rows}">{cells}</table:table-row>'


def test_cells_of_every_kind():
    rows = [
        [datetime(2024, 1, 1), date(2024, 1, 1), time(9, 5), timedelta(hours=26, seconds=1.5), True, 1e-300],
        [datetime(2024, 1, 1, 6, 0, 0, 250000), None, 'a\tb\n"c', "#DIV/0!", "#N/A", 2020],
    ]
    assert converted(workbook(Data=rows))[0] == [
        "2024-01-01 00:00:00\t2024-01-01\t09:05:00\t26:00:01.500000\ttrue\t1e-300",
        "2024-01-01 06:00:00.250000\t\ta b 'c\t#DIV/0!\t#N/A\t2020",
    ]


def test_a_line_is_the_row_of_that_number():
    rows = [[], [None, "Title"], [], *([None, *row] for row in ROWS)]
    lines, form = converted(workbook(lambda book: book.active.merge_cells("B2:C2"), Data=rows))
    assert ([line.strip() for line in lines], form.names_line, form.notes) == (["", "Title", "", *LINES], None, [])


def test_the_first_shown_sheet_with_a_table_is_read_and_named():
    sheets = {"Cover": [["Made", date(2024, 1, 1)]], "Old": [[7, 8]] * 3, "Run": ROWS, "2": [[5, 6]]}
    path = workbook(lambda book: setattr(book["Old"], "sheet_state", "hidden"), **sheets)
    lines, form = converted(path)
    assert (lines, form.notes) == (LINES, ["Read the sheet 'Run'. --sheet takes another: 'Cover', 'Old', '2'."])
    assert [converted(path, sheet=name)[1].sheet for name in ("old", "3", "2")] == ["Old", "Run", "2"]
    with pytest.raises(Problem, match=r"no sheet '9'\. The sheets are 'Cover', 'Old', 'Run', '2'"):
        converted(path, sheet="9")


def test_a_decimal_mark_for_text_cells_does_not_change_the_true_numbers():
    path = workbook(Data=[[1.234, "1,5"], [2.345, "2,5"]])
    assert converted(path)[1].decimal is None
    assert converted(path, decimal=",")[0] == ["1,234\t1,5", "2,345\t2,5"]


def test_from_a_pipe_and_gzipped():
    packed = gzip.compress(workbook().read_bytes())
    assert converted([packed[:1], packed[1:99], packed[99:]])[0] == LINES


def test_ods_keeps_every_bit():
    assert converted(ods(ods_row(1, 0.1 + 0.2, rows=2)))[0] == ["1\t0.30000000000000004"] * 2


def bomb():
    with zipfile.ZipFile("t.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * (20 << 20))
    return Path("t.xlsx")


def archive_of_a_csv():
    with zipfile.ZipFile("t.zip", "w") as archive:
        archive.writestr("t.csv", "1,2\n")
    return Path("t.zip")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: workbook().read_bytes()[:900], "damaged or cut short"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "damaged"),
        (lambda: workbook(Data=[]), "'Data' is empty"),
        (archive_of_a_csv, "zip archive, but no workbook"),
        (bomb, "200 times its size"),
        (lambda: workbook(lambda book: book.active.cell(1_000_000, 3, 1)), "far from the others: it reaches row 1,000"),
        (lambda: workbook(lambda book: book.active.cell(1_000_000, 90, 1)), "far from the others"),
        (lambda: workbook(lambda book: book.active.cell(1_048_576, 16_384, 1)), "far from the others"),
        (lambda: ods(ods_row(1, rows=1_000_000, columns=90)), "far from the others"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_refused_is_named(make, cause):
    with pytest.raises(Problem, match=cause):
        converted(make())


def test_flags_that_cannot_apply_are_refused():
    with pytest.raises(Problem, match="--sheet is for a workbook"):
        converted("1,2\n", sheet="1")
    with pytest.raises(Problem, match="--delimiter does not apply to a workbook"):
        converted(workbook(), delimiter=";")
