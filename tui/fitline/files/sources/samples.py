"""The sample files that ship with the package."""

from importlib.util import find_spec
from pathlib import Path

from fitline.errors import Problem
from fitline.files.sources.file import File
from fitline.text import quoted

SAMPLES = {
    "thermistor": "a sensor calibration: ADC counts against temperature",
    "study": "hours of study against exam score, with wide scatter",
    "spring": "load against stretch, a line through the origin",
    "outlier": "a good line with one mistyped reading",
    "drift": "a logger's dated readings, with -99.99 for gaps",
    "adc": "converter codes against known voltages",
    "ntc": "a thermistor's resistance against temperature, which curves",
    "pendulum": "length against period, with error bars",
    "assay": "standards in triplicate, whose scatter grows with x",
    "sensors": "three sensors in one file",
    "close": "three points close together",
    "pair": "two points",
}


def sample_source(name: str) -> File:
    if name not in SAMPLES:
        raise Problem(f"There is no sample {quoted(name)}. The samples are {', '.join(SAMPLES)}.")
    package = find_spec("fitline_data")
    if package is None or not package.submodule_search_locations:
        raise Problem("The samples are missing: install fitline with pip.")
    return File(Path(next(iter(package.submodule_search_locations)), f"{name}.csv"), f"sample {name}")
