"""What is typed, or stands in another column, means the same as the points' own units and time zone."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np
import pytest

import fitline

Y = [1.02, 1.99, 3.01, 3.98]


@pytest.mark.parametrize(
    ("names", "row"),
    [
        ("v (V),s (mV)", "{},20"),
        ("v,s", "{} V,20 mV"),
        ("U_V,s_mV", "{},20"),
        ("v (kV),s", "{},20 V"),
        ("v (°C),s (K)", "{},0.02"),
    ],
)
def test_error_bars_are_taken_into_the_units_of_y(fit_json, names, row):
    Path("d.csv").write_text(f"t,{names}\n" + "".join(f"{2 * t},{row.format(y)}\n" for t, y in enumerate(Y)), "utf-8")
    found = fit_json("d.csv", "--sigma", "$3")["least_squares"]
    assert found["m_stderr"] == pytest.approx(0.02 / 20**0.5)


def test_error_bars_in_percent_are_not_taken_for_absolute_ones(fit, fit_json):
    Path("d.csv").write_text("t,v,s\n" + "".join(f"{2 * t},{y},2%\n" for t, y in enumerate(Y)))
    status, _, err = fit("d.csv", "--sigma", "s")
    assert status == 1 and "is in %" in err
    line = np.polyfit(np.arange(0, 8, 2), Y, 1, w=1 / np.array(Y))
    assert fit_json("d.csv", "--sigma", err.split()[-1])["least_squares"]["m"] == pytest.approx(line[0])


def test_a_file_of_unknowns_with_units_is_refused(fit):
    Path("d.csv").write_text("load,out\n1,100 mV\n2,201 mV\n3,299 mV\n")
    Path("u.txt").write_text("0.25 V\n0.15 V\n")
    assert fit("d.csv", "--solve", "@u.txt")[::2] == (
        1,
        "fitline: u.txt has values in 'V'. Give plain numbers, in the fit's own units.\n",
    )


def log(zone):
    rows = (f"2026-03-0{1 + hour // 24} {hour % 24:02}:00:00{zone},{hour + hour % 2 / 100}\n" for hour in range(72))
    Path("log.csv").write_text("time,v\n" + "".join(rows))


@pytest.mark.parametrize(
    ("zone", "name", "noon_in_utc"),
    [
        ("+09:00", "UTC+09:00", "03:00"),
        ("-0330", "UTC-03:30", "15:30"),
        (" JST", "UTC+09:00", "03:00"),
        ("Z", "UTC", "12:00"),
    ],
)
def test_typed_times_are_at_the_files_own_offset(fit, fit_json, zone, name, noon_in_utc):
    log(zone)
    day = "log.csv", "--from", "2026-03-02", "--to", "2026-03-02"
    found = fit_json(*day, "--predict", "2026-03-02 12:00", "--predict", f"2026-03-02 {noon_in_utc}Z")
    assert found["n"] == 24
    for one in found["predictions"]:
        assert (one["y"], one["x_time"]) == (pytest.approx(36, abs=0.01), f"2026-03-02T{noon_in_utc}:00Z")
    assert (
        f"since 2026-03-01 {name}:" in (out := fit(*day, "--solve", 36.3)[1])
        and "x = 2026-03-02 12:17" in out
        and f"{name} (95%" in out
    )
    assert f"as a time in {name}." in fit("log.csv", "--code", "spreadsheet")[2]
    assert fitline.read("log.csv")["time"][36] == np.datetime64(f"2026-03-02T{noon_in_utc}")


def test_written_times_keep_the_offset(fit, fit_json):
    log("+09:00")
    before = fit_json("log.csv", "--residuals", "out.csv")
    assert Path("out.csv").read_text().splitlines()[1].startswith("2026-03-01T00:00:00+09:00,")
    assert fit_json("out.csv")["x_origin"] == before["x_origin"] == "2026-02-28T15:00:00Z"


@pytest.mark.parametrize(
    "form", ["2026-03-02T{}:00:00-07:00", "2026-03-02T{}:00:00Z", "2026-03-02 {}:00:00", "2026-03-02 {}:00 CET"]
)
def test_a_file_of_times_means_what_they_would_if_typed(fit_json, form):
    log("+09:00")
    Path("when.txt").write_text("".join(f"{form.format(hour)}\n" for hour in (12, 10)))
    typed = fit_json("log.csv", "--predict", form.format(12), "--predict", form.format(10))
    assert fit_json("log.csv", "--predict", "@when.txt") == typed


@pytest.mark.parametrize("zone", ["CST", "Asia/Nowhere"])
def test_a_typed_zone_that_cannot_be_placed_is_refused(fit, zone):
    log("+09:00")
    status, _, err = fit("log.csv", "--predict", f"2026-03-02 12:00 {zone}")
    assert status == 1 and "Give an offset" in err


def test_a_file_of_unknowns_that_is_headed_with_another_unit_is_refused(fit):
    Path("d.csv").write_text("load,U (V)\n1,1\n2,2.01\n3,2.99\n")
    for unit, status in (("mV", 1), ("V", 0)):
        Path("u.txt").write_text(f"U ({unit})\n1.5\n2.5\n")
        assert fit("d.csv", "--solve", "@u.txt")[0] == status


def test_the_option_that_a_file_of_values_asks_for_settles_it(fit, fit_json):
    Path("d.csv").write_text("day,v\n11/01/2024,1\n11/03/2024,3\n11/20/2024,20\n")
    Path("when.txt").write_text("11/04/2024\n11/05/2024\n")
    assert "--date-format %m/%d/%Y" in fit("d.csv", "--predict", "@when.txt")[2]
    found = fit_json("d.csv", "--predict", "@when.txt", "--date-format", "%m/%d/%Y")["predictions"]
    assert [one["y"] for one in found] == pytest.approx([4, 5])


@pytest.mark.parametrize(
    "times",
    [
        ["2026-03-02T01:00", "2026-03-02T02:00", "2026-03-02 03:00"],
        ["2026-03-02", "2026-03-02 02:00", "2026-03-02 03:00"],
        ["2026-03-02 01:00 UTC", "2026-03-02 02:00"],
        ["2026-03-02T01:00:00+02:00", "2026-03-02T02:00:00Z", "2026-03-02T03:00"],
        ["2026-03-02 05:00:00 -0500", "2026-03-02 06:00:00 -0500"],
    ],
)
@pytest.mark.parametrize("header", ["", "when\n"])
def test_each_line_of_a_file_of_times_has_its_own_form_and_zone(fit_json, times, header):
    log("+09:00")
    Path("when.txt").write_text(header + "\n".join(times))
    typed = fit_json("log.csv", *(word for time in times for word in ("--predict", time)))
    assert len(typed["predictions"]) == len(times)
    assert fit_json("log.csv", "--predict", "@when.txt") == typed


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2026-03-02 05:00:00 CST\n", "Give an offset"),
        ("13/03/2026 01:00 CST\n14/03/2026 01:00 CST\n", "has zones"),
        ("a,2026-03-02 01:00 UTC\nb,2026-03-02 02:00\n", "has zones"),
        ("13/03/2026\n14/03/2026 02:00\n15/03/2026 03:00\n", "several forms"),
    ],
)
def test_a_file_of_times_that_are_in_doubt_is_refused(fit, text, cause):
    log("+09:00")
    Path("when.txt").write_text(text)
    status, _, err = fit("log.csv", "--predict", "@when.txt")
    assert status == 1 and cause in err


@pytest.mark.parametrize(("names", "row"), [("v (V),s (mA)", "{},20"), ("v,s", "{} V,20 mA")])
def test_error_bars_of_another_quantity_are_refused(fit, fit_json, names, row):
    Path("d.csv").write_text(f"t,{names}\n" + "".join(f"{2 * t},{row.format(y)}\n" for t, y in enumerate(Y)))
    status, _, err = fit("d.csv", "--sigma", "$3")
    assert status == 1 and "is in mA, and y is in V" in err
    found = fit_json("d.csv", "--sigma", err.partition(", as ")[2].replace("FACTOR.", "1").strip())["least_squares"]
    assert found["m_stderr"] == pytest.approx(20 / 20**0.5)


@pytest.mark.parametrize("zone", ["+02:00", "-0330", " JST", "Z"])
@pytest.mark.parametrize("bare", [0, 2, 4000])
def test_a_row_with_no_zone_is_at_the_offset_of_the_others(fit_json, zone, bare):
    times = np.datetime64("2026-03-01T00:00:00") + np.arange(5000) * np.timedelta64(1, "h")
    rows = (f"{time}{'' if hour == bare else zone},{hour}\n" for hour, time in enumerate(times))
    Path("log.csv").write_text("time,v\n" + "".join(rows))
    found = fit_json("log.csv", "--per", "hour")
    assert found["n"] == 5000
    assert [found["least_squares"][name] for name in "mb"] == pytest.approx([1, 0], abs=1e-9)


def hourly(start, count, place):
    """A place's clocks at each whole hour from a time in UTC."""
    first = datetime.fromisoformat(start).replace(tzinfo=UTC)
    return [(first + timedelta(hours=hour)).astimezone(ZoneInfo(place)) for hour in range(count)]


