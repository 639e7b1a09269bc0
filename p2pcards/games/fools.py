"""How a deal of any Durak ends: with a fool, or in a draw, which also stops an endless deal."""

from dataclasses import dataclass
from typing import Final, TypeAlias

from p2pcards.games.base import Outcome
from p2pcards.games.hands import Hands

MOVE_LIMIT: Final = 2000
REPETITION_LIMIT: Final = 3

Position: TypeAlias = tuple[Hands, int, int]
"""At an empty table: the hands, the size of the stock, the player to lead."""


@dataclass(frozen=True, slots=True)
class Positions:
    """The positions that have stood. In buckets, so that adding one copies few of the others."""

    buckets: tuple[tuple[Position, ...], ...] = ((),) * 61

    def add(self, position: Position) -> tuple["Positions", int]:
        """These and one more, and how many times that one has now stood."""
        buckets = list(self.buckets)
        at = hash(position) % len(buckets)
        buckets[at] += (position,)
        return Positions(tuple(buckets)), buckets[at].count(position)


def fool_outcome(fool: int | None, dealer: int, dealer_is_fool: bool) -> Outcome:
    """The fool deals next. After a draw the same player deals, and a former fool keeps the name."""
    next_dealer = dealer if fool is None else fool
    return Outcome(
        {"fool": fool, "next_dealer": next_dealer},
        next_dealer,
        fool=fool,
        next_dealer_is_fool=dealer_is_fool or fool is not None,
    )
