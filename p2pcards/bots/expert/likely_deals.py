"""Ways in which the unseen cards of a Durak may lie, each about as often as play makes it likely.

A played card's slot would tell when it was drawn. No player at a screen knows that, so nothing here
depends on which slot of a hand is which.
"""

from collections.abc import Iterator
from itertools import chain, zip_longest
from random import Random
from typing import Final, NamedTuple

from p2pcards.bots.expert.bout_position import BoutPosition
from p2pcards.bots.expert.card_sets import set_of, singles
from p2pcards.bots.expert.clues import clues_of
from p2pcards.bots.expert.hand_reading import Reading, read_hand
from p2pcards.bots.expert.judgement import position_of
from p2pcards.bots.expert.position import DurakPosition
from p2pcards.bots.search import unseen
from p2pcards.games.base import Faces
from p2pcards.games.bouts import BoutState
from p2pcards.games.vnavalku import VnavalkuState

_BEGINNERS_AT_A_PILE: Final = 0.6


class TrialStart(NamedTuple):
    position: DurakPosition
    beginners: list[bool]
    """For each seat, whether it is to play on as a beginner."""


def any_deal(state: BoutState | VnavalkuState, faces: Faces) -> Faces:
    """Every slot with a card, for work that reads no unseen one or where all are certain."""
    slots, cards = unseen(faces, state.game.pack_size(len(state.hands)))
    in_order = dict.fromkeys(chain(*state.hands, slots))
    return {**faces, **dict(zip([one for one in in_order if one not in faces], cards, strict=True))}


def readings_of(state: BoutState, dealt: Faces) -> dict[int, list[Reading]]:
    """For each seat but the mover's."""
    position, clues = BoutPosition(state, dealt), list(clues_of(state, dealt))
    unseen_cards = position.unseen & ~position.hands[position.mover]
    undealt = set_of(state.undealt, state.trump(dealt))
    return {
        seat: read_hand(
            [clue for clue in clues if clue.seat == seat],
            unseen_cards,
            (position.hands[seat] & unseen_cards).bit_count(),
            undealt,
        )
        for seat in position.playing
        if seat != position.mover
    }


def likely_deals(
    state: BoutState | VnavalkuState, dealt: Faces, rng: Random
) -> Iterator[TrialStart]:
    """`dealt` is from `any_deal`. Each sample deals its unseen cards afresh."""
    start = position_of(state, dealt)
    readings = readings_of(state, dealt) if isinstance(state, BoutState) else {}
    hidden = start.unseen & ~start.hands[start.mover]
    while True:
        position, left = start.copy(), list(singles(hidden))
        position.hands = hands = [hand & ~hidden for hand in start.hands]
        chosen = {
            seat: rng.choices(styles, [one.chance for one in styles])[0]
            for seat, styles in readings.items()
        }
        # The places of which most is known go first, before others use up the cards that fit them.
        for places in zip_longest(*[reading.places for reading in chosen.values()]):
            for seat, place in zip(chosen, places, strict=True):
                if place:
                    (card,) = rng.choices(left, list(map(place.__getitem__, left)))
                    left.remove(card)
                    hands[seat] |= card
        rng.shuffle(left)
        beginners = []
        for seat, hand in enumerate(start.hands):
            while hands[seat].bit_count() < hand.bit_count():
                hands[seat] |= left.pop()
            share = chosen[seat].style.as_beginner if seat in chosen else _BEGINNERS_AT_A_PILE
            beginners.append(seat != start.mover and rng.random() < share)
        position.stock = [left.pop() if card & hidden else card for card in start.stock]
        yield TrialStart(position, beginners)
