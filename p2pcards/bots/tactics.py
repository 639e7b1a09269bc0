"""What the bots need to know about one game, and the sense of cards that all games share."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Final, Generic, TypeVar

from p2pcards.cards import CARDS, Suit
from p2pcards.games.base import Act, Faces, Move, Slot, State

S = TypeVar("S", bound=State)

TRUMP: Final = len(CARDS)
"""What being a trump adds to a card's price."""

PASS: Final = Act("pass")
TAKE: Final = Act("take")


@dataclass(frozen=True)
class Tactics(Generic[S]):
    """The three levels for one kind of state. Each plays for the seat whose turn it is."""

    weight: Callable[[S, Move], float]
    """How much `random` favours a legal move; above zero."""
    easy: Callable[[S, Faces, random.Random], Act]
    strong: Callable[[S, Faces, random.Random], Act]


@cache
def prices(trump: Suit | None) -> tuple[int, ...]:
    """By card: how loath a player is to part with it. Any trump is dearer than any other card."""
    return tuple(card + TRUMP * (card.suit is trump) for card in CARDS)


@cache
def beaters(trump: Suit | None) -> tuple[frozenset[int], ...]:
    """By card: those that beat it. A search asks this too often to work it out each time."""
    return tuple(frozenset(one for one in CARDS if one.beats(card, trump)) for card in CARDS)


def cheapest_first(state: State, faces: Faces, trump: Suit | None) -> list[Slot]:
    """The mover's hand."""
    price = prices(trump)
    return sorted(state.hands[state.to_move or 0], key=lambda slot: price[faces[slot]])
