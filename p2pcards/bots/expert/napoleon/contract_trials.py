"""One trial of a call, a swap or a card in a sampled deal, played to the settlement."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Final

from p2pcards.bots.expert.napoleon.auction_habits import AuctionTree, Limits, limits
from p2pcards.bots.expert.napoleon.card_habits import learned_habits
from p2pcards.bots.expert.napoleon.card_masks import BIT, mask_of
from p2pcards.bots.expert.napoleon.hidden_hands import HandChain, SampledDeal
from p2pcards.bots.expert.napoleon.plan_contest import Plan, Result
from p2pcards.bots.expert.napoleon.trick_model import first_turn, makes_bid, turns_so_far
from p2pcards.games.base import Act, Faces
from p2pcards.games.napoleon import TRICKS, NapoleonState

_FEWEST_DEALS: Final = 8
_SURE_ODDS: Final = 100
"""Between these odds and their opposite, trials decide whether the seat would bid on later."""

# The cost of each step, in positions: one position is one card played in a trial.
_EXCHANGE_COST: Final = 3
_SAMPLE_COST: Final = 10
_CONTRACT_COST: Final = 8
_CALLS_COST: Final = 1


def settlement(contract: NapoleonState, made: bool, seat: int) -> tuple[int, int]:
    """What the seat gains or pays, and the pot that is left."""
    game, price = contract.game, contract.bid * contract.game.stake
    if made:
        each_other, into_pot = -price, -contract.pot if contract.napoleon else 0
    else:
        each_other, into_pot = price, contract.pot if contract.napoleon else price
    declarers = -each_other * (len(contract.hands) - 1) - into_pot
    ante = game.ante * game.stake if seat == contract.dealer else 0
    return (declarers if seat == contract.declarer else each_other) - ante, contract.pot + into_pot


class ContractTrials:
    """The trials of one search, and the count of the positions that they have cost."""

    def __init__(self, state: NapoleonState, faces: Faces, rng: Random) -> None:
        self._state, self._faces, self._rng = state, faces, rng
        self._seat, self._players = state.to_move or 0, len(state.hands)
        self._hand = mask_of(faces[slot] for slot in state.hands[self._seat])
        self._habits = learned_habits(self._players)
        self._turn = turns_so_far(state)[1]
        self._cards_left = sum(map(len, state.hands))
        self._spent = 0
        self._results: dict[tuple[int, int, bool, bool], Result] = {}
        # These two belong to the present sampled deal, and are shared by all the plans.
        self._limits: list[Limits] = []
        self._made: dict[tuple[int, int], bool] = {}

    def deals(self, positions: int) -> Iterator[SampledDeal]:
        """Sampled deals, until they and their trials have cost this much."""
        chain = HandChain(self._state, self._faces, self._habits, self._rng)
        odds, bid = self._habits.odds_as_dealt, self._state.bid
        for count, deal in enumerate(chain.samples(), start=1):
            self._spent += _SAMPLE_COST + _EXCHANGE_COST * chain.steps
            if self._state.phase == "auction":
                self._made.clear()
                self._limits = [
                    Limits(0, 0)
                    if seat == self._seat or seat in self._state.passed
                    else limits(odds, hand, bid, self._rng)
                    for seat, hand in enumerate(deal.hands)
                ]
            yield deal
            if self._spent >= positions and count >= _FEWEST_DEALS:
                return

    def plans(self, act: Act) -> list[Plan]:
        card = BIT[self._faces[act.slots[0]]] if act.slots else 0
        if self._state.phase == "play":
            return [Plan(act, partial(self._play, card))]
        if self._state.phase == "exchange":
            return [Plan(act, partial(self._swap, card))]
        after = self._state.after(act, self._faces)
        tree = AuctionTree(after)
        mosts = [0] if act.verb == "pass" else self._own_limits(after.bid)
        return [Plan(act, partial(self._call, tree, Limits(0, most))) for most in mosts]

    def _own_limits(self, bid: int) -> range:
        """How far the seat might go if it is overbid. The trials pick one limit for all deals."""
        odds = [
            self._habits.odds_as_dealt[one].of(self._hand) for one in range(bid + 1, TRICKS + 1)
        ]
        sure, possible = (sum(one > least for one in odds) for least in (_SURE_ODDS, -_SURE_ODDS))
        return range(bid + sure, bid + possible + 1)

    def _call(self, tree: AuctionTree, own: Limits, deal: SampledDeal) -> Result:
        self._spent += _CALLS_COST * self._players
        self._limits[self._seat] = own
        contract = tree.end(self._limits)
        declarer, bid = key = contract.declarer, contract.bid
        if key not in self._made:
            discard = self._habits.discard(deal.hands[declarer], bid)
            self._made[key] = self._makes(contract, discard, deal)
        return self._result(contract, self._made[key])

    def _swap(self, discard: int, deal: SampledDeal) -> Result:
        return self._result(self._state, self._makes(self._state, discard, deal))

    def _makes(self, contract: NapoleonState, discard: int, deal: SampledDeal) -> bool:
        self._spent += _CONTRACT_COST + self._cards_left
        hands = deal.hands.copy()
        if discard:
            hands[contract.declarer] ^= discard | deal.drawn
        turn = first_turn(self._players, contract.declarer, contract.bid)
        return makes_bid(turn, hands, self._habits.lead)

    def _play(self, card: int, deal: SampledDeal) -> Result:
        self._spent += _CONTRACT_COST + self._cards_left
        return self._result(self._state, makes_bid(self._turn, deal.hands, self._habits.lead, card))

    def _result(self, contract: NapoleonState, made: bool) -> Result:
        key = contract.declarer, contract.bid, contract.napoleon, made
        if key not in self._results:
            kopecks, pot = settlement(contract, made, self._seat)
            self._results[key] = self._players * kopecks + pot, {"kopecks": kopecks, "pot": pot}
        return self._results[key]
