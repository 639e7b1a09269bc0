"""Which players have shown in this deal that they do not play as a beginner does.

A state keeps the slots of every hand as each bout opened, for the rule on repetition. Once a slot
is shown, that tells what its holder could have played back then.
"""

from collections.abc import Iterable
from itertools import chain, pairwise
from typing import Final

from p2pcards.cards import Card
from p2pcards.games.base import Faces, Slot, State
from p2pcards.games.bouts import BoutState

_UNTIL_SHOWN: Final = 0.9
_ONCE_SHOWN: Final = 0.3
_WITH_A_PILE: Final = 0.6


def beginner_chances(state: State, faces: Faces) -> list[float]:
    """For each seat, the share of trials in which it is to play as a beginner."""
    chances = [_WITH_A_PILE] * len(state.hands)
    if isinstance(state, BoutState):
        shrewd = shrewd_seats(state, faces)
        chances = [_ONCE_SHOWN if seat in shrewd else _UNTIL_SHOWN for seat in range(len(chances))]
    chances[state.to_move or 0] = 0
    return chances


def shrewd_seats(state: BoutState, faces: Faces) -> set[int]:
    """Those who attacked and kept a cheaper rank, or took one card that they could have beaten."""
    trump, found = state.trump(faces), set()

    def cards(slots: Iterable[Slot]) -> list[Card]:
        return [faces[slot] for slot in slots if slot in faces]

    def rank_price(card: Card) -> tuple[bool, int]:
        return card.suit is trump, card.rank

    # Only the stock's size tells the order of the openings, so no two may share it.
    openings = sorted(chain(*state.positions.buckets), key=lambda opening: -opening[1])
    sizes = [stock for _, stock, _ in openings]
    for (before, stock, meeting), (after, left, _) in pairwise(openings):
        if sizes.count(stock) > 1 or sizes.count(left) > 1 or isinstance(meeting, int):
            continue
        attacker, defender = meeting
        laid = cards(set(before[attacker]).difference(after[attacker]))
        kept = cards(set(before[attacker]).intersection(after[attacker]))
        if laid and kept and min(map(rank_price, kept)) < min(map(rank_price, laid)):
            found.add(attacker)
        taken = set(after[defender]).difference(before[defender])
        took_it = len(taken) == len(laid) == 1 and cards(taken) == laid
        if took_it and any(card.beats(laid[0], trump) for card in cards(before[defender])):
            found.add(defender)
    return found
