"""How the bots play the Duraks that go in bouts."""

import random
from typing import Final

from p2pcards.bots.tactics import PASS, TAKE, Tactics, beaters, cheapest_first
from p2pcards.cards import RANKS
from p2pcards.games.base import Act, Faces, Move, Slot
from p2pcards.games.bouts import BoutState
from p2pcards.games.hands import next_with_cards

_KING: Final = RANKS.index("K")


def _weight(state: BoutState, move: Move) -> float:
    return {"take": 0.05, "pass": 0.5}.get(move.verb, 1)


def _easy(state: BoutState, faces: Faces, rng: random.Random) -> Act:
    trump = state.trump(faces)
    hand = cheapest_first(state, faces, trump)
    if state.attacks and state.to_move == state.defender:
        return _defend(state, faces, hand)
    spare = hand
    if state.stock:
        spare = [s for s in hand if faces[s].suit is not trump and faces[s].rank < _KING]
    if state.attacks:
        ranks = {faces[slot].rank for slot in state.table}
        return next((Act("add", (slot,)) for slot in spare if faces[slot].rank in ranks), PASS)
    if state.game.throws_in:
        rank = faces[hand[0]].rank
        slots = [slot for slot in spare if faces[slot].rank == rank][: state.limit]
    else:
        slots = _in_pairs(spare, faces, state.limit)
    return _attack(slots or hand[:1], faces)


def _attack(slots: list[Slot], faces: Faces) -> Act:
    return Act("attack", tuple(sorted(slots, key=faces.__getitem__)))


def _in_pairs(cards: list[Slot], faces: Faces, limit: int) -> list[Slot]:
    """The cheapest pairs that there is room for, and the cheapest other card."""
    most = min(limit, len(cards)) - 1
    paired: list[Slot] = []
    single: dict[int, Slot] = {}
    for slot in cards:
        rank = faces[slot].rank
        if rank not in single:
            single[rank] = slot
        elif len(paired) + 2 <= most:
            paired += single.pop(rank), slot
    return paired + [slot for slot in cards if slot not in paired][:1]


def _defend(state: BoutState, faces: Faces, hand: list[Slot]) -> Act:
    trump = state.trump(faces)
    for slot in _transfers(state, faces, hand):
        if faces[slot].suit is not trump or not state.stock:
            return Act("transfer", (slot,))
    unbeaten, free = state.unbeaten, hand.copy()
    answers = []
    for attack in sorted(unbeaten, key=faces.__getitem__, reverse=True):
        enough = beaters(trump)[faces[attack]]
        for slot in free:
            if faces[slot] in enough:
                free.remove(slot)
                answers.append((attack, slot))
                break
    if len(answers) < len(unbeaten) and (state.game.takes_beaten_cards or not answers):
        return TAKE
    return Act("beat", answers[0])


def _transfers(state: BoutState, faces: Faces, hand: list[Slot]) -> list[Slot]:
    if not state.game.transfers or len(state.unbeaten) < len(state.attacks):
        return []
    target = next_with_cards(state.hands, state.defender)
    if target == state.defender or len(state.hands[target]) <= len(state.attacks):
        return []
    rank = faces[state.attacks[0]].rank
    return [slot for slot in hand if faces[slot].rank == rank]


PLAY: Final = Tactics(_weight, _easy, _easy)
