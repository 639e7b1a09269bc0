from collections import Counter
from contextlib import suppress
from itertools import permutations, product

import pytest

from p2pcards.crypto.group import BASE
from p2pcards.crypto.permutation import random_permutation
from p2pcards.crypto.shuffle import prepare_shuffle
from tests.crypto.dealing import seeded


def giving(stream):
    rest = iter(stream)
    return lambda count: bytes([next(rest) for _ in range(count)])


@pytest.mark.parametrize(
    ("size", "values", "draws"),
    # Five cards read three bits of a byte, and the fifth draw serves those that draw again.
    [(3, 256, 2), (5, 8, 5)],
)
def test_every_order_comes_from_equally_many_outputs_of_the_generator(size, values, draws):
    orders = Counter()
    for stream in product(range(values), repeat=draws):
        with suppress(StopIteration):
            orders[random_permutation(size, giving(stream))] += 1
    assert set(orders) == set(permutations(range(size)))
    assert len(set(orders.values())) == 1


def test_first_draw_of_a_full_pack_picks_every_card_equally_often():
    picked = Counter()
    for byte in range(256):
        with suppress(StopIteration):  # No byte is spare, so drawing again runs out.
            picked[random_permutation(52, giving([byte, *[0] * 50]))[-1]] += 1
    assert picked == dict.fromkeys(range(52), 4)


def test_a_shuffle_takes_its_order_from_that_permutation():
    assert prepare_shuffle(9, BASE, seeded()).order == random_permutation(9, seeded())
