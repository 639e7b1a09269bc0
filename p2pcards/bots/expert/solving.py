"""What the exact solvers of two-player endings share."""

from collections.abc import Collection
from typing import Any, Protocol, TypeAlias

from p2pcards.bots.expert.card_sets import CardSet

Opening: TypeAlias = tuple[CardSet, CardSet]
"""A position at an empty table: the hand of the player who is to begin, and the other hand."""
Drawn: TypeAlias = Collection[Opening]
"""The openings that have stood twice in this deal, so that reaching one again draws it."""


class OutOfPositions(Exception):
    """A solver has looked at as many positions as it may. What it has proved by then stays."""


class Solver(Protocol):
    positions_left: int

    def can_win(self, position: Any, seat: int) -> bool | None:
        """Whether the seat can make the other the fool, or None if it must look further to tell."""

    def look_further(self) -> None: ...
