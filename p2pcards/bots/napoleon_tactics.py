"""How the bots play Napoleon."""

import random
from typing import Final

from p2pcards.bots.expert.napoleon.napoleon_search import weigh_napoleon
from p2pcards.bots.napoleon_hands import ACE, likely_deals, likely_tricks
from p2pcards.bots.search import Search, acts_of
from p2pcards.bots.tactics import PASS, Tactics, beaters, cheapest_first
from p2pcards.bots.weighing import Scale, Terms
from p2pcards.games.base import Act, Faces, Move
from p2pcards.games.napoleon import TRICKS, NapoleonState, trick_taker

_KEEP: Final = Act("keep")

_BID_MARGIN: Final = 0.5
"""The easy bot adds this to its likely tricks, and bids the whole part of the sum."""
_AUCTION_WORK: Final = 8000
"""The auction gets the longest search, as the strong bot gains nearly all of its edge there."""
_PLAY_WORK: Final = 500
_CONTRACT_WORK: Final = 3000
"""The work of a search for the declarer, in the exchange and in the play."""
_MOST_OVERBID: Final = 1.6
"""The strong bot tries no bid that exceeds its likely tricks by this much."""


def _weight(state: NapoleonState, move: Move) -> float:
    """The random bot favours low bids, or nearly every auction would end at five."""
    if move.verb == "bid":
        return 0.3 ** (move.number or 0)
    return {"napoleon": 0.002, "mine": 0.3}.get(move.verb, 1)


def _easy(state: NapoleonState, faces: Faces) -> Act:
    if state.trump is not None:
        return _play(state, faces)
    cards = [faces[slot] for slot in state.hands[state.to_move or 0]]
    likely, trump = likely_tricks(cards, len(state.hands))
    if state.phase == "auction":
        return _call(state, likely)
    hand = cheapest_first(state, faces, trump)
    if state.phase == "exchange":
        worst = faces[hand[0]]
        return _KEEP if worst.suit is trump or worst.rank == ACE else Act("swap", (hand[0],))
    return Act("play", (hand[-1],))


def _call(state: NapoleonState, likely: float) -> Act:
    tricks = int(likely + _BID_MARGIN)
    if tricks == TRICKS and not state.napoleon:
        return Act("napoleon")
    if tricks > state.bid or not state.bid:
        return Act("bid", number=max(tricks, 1))
    return Act("mine") if tricks == state.bid and state.to_move == state.dealer else PASS


def _play(state: NapoleonState, faces: Faces) -> Act:
    """The declarer leads from the top. Everyone takes a trick from the other side if they can."""
    hand = cheapest_first(state, faces, state.trump)
    declaring = state.to_move == state.declarer
    if not state.trick:
        plain = [slot for slot in hand if faces[slot].suit is not state.trump]
        return Act("play", ((hand if declaring else plain or hand)[-1],))
    led = state.trick[0].card.suit
    playable = (
        [slot for slot in hand if faces[slot].suit is led]
        or [slot for slot in hand if faces[slot].suit is state.trump]
        or hand
    )
    best = trick_taker(state.trick, state.trump)
    winners = [slot for slot in playable if faces[slot] in beaters(state.trump)[best.card]]
    if winners and (declaring or best.seat == state.declarer):
        return Act("play", (winners[0],))
    if winners and all(played.seat != state.declarer for played in state.trick):
        return Act("play", (winners[-1],))
    return Act("play", (playable[0],))


def _strong(state: NapoleonState, faces: Faces, rng: random.Random) -> Act:
    seat, players = state.to_move or 0, len(state.hands)

    def money(over: NapoleonState, dealt: Faces) -> Terms:
        assert over.outcome
        return {"kopecks": over.outcome.payments[seat], "pot": over.outcome.pot}

    # The seat's payment plus its share of the pot, times the number of players. Multiplying
    # keeps it a whole number: the pot may outgrow a float. A notable sum is half a trick's price.
    scale = Scale({"kopecks": players, "pot": 1}, notable=players * state.game.stake / 2)
    moves, work = state.legal(faces), _PLAY_WORK
    if state.phase == "auction":
        moves, work = _calls_worth_trying(state, faces), _AUCTION_WORK
    elif seat == state.declarer:
        work = _CONTRACT_WORK
    search = Search(_easy, money, scale, far_enough=lambda later: False, work=work)
    acts = [_easy(state, faces), *acts_of(moves, faces)]
    return search.weigh(state, acts, likely_deals(state, faces, rng)).best


def _calls_worth_trying(state: NapoleonState, faces: Faces) -> list[Move]:
    cards, players = [faces[slot] for slot in state.hands[state.to_move or 0]], len(state.hands)
    likely, _ = likely_tricks(cards, players)
    promises = {"mine": state.bid, "napoleon": TRICKS}
    return [
        move
        for move in state.legal(faces)
        if move.verb == "pass" or -1 < (move.number or promises[move.verb]) - likely < _MOST_OVERBID
    ]


PLAY: Final = Tactics(_weight, _easy, _strong, weigh_napoleon)
