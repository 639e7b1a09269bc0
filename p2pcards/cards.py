"""Cards, packs and their notation."""

from enum import StrEnum
from typing import Final


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"


SUITS: Final = tuple(Suit)
RANKS: Final = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


class Card(int):
    """A card's place in the order of all 52: rank first, then C < D < H < S."""

    __slots__ = ()

    @property
    def rank(self) -> int:
        """An index into RANKS."""
        return self >> 2

    @property
    def suit(self) -> Suit:
        return SUITS[self & 3]

    def beats(self, other: "Card", trump: Suit | None) -> bool:
        # Searches call this so often that the `suit` property would show in their time.
        return self > other if self & 3 == other & 3 else SUITS[self & 3] is trump

    def __repr__(self) -> str:
        return RANKS[self.rank] + self.suit


CARDS: Final = tuple(map(Card, range(52)))


def pack(size: int) -> tuple[Card, ...]:
    """The `size` highest cards, lowest first."""
    return CARDS[len(CARDS) - size :]
