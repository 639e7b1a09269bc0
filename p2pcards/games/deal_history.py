"""How a deal began and what has been played in it, as a turn tells it."""

from dataclasses import dataclass

from p2pcards.games.base import Move, Setup


@dataclass(frozen=True, slots=True)
class PastMove:
    seat: int
    move: Move
    automatic: bool


@dataclass(frozen=True, slots=True)
class DealHistory:
    setup: Setup
    moves: tuple[PastMove, ...]
    """In an open deal these have the cards of every move, even of one made face down."""
