import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from fitline.maths.residuals.sample import run_lengths
from fitline.maths.sums import extremes, median

VALUES = st.lists(st.floats(-1e100, 1e100) | st.just(np.nan), min_size=1, max_size=12).map(np.array)


@given(VALUES)
def test_the_median_and_the_extremes_are_numpys(values):
    np.testing.assert_equal([median(values), *extremes(values)], [np.median(values), values.min(), values.max()])


@given(st.sets(st.integers(0, 19)))
def test_runs_last_until_the_next_one_starts(starts):
    starts = np.array(sorted(starts), np.intp)
    assert run_lengths(starts, 20).tolist() == np.diff(starts, append=20).tolist()
