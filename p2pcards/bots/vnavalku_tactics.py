"""How the bots play Duraki vnavalku."""

import random
from typing import Final

from p2pcards.bots.expert.durak import weigh_durak
from p2pcards.bots.search import Search, sampled_deals
from p2pcards.bots.tactics import (
    PASS,
    RESULT,
    TAKE,
    Tactics,
    beaters,
    cheapest_first,
    durak_result,
    prices,
    strengths,
)
from p2pcards.bots.weighing import Inquiry, Weighing
from p2pcards.cards import RANKS
from p2pcards.games.base import Act, Faces, Move, Slot
from p2pcards.games.hands import next_with_cards
from p2pcards.games.navalka import NavalkaState
from p2pcards.games.vnavalku import CutState, VnavalkuState

_WORK: Final = 1200
_TRIAL_MOVES: Final = 150
"""The most moves that one trial makes."""
_MOST_CARDS: Final = 8

_TRUMP_BONUS: Final = 20
_NEXT_PLAYERS_LOSS: Final = 0.9
"""What a rank spent by the next player is worth, against one of the mover's own."""


def _cut_weight(state: CutState, move: Move) -> float:
    return 100 if move.verb == "pass" else 1


def _cut(state: CutState, faces: Faces) -> Act:
    """Cuts in the middle, but never a fool's deck, since that makes the cutter the fool."""
    if "pass" in state.verbs:
        return PASS
    return Act("cut", number=state.game.pack_size(len(state.hands)) // 2)


def _weigh_cut(state: CutState, faces: Faces, rng: random.Random, inquiry: Inquiry) -> Weighing:
    """No card has been seen, so there is nothing to try."""
    return Weighing({_cut(state, faces): []}, RESULT)


def _weight(state: VnavalkuState, move: Move) -> float:
    """Favours low cards. High loads are seldom beaten, and the deal would go on for ever."""
    return 0.75 ** (move.cards[0].rank if move.cards else 2 * len(RANKS))


def _easy(state: VnavalkuState, faces: Faces) -> Act:
    """Leads and loads its lowest card, and beats with the cheapest that will do."""
    trump = state.trump(faces)
    hand = cheapest_first(state, faces, trump)
    if state.loading or not state.pile:
        return Act(state.verbs[0], (hand[0],))
    enough = beaters(trump)[faces[state.pile[-1]]]
    return next((Act("beat", (slot,)) for slot in hand if faces[slot] in enough), TAKE)


def _loads(state: VnavalkuState, faces: Faces) -> dict[Slot, float]:
    """For each of the mover's cards: what it costs the next player, less what it costs the mover.

    It needs the next player's faces, so it is only for sampled deals.
    """
    trump = state.trump(faces)
    strength, beating = strengths(trump, _TRUMP_BONUS), beaters(trump)
    following = state.hands[next_with_cards(state.hands, state.to_move or 0)]
    answers = sorted([faces[slot] for slot in following], key=prices(trump).__getitem__)
    also_taken = 0 if isinstance(state, NavalkaState) else len(state.pile)
    gains = {}
    for slot in cheapest_first(state, faces, trump):
        enough, cost = beating[faces[slot]], also_taken
        for answer in answers:
            if answer in enough:
                cost = strength[answer]
                break
        gains[slot] = _NEXT_PLAYERS_LOSS * cost - strength[faces[slot]]
    return gains


def _strong(state: VnavalkuState, faces: Faces, rng: random.Random) -> Act:
    size = state.game.pack_size(len(state.hands))
    acts = candidates(state, next(sampled_deals(state, faces, size, rng)))
    return search(state).weigh(state, acts, sampled_deals(state, faces, size, rng)).best


def search(state: VnavalkuState) -> Search[VnavalkuState]:
    seat = state.to_move or 0

    def expected_act(later: VnavalkuState, dealt: Faces) -> Act:
        if later.to_move != seat or "beat" in later.verbs:
            return _easy(later, dealt)
        gains = _loads(later, dealt)
        return Act(later.verbs[0], (max(gains, key=gains.__getitem__),))

    def far_enough(later: VnavalkuState) -> bool:
        # Being out is not yet final while one player is left, who may still make it a draw.
        safe = seat in later.out and len(later.out) < len(later.hands) - 1
        return safe or later.moves > state.moves + _TRIAL_MOVES

    return Search(
        expected_act, lambda later, dealt: durak_result(later, (seat,)), RESULT, far_enough, _WORK
    )


def candidates(state: VnavalkuState, faces: Faces) -> list[Act]:
    """The acts worth a trial, the most natural first. `faces` is a sampled deal."""
    if "beat" not in state.verbs:
        gains = _loads(state, faces)
        slots = sorted(gains, key=lambda slot: -gains[slot])
        return [Act(state.verbs[0], (slot,)) for slot in slots[:_MOST_CARDS]]
    trump = state.trump(faces)
    enough = beaters(trump)[faces[state.pile[-1]]]
    slots = [slot for slot in cheapest_first(state, faces, trump) if faces[slot] in enough]
    return [*(Act("beat", (slot,)) for slot in slots[: _MOST_CARDS // 2]), TAKE]


CUT: Final = Tactics(_cut_weight, _cut, lambda state, faces, rng: _cut(state, faces), _weigh_cut)
PLAY: Final = Tactics(_weight, _easy, _strong, weigh_durak)