def write_log(times):
    Path("log.csv").write_text("time,v\n" + "".join(f"{time},{hour}\n" for hour, time in enumerate(times)))


@pytest.mark.parametrize("place", ["Europe/Berlin", "America/New_York", "Asia/Kathmandu"])
@pytest.mark.parametrize("form", ["%F %T", "%d.%m.%Y %H:%M"])
def test_a_place_is_a_zone_with_its_summer_time(fit_json, place, form):
    times = hourly("2026-03-01", 1000, place)
    write_log(f"{time:{form}} {place}" for time in times)
    found = fit_json("log.csv", "--per", "hour", "--predict", f"{times[-1]:%F %T} {place}")
    assert [found["least_squares"][name] for name in "mb"] == pytest.approx([1, 0], abs=1e-9)
    assert (found["x_origin"], found["predictions"][0]["y"]) == ("2026-03-01T00:00:00Z", pytest.approx(999))


def test_the_hour_that_a_place_repeats_is_refused(fit):
    write_log(f"{time:%F %T} Europe/Berlin" for time in hourly("2026-10-24", 48, "Europe/Berlin"))
    status, _, err = fit("log.csv")
    assert status == 1 and "comes twice" in err
    log("+01:00")
    status, _, err = fit("log.csv", "--predict", "2026-10-25 02:30 Europe/Berlin")
    assert status == 1 and "comes twice" in err


