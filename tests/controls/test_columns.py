from pathlib import Path

import pytest

from fitline.files.options import ReadOptions
from support.driving import answer, finish_loading, fitted, new_session, open_file, press


@pytest.mark.parametrize(("column", "xs"), [("finished", [0, 10]), ("load", [4, 9])])
def test_a_date_format_is_kept_only_for_another_column_of_dates(column, xs):
    Path("t.csv").write_text("begun,finished,load,v\n01/02/2024,01/03/2024,4,1\n03/02/2024,11/03/2024,9,2\n")
    session = new_session()
    session.loads.read_options = ReadOptions(x="begun", y="v", date_format="%d/%m/%Y")
    open_file(session, "t.csv")
    press(session, "C", "x")
    answer(session, next(item for item in session.conversation.question.choices if item.label == column))
    finish_loading(session)
    assert fitted(session) == list(zip(xs, [1, 2], strict=True))
