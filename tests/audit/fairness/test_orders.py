import random
from itertools import permutations
from statistics import fmean, pvariance

import pytest

from p2pcards.audit.fairness.chance import Finding
from p2pcards.audit.fairness.orders import ENOUGH_DECKS, FEWEST_DECKS, Tally, heat, judge_orders
from tests.audit.fairness.shufflers import biased_swap, off_by_one, only_cut, real, tally_of


def judged(shuffler, decks):
    return judge_orders(tally_of(shuffler, decks, random.Random(1)))


@pytest.mark.parametrize("decks", [FEWEST_DECKS, 300, 10_000])
def test_the_real_permutation_passes(decks):
    assert judged(real, decks).finding is Finding.CONSISTENT


def test_the_classic_biased_swap_is_caught():
    orders = judged(biased_swap, ENOUGH_DECKS)
    assert orders.finding is Finding.SUSPICIOUS
    assert orders.results["positions"].p < 1e-4


def test_an_off_by_one_shuffle_is_caught_at_once():
    assert judged(off_by_one, FEWEST_DECKS).finding is Finding.SUSPICIOUS


def test_only_the_neighbours_betray_a_fixed_order_that_is_evenly_cut():
    order = real(36, random.Random(1))
    orders = judge_orders(Tally(36, (order[cut:] + order[:cut] for cut in range(36))))
    assert [name for name, one in orders.results.items() if one.p < 0.01] == ["neighbours"]
    assert orders.finding is Finding.SUSPICIOUS


def test_too_few_decks_get_no_p_value():
    orders = judged(only_cut, FEWEST_DECKS - 1)
    assert orders.finding is Finding.TOO_FEW
    assert {orders.p, *(one.p for one in orders.results.values())} == {None}


@pytest.mark.parametrize("size", [5, 6])
@pytest.mark.parametrize("name", ["positions", "neighbours"])
def test_a_statistic_has_the_moments_of_its_chi_square_over_all_pairs_of_decks(name, size):
    """By symmetry the first deck can stay fixed. N decks have (N-1)/N of the limit's variance."""
    first = range(size)
    results = [judge_orders(Tally(size, [first, one])).results[name] for one in permutations(first)]
    statistics, freedom = [one.observed for one in results], results[0].expected
    assert fmean(statistics) == pytest.approx(freedom)
    assert pvariance(statistics) == pytest.approx(2 * freedom / 2)


def test_p_values_of_fair_shuffles_are_even_at_the_fewest_decks():
    rng = random.Random(1)
    runs = [judge_orders(tally_of(real, FEWEST_DECKS, rng)).results for _ in range(300)]
    for name in runs[0]:
        p_values = [run[name].p for run in runs]
        assert 0.44 < fmean(p_values) < 0.62
        assert 15 <= sum(p < 0.1 for p in p_values) <= 45


def test_the_heat_map_draws_the_empty_diagonal_of_an_off_by_one_shuffle():
    levels = heat(tally_of(off_by_one, 400, random.Random(1)))
    assert {row[card] for card, row in enumerate(levels)} == {-2}
    assert sum(level == 0 for row in levels for level in row) > 0.85 * 36 * 36
