"""Who runs in each kind of race."""

from dataclasses import replace
from typing import Literal, NamedTuple

from fitline.maths.descent.rules import RULES
from fitline.maths.descent.surface import Surface
from fitline.text import short
from fitline.workspace.settings import Settings

RANDOM_STARTS = 5
SHARES_OF_LIMIT = (0.01, 0.1, 0.5, 0.9, 1.1)  # from a crawl to a divergence
TIMES_DEFAULT = (0.1, 0.3, 1, 3, 10)  # for a rule with no known limit

# `rules` gives each rule its default rate, `best` its best, and `shared` gives them all the rate that is set.
type Race = Literal["rules", "best", "shared", "rates", "starts"]
OF_RULES: tuple[Race, ...] = ("rules", "best", "shared")
WITH_OWN_RATES: tuple[Race, ...] = ("rules", "best", "rates")
TITLES: dict[Race, str] = {
    "rules": "each at its default rate",
    "best": "each at its best rate",
    "shared": "all at one rate",
    "rates": "one rule, five rates",
    "starts": "from random starts",
}


class Entrant(NamedTuple):
    label: str
    settings: Settings


def entrants(race: Race | None, settings: Settings, surface: Surface) -> list[Entrant]:
    rule, tuning = RULES[settings.method], settings.tuning
    if race in OF_RULES:
        shared = (settings.rate or rule.default_rate(surface, tuning)) if race == "shared" else None
        rates = (each.best_rate(surface, tuning) if race == "best" else shared for each in RULES.values())
        return [
            Entrant(name, replace(settings, method=name, rate=rate)) for name, rate in zip(RULES, rates, strict=True)
        ]
    if race == "rates":
        base = (rule.rate_limit or rule.default_rate)(surface, tuning)
        texts = [short(share * base, 2) for share in (SHARES_OF_LIMIT if rule.rate_limit else TIMES_DEFAULT)]
        return [Entrant(rule.name, replace(settings, rate=float(text))) for text in texts]
    if race == "starts":
        seeds = range(settings.seed, settings.seed + RANDOM_STARTS)
        return [Entrant(f"seed {seed}", replace(settings, start="random", seed=seed)) for seed in seeds]
    return [Entrant(rule.name, settings)]
