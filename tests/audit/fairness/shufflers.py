"""Seeded shuffles, fair and flawed, and how often the statistics suspect each.

The table in docs/fairness.md: python -m tests.audit.fairness.shufflers SHUFFLER RUNS DECKS...
"""

import random
import sys

from p2pcards.audit.fairness.chance import Finding
from p2pcards.audit.fairness.orders import Tally, judge_orders
from p2pcards.crypto.permutation import random_permutation


def real(size, rng):
    return random_permutation(size, rng.randbytes)


def biased_swap(size, rng):
    """Swaps each card with any card at all."""
    return _swapped(size, ((place, rng.randrange(size)) for place in range(size)))


def off_by_one(size, rng):
    """Sattolo's: a card is never swapped with itself."""
    return _swapped(size, ((last, rng.randrange(last)) for last in range(size - 1, 0, -1)))


def only_cut(size, rng):
    cut = rng.randrange(size)
    return [*range(cut, size), *range(cut)]


def _swapped(size, swaps):
    order = list(range(size))
    for one, other in swaps:
        order[one], order[other] = order[other], order[one]
    return order


def tally_of(shuffler, decks, rng, size=36):
    return Tally(size, (shuffler(size, rng) for _ in range(decks)))


if __name__ == "__main__":
    name, runs, *counts = sys.argv[1:]
    for decks in map(int, counts):
        rng = random.Random(decks)
        tallies = (tally_of(globals()[name], decks, rng) for _ in range(int(runs)))
        alarms = sum(judge_orders(tally).finding is Finding.SUSPICIOUS for tally in tallies)
        print(f"{name}, {decks} decks: {alarms} of {runs} runs suspicious", flush=True)
