"""Time never runs backwards by a guess."""

from datetime import UTC, datetime, timedelta, timezone

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fitline.errors import Ambiguity, Problem
from fitline.files.options import ReadOptions
from fitline.files.typed import typed_x
from support.reading import names, read, seconds, table_of

DAY = 86_400


def log(*times):
    return "t;v\n" + "".join(f"{time};{row}.5\n" for row, time in enumerate(times))


@pytest.mark.parametrize(
    ("times", "elapsed"),
    [
        (["11:30", "12:00", "12:30", "1:00", "1:30"], [0, 1800, 3600, 5400, 7200]),
        (["12:59:58", "12:59:59", "01:00:00"], [0, 1, 2]),
        (["1:30", "1:00", "12:30", "12:00"], [5400, 3600, 1800, 0]),
        (["59:58.5", "59:59.5", "00:00.5"], [0, 1, 2]),
        (["58:30.0", "59:30.0", "60:30.0"], [0, 60, 120]),
        (["23:00", "23:30", "00:00", "00:30"], [0, 1800, 3600, 5400]),
        (["18:00", "20:00", "08:00"], [0, 7200, 50400]),
        (["10:59:58", "11:0:2", "11:1:0"], [0, 4, 62]),
        (["2024-3-5 9:59:58", "2024-3-5 10:0:2"], [0, 4]),
        (["14:05:01:250", "14:05:02:750"], [0, 1.5]),
        (["9:00", "12:00", "3:00", "10:00", "5:00"], [21600, 32400, 0, 25200, 7200]),
        (["12/31/67", "12/31/68", "12/31/69"], [0, 366 * DAY, 731 * DAY]),
        (["Dec-68", "Jan-69", "Feb-69"], [0, 31 * DAY, 62 * DAY]),
        (["Feb-69", "Dec-68", "Jan-69", "Nov-68"], [92 * DAY, 30 * DAY, 61 * DAY, 0]),
        (["12/31/99", "01/13/00"], [0, 13 * DAY]),
        (["Nov-23", "Dec-23", "Jan-24"], [0, 30 * DAY, 61 * DAY]),
        (["2005/06", "2006/07", "2007/08"], [0, 365 * DAY, 730 * DAY]),
        (["2011-12", "2012-13", "2013-14"], [0, 365 * DAY, 731 * DAY]),
        (["2005/06", "2005/07", "2005/08"], [0, 30 * DAY, 61 * DAY]),
        (["2024-11-03 01:30 CDT", "2024-11-03 01:00 CST"], [0, 1800]),
        (["2024-10-27 01:30 BST", "2024-10-27 01:00 GMT"], [0, 1800]),
        (["Thu Jan 11 09:01:00 WITA 2024", "Thu Jan 11 09:02:00 WITA 2024"], [0, 60]),
        (["2024-03-25 14:05 Europe/Berlin", "2024-03-25 14:06 Europe/Berlin"], [0, 60]),
        (["2024-03-25 14:05:01 +0100 CET", "2024-03-25 14:05:01 +0000 UTC"], [0, 3600]),
        (["Jan  5 10:00:00", "Jan  5 10:00:10"], [0, 10]),
        (["Dec 31 23:59:00", "Jan  1 00:01:00"], [0, 120]),
        (["28-Feb", "29-Feb", "1-Mar"], [0, DAY, 2 * DAY]),
        (["25/Mar/2024:14:05:01 +0000", "25/Mar/2024:14:06:01 +0000"], [0, 60]),
        (["25.03.2024 14.05.01", "25.03.2024 14.06.01"], [0, 60]),
        (["2024-03-25_14-05-01", "2024-03-25_14-06-01"], [0, 60]),
        (["2024. 03. 25.", "2024. 03. 26."], [0, DAY]),
        (["2023-365", "2024-001"], [0, DAY]),
        (["14h55", "15h05"], [0, 600]),
        (["14.55 Uhr", "15.05 Uhr"], [0, 600]),
        (["2023013122", "2023020100"], [0, 7200]),
    ],
)
def test_elapsed_time(times, elapsed):
    assert seconds(read(log(*times))) == elapsed


