"""Descent's last two parameters as a plane: m across and b up, or a polynomial's two highest powers."""

import math
from collections.abc import Sequence

import numpy as np

from fitline.drawing.axis import Point
from fitline.maths.curve import Curve, Floats
from fitline.maths.descent.scaling import Parameters
from fitline.maths.descent.surface import Surface


class Plane:
    """It passes through the minimum. A path that has more parameters is shown as its shadow."""

    def __init__(self, surface: Surface) -> None:
        self._surface, self._scale = surface, surface.scale
        features, basis = self._scale.features, surface.fit.basis.curves
        self.best: Point = surface.best[-1], surface.best[-2]
        # How far the curve moves, in the fit's orthonormal basis, for a unit across and a unit up.
        self._moves = np.array([feature.in_terms_of(basis) for feature in features[:-3:-1]])
        self._anchor, self._size = features[0].x0, len(features[0].terms)
        powers = (Curve(tuple(row), self._anchor) for row in np.eye(self._size).tolist())
        self._shares = np.array([power.in_terms_of(features)[:-3:-1] for power in powers])
        with np.errstate(all="ignore"):
            steep, flat = np.linalg.svd(self._moves, compute_uv=False).tolist()
        self.typical_step = 0.5 * surface.spread / steep
        two = len(features) == 2  # then the surface has the flat direction to more digits
        self.length_over_width = math.sqrt(surface.steepest / surface.flattest) if two else steep / max(flat, 1e-150)

    def places(self, curves: Sequence[Curve]) -> Floats:
        """A row for each curve. Paths are long, so this is `Scale.to_parameters` for many at once."""
        padding = (0.0,) * self._size
        terms = np.array([(curve.about(self._anchor).terms + padding)[: self._size] for curve in curves])
        terms[:, 0] -= self._scale.y0
        with np.errstate(all="ignore"):
            places: Floats = np.clip(np.nan_to_num(terms @ self._shares / self._scale.y_unit), -1e300, 1e300)
        return places

    def place(self, curve: Curve) -> Point:
        across, up = self.places([curve])[0].tolist()
        return across, up

    def curve_at(self, place: Point) -> Curve:
        return self._scale.to_curve([*self._surface.best[:-2], place[1], place[0]])

    def downhill(self, parameters: Parameters) -> Point:
        *_, up, across = self._surface.gradient(parameters)
        return -across, -up

    def heights(self, across: Floats, up: Floats) -> Floats:
        """On a grid, with a row for each of `up`: the root of the error above its least, in no particular unit."""
        gaps = across - self.best[0], up - self.best[1]
        unit = max(float(np.abs(gap).max()) for gap in gaps) or 1.0
        moves = self._moves / np.abs(self._moves).max()
        misses = (gaps[0] / unit)[:, None] * moves[0] + (gaps[1] / unit)[:, None, None] * moves[1]
        heights: Floats = np.sqrt((misses * misses).sum(axis=2))
        return heights
