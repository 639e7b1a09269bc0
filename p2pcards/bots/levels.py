"""The bots by level: what one seat may know goes in, and a move comes out."""

import random
from collections.abc import Mapping
from reprlib import repr as short_repr
from typing import Any, Final

from p2pcards.bots import bout_tactics, napoleon_tactics, navalka_tactics, vnavalku_tactics
from p2pcards.bots.tactics import Tactics, move_of
from p2pcards.bots.weighing import Inquiry, Weighing
from p2pcards.games.base import Faces, Move, Sight
from p2pcards.games.bouts import BoutState
from p2pcards.games.napoleon import NapoleonState
from p2pcards.games.navalka import NavalkaState
from p2pcards.games.vnavalku import CutState, VnavalkuState
from p2pcards.words import Phrase, UserError

LEVELS: Final = ("random", "easy", "strong", "expert")

_USUAL_SEARCH: Final = Inquiry()
_TACTICS: Final[Mapping[type, Tactics[Any]]] = {
    CutState: vnavalku_tactics.CUT,
    VnavalkuState: vnavalku_tactics.PLAY,
    NavalkaState: navalka_tactics.PLAY,
    NapoleonState: napoleon_tactics.PLAY,
    BoutState: bout_tactics.PLAY,
}


def read_level(text: str) -> str:
    """A level as people type it."""
    level = text.strip().casefold()
    if level not in LEVELS:
        raise UserError(
            Phrase("bots.unknown_level", level=short_repr(text.strip())),
            Phrase("bots.known_levels", levels=LEVELS),
        )
    return level


def choose(level: str, sight: Sight, rng: random.Random) -> Move:
    """The move of the seat whose turn it is. The same sight and rng give the same move."""
    state, faces = sight.state, _known_faces(sight)
    tactics = _TACTICS[type(state)]
    match level:
        case "random":
            legal = state.legal(faces)
            return rng.choices(legal, [tactics.weight(state, move) for move in legal])[0]
        case "easy":
            act = tactics.easy(state, faces)
        case "strong":
            act = tactics.strong(state, faces, rng)
        case "expert":
            act = weigh(sight, rng).best
        case _:
            raise ValueError(f"no bot level {level!r}")
    return move_of(act, faces)


def weigh(sight: Sight, rng: random.Random, inquiry: Inquiry = _USUAL_SEARCH) -> Weighing:
    """How the moves of the seat whose turn it is fare in the expert's search."""
    state, faces = sight.state, _known_faces(sight)
    # Only the expert remembers the card that it swapped away: the others' moves must not change.
    if (
        isinstance(state, NapoleonState)
        and state.swapped is not None
        and state.declarer == sight.seat
    ):
        faces = {**faces, state.swapped: sight.faces[state.swapped]}
    return _TACTICS[type(state)].weigh(state, faces, rng, inquiry)


def _known_faces(sight: Sight) -> Faces:
    """A sight may hold more faces than its seat may know, so a bot gets only these."""
    slots = (*sight.state.shown, *sight.state.hands[sight.seat])
    return {slot: sight.faces[slot] for slot in slots}
