import numpy as np
import pytest

import fitline
from fitline.errors import Ambiguity, Problem
from fitline.files.line_report import Verdict
from fitline.files.options import ROW_NUMBER, Wanted
from fitline.files.parse import one_pass
from support.reading import points, table_of

LOG = """Bench 4
when,sensor,volts,amps
2024-01-01,A,1.5,0.1

2024-01-02,B,,0.2
# paused
2024-01-03,A,3.5,oops
2024-01-05,B,4.5,0.4
"""


def everything(schema):
    return Wanted(everything=True)


def test_columns_line_up_row_by_row():
    table = table_of(LOG, everything)
    assert (table.columns, len(table)) == (("when", "sensor", "volts", "amps"), 4)
    assert table["when"][-1] == np.datetime64("2024-01-05")
    assert table["SENSOR"].tolist() == ["A", "B", "A", "B"]
    assert np.array_equal(table["volts"], [1.5, np.nan, 3.5, 4.5], equal_nan=True)
    assert table.line_numbers(np.arange(4)).tolist() == [3, 5, 7, 8]


def test_any_held_columns_make_points_with_their_own_report():
    table = table_of(LOG, everything)
    pairs = table.pairs(ROW_NUMBER, table.index("amps"))
    assert (points(pairs), pairs.rows.tolist()) == ([(1, 0.1), (2, 0.2), (4, 0.4)], [0, 1, 3])
    assert list(map(str, pairs.info.lines.entries)) == ["line 7: y is unreadable text: 2024-01-03,A,3.5,oops"]
    report = table.pairs(also=[3]).info.lines
    assert report.skipped_by_reason() == {"y is missing": 1, "another column in use has no reading": 1}
    assert report.lines == 8


def test_a_later_stage_leaves_points_out_under_its_own_verdict():
    table = table_of(LOG)
    pairs = table.without(table.pairs(), np.array([False, True, False]), Verdict.DOMAIN)
    pairs = table.without(pairs, np.array([True, False]), Verdict.FILTERED)
    report = pairs.info.lines
    assert (pairs.rows.tolist(), report.skipped, report.counts[Verdict.POINT], report.lines) == ([3], 2, 1, 8)
    assert [entry[:2] for entry in report.entries] == [
        (3, Verdict.FILTERED),
        (5, Verdict.Y_MISSING),
        (7, Verdict.DOMAIN),
    ]


def test_clean_rows_are_not_copied():
    table = table_of("a,b\n1,2\n3,5\n")
    assert table.pairs().rows is None and table.pairs().y is table["b"]


def test_a_doubt_waits_until_its_column_is_used():
    table = table_of("a,b,day\n1,2,01/02/2024\n3,5,01/03/2024\n", everything)
    assert len(table.pairs().x) == 2
    with pytest.raises(Ambiguity, match="day first or month first"):
        table["day"]


def test_only_what_is_asked_for_is_held_besides_likely_groups():
    content = "t,v,w,probe,site,note\n" + "".join(f"{n}.5,{n},{n}.1,{n % 3},{'NS'[n % 2]},n{n}\n" for n in range(12))
    table = table_of(content)
    assert (sorted(table.held), table.group_columns) == ([0, 1, 3, 4], (4, 3))
    with pytest.raises(Problem, match="'w' was not read"):
        table["w"]
    as_text = table_of(content, lambda schema: Wanted(labels=(schema.index("probe"),)))
    assert as_text.column(3).labels == table.column(3).as_labels().labels == ("0", "1", "2")


def test_spare_columns_are_held_only_within_the_budget(monkeypatch):
    content = "t,v,w\n1,2,3.5\n4,6,1.5\n"
    assert table_of(content, lambda schema: Wanted(spare=True)).holds([2, ROW_NUMBER])
    monkeypatch.setattr(one_pass, "SPARE_BYTES", 10)
    assert not table_of(content, lambda schema: Wanted(spare=True)).holds([2])


def test_a_table_of_text_and_one_date_can_be_read_whole():
    assert table_of("who,when\nAnn,2024-01-01\nBob,2024-02-01\n", everything)["who"].tolist() == ["Ann", "Bob"]


def test_saved_exclusions_are_masked_so_that_a_fit_leaves_them_out(tmp_path):
    (path := tmp_path / "saved.csv").write_text("x,y,fitline_excluded\n1,2,0\n2,4,0\n3,60,1\n4,8,0\n")
    table = fitline.read(path)
    assert table["y"].tolist() == [2, 4, None, 8]
    assert fitline.fit(table["x"], table["y"]).m == pytest.approx(2)


def test_a_position_counts_from_one():
    table = table_of("a,b\n1,5\n2,7\n")
    assert (table[1].tolist(), table[2].tolist()) == ([1, 2], [5, 7])


def test_a_name_may_lack_its_unit_unless_two_share_it():
    table = table_of("Load (kg),Stretch [mm],T (C),T (F)\n1,5,0,32\n2,7,10,50\n")
    assert (table.index("load"), table.index("Stretch")) == (0, 1)
    with pytest.raises(Problem, match="no column 'T'"):
        table.index("T")
