"""All that is public in a deal, in the shapes that screens draw and `--json` prints."""

from dataclasses import dataclass
from typing import Literal

from p2pcards.cards import Card, Suit


@dataclass(frozen=True, slots=True)
class Played:
    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class Call:
    seat: int
    move: str


@dataclass(frozen=True, slots=True)
class Tricks:
    """An auction and the tricks that follow it."""

    auction: tuple[Call, ...]
    declarer: int | None
    """While the auction runs, whoever holds the bid."""
    bid: int
    napoleon: bool
    trick: tuple[Played, ...]
    last_trick: tuple[Played, ...]
    last_taker: int | None
    taken: tuple[int, ...]
    pot: int


@dataclass(frozen=True, slots=True)
class Pair:
    attack: Card
    answer: Card | None


@dataclass(frozen=True, slots=True)
class Bout:
    number: int
    """Counts the deal's bouts, from 1."""
    attacker: int
    defender: int
    pairs: tuple[Pair, ...]
    room: int
    """How many more attacking cards may come."""
    taking: bool
    passed: tuple[int, ...]
    discarded: int


@dataclass(frozen=True, slots=True)
class View:
    """A game fills one of `pile`, `tricks` and `bout`."""

    phase: Literal["cut", "search", "auction", "exchange", "play", "over"]
    dealer: int
    to_move: int | None
    counts: tuple[int, ...]
    known: tuple[tuple[Card, ...], ...]
    """For each seat, the cards in its hand that all have seen."""
    stock: int
    trump: Suit | None
    trump_card: Card | None
    out: tuple[int, ...] = ()
    """The seats that have got rid of their cards, first out first."""
    pile: tuple[Card, ...] | None = None
    """Its top card is the last."""
    tricks: Tricks | None = None
    bout: Bout | None = None
    sought: Card | None = None
    """The trump that the search has come to."""
