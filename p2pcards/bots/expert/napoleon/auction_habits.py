"""How every other seat is expected to call: by the odds of its hand, judged with some error."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, repeat
from operator import mul
from random import Random
from typing import Final, NamedTuple

from p2pcards.bots.expert.napoleon.contract_odds import CallOdds
from p2pcards.games.base import Act
from p2pcards.games.napoleon import TRICKS, NapoleonState

_ODDS_TO_STAY: Final = 35
"""A contract pays as well as a pass at about even odds, and most players want a little more."""
_ODDS_TO_JUMP: Final = 115
"""With these it pays better than the contract of one trick less."""
_MOST_ERROR: Final = 100
_WHIM: Final = 0.002
"""The chance of a call that the hand does not explain at all."""

_STEP: Final = 10
_REACH: Final = 60
# Powers by multiplication, since `exp` may round differently on another machine.
_POWERS: Final = tuple(accumulate(repeat(1.25, _REACH), mul, initial=1.0))
_CHANCES: Final = (
    *[_WHIM + 1 / (1 + power) for power in reversed(_POWERS[1:])],
    *[_WHIM + power / (1 + power) for power in _POWERS],
)


class Limits(NamedTuple):
    """How a seat means to bid."""

    wish: int
    """It bids this many tricks even if fewer would do."""
    most: int


class Sign(NamedTuple):
    """What a call suggests: that the odds of this bid are above a threshold, or below it."""

    odds: CallOdds
    threshold: int
    above: bool


def limits(odds: Mapping[int, CallOdds], hand: int, bid: int, rng: Random) -> Limits:
    """For an auction that has reached this bid."""
    error = int((rng.random() - rng.random()) * _MOST_ERROR)
    wish = most = 0
    for tricks in range(bid or 1, TRICKS + 1):
        judged = odds[tricks].of(hand) + error
        if judged < _ODDS_TO_STAY:
            break
        most = tricks
        if judged >= _ODDS_TO_JUMP:
            wish = tricks
    return Limits(wish, most)


def _least_bid(bid: int, dealing: bool) -> int:
    """The fewest tricks with which a seat stays in the auction."""
    return bid if dealing and bid else bid + 1


class AuctionTree:
    """The rest of an auction, by the game's own rules. Each state is built once for all trials."""

    def __init__(self, state: NapoleonState) -> None:
        self.state = state
        self._least = _least_bid(state.bid, state.to_move == state.dealer)
        self._branches: dict[int, AuctionTree] = {}

    def end(self, by_seat: Sequence[Limits]) -> NapoleonState:
        """The state in which the declarer is to swap."""
        node = self
        while (state := node.state).phase == "auction":
            wish, most = by_seat[state.to_move or 0]
            tricks = max(wish, node._least) if most >= node._least or not state.bid else 0
            if tricks not in node._branches:
                node._branches[tricks] = AuctionTree(state.after(_call(state, tricks), {}))
            node = node._branches[tricks]
        return state


def _call(state: NapoleonState, tricks: int) -> Act:
    if not tricks:
        return Act("pass")
    if tricks == TRICKS and not state.napoleon:
        return Act("napoleon")
    return Act("mine") if tricks == state.bid else Act("bid", number=tricks)


def signs(state: NapoleonState, odds: Mapping[int, CallOdds]) -> list[list[Sign]]:
    """By seat, what its calls have told."""
    told: list[dict[bool, Sign]] = [{} for _ in state.hands]
    bid = 0
    for call in state.auction:
        least, own = _least_bid(bid, call.seat == state.dealer), told[call.seat]
        if call.verb == "pass":
            own[False] = Sign(odds[least], _ODDS_TO_STAY, above=False)
            continue
        bid = TRICKS if call.verb == "napoleon" else call.number or bid
        if bid > 1:
            own[True] = Sign(odds[bid], _ODDS_TO_JUMP if bid > least else _ODDS_TO_STAY, above=True)
        own.pop(False, None)
        if bid < TRICKS:
            own[False] = Sign(odds[bid + 1], _ODDS_TO_JUMP, above=False)
    return [list(own.values()) for own in told]


def chance_above(margin: int) -> float:
    """That a seat judges its odds to be above a threshold that they truly exceed by this margin."""
    steps = margin // _STEP
    return _CHANCES[0 if steps < -_REACH else -1 if steps > _REACH else steps + _REACH]