@pytest.mark.parametrize("count", [1000, 60_000])
@pytest.mark.parametrize("bare", [slice(900, 901), slice(0, -5)])
def test_rows_with_no_zone_are_refused_where_the_offset_changes(fit, count, bare):
    times = [time.isoformat() for time in hourly("2026-03-01", count, "Europe/Berlin")]
    times[bare] = [time[:19] for time in times[bare]]
    times[-1] = times[-1][:19] + "+03:00"
    write_log(times)
    status, _, err = fit("log.csv")
    assert status == 1 and "has times with no zone" in err


def test_a_time_of_day_under_a_date_with_an_offset_is_not_taken_as_utc(fit):
    write_log([f"2026-03-01 {hour}:00+02:00" if hour % 4 else f"{hour}:00" for hour in range(10, 22)])
    status, _, err = fit("log.csv")
    assert status == 1 and "has times with no zone" in err


def test_a_formula_of_error_bars_in_another_unit_says_which_it_is_taken_in(fit):
    Path("d.csv").write_text("t,U_V,s_mV\n" + "".join(f"{2 * t},{y},20\n" for t, y in enumerate(Y)))
    assert "taken to be in V, so their formula must convert 's_mV' from mV" in fit("d.csv", "--sigma", "s_mV/2")[1]
    assert "must convert" not in fit("d.csv", "--sigma", "0.02*y")[1]


@pytest.mark.parametrize(
    "header",
    [
        "t,U,s\ns,V,mV",
        "t,U,s\n[s],[V],[mV]",
        "t,T (°C),s (mK)",
        "t,U (V),s (±mV)",
        "t,U in V,s in mV",
        "t,k (mm-1),s (m⁻¹)",
    ],
)
def test_the_unit_of_error_bars_is_found_wherever_the_header_has_it(fit_json, header):
    Path("d.csv").write_text(f"{header}\n" + "".join(f"{2 * t},{y},20\n" for t, y in enumerate(Y)))
    assert fit_json("d.csv", "--sigma", "$3")["least_squares"]["m_stderr"] == pytest.approx(0.02 / 20**0.5)


@pytest.mark.parametrize("header", ["t,A (m²),s (cm²)", "t,A (m2),s (cm^2)"])
def test_a_prefix_is_raised_with_its_unit(fit_json, header):
    Path("d.csv").write_text(f"{header}\n" + "".join(f"{2 * t},{y},200\n" for t, y in enumerate(Y)))
    assert fit_json("d.csv", "--sigma", "$3")["least_squares"]["m_stderr"] == pytest.approx(0.02 / 20**0.5)


