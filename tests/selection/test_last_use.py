"""Closing up a table's gaps in place gives what copying its points does."""

import random

import numpy as np
import pytest

from fitline.files import table
from fitline.files.options import ReadOptions
from fitline.selection.binding import plan
from fitline.selection.recipe import Recipe
from fitline.selection.select import select
from support.reading import table_of

ODD_LINES = ["", "# a mark", "sensor was moved", "A,{0},,1", "B,NA,{0},", "A,{0},ERR,2", "B,{0},{0},"]
RECIPES = [
    Recipe("t", "v"),
    Recipe("row", "v"),
    Recipe("t", "ln(v-20)", weight="w", from_="9"),
    Recipe("t", "v-t", by="who", where="t < 50"),
]


def outcome(content, recipe, is_last_use):
    chosen = select(table_of(content, plan(recipe)), recipe, ReadOptions(), is_last_use)
    arrays = chosen.x, chosen.y, chosen.weights, chosen.groups and chosen.groups.values, *chosen.groupings.values()
    lines = chosen.description.lines
    return [str(np.asarray(values).tolist()) for values in arrays], +lines.counts, lines.entries


@pytest.mark.parametrize("recipe", RECIPES)
def test_the_points_and_the_report_are_the_same(recipe, monkeypatch):
    monkeypatch.setattr(table, "PIECE", 7)
    for seed in range(25):
        chance = random.Random(seed)
        rows = [f"{'AB'[t % 2]},{t},{t + chance.random():.3f},{t % 3 + 1}" for t in range(60)]
        for place in (*chance.sample(range(5, 58), 6), 58, 59):
            rows[place] = chance.choice(ODD_LINES).format(place)
        content = "\n".join(["who,t,v,w", *rows, ""])
        assert outcome(content, recipe, True) == outcome(content, recipe, False), seed


def test_no_copy_is_made():
    held = table_of("t,v\n1,2\n2,\n3,7\n4,8\n")
    assert np.shares_memory(select(held, Recipe(), ReadOptions(), is_last_use=True).x, held["t"])
