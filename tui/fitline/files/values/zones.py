"""Zones that are named for a place, such as Europe/Berlin, whose offset changes with the season."""

from datetime import timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import numpy as np

from fitline.files.values.shapes import Floats
from fitline.timebase import UNITS, to_datetime

STEP = 15 * UNITS["minute"]  # clocks change only on a quarter of an hour


def zone_of(place: str) -> ZoneInfo | None:
    try:
        return ZoneInfo(place)
    except ZoneInfoNotFoundError, ValueError, OSError:
        return None


def offsets_at(times: Floats, zone: ZoneInfo) -> tuple[Floats, bool]:
    """How far each time on the zone's clocks is ahead of UTC, and whether any is in an hour that they show twice."""
    steps, places = np.unique(np.nan_to_num(times) // STEP, return_inverse=True)
    moments = [to_datetime(int(step) * STEP).replace(tzinfo=zone) for step in steps.tolist()]
    first, second = (
        np.array([(moment.replace(fold=fold).utcoffset() or timedelta()) / timedelta.resolution for moment in moments])
        for fold in (0, 1)
    )
    return np.where(np.isnan(times), np.nan, first[places]), bool((first > second).any())
