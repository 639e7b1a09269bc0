from collections import Counter
from math import comb, exp

import pytest

from p2pcards.audit.fairness.chance import (
    Finding,
    Odds,
    chi_square_tail,
    finding_for,
    overall,
    poisson_tails,
    summed,
)

COIN = Odds.of(Counter({0: 1, 1: 1}))


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [(3.841, 1, 0.05), (5.991, 2, 0.05), (15.086, 5, 0.01), (149.449, 100, 0.001), (0, 7, 1)],
)
def test_chi_square_tails_are_those_of_the_printed_tables(statistic, freedom, tail):
    assert chi_square_tail(statistic, freedom) == pytest.approx(tail, rel=1e-3)


def test_a_huge_statistic_has_no_chance_and_does_not_overflow():
    assert chi_square_tail(1e9, 1225) == 0


def test_both_poisson_tails_include_the_count():
    assert poisson_tails(0, 3) == pytest.approx((exp(-3), 1))
    assert poisson_tails(2, 3) == pytest.approx((8.5 * exp(-3), 1 - 4 * exp(-3)))


def test_several_tests_need_a_smaller_p_than_one():
    assert finding_for(overall([0.0005])) is Finding.SUSPICIOUS
    assert finding_for(overall([0.0005, 0.4, 0.9])) is Finding.CONSISTENT


def test_a_long_sum_keeps_its_exact_tails_in_little_room():
    heads = summed([COIN] * 1001)
    at_most = sum(comb(1001, count) for count in range(431)) / 2**1001
    assert heads.tails(430)[0] == pytest.approx(at_most, rel=1e-9)
    assert heads.tails(571)[1] == pytest.approx(at_most, rel=1e-9)
    assert heads.mean == pytest.approx(500.5)
    assert heads.tails(0) == pytest.approx((0, 1))
    assert len(heads.chances) < 400


def test_quantiles_of_ten_coins():
    heads = summed([COIN] * 10)
    assert (heads.quantile(0.025), heads.quantile(0.975)) == (2, 8)
