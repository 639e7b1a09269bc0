"""Quick estimates of the odds that a hand makes a bid: sums of learned weights for its cards.

Odds are natural logarithms in hundredths, so 0 is an even chance. A holding is the nine bits of one
suit. A card is told by how many higher ones of its suit the hand holds, and how many it lacks.
"""

from collections.abc import Sequence
from typing import Final

from p2pcards.bots.expert.napoleon.card_masks import SUIT_MASKS, SUIT_SIZE
from p2pcards.games.napoleon import TRICKS

HOLDINGS: Final = range(1 << SUIT_SIZE)
SHAPES: Final = 12

_PLAIN_GAPS: Final = 6
_FIRST_PLAIN: Final = 1 + TRICKS * SUIT_SIZE
_PLAIN_WEIGHTS: Final = 2 * _PLAIN_GAPS
WEIGHTS: Final = _FIRST_PLAIN + _PLAIN_WEIGHTS
WEIGHTS_WITH_SHAPES: Final = WEIGHTS + SHAPES * _PLAIN_WEIGHTS


def _cards(holding: int) -> list[tuple[int, int]]:
    ranks = [rank for rank in reversed(range(SUIT_SIZE)) if holding >> rank & 1][:TRICKS]
    return [(held, SUIT_SIZE - 1 - rank - held) for held, rank in enumerate(ranks)]


# By holding: the places of the weights that count for it. Weight 0 counts once in every hand.
AS_TRUMPS: Final = tuple(
    (0, *[1 + held * SUIT_SIZE + gap for held, gap in _cards(holding)]) for holding in HOLDINGS
)
AS_PLAIN: Final = tuple(
    tuple(
        _FIRST_PLAIN + bool(held) * _PLAIN_GAPS + min(gap, _PLAIN_GAPS - 1)
        for held, gap in _cards(holding)
    )
    for holding in HOLDINGS
)
SHAPE_OF: Final = tuple(
    3 * (min(holding.bit_count(), 4) - 1) + min(SUIT_SIZE - holding.bit_length(), 2)
    for holding in HOLDINGS
)
"""Trumps are of one shape if they are as long and as high at the top, up to four and the queen."""


def beside(shape: int, place: int) -> int:
    """The place of the weight that is added to a plain card's own beside trumps of this shape."""
    return place + (1 + shape) * _PLAIN_WEIGHTS


def _worths(places: Sequence[Sequence[int]], weights: Sequence[int]) -> list[int]:
    return [sum(map(weights.__getitem__, of_holding)) for of_holding in places]


class CallOdds:
    """For a hand as dealt, at one bid and size of table. It is rough, as sampling asks often."""

    def __init__(self, weights: Sequence[int]) -> None:
        self._plain, trumps = _worths(AS_PLAIN, weights), _worths(AS_TRUMPS, weights)
        self._extra = [one - other for one, other in zip(trumps, self._plain, strict=True)]
        # Trumps are named by leading one, so an empty suit must never be the best.
        self._extra[0] = min(self._extra) - 1

    def of(self, hand: int) -> int:
        plain, extra = self._plain, self._extra
        a, b, c, d = hand & 511, hand >> 9 & 511, hand >> 18 & 511, hand >> 27
        best = max(extra[a], extra[b], extra[c], extra[d])
        return plain[a] + plain[b] + plain[c] + plain[d] + best

    def best_trumps(self, hand: int) -> int:
        """The suit that `of` takes for trumps."""
        extras = [self._extra[hand >> shift & 511] for shift in (0, 9, 18, 27)]
        return SUIT_MASKS[extras.index(max(extras))]


class TrumpOdds:
    """For each choice of trumps, at one bid and size of table. Their shape changes a plain card."""

    def __init__(self, weights: Sequence[int]) -> None:
        self._trumps = _worths(AS_TRUMPS, weights)
        self._plain = []
        for shape in range(SHAPES):
            shaped = [
                weights[place] + weights[beside(shape, place)] if place >= _FIRST_PLAIN else 0
                for place in range(WEIGHTS)
            ]
            self._plain.append(_worths(AS_PLAIN, shaped))

    def choices(self, hand: int) -> list[tuple[int, int]]:
        """The odds and the trumps, for each suit in the hand."""
        a, b, c, d = holdings = hand & 511, hand >> 9 & 511, hand >> 18 & 511, hand >> 27
        choices = []
        for holding, suit in zip(holdings, SUIT_MASKS, strict=True):
            if holding:
                plain = self._plain[SHAPE_OF[holding]]
                rest = plain[a] + plain[b] + plain[c] + plain[d] - plain[holding]
                choices.append((self._trumps[holding] + rest, suit))
        return choices

    def discards(self, hand: int) -> list[tuple[int, int, int]]:
        """The odds, the trumps and the card, for each way to give up the lowest of a plain suit."""
        held = [(hand >> shift & 511, shift) for shift in (0, 9, 18, 27) if hand >> shift & 511]
        discards = []
        for (odds, suit), (trumps, trump_shift) in zip(self.choices(hand), held, strict=True):
            plain = self._plain[SHAPE_OF[trumps]]
            for holding, shift in held:
                if shift != trump_shift:
                    card = holding & -holding
                    left = odds - plain[holding] + plain[holding ^ card]
                    discards.append((left, suit, card << shift))
        return discards
