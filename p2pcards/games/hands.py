"""Dealing slots into hands, and moving them in and out."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from p2pcards.cards import Card
from p2pcards.games.base import Faces, Slot

Hands: TypeAlias = tuple[tuple[Slot, ...], ...]
"""The slots that each seat holds, in rising order so that equal positions compare equal."""
Holdings: TypeAlias = Sequence[object]
"""The hands in any form in which an empty one is false. The order of play needs no more."""


def clockwise(start: int, players: int) -> list[int]:
    """Every seat once, `start` first."""
    return [(start + step) % players for step in range(players)]


def next_with_cards(hands: Holdings, seat: int) -> int:
    """The next player on the left who has cards; `seat` itself if no other has."""
    for step in range(1, len(hands)):
        other = (seat + step) % len(hands)
        if hands[other]:
            return other
    return seat


def deal(
    deck: Sequence[Slot], players: int, dealer: int, circuits: Iterable[int]
) -> tuple[Hands, tuple[Slot, ...]]:
    """The hands and the stock.

    Each number in `circuits` is a packet of that many cards for every seat, from the dealer's left.
    """
    hands: list[list[Slot]] = [[] for _ in range(players)]
    top = 0
    for packet in circuits:
        for seat in clockwise(dealer + 1, players):
            hands[seat] += deck[top : top + packet]
            top += packet
    return tuple(tuple(sorted(hand)) for hand in hands), tuple(deck[top:])


def turn_up(deck: Sequence[Slot], stock: tuple[Slot, ...]) -> tuple[Slot, tuple[Slot, ...]]:
    """The slot that names trumps, and the stock with it underneath.

    If all is dealt, it is the dealer's last card.
    """
    return (stock[0], (*stock[1:], stock[0])) if stock else (deck[-1], ())


def give(hands: Hands, seat: int, slots: tuple[Slot, ...]) -> Hands:
    return (*hands[:seat], tuple(sorted(hands[seat] + slots)), *hands[seat + 1 :])


def remove(hands: Hands, seat: int, slot: Slot) -> Hands:
    hand = hands[seat]
    at = hand.index(slot)
    return (*hands[:seat], hand[:at] + hand[at + 1 :], *hands[seat + 1 :])


def refill(
    hands: Hands, stock: tuple[Slot, ...], seat: int, size: int
) -> tuple[Hands, tuple[Slot, ...]]:
    """The seat draws up to `size` cards, as far as the stock goes."""
    lacking = size - len(hands[seat])
    if lacking <= 0 or not stock:
        return hands, stock
    return give(hands, seat, stock[:lacking]), stock[lacking:]


def cards_of(slots: Iterable[Slot], faces: Faces) -> list[Card]:
    return sorted([faces[slot] for slot in slots])


def known(hands: Hands, shown: frozenset[Slot], faces: Faces) -> tuple[tuple[Card, ...], ...]:
    return tuple(tuple(cards_of(shown.intersection(hand), faces)) for hand in hands)
