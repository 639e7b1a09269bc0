"""Sets of cards as integers, one bit a card, which a search can combine in one operation.

A card's bit is its place in the pack, but the suits are renamed so that trumps come first in each
rank. What has been learned about one trump suit then holds for all four.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final, TypeAlias

from p2pcards.cards import CARDS, RANKS, SUITS, Card, Suit

CardSet: TypeAlias = int

TRUMPS: Final = sum(1 << 4 * rank for rank in range(len(RANKS)))
"""The first suit. In a game without trumps it is a suit like any other."""
SUIT_SETS: Final = tuple(TRUMPS << suit for suit in range(len(SUITS)))
PLAIN: Final = sum(SUIT_SETS[1:])
SINGLES: Final = tuple(1 << card for card in CARDS)

HIGHER: Final = {1 << card: SUIT_SETS[card & 3] >> card + 1 << card + 1 for card in map(int, CARDS)}
"""For each card, the higher ones of its suit."""
BEATERS: Final = {card: above | TRUMPS * bool(card & PLAIN) for card, above in HIGHER.items()}
"""For each card, those that beat it in a game with trumps."""


def set_of(cards: Iterable[Card], trump: Suit | None) -> CardSet:
    renaming = SUITS.index(trump) if trump else 0
    return sum(1 << (card ^ renaming) for card in cards)


def real_cards(cards: CardSet, trump: Suit | None) -> list[Card]:
    """In rising order, as a move writes them."""
    renaming = SUITS.index(trump) if trump else 0
    return sorted(CARDS[(card.bit_length() - 1) ^ renaming] for card in singles(cards))


@lru_cache(1 << 14)
def singles(cards: CardSet) -> tuple[CardSet, ...]:
    """Each card as a set of its own, the cheapest first: plain cards by rank, and then trumps."""
    found = []
    for part in (cards & PLAIN, cards & TRUMPS):
        while part:
            lowest = part & -part
            found.append(lowest)
            part ^= lowest
    return tuple(found)


def of_same_ranks(cards: CardSet) -> CardSet:
    """All four suits of every rank that is among these cards."""
    cards |= cards >> 2
    return ((cards | cards >> 1) & TRUMPS) * 0b1111


def lower_in_suit(cards: CardSet) -> CardSet:
    """The cards that one of these beats without trumping."""
    cards >>= 4
    cards |= cards >> 4
    cards |= cards >> 8
    cards |= cards >> 16
    return cards | cards >> 32