@pytest.mark.parametrize(
    ("times", "cause"),
    [
        (["Jan-30", "Jan-31", "Feb-01"], "a day with no year"),
        (["Mar 8", "Mar 9", "Mar 10"], "no year"),
        (["12/31 23:59", "01/01 00:01"], "no year"),
        (["27-Feb", "28-Feb", "1-Mar"], "end of February"),
        (["30/12", "31/12", "01/01"], "no year"),
        (["59:30", "59:50", "1:00:10", "1:00:30"], "hours in every row"),
        ([f"2024-03-25 {hour}:30" for hour in ("11", "12", "01", "02")], "12-hour clock"),
        (["59:58", "59:59", "00:00", "00:01"], "minutes and seconds"),
        (["2024-01-01 10:00 IST", "2024-01-01 11:00 PKT"], "changes its time zone"),
        (["13/01/2024", "14/01/2024", "01/15/2024", "01/16/2024"], "mixes day-first and month-first"),
    ],
)
def test_what_is_in_doubt_is_named(times, cause):
    with pytest.raises(Problem, match=cause):
        read(log(*times))


@pytest.mark.parametrize("times", [["Jan-20", "Jan-21", "Jan-22"], ["59:58", "59:59", "00:00"]])
def test_each_answer_to_a_question_reads(times):
    with pytest.raises(Ambiguity) as asked:
        read(log(*times))
    for choice in asked.value.choices.values():
        assert np.all(np.diff(read(log(*times), **choice).x) > 0)


def test_an_unknown_zone_is_taken_as_written():
    time = read(log("2024-01-11 09:01 CST", "2024-01-11 09:05 CST")).info.time
    assert (time.iso(0), time.utc) == ("2024-01-11T09:01:00", False)


@pytest.mark.parametrize(
    ("content", "elapsed"),
    [
        ("Day,Month,Year,rain\n31,1,2024,5\n1,2,2024,7\n3,2,2024,4\n", [0, DAY, 3 * DAY]),
        ("#YY  MM DD hh mm WSPD\n2024 01 31 23 50 5.5\n2024 02 01 00 00 6.5\n", [0, 600]),
        ("year,month,rain\n2023,12,5\n2024,1,7\n2024,2,4\n", [0, 31 * DAY, 62 * DAY]),
        ("year,month,rain\n2023,Dec,5\n2024,Jan,7\n", [0, 31 * DAY]),
        ("Year,DOY,Hour,rain\n2023,365,23,5\n2024,1,1,7\n", [0, 7200]),
        ("date,hour,load\n2024-01-01,23,5\n2024-01-02,0,7\n2024-01-02,2,4\n", [0, 3600, 10800]),
        ("Date,Day,Time,v\n2024-03-25,Mon,14:05,5\n2024-03-25,Mon,14:15,7\n", [0, 600]),
        ("Time,Date,v\n23:55,2024-03-25,5\n00:05,2024-03-27,7\n", [0, DAY + 600]),
        (
            "Date,Time,v\n2024-03-25,18:00,5\n,23:00,6\n,01:00,7\n2024-03-28,06:00,8\n,07:00,9\n",
            [0, 18000, 25200, 216000, 219600],
        ),
        ("time (mm:ss),v\n00:30,5\n01:00,7\n", [0, 30]),
        ("time [hhmmss];v\n140559;5\n140601;7\n", [0, 2]),
        ("date (mm/dd/yyyy),v\n01/02/2024,5\n01/03/2024,7\n", [0, DAY]),
        ("Date,Elapsed (s),v\n2024-03-25 14:05,0,5\n2024-03-25 14:06,60,7\n", [0, 60]),
        ("hour,minute,second,v\n9,59,58.5,5\n10,0,1,7\n", [0, 2.5]),
        ("date,time,ampm,v\n2024-01-01,11:30,AM,5\n2024-01-01,1:00,PM,7\n", [0, 5400]),
    ],
)
def test_a_time_that_takes_the_header_or_several_columns_to_read(content, elapsed):
    pairs = read(content)
    assert (seconds(pairs), pairs.y[0] in (5, 5.5)) == (elapsed, True)


