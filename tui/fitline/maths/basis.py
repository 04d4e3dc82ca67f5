"""The model's polynomials, made orthonormal over the points. In them, each coefficient is one plain sum."""

import math
from dataclasses import replace
from functools import cached_property

from fitline.errors import Problem
from fitline.frozen import Frozen
from fitline.maths.curve import Curve, Floats, Value
from fitline.maths.model import Model
from fitline.maths.observations import Observations, weighted
from fitline.maths.sums import Sums, dot, totals

FAINTEST = 1e-7  # what a power of x must add to the lower ones, as a share of its own size, to be told from them


class Basis(Frozen):
    """q₀ is 1, or x through the origin, and q[k+1] ∝ (x - x0 - centres[k])·q[k] - norms[k]·q[k-1].

    The weighted mean of q[j]·q[k] is 1 where j = k, and otherwise 0. For a line, q₁ is x standardised.
    """

    x0: float
    through_origin: bool
    centres: tuple[float, ...]
    norms: tuple[float, ...]

    def at(self, x: Value) -> list[Value]:
        offset = x - self.x0
        values = [offset / self.norms[0] if self.through_origin else offset**0]
        for k, centre in enumerate(self.centres):
            value = offset - centre
            if k or self.through_origin:
                value *= values[k]
            if k:
                value -= self.norms[k] * values[k - 1]
            value *= 1 / self.norms[k + 1]
            values.append(value)
        return values

    @cached_property
    def curves(self) -> tuple[Curve, ...]:
        zeros = [0.0] * (len(self.norms) + self.through_origin)
        rows = [zeros, [(power == self.through_origin) / self.norms[0] for power in range(len(zeros))]]
        for centre, norm, next_norm in zip(self.centres, self.norms, self.norms[1:], strict=False):
            parts = zip([0.0, *rows[-1]], rows[-1], rows[-2], strict=False)
            rows.append([(raised - centre * last - norm * before) / next_norm for raised, last, before in parts])
        return tuple(Curve(tuple(row), self.x0) for row in rows[1:])


def orthonormal(points: Observations, sums: Sums, model: Model) -> tuple[Basis, list[float]]:
    """The basis, and the weighted mean of each q times y. Unless through the origin, y is measured from sums.y0."""
    y0 = 0.0 if model.through_origin else sums.y0
    sxx, sxy, _ = sums.about_zero() if model.through_origin else (sums.sxx, sums.sxy, 0.0)
    spread = math.sqrt(max(sxx, 0.0) / sums.weight)
    if not spread:
        raise Problem("All the weight is on one x, so the points do not fix a line.")
    projections = [sxy / sums.weight / spread]
    if model.through_origin:
        basis = Basis(0.0, True, (), (spread,))
    else:
        basis, projections = Basis(sums.x0, False, (sums.x_rest,), (1.0, spread)), [sums.y_rest, *projections]

    def pieces(x: Floats, y: Floats, w: Floats | None) -> tuple[float, ...]:
        """Of the next polynomial, before its centre is taken off."""
        *earlier, last = basis.at(x)
        grown = (x - basis.x0 - guess) * last
        if earlier:
            grown -= basis.norms[-1] * earlier[-1]
        heavy = weighted(grown, w)
        return dot(heavy, last), dot(heavy, grown), dot(heavy, y - y0)

    while len(projections) < model.size:
        guess = basis.centres[-1] if basis.centres else sums.x_mean
        centre, square, moment = (part / sums.weight for part in totals(pieces(*block) for block in points.blocks()))
        norm = math.sqrt(max(square - centre * centre, 0.0))
        if norm <= FAINTEST * math.hypot(centre, basis.norms[-1] if basis.centres else 0.0):
            raise Problem(f"The x values are too few or too bunched to fix a polynomial of degree {model.degree}.")
        basis = replace(basis, centres=(*basis.centres, guess + centre), norms=(*basis.norms, norm))
        projections.append((moment - centre * projections[-1]) / norm)
    if not all(
        1e-290 < abs(curve.terms[power]) < 1e290 for power, curve in zip(model.powers, basis.curves, strict=True)
    ):
        raise Problem(f"The x values are too large or too small for a polynomial of degree {model.degree}. Scale them.")
    return basis, projections
