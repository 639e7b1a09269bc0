"""How the bots play Navalka: as vnavalku, but a hand with no trump may have the deal again."""

import random
from dataclasses import replace
from math import fsum
from typing import Final

from p2pcards.bots import vnavalku_tactics
from p2pcards.bots.expert.durak import weigh_durak
from p2pcards.bots.search import sampled_deals
from p2pcards.bots.tactics import Tactics
from p2pcards.bots.weighing import Inquiry, Terms, Weighing
from p2pcards.games.base import Act, Faces
from p2pcards.games.navalka import NavalkaState
from p2pcards.games.vnavalku import VnavalkuState

_REDEAL: Final = Act("redeal")


def _easy(state: NavalkaState, faces: Faces) -> Act:
    """Even the highest plain cards make the fool more often than a fresh hand does."""
    return _REDEAL if state.may_redeal(faces) else vnavalku_tactics.PLAY.easy(state, faces)


def _strong(state: NavalkaState, faces: Faces, rng: random.Random) -> Act:
    players, search = len(state.hands), vnavalku_tactics.search(state)

    def terms(later: VnavalkuState, dealt: Faces) -> Terms:
        """A redeal is no draw to the one who asks for it, but an even chance in the next deal."""
        if later.outcome and later.moves == state.moves:
            return _even_chance(players)
        return search.terms(later, dealt)

    size = state.game.pack_size(players)
    acts = vnavalku_tactics.candidates(state, next(sampled_deals(state, faces, size, rng)))
    if state.may_redeal(faces):
        # Of many moves with a few trials each, one would nearly always look better by luck.
        acts = [_REDEAL, acts[0]]
    deals = sampled_deals(state, faces, size, rng)
    return replace(search, terms=terms).weigh(state, acts, deals).best


def _weigh(state: NavalkaState, faces: Faces, rng: random.Random, inquiry: Inquiry) -> Weighing:
    """A redeal needs no trials: it is an even chance, whatever the others hold."""
    if not state.may_redeal(faces) or (inquiry.acts and _REDEAL not in inquiry.acts):
        played = weigh_durak(state, faces, rng, inquiry)
        # No win is sure while another player may yet ask for a redeal.
        all_have_moved = len({*state.have_moved, state.to_move}) == len(state.hands)
        return replace(played, exact=played.exact and all_have_moved)
    acts = tuple(act for act in inquiry.acts if act != _REDEAL)
    played = weigh_durak(state, faces, rng, replace(inquiry, acts=acts, explained=True))
    best, fresh = played.trials[played.best], _even_chance(len(state.hands))
    redeal, worth = {_REDEAL: [fresh] * len(best)}, played.scale.worth
    if fsum(map(worth, best)) > worth(fresh) * len(best):
        return Weighing({**played.trials, **redeal}, played.scale)
    return Weighing({**redeal, **played.trials}, played.scale)


def _even_chance(players: int) -> Terms:
    return {"fool": 1 / players, "safe": 1 - 1 / players}


PLAY: Final = Tactics[NavalkaState](vnavalku_tactics.PLAY.weight, _easy, _strong, _weigh)
