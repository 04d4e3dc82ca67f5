"""Write the synthetic samples in data/. The seed is fixed, so the files come out the same each time."""

import random
from datetime import datetime, timedelta
from pathlib import Path

DATA = Path(__file__).parent.parent / "data"


def samples():
    noise = random.Random(2).gauss
    counts = [round(620 + 64 * step + noise(0, 14)) for step in range(40)]
    yield "thermistor", "adc,temp (C)", [f"{adc},{0.0251 * adc - 12.4 + noise(0, 1.6):.2f}" for adc in counts]

    hours = [round(0.5 + 0.4 * step + noise(0, 0.15), 1) for step in range(24)]
    yield "study", "hours,score", [f"{time},{42 + 4.6 * time + noise(0, 6):.0f}" for time in hours]

    loads = [step / 2 for step in range(1, 11)]
    yield "spring", "load (N),stretch (cm)", [f"{load},{1.06 * load + noise(0, 0.18):.2f}" for load in loads]

    readings = {volts: 4 + 2.5 * volts + noise(0, 0.7) for volts in range(1, 15)}
    readings[13] /= 10
    yield "outlier", "input (V),output (mA)", [f"{volts},{current:.2f}" for volts, current in readings.items()]

    start = datetime(2024, 3, 1)
    offsets = [-99.99 if step in (17, 41, 42) else 12 + 0.21 * step + noise(0, 0.9) for step in range(60)]
    rows = [f"{start + timedelta(hours=6 * step):%Y-%m-%d %H:%M},{value:.2f}" for step, value in enumerate(offsets)]
    yield "drift", "time,offset (mV)", rows

    yield "close", "x,y", ["0.50,0.2", "0.52,0.4", "0.54,0.9"]
    yield "pair", "x,y", ["4,4", "16,12"]


def text(header, rows):
    return "\n".join(["# Synthetic data.", header, *rows, ""])


if __name__ == "__main__":
    for name, header, rows in samples():
        (DATA / f"{name}.csv").write_text(text(header, rows))
