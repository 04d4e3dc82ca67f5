import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fitline.errors import Ambiguity, Problem
from support.converting import converted

ESP_BANNER = """ets Jun  8 2016 00:22:57

rst:0x1 (POWERON_RESET),boot:0x13 (SPI_FAST_FLASH_BOOT)
configsip: 0, SPIWP:0xee
mode:DIO, clock div:1
load:0x3fff0018,len:4
load:0x3fff001c,len:1216
ho 0 tail 12 room 4
load:0x40078000,len:9720
ho 0 tail 12 room 4
load:0x40080400,len:6352
entry 0x400806b8
"""


def table(content, **options):
    lines, form = converted(content, **options)
    assert form.names_line is not None, "It was not taken for a log."
    return [line.replace("\t", "|") for line in lines[form.names_line :]]


@pytest.mark.parametrize(
    ("line", "names", "row"),
    [
        ("14:05:01.125 -> 20.1,51.0", "time|value 1|value 2", "14:05:01.125|20.1|51.0"),
        ("14:05:01.125 -> 20,51", "time|value 1|value 2", "14:05:01.125|20|51"),
        ("14:05:01.125 -> 20,05", "time|value", "14:05:01.125|20,05"),
        ("14:05:01.125 -> 20.1 C", "time|value", "14:05:01.125|20.1 C"),
        ("14:05:01.125 > 1 2 3", "time|value 1|value 2|value 3", "14:05:01.125|1|2|3"),
        ("14:05:01.125 -> 1\t2", "time|value 1|value 2", "14:05:01.125|1|2"),
        ("14:05:01 -> 20,1;51,5;", "time|value 1|value 2", "14:05:01|20,1|51,5"),
        ("03/25/2024 2:05:01 PM 20.1C, 51C", "time|value 1|value 2", "03/25/2024 2:05:01 PM|20.1C|51C"),
        ("2024-03-25T14:05:01Z -1.5,,2e3", "time|value 1|value 2|value 3", "2024-03-25T14:05:01Z|-1.5||2e3"),
        ("[2024-03-25 14:05:01.250] volts:  20.1,  51", "time|volts 1|volts 2", "2024-03-25 14:05:01.250|20.1|51"),
        ("[   12.345678] 5 6", "time|value 1|value 2", "12.345678|5|6"),
        ("[Mon Mar 25 14:05:01 2024] 5,6.5", "time|value 1|value 2", "Mon Mar 25 14:05:01 2024|5|6.5"),
        ("accel: 1.5, 2.5, 3.5", "accel 1|accel 2|accel 3", "1.5|2.5|3.5"),
        ("ms:0,temp:20.1,hum:51.0", "ms|temp|hum", "0|20.1|51.0"),
        ("adc=5 v=20.1", "adc|v", "5|20.1"),
        ("a = 1; b = -2e-3;", "a|b", "1|-2e-3"),
        ("x: 1 y: 2", "x|y", "1|2"),
        ("t=1,5 v=2,25", "t|v", "1,5|2,25"),
        ("A0=512\tA1=0x1F", "A0|A1", "512|0x1F"),
        ("t=5 ms V=3.3 V state=on", "t|V|state", "5 ms|3.3 V|on"),
        ('n=1 note="a, b" v=', "n|note|v", "1|a, b|"),
        ("Sensor 1: 20.5 *C, Sensor 2: 21 *C", "Sensor 1|Sensor 2", "20.5|21"),
        ("Hum: 51%  Temp: 24°C 75°F  Heat index: 23°C", "Hum|Temp|Temp 2|Heat index", "51%|24°C|75°F|23°C"),
        ("Temp (C): 20.1 | Light [lx]: 300", "Temp (C)|Light [lx]", "20.1|300"),
        ("2024-03-25 14:05:01,250 - rig - INFO - a=1 b=2", "time|a|b", "2024-03-25 14:05:01,250|1|2"),
        ("\x1b[0;32mI (1234) main: a=1 b=2\x1b[0m", "time|a|b", "1234|1|2"),
        ("Sample 12: a=1 b=2", "a|b", "1|2"),
        ("time=2024-03-25 14:05:01 v=2", "time|v", "2024-03-25 14:05:01|2"),
        ("1700000000 v=2", "time|v", "1700000000|2"),
        ("12:00:01 -> time:5 v:2", "stamp|time|v", "12:00:01|5|2"),
        (">temp:20.5", "temp", "20.5"),
        ('12:00:01 -> {"a": 1, "b": "2 \\u00b0C", "c": null}', "time|a|b|c", "12:00:01|1|2 °C|"),
        ("{'a': 1, 'b': 2.5}", "a|b", "1|2.5"),
    ],
)
def test_a_line_gives_its_cells(line, names, row):
    assert table(f"{line}\r\n" * 3) == [names, row, row, row]


