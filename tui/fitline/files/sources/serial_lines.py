"""Pick the whole lines out of what a serial port hears."""

import re
import time

from fitline.files.options import MAX_LINE_BYTES

NOISE = b"(noise)"
MID_LINE = 0.15  # seconds: what comes this soon after opening may be the end of a line
SECONDS_OF_NOISE = 5
_NUMBER = re.compile(rb"(?<![A-Za-z_\d.])\d[\d.]*")
_LATIN_UNIT = re.compile(rb"(?<=[\d (\[])[\xb0\xb5](?=[A-Za-z])")  # ° and µ, as many devices send them
_GARBLED = re.compile("[\0-\x08\x0b\x0c\x0e-\x1a\x1c-\x1f\x7f-\x9f\ufffd]")


class SerialLines:
    """For one connection. Lines come out in UTF-8 and end in LF, however the device ends them."""

    def __init__(self) -> None:
        self._opened = time.monotonic()
        self._rest = b""
        self._joined_mid_line: bool | None = None
        self._first: bytes | None = None  # held until the next line shows whether it is whole
        self._at_start = True
        self._has_readings = False
        self._noisy_seconds: set[int] = set()
        self._noise_bytes = self._clean_bytes = 0

    @property
    def is_all_noise(self) -> bool:
        """As at the wrong speed. A device's start-up noise is over sooner."""
        return len(self._noisy_seconds) > SECONDS_OF_NOISE and self._noise_bytes > 10 * self._clean_bytes

    def take(self, heard: bytes) -> bytes:
        if not heard:
            return b""
        age = time.monotonic() - self._opened
        if self._joined_mid_line is None:
            self._joined_mid_line = age < MID_LINE
        if garbled := len(_GARBLED.findall(_decoded(heard))):
            self._noise_bytes += len(heard) if 10 * garbled > len(heard) else 0
            if len(self._noisy_seconds) <= SECONDS_OF_NOISE:
                self._noisy_seconds.add(int(age))
        *lines, self._rest = re.split(rb"[\r\n]", self._rest + heard)
        if len(self._rest) > MAX_LINE_BYTES // 2:
            self._rest = b"\x01"
        return b"".join(kept + b"\n" for line in lines for kept in self._whole(self._clean(line)) if kept)

    def _clean(self, line: bytes) -> bytes:
        *garbled, last = _GARBLED.split(_decoded(line.strip(b"\0")))
        if not garbled:
            self._clean_bytes += len(line)
            self._has_readings |= bool(_NUMBER.search(line))
            return last.encode()
        if self._has_readings:
            return NOISE
        is_header = re.fullmatch(r"[A-Za-z][ -~]*[,;\t][ -~\t]+", last) and not _NUMBER.search(last.encode())
        return last.encode() if is_header else b""

    def _whole(self, line: bytes) -> list[bytes]:
        if self._at_start:
            self._at_start = False
            if self._joined_mid_line and _NUMBER.search(line):
                return []
            if _NUMBER.search(line):
                self._first = line
                return []
        elif self._first and line:
            first, self._first = self._first, None
            return [first, line] if len(_NUMBER.findall(first)) >= len(_NUMBER.findall(line)) else [line]
        return [line]


def _decoded(line: bytes) -> str:
    return _LATIN_UNIT.sub(lambda sign: b"\xc2" + sign[0], line).decode(errors="replace")
