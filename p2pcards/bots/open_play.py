"""One open-handed deal between bots. Each still sees only what its seat may."""

import random
from collections.abc import Callable, Sequence
from typing import TypeAlias

from p2pcards.bots.levels import choose
from p2pcards.cards import pack
from p2pcards.games.base import Game, Move, Setup, Sight
from p2pcards.games.deal_history import DealHistory
from p2pcards.games.open_deal import OpenDeal
from p2pcards.games.outcome import Outcome

OpenBot: TypeAlias = str | Callable[[Sight, DealHistory], Move]
"""A level, or the way to ask a bot's file."""


def shuffled_deal(game: Game, setup: Setup, rng: random.Random) -> OpenDeal:
    deck = list(pack(game.pack_size(setup.players)))
    rng.shuffle(deck)
    return OpenDeal(game, setup, deck)


def play_out(deal: OpenDeal, bots: Sequence[OpenBot], rng: random.Random) -> Outcome:
    """Plays the deal to its end. `bots` has the one at each seat."""
    while (outcome := deal.state.outcome) is None:
        seat = deal.state.to_move or 0
        bot, sight = bots[seat], deal.sight(seat)
        deal.make(choose(bot, sight, rng) if isinstance(bot, str) else bot(sight, deal.history))
    return outcome
