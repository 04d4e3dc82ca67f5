"""An answer is marked as an extrapolation past either end of the data, and at neither end itself."""

import fitline

RESULT = fitline.fit([1, 2, 3, 4], [2.1, 3.9, 6.1, 7.9])


def test_predictions():
    assert RESULT.predict([0.99, 1, 2.5, 4, 4.01]).extrapolating.tolist() == [True, False, False, False, True]


def test_solutions():
    assert RESULT.solve([1, 5, 9]).extrapolating.tolist() == [True, False, True]
