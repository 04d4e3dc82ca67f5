import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from fitline.maths.distributions import chi2_tail, f_tail, t_for, t_for_each, two_tailed


@pytest.mark.parametrize("dof", [1, 1.5, 2, 3, 7, 30, 400, 1999, 2000, 10**7, math.inf])
@pytest.mark.parametrize("level", [0.01, 0.5, 0.95, 0.999999])
def test_t_quantile_matches_scipy(level, dof):
    assert t_for(level, dof) == pytest.approx(stats.t.isf((1 - level) / 2, dof), rel=1e-9)


def test_many_quantiles_at_once_are_close():
    dofs = np.geomspace(1, 500, 60)
    assert t_for_each(0.95, dofs) == pytest.approx(stats.t.ppf(0.975, dofs), rel=1e-3)


@given(st.floats(0, 30), st.floats(1, 5000))
def test_t_tail_matches_scipy(t, dof):
    assert two_tailed(t, dof) == pytest.approx(2 * stats.t.sf(t, dof), rel=1e-7, abs=0)


@given(st.floats(0, 30), st.integers(1, 100), st.integers(1, 10**5))
def test_f_tail_matches_scipy(f, top, bottom):
    assert f_tail(f, top, bottom) == pytest.approx(stats.f.sf(f, top, bottom), rel=1e-7, abs=1e-290)


@given(st.floats(-6, 12), st.sampled_from([1, 2, 6, 99, 10**4, 10**7]))
def test_chi2_tail_matches_scipy(sds, dof):
    chi2 = max(dof + sds * math.sqrt(2 * dof), 0)
    assert chi2_tail(chi2, dof) == pytest.approx(stats.chi2.sf(chi2, dof), rel=1e-6, abs=0)
