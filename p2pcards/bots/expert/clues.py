"""What each move of a Durak in bouts tells of the cards that its player has not shown.

Whoever takes a card is less likely to hold one that beats it, and whoever attacks with a queen, a
seven. So a move is a clue against the cards with which a beginner would have moved otherwise.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from p2pcards.bots.expert.beginner import spare_cards, transfer_cards
from p2pcards.bots.expert.bout_position import BoutPosition
from p2pcards.bots.expert.card_sets import BEATERS, PLAIN, TRUMPS, CardSet, of_same_ranks, singles
from p2pcards.bots.expert.step_notation import Step, step_of_move
from p2pcards.bots.tactics import move_of
from p2pcards.games.base import Faces
from p2pcards.games.bouts import BoutState

Choice: TypeAlias = Literal["attack", "add", "pass", "beat", "take", "take several", "transfer"]


class Clue(NamedTuple):
    seat: int
    choice: Choice
    hidden: int
    """How many cards that had never been face up the player held before the move."""
    revealed: CardSet
    """Those of them that the move showed."""
    passed_over: CardSet
    """The cards of the pack with which a beginner would have moved otherwise."""
    known: CardSet
    """The cards that the player was known to hold, before and after."""
    lavish: bool
    """Whether it threw in a card that a beginner would have kept."""


def clues_of(state: BoutState, dealt: Faces) -> Iterator[Clue]:
    """`dealt` must hold every card, but the clues are the same however the unseen ones lie."""
    position, trump = BoutPosition(state.start or state, dealt), state.trump(dealt)
    for act in state.acts:
        verb, cards, _ = step = step_of_move(move_of(act, dealt), trump)
        hand, unseen = position.hands[position.mover], position.unseen
        choice, passed_over = _passed_over(position, step)
        yield Clue(
            position.mover,
            choice,
            hidden=(hand & unseen).bit_count(),
            revealed=cards & unseen,
            passed_over=passed_over & ~cards,
            known=hand & ~unseen & ~cards,
            lavish=verb == "add" and not (cards & spare_cards(position) or position.in_teams),
        )
        position.play(step)


def _passed_over(position: BoutPosition, step: Step) -> tuple[Choice, CardSet]:
    verb, cards, beaten = step
    match verb:
        case "attack":
            cheapest = singles(cards)[0]
            return "attack", _cheaper(cheapest) & ~(of_same_ranks(cheapest) * bool(cards & PLAIN))
        case "pass":
            return "pass", of_same_ranks(position.table) & spare_cards(position)
        case "beat":
            return "beat", BEATERS[beaten] & _cheaper(cards) | _transferring(position)
        case "take":
            unbeaten, beaters = singles(position.unbeaten), _transferring(position)
            for card in unbeaten:
                beaters |= BEATERS[card]
            one_is_enough = len(unbeaten) == 1 or not position.game.takes_beaten_cards
            return "take" if one_is_enough else "take several", beaters
    return "add" if verb == "add" else "transfer", 0


def _cheaper(card: CardSet) -> CardSet:
    return PLAIN | TRUMPS & card - 1 if card & TRUMPS else PLAIN & card - 1


def _transferring(position: BoutPosition) -> CardSet:
    """The cards that a beginner would have laid to transfer the attack."""
    if position.transfer_room() <= 0:
        return 0
    return of_same_ranks(position.table) & transfer_cards(position)
