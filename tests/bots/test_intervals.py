from random import Random
from statistics import stdev

import pytest

from p2pcards.bots.intervals import gain_interval, share_interval


@pytest.mark.parametrize(("hits", "trials"), [(1, 29), (15, 148), (81, 263)])
def test_wilsons_ends_are_the_shares_from_which_the_count_is_196_deviations(hits, trials):
    low, high = share_interval(hits, trials)
    deviations = [(hits - p * trials) / (trials * p * (1 - p)) ** 0.5 for p in (low, high)]
    assert deviations == pytest.approx([1.96, -1.96], abs=0.001)


def test_a_share_stays_between_nothing_and_all():
    assert share_interval(0, 20) == pytest.approx((0, 0.1611), abs=0.0001)
    assert share_interval(20, 20) == pytest.approx((0.8389, 1), abs=0.0001)


def test_too_little_play_gives_no_interval():
    assert share_interval(0, 0) is None
    assert gain_interval([5] * 9, [4] * 9) is None


def test_equal_matches_give_students_interval():
    gains = [40, -25, 10, 0, 85, -60, 15, 30, -5, 70]
    margin = 2.262 * stdev(gains) / 10**0.5 / 4
    assert gain_interval(gains, [4] * 10) == pytest.approx((4 - margin, 4 + margin), abs=0.02)


def test_the_gain_interval_covers_the_true_mean_95_times_in_100():
    rng, deals, covered = Random(1), [4] * 19 + [1], 0
    for _ in range(1000):
        low, high = gain_interval([round(rng.gauss(3 * count, 50)) for count in deals], deals)
        covered += low < 3 < high
    assert 930 < covered < 970
