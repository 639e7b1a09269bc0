"""The expert's form of a move in a Durak, and its translation to and from the rules' form."""

from typing import Final, TypeAlias

from p2pcards.bots.expert.card_sets import CardSet, real_cards, set_of
from p2pcards.cards import Suit
from p2pcards.games.base import Move

Step: TypeAlias = tuple[str, CardSet, CardSet]
"""A verb, the cards that it takes from the hand or shows, and in a bout the card that it beats."""

PASS: Final = ("pass", 0, 0)
TAKE: Final = ("take", 0, 0)


def step_of_move(move: Move, trump: Suit | None) -> Step:
    beaten = 1 if move.verb == "beat" and len(move.cards) == 2 else 0
    return move.verb, set_of(move.cards[beaten:], trump), set_of(move.cards[:beaten], trump)


def move_of_step(step: Step, trump: Suit | None) -> Move:
    verb, cards, beaten = step
    return Move(verb, (*real_cards(beaten, trump), *real_cards(cards, trump)))
