"""Sets of Napoleon's 36 cards as integers: nine bits for each suit, the six lowest."""

from collections.abc import Iterable
from typing import Final

from p2pcards.cards import Card, pack
from p2pcards.games.napoleon import PACK

SUIT_SIZE: Final = 9
WHOLE_PACK: Final = (1 << PACK) - 1
SUIT_MASKS: Final = tuple(511 << shift for shift in range(0, PACK, SUIT_SIZE))
BIT: Final = {
    card: 1 << (place % 4 * SUIT_SIZE + place // 4) for place, card in enumerate(pack(PACK))
}
SUIT_OF: Final = {bit: suit for suit in SUIT_MASKS for bit in BIT.values() if bit & suit}

_SIXES: Final = sum(suit & -suit for suit in SUIT_MASKS)


def mask_of(cards: Iterable[Card]) -> int:
    return sum(BIT[card] for card in cards)


def bits_of(mask: int) -> list[int]:
    """Each card of the set by itself."""
    bits = []
    while mask:
        bits.append(mask & -mask)
        mask &= mask - 1
    return bits


def highest(cards: int) -> int:
    """The highest of some cards of one suit; none of none."""
    return 1 << cards.bit_length() >> 1


def lowest(cards: int) -> int:
    """A card of the lowest rank, whatever the suits; none of none."""
    ranks = (cards | cards >> 9 | cards >> 18 | cards >> 27) & 511
    cards &= (ranks & -ranks) * _SIXES
    return cards & -cards