def test_a_difference_keeps_its_unit_for_the_error_bars_and_a_ratio_does_not(fit, fit_json):
    rows = "".join(f"{2 * t},{y + 1},1,20,0.02\n" for t, y in enumerate(Y))
    Path("d.csv").write_text("t,U (V),U0 (V),s (mV),share\n" + rows)
    for y, sigma in (("U-U0", "s"), ("U/U0", "share")):
        found = fit_json("d.csv", "-x", "t", "-y", y, "--sigma", sigma)["least_squares"]
        assert found["m_stderr"] == pytest.approx(0.02 / 20**0.5)
    status, _, err = fit("d.csv", "-x", "t", "-y", "U/U0", "--sigma", "s")
    assert status == 1 and "leaves the unit of y open" in err


@pytest.mark.parametrize("place", ["Europe/Berlin", "America/New_York"])
@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("", "%F %T {place} temp={v}"),
        ("", "%F %T {place} {v}"),
        ("", "[%F %T {place}] temp: {v}"),
        ("", "%F %I:%M %p %Z {v}"),
        ("", "%F %I:%M %p %Z temp={v}"),
        ("", "%a %b %e %T %z %Y,{v}"),
        ("", "%a %b %e %T %z %Y temp={v}"),
        ("time,tz,v\n", "%F %R,%Z,{v}"),
        ("time,tz,v\n", "%F %R,%z,{v}"),
        ("time,where,v\n", "%FT%T,{place},{v}"),
        ("time,ahead,v\n", "%F %T,%:z,{v}"),
    ],
)
def test_a_zone_counts_wherever_it_follows_the_time(fit_json, place, header, line):
    times = hourly("2026-03-07", 600, place)
    lines = (time.strftime(line).format(place=place, v=hour + 0.5) + "\n" for hour, time in enumerate(times))
    Path("log.txt").write_text(header + "".join(lines))
    found = fit_json("log.txt", "--per", "hour")
    assert [found["least_squares"][name] for name in "mb"] == pytest.approx([1, 0.5], abs=1e-9)
    assert (found["n"], found["x_origin"]) == (600, "2026-03-07T00:00:00Z")


@pytest.mark.parametrize(("names", "words"), [("time_utc,tz", ["CET", "CEST"]), ("time,side", ["WEST", "EAST"])])
def test_a_column_that_only_looks_like_the_times_zone_is_not_joined(fit_json, names, words):
    rows = (f"2026-03-29 {hour:02}:00,{words[hour > 5]},{hour}.5\n" for hour in range(12))
    Path("log.csv").write_text(f"{names},v\n" + "".join(rows))
    assert fit_json("log.csv", "--per", "hour")["least_squares"]["m"] == pytest.approx(1)


def test_rows_with_no_zone_are_in_the_place_of_the_others(fit_json):
    times = hourly("2026-03-28", 48, "Europe/Berlin")
    write_log(f"{time:%F %R}{' Europe/Berlin' * (hour < 9)}" for hour, time in enumerate(times))
    assert fit_json("log.csv", "--per", "hour")["least_squares"]["m"] == pytest.approx(1)


@pytest.mark.parametrize("line", ["2026-03-02 12:00 PM EDT", "2026/03/02 12:00 CEST", "2 Mar 2026 12:00 +01:00"])
def test_a_zone_in_a_file_of_times_counts_in_any_layout(fit_json, line):
    log("+09:00")
    Path("when.txt").write_text(f"{line}\n")
    assert fit_json("log.csv", "--predict", "@when.txt") == fit_json("log.csv", "--predict", line)


@pytest.mark.parametrize("zone", ["12:00 (CEST)", "America/New_York", "+09:00"])
def test_a_zone_in_a_file_of_times_is_never_taken_for_a_label(fit, zone):
    log("+09:00")
    Path("when.txt").write_text(f"2026-03-02 {zone}\n")
    status, _, err = fit("log.csv", "--predict", "@when.txt")
    assert status == 1 and "has zones" in err


def test_a_typed_offset_is_refused_among_times_with_no_zone(fit):
    log("")
    status, _, err = fit("log.csv", "--predict", "2026-03-02 12:00+01:00")
    assert status == 1 and "have no zone" in err
    assert "At x = 2026-03-02 12:00" in fit("log.csv", "--predict", "2026-03-02 12:00Z")[1]
