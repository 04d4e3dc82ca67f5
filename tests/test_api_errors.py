"""The API's `sigma` and `errors`, against numpy and scipy."""

import numpy as np
import pytest
from scipy import stats

import fitline


def test_each_sigma_sets_its_points_weight_and_the_standard_errors():
    x, y, sigmas = [1, 2, 4, 5, 7, 8, 10, 12], [9, 4, 12, 8, 19, 13, 16, 24], np.array([2, 3, 2.5, 4, 2, 3, 5, 4])
    line, covariance = np.polyfit(x, y, 1, w=1 / sigmas, cov="unscaled")
    result = fitline.fit(x, y, sigma=sigmas)
    assert (result.m, result.b) == pytest.approx(line)
    assert (result.m_stderr, result.b_stderr) == pytest.approx(np.sqrt(np.diag(covariance)))


def test_textbook_errors_ignore_a_drift_that_widens_the_default_ones():
    x = np.arange(300.0)
    y = x + np.random.default_rng(0).normal(size=len(x)).cumsum()
    plain = stats.linregress(x, y).stderr
    assert fitline.fit(x, y, errors="textbook").m_stderr == pytest.approx(plain)
    assert fitline.fit(x, y).m_stderr > 2 * plain
