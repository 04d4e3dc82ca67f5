"""The coordinates in which descent runs."""

from collections.abc import Sequence
from typing import NamedTuple

from fitline.errors import Problem
from fitline.maths.curve import Box, Curve
from fitline.maths.least_squares import Fit

SCALINGS = {
    "standard": "centre each axis and divide by its spread",
    "unit": "the plot's home range is 0 to 1",
    "raw": "the numbers as given",
}

type Parameters = Sequence[float]


class Scale(NamedTuple):
    """u = (x - x0) / x_unit, and v = (y - y0) / y_unit. Descent fits v by a mix of features, one to a parameter.

    The features are the model's powers of u, lowest first. With standard scaling each also has the lower ones taken
    out of it, and is divided by its spread.
    """

    x0: float
    y0: float
    x_unit: float
    y_unit: float
    features: tuple[Curve, ...]

    def to_parameters(self, curve: Curve) -> list[float]:
        raised = curve - Curve.line(0.0, self.y0, self.x0)
        return [share / self.y_unit for share in raised.in_terms_of(self.features)]

    def to_curve(self, parameters: Parameters) -> Curve:
        return Curve.mix([value * self.y_unit for value in parameters], self.features, self.y0)


def choose_scale(scaling: str, fit: Fit, home: Box) -> Scale:
    model = fit.model
    if scaling == "standard":
        y0 = 0.0 if model.through_origin else fit.sums.y0
        return Scale(fit.basis.x0, y0, fit.x_spread, fit.y_spread, fit.basis.curves)
    if scaling == "raw":
        x0, y0, x_unit, y_unit = 0.0, 0.0, 1.0, 1.0
    elif model.through_origin:
        x0, y0, x_unit, y_unit = 0.0, 0.0, max(-home.left, home.right), max(-home.bottom, home.top) or 1.0
    else:
        x0, y0, x_unit, y_unit = home.left, home.bottom, home.right - home.left, home.top - home.bottom or 1.0
    reach = max(x0 - fit.sums.box.left, fit.sums.box.right - x0) / x_unit
    if not model.is_straight and max(reach, x_unit, 1 / x_unit) > 1e100 ** (1 / model.degree):
        raise Problem(f"With {scaling} scaling these powers of x are too large or small. Use standard scaling.")
    size = model.degree + 1
    features = (tuple(x_unit**-power if k == power else 0.0 for k in range(size)) for power in model.powers)
    return Scale(x0, y0, x_unit, y_unit, tuple(Curve(terms, x0) for terms in features))