@pytest.mark.parametrize(
    "content",
    [
        "t,v,note\n0,1.5,gain=2\n1,2.5,gain=2\n2,3.5,gain=4\n",
        "0,gain=2,1.5\n1,gain=2,2.5\n2,gain=4,3.5\n",
        "a=1,b=2,5\na=2,b=2,6\na=3,b=2,7\n",
        "well,count\nA:1,20\nA:2,25\nA:3,31\n",
        "1 2.5 mode=3\n2 3.5 mode=3\n3 4.5 mode=3\n",
        "2024-01-01 12:00:00,20.1,51\n2024-01-01 12:00:01,20.2,52\n",
        "2024-01-01 12:00:00 +0100,20.1,51\n2024-01-01 12:00:01 +0100,20.2,52\n",
        "2024-01-01 12,20.1,51\n2024-01-01 13,20.2,52\n",
        "2024-01-01 12:00:00 20.1 51\n2024-01-01 12:00:01 20.2 52\n",
        "12:00:00 20,1 51,5\n12:00:01 20,2 52,5\n",
        "12:00:00 20,1\n12:00:01 20,2\n",
        "time temp\n12:00:00 20,15\n12:00:01 20,25\n",
        "12:00:00\t20,15\n12:00:01\t20,25\n",
        "12:00:00 ; 1 ; 2\n12:00:01 ; 3 ; 4\n",
        "12:00:00 | 1 | 2\n12:00:01 | 3 | 4\n",
        "12:00 - 5\n12:01 - 6\n12:02 4 7\n",
        "1:00 PM,5,6\n2:00 PM,7,8\n",
        "[12:00:00],5,6\n[12:00:01],7,8\n",
        "[12:00:00]\t5\t6\n[12:00:01]\t7\t8\n",
        "12:00 20.5 door open, light on\n12:01 20.6 door shut, light on\n",
        "Ann: 5, 6\nBob: 7, 8\nCy: 1, 2\nDi: 3, 4\n",
        "".join(f"[Channel {n}]\nGain=2\nOffset=0.5\n" for n in range(8)) + "t,v\n0,1\n1,3\n",
        "t,v\n0,1\n1,3\n2,5\nPeak=1 Area=4\nPeak=2 Area=6\n",
        "# a=1 b=2\n# a=3 b=4\n# a=5 b=6\n1.5\n",
        't,extra\n1,"{""a"": 1}"\n2,"{""a"": 2}"\n',
        ESP_BANNER + "1,2\n2,4\n3,6\n",
    ],
)
def test_an_ordinary_table_is_left_alone(content):
    for given_as in (content, content.encode().splitlines(keepends=True)):
        lines, form = converted(given_as)
        assert (lines, form.name) == (content.splitlines(), None)


def test_no_saved_form_of_a_table_is_a_log():
    paths = [path for path in (Path(__file__).parents[1] / "forms").glob("*/*") if path.is_file()]
    assert paths and [path.name for path in paths if converted(path)[1].name] == []


def test_keys_may_be_missing_or_reordered_among_messages():
    content = (
        "ms=0 hum=50\nms=1 temp=20 hum=51\nhum=52 ms=2 temp=21\nWiFi: 3\nms=3 temp=22 hum=53\nms=4 temp=23 hum=54\n"
    )
    rows = ["0||50", "1|20|51", "2|21|52", "WiFi: 3||", "3|22|53", "4|23|54"]
    assert table(content) == ["ms|temp|hum", *rows]


def test_keys_that_differ_only_in_a_digit_are_kept_apart():
    assert table("t1=1 t2=2\nt2=4 t1=3\nt1=5 t2=6\n") == ["t1|t2", "1|2", "3|4", "5|6"]


def test_a_message_that_names_a_key_is_no_reading():
    rows = table("12:00:01 v=1\n12:00:02 v=2\n12:00:03 Limit set to v=99\n12:00:04 v=3\n")
    assert rows[3] == "12:00:03 Limit set to v=99|"
    assert table("v:1\nv:2\n3 retries\nv:4\n") == ["v", "1", "2", "message: 3 retries", "4"]


def test_lines_of_two_sensors_do_not_mix():
    rows = table("acc: x=1 y=2\ngyro: x=3 y=4\n" * 3)
    assert rows[:3] == ["acc x|acc y|gyro x|gyro y", "1|2||", "||3|4"]


def test_one_value_a_line_makes_rows_and_a_lost_line_shifts_nothing():
    content = "T: 1\nH: 10\nT: 2\nH: 20\nH: 30\nT: 4\nH: 40\nT: 5\n"
    for given_as in (content, content.encode().splitlines(keepends=True)):
        assert [row for row in table(given_as) if row != "|"] == ["T|H", "1|10", "2|20", "|30", "4|40", "5|"]


def test_stamped_values_on_lines_of_their_own_pair_up_unless_x_is_the_time():
    content = "12:00:01 -> T: 1\n12:00:02 -> H: 10\n" * 3
    assert table(content)[1:3] == ["12:00:01|1|", "12:00:02||10"]
    assert table(content, x="T")[1:3] == ["||", "12:00:02|1|10"]


@pytest.mark.parametrize("header", ["12:00:00 -> temp,hum", "temp, hum", "time,temp,hum", "time temp,hum"])
def test_a_stamped_log_may_name_its_values(header):
    assert table(f"Ready\n{header}\n12:00:01 -> 1.5,2\n12:00:02 -> 2.5,3\n")[0] == "time|temp|hum"


