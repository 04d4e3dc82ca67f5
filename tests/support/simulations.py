"""Seeded data whose truth is known, for measuring how often intervals hold and findings are true."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from scipy.signal import lfilter

from fitline.maths.estimates import solve_each
from fitline.maths.findings import find
from fitline.maths.model import Confidence, Model
from fitline.maths.observations import Observations
from fitline.maths.residuals.drift import LIKELY_WALK
from fitline.maths.residuals.survey import survey_of
from fitline.maths.robust import fit_model
from fitline.maths.uncertainty import uncertainty_of


def judged(x, y, weights=None, model=None, confidence=None, **more):
    points = Observations(np.asarray(x, float), np.asarray(y, float), weights, **more)
    return uncertainty_of(fit_model(points, model or Model()), confidence or Confidence())


def kinds(*data, **more):
    return [finding.kind for finding in find(judged(*data, **more))]


def white(chance, x):
    return chance.normal(size=len(x))


def ar(memory):
    def noise(chance, x):
        shocks = chance.normal(size=len(x))
        shocks[1:] *= np.sqrt(1 - memory**2)
        return lfilter([1], [1, -memory], shocks)

    return noise


def walk(chance, x):
    return np.cumsum(chance.normal(size=len(x))) / np.sqrt(len(x))


def smoothed(chance, x):
    return np.convolve(chance.normal(size=len(x) + 19), np.ones(20) / np.sqrt(20), "valid")


def pink(chance, x):
    spectrum = np.fft.rfft(chance.normal(size=4 * len(x)))
    return np.fft.irfft(spectrum / np.sqrt(np.arange(1, len(spectrum) + 1)))[: len(x)] * np.sqrt(len(x)) / 2


def plus_white(noise):
    return lambda chance, x: noise(chance, x) + white(chance, x)


def times(size, noise=white):
    return lambda chance, x: size(x) * noise(chance, x)


def along_x(noise):
    return lambda chance, x: noise(chance, x)[x.argsort().argsort()]


def per_level(chance, x, own=0.5):
    levels, level = np.unique(x.round(1), return_inverse=True)
    return chance.normal(size=len(levels))[level] + white(chance, x) * own


def in_a_bath(chance, x):
    return per_level(chance, x, 1 / 3)


def set_points(levels, jitter=0.005):
    """Ten readings at each, as a reference measures them."""
    return np.repeat(np.arange(1.0, levels + 1), 10) + np.random.default_rng(levels).normal(0, jitter, 10 * levels)


def to_whole_counts(chance, x):
    """For a line that rises by half a count."""
    return np.round(3 + 20 * x + white(chance, x) / 4) - (3 + 20 * x)


def ramp(n):
    return np.linspace(1, 10, n)


def scattered(n):
    return np.random.default_rng(n).uniform(1, 10, n)


def cycle(n):
    return 5 + 3 * np.sin(np.arange(n) * 2 * np.pi / 100) + np.random.default_rng(n).normal(0, 1, n)


LEVELS = np.repeat([1.0, 2, 5, 10, 20, 50, 100, 200], 3)
EVEN_LEVELS = np.repeat(np.arange(1.0, 9), 3)


@dataclass(frozen=True)
class Design:
    x: np.ndarray
    noise: Callable = white
    model: Model = field(default_factory=Model)
    weights: np.ndarray | None = None

    @property
    def truth(self):
        """Constant first."""
        return [0.0 if self.model.through_origin else 3.0, 20.0, 1.0, 0.5][: self.model.degree + 1]

    def draw(self, chance):
        return np.polyval(self.truth[::-1], self.x) + self.noise(chance, self.x)

    def runs(self, count, seed=0):
        """Each run's y and its uncertainty."""
        chance = np.random.default_rng(seed)
        for _ in range(count):
            y = self.draw(chance)
            yield y, judged(self.x, y, self.weights, self.model)


def holds(interval, truth):
    return interval[0] <= truth <= interval[1]


def is_likely_walk(found):
    drift = survey_of(found.judged).drift
    return bool(drift and drift.walk_odds > LIKELY_WALK)


def itself(x):
    return x


