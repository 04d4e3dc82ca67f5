"""Write the synthetic samples in data/. The seed is fixed, so the files come out the same each time."""

import math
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

    noise = random.Random(7).gauss
    codes = [(volts, round(38 + 1228 * volts + noise(0, 1.5))) for volts in (step / 4 for step in range(13))]
    yield "adc", "code,volts", [f"{code},{volts}" for volts, code in codes]

    ohms = {celsius: 10_000 * math.exp(3950 * (1 / (celsius + 273.15) - 1 / 298.15)) for celsius in range(0, 85, 5)}
    yield "ntc", "R,T", [f"{resistance:.0f},{celsius + noise(0, 0.05):.2f}" for celsius, resistance in ohms.items()]

    swings = [(step / 10, 0.01 if step < 7 else 0.02) for step in range(2, 12)]
    rows = [f"{length},{2 * math.pi * math.sqrt(length / 9.81) + noise(0, sd):.3f},{sd}" for length, sd in swings]
    yield "pendulum", "L,T,sT", rows

    standards = [conc for conc in (1, 2, 5, 10, 20, 50, 100, 200) for _ in range(3)]
    yield "assay", "conc,area", [f"{conc},{0.6 + 12.4 * conc * (1 + noise(0, 0.03)):.1f}" for conc in standards]

    offsets = {"A": 0.4, "B": 3.1, "C": -2.2}
    readings = [
        (name, t, offset + 0.5 * t + noise(0, 0.15)) for t in range(0, 20, 2) for name, offset in offsets.items()
    ]
    yield "sensors", "sensor,reference,reading", [f"{name},{t},{value:.2f}" for name, t, value in readings]


def text(header, rows):
    return "\n".join(["# Synthetic data.", header, *rows, ""])


if __name__ == "__main__":
    for name, header, rows in samples():
        (DATA / f"{name}.csv").write_text(text(header, rows))
