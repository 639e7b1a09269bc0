"""How the bots play Duraki vnavalku."""

import random
from typing import Final

from p2pcards.bots.tactics import PASS, TAKE, Tactics, beaters, cheapest_first
from p2pcards.cards import RANKS
from p2pcards.games.base import Act, Faces, Move
from p2pcards.games.vnavalku import CutState, VnavalkuState


def _cut_anywhere(state: CutState, faces: Faces, rng: random.Random) -> Act:
    """Nobody need take the name of fool."""
    if "pass" in state.verbs:
        return PASS
    return Act("cut", number=rng.choice(state.legal(faces)).number)


def _cut_weight(state: CutState, move: Move) -> float:
    return 100 if move.verb == "pass" else 1


def _weight(state: VnavalkuState, move: Move) -> float:
    """High cards thrown about cannot be beaten, and the pile would go round for ever."""
    return 0.5 ** (move.cards[0].rank if move.cards else len(RANKS) + 4)


def _easy(state: VnavalkuState, faces: Faces, rng: random.Random) -> Act:
    trump = state.trump(faces)
    hand = cheapest_first(state, faces, trump)
    if state.loading or not state.pile:
        return Act(state.verbs[0], (hand[0],))
    enough = beaters(trump)[faces[state.pile[-1]]]
    return next((Act("beat", (slot,)) for slot in hand if faces[slot] in enough), TAKE)


CUT: Final = Tactics(_cut_weight, _cut_anywhere, _cut_anywhere)
PLAY: Final = Tactics(_weight, _easy, _easy)
