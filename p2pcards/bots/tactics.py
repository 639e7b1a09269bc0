"""What the bots need to know about one game, and the values of cards that all games share."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Final, Generic, TypeVar

from p2pcards.bots.weighing import Inquiry, Scale, Terms, Weighing
from p2pcards.cards import CARDS, RANKS, Suit
from p2pcards.games.base import Act, Faces, Move, Slot, State

S = TypeVar("S", bound=State)

PASS: Final = Act("pass")
TAKE: Final = Act("take")

RESULT: Final = Scale({"fool": -1, "safe": 1}, notable=0.1)
"""For trials that look to a Durak's end. One more deal in twenty as the fool is notable."""


@dataclass(frozen=True)
class Tactics(Generic[S]):
    """The levels for one kind of state. Each plays for the seat whose turn it is."""

    weight: Callable[[S, Move], float]
    """How much `random` favours a legal move; above zero."""
    easy: Callable[[S, Faces], Act]
    strong: Callable[[S, Faces, random.Random], Act]
    weigh: Callable[[S, Faces, random.Random, Inquiry], Weighing]
    """The search of `expert`, which makes the best of its acts. Hints and reviews use it too."""


@cache
def prices(trump: Suit | None) -> tuple[int, ...]:
    """By card: how loath a player is to part with it. Any trump is dearer than any other card."""
    return tuple(card + len(CARDS) * (card.suit is trump) for card in CARDS)


@cache
def beaters(trump: Suit | None) -> tuple[frozenset[int], ...]:
    """By card: those that beat it. A search asks this too often to work it out each time."""
    return tuple(frozenset(one for one in CARDS if one.beats(card, trump)) for card in CARDS)


@cache
def strengths(trump: Suit | None, bonus: int) -> tuple[int, ...]:
    """By card: its rank, counted from the six, with the bonus if it is a trump."""
    return tuple(card.rank - RANKS.index("6") + bonus * (card.suit is trump) for card in CARDS)


def durak_result(state: State, side: Sequence[int]) -> Terms:
    """Whether these seats are the fools, or are all out before another. Valid between turns."""
    fool = state.outcome is not None and side[0] in state.outcome.fools
    out = not any(state.hands[seat] for seat in side)
    return {"fool": fool, "safe": out and any(state.hands)}


def move_of(act: Act, faces: Faces) -> Move:
    return Move(act.verb, tuple(faces[slot] for slot in act.slots), act.number)


def cheapest_first(state: State, faces: Faces, trump: Suit | None) -> list[Slot]:
    """The mover's hand, starting with the card that is easiest to part with."""
    price = prices(trump)
    return sorted(state.hands[state.to_move or 0], key=lambda slot: price[faces[slot]])
