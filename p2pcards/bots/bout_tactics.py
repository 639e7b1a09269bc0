"""How the bots play the Duraks that go in bouts."""

import random
from collections.abc import Sequence
from typing import Final

from p2pcards.bots import bout_prospects
from p2pcards.bots.bout_habits import habitual_act
from p2pcards.bots.expert.durak import weigh_durak
from p2pcards.bots.search import Search, acts_of, is_certain, sampled_deals
from p2pcards.bots.tactics import RESULT, Tactics, cheapest_first, durak_result, prices
from p2pcards.bots.weighing import Weighing
from p2pcards.games.base import Act, Faces, Move
from p2pcards.games.bouts import BoutState
from p2pcards.games.hands import cards_of, clockwise

_ENDGAME_STOCK: Final = 1
"""With a stock this small, trials run to the end of the deal; otherwise, of the bout."""
_ENDGAME_CARDS: Final = 18
"""Where all is dealt, the end is in sight only once the hands are down to this many cards."""
_BOUT_WORK: Final = 200
_ENDGAME_WORK: Final = 1200
_TRIAL_MOVES: Final = 120
"""The most moves that one trial makes."""
_MOST_ACTS: Final = 12
_ATTACKING_CARDS: Final = 8
"""Attacks are sought among this many of the cheapest cards: a big hand has thousands."""


def _weight(state: BoutState, move: Move) -> float:
    return {"take": 0.05, "pass": 0.5}.get(move.verb, 1)


def _strong(state: BoutState, faces: Faces, rng: random.Random) -> Act:
    seat = state.to_move or 0
    side = clockwise(seat, len(state.hands))[::2] if state.in_teams else [seat]
    return weigh_for(side, state, faces, rng).best


def weigh_for(side: Sequence[int], state: BoutState, faces: Faces, rng: random.Random) -> Weighing:
    """Weighs the moves of `side[0]` by how all the seats of `side` fare."""
    size = state.game.pack_size(len(state.hands))

    def decided(later: BoutState) -> bool:
        out = side[0] in later.out and all(seat in later.out for seat in side)
        return out or later.moves > state.moves + _TRIAL_MOVES

    if _end_in_sight(state, faces, size):
        search = Search[BoutState](
            expected_act=habitual_act,
            terms=lambda later, dealt: durak_result(later, side),
            scale=RESULT,
            far_enough=decided,
            work=_ENDGAME_WORK,
        )
    else:
        search = Search(
            expected_act=habitual_act,
            terms=lambda later, dealt: bout_prospects.prospects(later, dealt, side),
            scale=bout_prospects.scale(size),
            far_enough=lambda later: later.bout > state.bout,
            work=_BOUT_WORK,
        )
    deals = sampled_deals(state, faces, size, rng)
    return search.weigh(state, _candidates(state, faces), deals)


def _end_in_sight(state: BoutState, faces: Faces, size: int) -> bool:
    """Trials to the end of a long deal are too few to tell luck from play, unless all is known."""
    if len(state.stock) > _ENDGAME_STOCK:
        return False
    dealt_in_full = state.game.dealt_to_each(len(state.hands)) > state.game.full_hand
    # Teams race to be out. With no stock, comparing hands would have them hoard cards instead.
    if state.in_teams or not dealt_in_full or sum(map(len, state.hands)) <= _ENDGAME_CARDS:
        return True
    return is_certain(state, faces, size)


def _candidates(state: BoutState, faces: Faces) -> list[Act]:
    """The acts worth a trial: the easy bot's choice, and then the cheapest legal ones."""
    trump = state.trump(faces)
    if state.attacks:
        moves = list(state.legal(faces))
        # The order in which cards are beaten matters little, so only the highest is tried first.
        beaten = max((move.cards[0] for move in moves if move.verb == "beat"), default=None)
        moves = [move for move in moves if move.verb != "beat" or move.cards[0] == beaten]
    else:
        cheap = cards_of(cheapest_first(state, faces, trump)[:_ATTACKING_CARDS], faces)
        moves = [Move("attack", cards) for cards in state.game.attacks(cheap, state.limit)]
    price = prices(trump)
    moves.sort(key=lambda move: sum(price[card] for card in move.cards) / (len(move.cards) or 1))
    return [habitual_act(state, faces), *acts_of(moves[:_MOST_ACTS], faces)]


PLAY: Final = Tactics(_weight, habitual_act, _strong, weigh_durak)
