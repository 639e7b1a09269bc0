"""A beginner's step, much as `easy` would choose it. Many people play so, and the expert knows."""

from collections.abc import Sequence
from typing import Final

from p2pcards.bots.expert.bout_position import BoutPosition
from p2pcards.bots.expert.card_sets import PLAIN, CardSet, of_same_ranks, singles
from p2pcards.bots.expert.position import DurakPosition
from p2pcards.bots.expert.step_notation import PASS, Step
from p2pcards.cards import RANKS

_BELOW_KING: Final = PLAIN & (1 << 4 * RANKS.index("K")) - 1


def spare_cards(position: BoutPosition) -> CardSet:
    """Those that a beginner is ready to throw in."""
    return _BELOW_KING if position.stock else position.pack


def transfer_cards(position: BoutPosition) -> CardSet:
    """Those that a beginner is ready to lay for a transfer."""
    return PLAIN if position.stock else position.pack


def beginners_step(position: DurakPosition, steps: Sequence[Step]) -> Step:
    """`steps` are the mover's, which are listed cheapest first."""
    if len(steps) == 1 or not isinstance(position, BoutPosition):
        return steps[0]
    spare = position.hands[position.mover] & spare_cards(position)
    verb, cheapest, _ = steps[0]
    if verb == "pass":
        return steps[1] if steps[1][1] & spare else PASS
    if verb != "attack":
        able = transfer_cards(position)
        return next((one for one in steps if one[0] == "transfer" and one[1] & able), steps[0])
    if position.game.throws_in:
        cards = singles(spare & of_same_ranks(cheapest))[: position.limit]
        return verb, sum(cards) or cheapest, 0
    return max(steps, key=lambda one: one[1].bit_count() if one[1] & spare == one[1] else 1)
