"""Ways in which the unseen cards of a Durak may lie, each about as often as play makes it likely.

People play their low cards and keep their trumps. So the longer a card has stayed unseen in a
hand, the likelier it is a good one, and its slot tells when it was drawn.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Final

from p2pcards.bots.search import unseen
from p2pcards.cards import RANKS, Card, Suit
from p2pcards.games.base import Faces, Slot, State
from p2pcards.games.bouts import BoutState

# How many times likelier a card is to be kept, for each card that its holder has drawn since.
# They lie between what fits `easy`'s play and what fits the networks'.
_FOR_A_RANK: Final = 1.045
_FOR_A_TRUMP: Final = 1.28
_OLDEST: Final = 8


def likely_deals(state: State, faces: Faces, size: int, rng: Random) -> Iterator[Faces]:
    slots, cards = unseen(faces, size)
    odds = _odds(state, faces, cards, size) if isinstance(state, BoutState) else {}
    others = [slot for slot in slots if slot not in odds]
    while True:
        left, deal = cards.copy(), dict(faces)
        for slot, of_card in odds.items():
            (deal[slot],) = rng.choices(left, list(map(of_card.__getitem__, left)))
            left.remove(deal[slot])
        rng.shuffle(left)
        yield deal | dict(zip(others, left, strict=True))


def _odds(
    state: BoutState, faces: Faces, cards: Sequence[Card], size: int
) -> dict[Slot, dict[Card, float]]:
    """For each unseen slot in a hand, the oldest first, the odds of each card."""
    players, trump = len(state.hands), state.trump(faces)
    dealt, drawn = players * state.game.dealt_to_each(players), size - len(state.stock)
    keeping = {card: _keeping(card, trump) for card in cards}
    odds = {}
    for slot in sorted(slot for hand in state.hands for slot in hand if slot not in faces):
        # At a larger table more cards are thrown in whatever their worth, so age tells less.
        age = min(_OLDEST, max(0, drawn - max(slot, dealt)) * 2 / players**2)
        barred = state.undealt if slot < dealt else ()
        odds[slot] = {card: (card not in barred) * keeping[card] ** age for card in cards}
    return odds


def _keeping(card: Card, trump: Suit) -> float:
    rank = card.rank - RANKS.index("10")
    return _FOR_A_TRUMP * _FOR_A_RANK ** (rank / 2) if card.suit is trump else _FOR_A_RANK**rank
