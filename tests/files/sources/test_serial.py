import json
import os
import select
import signal
import subprocess
import termios
from pathlib import Path

import pytest
import serial

from fitline.errors import Problem
from fitline.files.sources import serial_lines, serial_port
from fitline.files.sources.choose import live_or_file, read_to_end
from fitline.files.sources.serial_lines import SerialLines
from support.terminal import FITLINE

PORT = Path("ttyUSB0")


class Device:
    """The far end of a pseudo-terminal, under a name that outlives it."""

    def plug_in(self):
        self.end, self.port = os.openpty()
        PORT.symlink_to(os.ttyname(self.port))

    def unplug(self):
        PORT.unlink()
        os.close(self.end)
        os.close(self.port)

    def send(self, data):
        os.write(self.end, data)


@pytest.fixture
def device(monkeypatch):
    monkeypatch.setattr(serial_port, "POLL", 0.01)
    monkeypatch.setattr(serial_lines, "MID_LINE", 0)
    (device := Device()).plug_in()
    yield device
    device.unplug()


def heard(port, until):
    lines = b""
    for _ in range(500):
        if (lines := lines + (port.gather() or b"")).endswith(until):
            break
    return lines


def test_the_device_is_sent_nothing_and_crlf_is_one_line_end(device):
    port = live_or_file(PORT, baud=115200)
    device.send(b"t,v\r\n1,2\r\n\x13\r\n3,4\r")
    assert heard(port, b"3,4\n") == b"t,v\n1,2\n(noise)\n3,4\n"
    assert not select.select([device.end], [], [], 0.05)[0]
    assert termios.tcgetattr(device.port)[5] == termios.B115200


def test_without_baud_the_port_keeps_its_speed(device):
    settings = termios.tcgetattr(device.port)
    settings[4:6] = termios.B57600, termios.B57600
    termios.tcsetattr(device.port, termios.TCSANOW, settings)
    assert live_or_file(PORT).baud == 57600


def test_it_carries_on_when_the_device_comes_back(device):
    port = live_or_file(PORT)
    device.send(b"1,2\n2,4\n3,6")
    assert heard(port, b"2,4\n") == b"1,2\n2,4\n"
    device.unplug()
    assert (port.gather(), port.gather(), port.is_connected) == (None, None, False)
    device.plug_in()
    port.gather()
    device.send(b"5\n4,8\n")
    assert heard(port, b"4,8\n") == b"4,8\n"


@pytest.mark.parametrize(
    ("mid_line", "sent", "lines"),
    [
        (True, b"23,4.5\r\n124,4.6\r\n", b"124,4.6\n"),
        (True, b"t,v\r\n1,2\r\n", b"t,v\n1,2\n"),
        (False, b"123,4.5\r\n124,4.6\r\n", b"123,4.5\n124,4.6\n"),
        (False, b"4.5\r\n124,4.6\r\n", b"124,4.6\n"),
        (False, b"\xfe\x00\x1c9\x80\r\n\xff\x0271,2\r\n2,4\r\n", b"2,4\n"),
        (False, b"\x00\xff\xfet,v\r\n1,2\r\n", b"t,v\n1,2\n"),
        (False, b"T (\xb0C)\n20\xb0C\n21\xc2\xb0C\n", "T (°C)\n20°C\n21°C\n".encode()),
    ],
)
def test_noise_and_a_partial_first_line_are_passed_over(monkeypatch, mid_line, sent, lines):
    monkeypatch.setattr(serial_lines, "MID_LINE", 1e9 * mid_line)
    picker = SerialLines()
    assert SerialLines().take(sent) == b"".join(picker.take(bytes([byte])) for byte in sent) == lines


def test_nothing_but_noise_names_the_speed(device, monkeypatch):
    monkeypatch.setattr(serial_lines, "SECONDS_OF_NOISE", 0)
    port = live_or_file(PORT, baud=9600)
    device.send(b"\x80\xf8\x00x\xfe" * 20)
    with pytest.raises(Problem, match=r"Only noise .* 9600 baud.*--baud"):
        heard(port, b"never")


@pytest.mark.parametrize("opened", [live_or_file, read_to_end])
def test_a_port_that_is_busy_absent_or_no_port_gets_one_line(device, opened):
    with serial.Serial(str(PORT), exclusive=True), pytest.raises(Problem, match=r"^ttyUSB0: Another program is using"):
        opened(PORT)
    with pytest.raises(Problem, match=r"^ttyUSB9: No such file"):
        opened(Path("ttyUSB9"), baud=9600)
    Path("t.csv").touch()
    with pytest.raises(Problem, match=r"--baud is for a serial port, and t\.csv is not one"):
        opened(Path("t.csv"), baud=9600)


def test_fit_collects_until_ctrl_c(device):
    command = [FITLINE, "fit", PORT, "--baud", "19200", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
        assert run.stderr.readline() == "Reading ttyUSB0 at 19200 baud. Ctrl+C ends it.\n"
        # More than a terminal's buffers hold, so that the rows have been read by the time it is sent.
        device.send(b"t,v\r\n1,2\r\n2,4\r\n4,8\r\n5,1" + b" " * 200_000)
        run.send_signal(signal.SIGINT)
        result = json.loads(run.stdout.read())
    assert (run.returncode, result["n"], result["least_squares"]["m"]) == (0, 3, 2)
