import math

import pytest

from reference.bayes import beta_binomial
from reference.examples.four_ways import three_ways
from reference.probability import Beta


def test_the_four_ways_agree_under_a_conjugate_prior():
    closed = beta_binomial(Beta(2, 2), 7, 3)
    numeric, fit, chain = three_ways(Beta(2, 2))
    assert [closed.mean, numeric.mean, fit.q.mean] == pytest.approx(
        [9 / 14] * 3
    )
    assert [numeric.log_evidence, fit.bound] == pytest.approx(
        [math.log(2 / 2145)] * 2
    )
    assert abs(chain.mean[0] - 9 / 14) < 5 * chain.mc_error[0] < 0.02