def test_a_torn_line_of_values_is_no_row():
    rows = table("12:00:01 -> 1,51.0\n" + "12:00:02 -> 7,20.1,51.0\n" * 3)
    assert rows == ["time|value 1|value 2|value 3", *["12:00:02|7|20.1|51.0"] * 3]


def test_one_comma_after_a_bare_stamp_is_asked_about():
    content = "12:00:01 20,51\n12:00:02 21,52\n"
    with pytest.raises(Ambiguity) as asked:
        converted(content)
    assert table(content, **asked.value.choices["Two values"])[1] == "12:00:01|20|51"
    assert converted(content, **asked.value.choices["One number"])[1].name is None


def test_a_key_far_down_gets_a_column():
    content = "a=1 b=2\n" * 1500 + "a=3 b=4 c=5\nd=6\n"
    rows = table(content)
    assert (rows[0], rows[1], rows[-2:]) == ("a|b|c", "1|2|", ["3|4|5", "d=6||"])
    assert table(content, y="d")[0] == "a|b|c|d"
    assert table(content, y="absent") == rows


def test_skip_counts_the_lines_of_the_file():
    assert table("a=1 b=2\n" * 5 + "c=1 d=2\n" * 2, skip=5) == ["c|d", "1|2", "1|2"]


def test_nested_records_are_read_only_by_name():
    content = '{"t": 1, "at": {"x": 1}, "v": 2}\n{"t": 2, "at": {"x": 2}, "v": 3}\n'
    with pytest.raises(Problem, match="nested: 'at'"):
        converted(content)
    assert table(content, x="t", y="v") == ["t|at|v", "1||2", "2||3"]


def random_log(chance, count):
    """A log's text, and the x and y of each line that has both."""
    stamp = chance.choice(["", "{} -> ", "[2024-03-25 {}] ", "2024-03-25T{}Z "])
    is_named = not stamp or chance.random() < 0.6
    pair, joint = chance.choice(["{}={}", "{}:{}", "{}: {}", '"{}": {}']), chance.choice([", ", ",", " ", "\t", "; "])
    is_json = is_named and '"' in pair
    lines = chance.choice(["", "Booting v1.2\nRate: 10\n", ESP_BANNER]).splitlines()
    points = {}
    for row in range(count):
        clock = f"{row // 3600 % 24:02}:{row // 60 % 60:02}:{row % 60:02}.125"
        values = {"n": str(row), "ch1": f"{chance.uniform(-50, 50):.2f}", "ch2": f"{chance.uniform(0, 900):.1f}"}
        keys = list(values)
        if is_named and row > 3 and chance.random() < 0.15:
            keys = chance.sample(keys, chance.choice([2, 3]))
        cells = [pair.format(key, values[key]) if is_named else values[key] for key in keys]
        text = "{" + ", ".join(cells) + "}" if is_json else (joint if is_named or "[" in stamp else ",").join(cells)
        lines.append(stamp.format(clock) + text)
        points[len(lines)] = [values[key] if key in keys else "" for key in values]
        if chance.random() < 0.05:
            lines.append(stamp.format(clock) + chance.choice(["Retry 3 of 5", "ERROR: no reply", "wifi up, rssi -60"]))
    return "".join(line + "\n" for line in lines).encode(), points


@settings(max_examples=40)
@given(seed=st.integers(0, 10**9))
def test_random_logs_keep_their_values_and_line_numbers_as_files_and_as_feeds(seed):
    chance = random.Random(seed)
    content, points = random_log(chance, chance.choice([4, 8, 30, 120]))
    lines, form = converted(content)
    assert converted(content.splitlines(keepends=True)) == (lines, form)
    found = {number: lines[number].split("\t")[-3:] for number in range(form.names_line + 1, len(lines))}
    assert {number: cells for number, cells in found.items() if any(cells[1:])} == points


def test_a_long_log_starts_as_a_short_one_does():
    for seed in range(3):
        short, long = (converted(random_log(random.Random(seed), count)[0])[0] for count in (200, 40_000))
        assert long[: len(short)] == short


@pytest.mark.parametrize(
    ("line", "number"),
    [
        ("12:00:01.5 -> " + ",".join(["{}"] * 6), "{:.2f}"),
        (" ".join(f"ch{key}={{}}" for key in (1, 11, 12, 2, 21, 3)), "{:.6g}"),
        ("{{" + ", ".join(f'"{key}": {{}}' for key in "abcdef") + "}}", "{!r}"),
        (" ".join(f"{key}={{}}" for key in "abcdef"), "{:,.1f}"),
    ],
)
def test_many_values_of_varying_width(line, number):
    chance = random.Random(1)
    rows = [[number.format(chance.uniform(-1, 1) * 10 ** chance.randint(-5, 5)) for _ in range(6)] for _ in range(900)]
    assert [row.split("|")[-6:] for row in table("".join(line.format(*row) + "\n" for row in rows))[1:]] == rows