def test_a_part_of_such_a_time_stays_a_number_when_it_is_named_or_needed():
    assert read("year,month,rain\n2023,12,5\n2024,1,7\n", x="year", y="rain").x.tolist() == [2023, 2024]
    assert names(read("year,month\n2023,12\n2024,1\n")) == ("year", "month")
    assert names(read("hour,min,max\n1,10,20\n2,12,25\n3,11,22\n")) == ("hour", "min")


FORMATS = st.builds(
    lambda *parts: "".join(parts),
    st.sampled_from(
        ["%Y-%m-%d", "%d/%m/%y", "%Y%m%d", "%m%d%Y", "%d %B %Y", "%a %b %d %Y", "%Y.%j", "%y%m%d", "%A, %d%b%Y"]
    ),
    st.sampled_from(["", " %H:%M", "T%H%M%S", " %I:%M:%S %p", " %H.%M.%S.%f", "_%Hh%M", " %H:%M:%S%z", "%H", " %I%p"]),
)


@settings(max_examples=250)
@given(form=FORMATS, moments=st.lists(st.datetimes(datetime(1970, 1, 2), datetime(2060, 1, 1)), min_size=2, max_size=5))
def test_date_format_agrees_with_strptime(form, moments):
    texts = [f"{moment.replace(tzinfo=timezone(timedelta(hours=-3.5))):{form}}" for moment in sorted(moments)]
    parsed = [datetime.strptime(text, form) for text in texts]
    expected = [moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment for moment in parsed]
    assert table_of(log(*texts), date_format=form, delimiter=";")["t"].tolist() == expected


def test_packed_times_and_epoch_seconds():
    assert seconds(read(log(0, 30, 130, 800, 1000), date_format="%H%M")) == [0, 1800, 5400, 28800, 36000]
    pairs = read("id,at,v\n1,1711375501.5,2\n2,1711375561,4\n", date_format="%s")
    assert (pairs.info.time.iso(0), seconds(pairs)) == ("2024-03-25T14:05:01.500000Z", [0, 59.5])
    assert seconds(read(log(1711375501250, 1711375502000), date_format="%s")) == [0, 0.75]
    assert read(log(20240131, 20240202), per="day").x.tolist() == [0, 2]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"per": "day"}, "--per needs dates.*--date-format %s"),
        ({"per": "day", "x": "row"}, "--per needs dates"),
        ({"date_format": "%d/%m/%Y"}, "do not match the date format"),
        ({"header": 9}, "Nothing is left after --header 9"),
    ],
)
def test_a_flag_that_cannot_apply_is_an_error(options, cause):
    with pytest.raises(Problem, match=cause):
        read(log(1711375501, 1711375561), **options)


def test_the_row_number_can_be_x_when_formatted_dates_come_last():
    pairs = read("v,day\n5.5,20240131\n7.5,20240201\n", x="row", date_format="%Y%m%d")
    assert (pairs.x.tolist(), pairs.y.tolist()) == ([1, 2], [5.5, 7.5])


@pytest.mark.parametrize(
    ("times", "typed", "hours"),
    [
        (["23:00", "00:00", "01:00"], "00:30", 1.5),
        (["23:00", "00:00", "01:00"], "22:00", -1),
        (["08:00", "16:00", "00:00", "07:00"], "06:00", 22),
        (["08:00", "09:00", "10:00"], "06:00", -2),
        (["08:00", "09:00", "10:00"], "23:00", 15),
    ],
)
def test_a_typed_time_falls_on_the_day_nearest_the_data(times, typed, hours):
    pairs = read(log(*times), per="hour")
    assert typed_x(typed, pairs.info.time, ReadOptions(), pairs.x.max()) == hours


@pytest.mark.parametrize(
    ("days", "cause"),
    [(["2024-W13", "2024-W14", "2024-W15"], "give --date-format"), (["30.03", "31.03", "01.04"], "no year")],
)
def test_a_time_that_is_not_understood_is_not_passed_over(days, cause):
    with pytest.raises(Problem, match=cause):
        read("time,temp,hum\n" + "".join(f"{day},{n}.5,{50 - n}\n" for n, day in enumerate(days)))


def test_a_format_may_lack_the_year():
    pairs = read(log("05/01 10:00", "07/01 11:00"), date_format="%d/%m %H:%M")
    assert (seconds(pairs), "no year" in pairs.info.notes[0]) == ([0, 2 * DAY + 3600], True)
