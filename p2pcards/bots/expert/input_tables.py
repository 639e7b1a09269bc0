"""The parts from which a network's inputs are built, and the inputs that describe a hand."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final, TypeAlias

from p2pcards.bots.expert.card_sets import (
    PLAIN,
    SINGLES,
    SUIT_SETS,
    TRUMPS,
    CardSet,
    singles,
)
from p2pcards.bots.expert.network import Row
from p2pcards.cards import CARDS, RANKS

RowSource: TypeAlias = Callable[[int], list[Row]]
"""Hands out the next so many rows. They are a scale: training takes neighbours to be alike."""
Standings: TypeAlias = dict[CardSet, list[list[Row]]]

_REMEMBERED: Final = 2048
"""How many sets of cards each table keeps the sums of. A search meets the same ones again."""


def by_count(rows: RowSource, most: int) -> list[Row]:
    """A row for any number of cards. All numbers from `most` up share one."""
    scale = rows(most + 1)
    return scale + scale[-1:] * (len(CARDS) - most)


def by_card(rows: RowSource) -> dict[CardSet, Row]:
    """A row for each card, by its rank and whether it is a trump."""
    plain, trumps = rows(len(RANKS)), rows(len(RANKS))
    return {
        card: (trumps if card & TRUMPS else plain)[place // 4] for place, card in enumerate(SINGLES)
    }


def by_set(rows: RowSource) -> Callable[[CardSet], Row]:
    """The sum of a row for each card of a set."""
    of_card = by_card(rows).__getitem__
    return lru_cache(_REMEMBERED)(lambda cards: sum(map(of_card, singles(cards))))


def by_shape(rows: RowSource) -> Callable[[CardSet], Row]:
    """A hand's size, its trumps, its doubled ranks and its missing suits."""
    sizes, trumps, doubled, missing = (by_count(rows, most) for most in (20, 6, 8, 3))
    _, second, third, fourth = SUIT_SETS

    @lru_cache(_REMEMBERED)
    def of_counts(size: int, plain: int, ranks: int, voids: int) -> Row:
        return sizes[size] + trumps[size - plain] + doubled[plain - ranks] + missing[voids]

    def of_hand(hand: CardSet) -> Row:
        plain = hand & PLAIN
        ranks = ((plain >> 1 | plain >> 2 | plain >> 3) & TRUMPS).bit_count()
        voids = (not hand & second) + (not hand & third) + (not hand & fourth)
        return of_counts(hand.bit_count(), plain.bit_count(), ranks, voids)

    return of_hand


def by_standing(rows: RowSource) -> Standings:
    """A row for a card by how many higher ones of its suit others may hold.

    The first list is for when the chief rival is not known to hold one, and the second for when it
    is. With the discard left out of the count, a ten can stand as high as an ace.
    """
    plain, trumps = ([by_count(rows, 6), by_count(rows, 6)] for _ in range(2))
    return {card: trumps if card & TRUMPS else plain for card in SINGLES}


def held(standings: Standings, rows: RowSource) -> Standings:
    """The standings with a row for the card itself added in, which saves a search an addition."""
    own = by_card(rows)
    return {
        card: [[row + own[card] for row in scale[: len(RANKS)]] for scale in scales]
        for card, scales in standings.items()
    }