INDEPENDENT = {
    "independent, n = 8": Design(ramp(8)),
    "independent, n = 30": Design(ramp(30)),
    "independent, n = 200": Design(ramp(200)),
    "independent, weighted 1/x², 8 levels × 3": Design(LEVELS, times(itself), weights=LEVELS**-2),
    "independent, cubic, n = 100": Design(scattered(100), model=Model(3)),
}
SPOILT = {
    "AR(1) 0.5, n = 200": Design(ramp(200), ar(0.5)),
    "AR(1) 0.9, n = 200": Design(ramp(200), ar(0.9)),
    "AR(1) 0.99, n = 2,000": Design(ramp(2000), ar(0.99)),
    "the same plus white noise": Design(ramp(2000), plus_white(ar(0.99))),
    "AR(1) 0.9, x a noisy cycle, n = 500": Design(cycle(500), ar(0.9)),
    "AR(1) 0.9, n = 20,000": Design(ramp(20_000), ar(0.9)),
    "AR(1) 0.9 along x, rows shuffled, n = 300": Design(scattered(300), along_x(ar(0.9))),
    "AR(1) 0.8, quadratic, n = 300": Design(ramp(300), ar(0.8), Model(2)),
    "AR(1) 0.8, through the origin, n = 200": Design(ramp(200), ar(0.8), Model(through_origin=True)),
    "AR(1) 0.8, weighted 1/x², n = 200": Design(ramp(200), times(itself, ar(0.8)), weights=ramp(200) ** -2),
    "AR(1) 0.8 and scatter ∝ x, n = 300": Design(ramp(300), times(itself, ar(0.8))),
    "a moving average of 20, n = 500": Design(ramp(500), smoothed),
    "replicates share an error, 20 levels × 4": Design(np.repeat(ramp(20), 4), per_level),
    "replicates share an error, 8 set points × 10, x jitters": Design(set_points(8), in_a_bath),
    "scatter ∝ x, 8 levels × 3, 1 to 200": Design(LEVELS, times(itself)),
    "scatter ∝ x, 8 levels × 3, 1 to 8": Design(EVEN_LEVELS, times(itself)),
    "scatter ∝ x², rows shuffled, n = 100": Design(scattered(100), times(np.square)),
    "scatter largest at both ends, n = 200": Design(ramp(200), times(lambda x: 0.3 + abs(x - 5.5))),
    "scatter 5 times larger in the last tenth, n = 500": Design(ramp(500), times(lambda x: 1 + 4 * (x > 9.1))),
    "scatter ∝ x, quadratic, 8 levels × 3": Design(LEVELS, times(itself), Model(2)),
    "scatter ∝ x, through the origin, 8 levels × 3": Design(LEVELS, times(itself), Model(through_origin=True)),
    "scatter ∝ x, weighted only 1/x, 8 levels × 3": Design(LEVELS, times(itself), weights=1 / LEVELS),
    "robust, independent, n = 30": Design(ramp(30), model=Model(robust=True)),
    "robust, rounded to 4 times the sd, n = 30": Design(np.linspace(0, 0.025, 30), to_whole_counts, Model(robust=True)),
    "robust, AR(1) 0.8, n = 200": Design(ramp(200), ar(0.8), Model(robust=True)),
    "robust, scatter ∝ x, n = 100": Design(ramp(100), times(itself), Model(robust=True)),
}
# Too few points to show their trouble every time, or noise that no interval can allow for in full.
HARD = {
    "1/f noise, n = 1,000": Design(ramp(1000), pink),
    "a random walk, n = 500": Design(ramp(500), walk),
    "AR(1) 0.5, n = 15": Design(ramp(15), ar(0.5)),
    "AR(1) 0.5, n = 30": Design(ramp(30), ar(0.5)),
    "AR(1) 0.5, n = 60": Design(ramp(60), ar(0.5)),
    "AR(1) 0.9, n = 30": Design(ramp(30), ar(0.9)),
    "AR(1) 0.9, n = 60": Design(ramp(60), ar(0.9)),
    "a random walk, n = 50": Design(ramp(50), walk),
    "replicates share an error, 6 levels × 3": Design(np.repeat(ramp(6), 3), per_level),
    "the same, 4 levels × 10": Design(set_points(4, 0), in_a_bath),
    "the same, 4 set points × 10, x jitters": Design(set_points(4), in_a_bath),
    "the same, 3 set points × 10, x jitters": Design(set_points(3), in_a_bath),
    "scatter ∝ x, 8 levels × 1, 1 to 200": Design(LEVELS[::3], times(itself)),
    "robust, independent, n = 10": Design(ramp(10), model=Model(robust=True)),
}


def _clean(place, noise=white, rounded=itself, **more):
    def make(chance):
        x = place(chance)
        return x, rounded(2 * x + noise(chance, x)), more

    return make


# Each takes a generator, and gives x, y and the other arguments of `judged`.
CLEAN = {
    **{f"{n:,} points in order": _clean(lambda _, n=n: ramp(n)) for n in (5, 8, 12, 30, 100, 1000, 100_000)},
    **{f"{n:,} points at random": _clean(lambda c, n=n: c.uniform(0, 10, n)) for n in (5, 20, 200, 10_000)},
    "20 points, x lognormal": _clean(lambda chance: chance.lognormal(0, 1.5, 20)),
    "20 points, through the origin": _clean(lambda _: ramp(20), model=Model(through_origin=True)),
    "40 points, cubic": _clean(lambda _: ramp(40), model=Model(3)),
    "4 set points × 10, x jitters": _clean(lambda _: set_points(4)),
    "5 levels × 2": _clean(lambda _: np.repeat(ramp(5), 2)),
    "8 levels × 3": _clean(lambda _: LEVELS),
    "8 levels × 3, weighted 1/x²": _clean(lambda _: LEVELS, times(itself), weights=LEVELS**-2),
    "50 points, rounded to twice the sd": _clean(lambda _: ramp(50), rounded=lambda y: np.round(y / 2) * 2),
    "200 points that flicker by a count": _clean(
        lambda _: ramp(200) / 100, rounded=lambda y: 20 + np.round(y / 3) / 16
    ),
    "30 points, two idle group columns": _clean(
        lambda _: ramp(30), groupings={"a": np.arange(30.0) % 3, "b": np.arange(30.0) // 10}
    ),
}


def solve(uncertainty, y, readings=1):
    return solve_each(uncertainty, np.array([y], float), readings)[0]
