"""Exact play of vnavalku and navalka between two players who know each other's hands.

In navalka a take discards cards, so every line ends. In vnavalku it gets them all back and lines
need not end, so wins are sought within ever more turns. The first one found is then the shortest,
and following it makes progress.
"""

from collections.abc import Iterator
from typing import Final

from p2pcards.bots.expert.card_sets import CardSet, singles
from p2pcards.bots.expert.pile_position import PilePosition
from p2pcards.bots.expert.solving import Drawn, OutOfPositions

_LONGEST_LINE: Final = 120
"""In turns. No line of navalka is longer."""


class PileSolver:
    """The `winner` is the seat whose win is sought. `wins` is always said of that seat."""

    def __init__(self, position: PilePosition, drawn: Drawn) -> None:
        self.positions_left = 0
        self._beaters, self._takes_all, self._drawn = position.beaters, position.takes_all, drawn
        self._turns = 2 if position.takes_all else _LONGEST_LINE
        self._won_in: dict[tuple[int, ...], int] = {}
        self._not_won_in: dict[tuple[int, ...], int] = {}

    def can_win(self, position: PilePosition, seat: int) -> bool | None:
        hand = position.hands[position.mover]
        other, moving = sum(position.hands) ^ hand, position.mover == seat
        if position.loading:
            wins = self._loading(moving, hand, other, position.pile, self._turns)
        else:
            wins = self._turn(moving, hand, other, position.top, position.pile, self._turns)
        return wins or (None if self._takes_all and other else False)

    def look_further(self) -> None:
        if self._turns >= _LONGEST_LINE:
            raise OutOfPositions
        self._turns += 1

    def _turn(
        self, winner: bool, hand: CardSet, other: CardSet, top: CardSet, pile: CardSet, turns: int
    ) -> bool:
        """`winner` says whether the winner is to move, with `hand`."""
        self.positions_left -= 1
        if not other:
            draws = hand.bit_count() <= 2 and hand & self._beaters[top]
            return not (winner or draws)
        if self.positions_left < 0:
            raise OutOfPositions
        # Every second turn is the winner's, and gets rid of two cards at most.
        if (hand if winner else other).bit_count() > 2 * ((turns + winner) // 2):
            return False
        if not top and (hand, other) in self._drawn:
            return False
        key = (winner, hand, other, top)
        if self._won_in.get(key, _LONGEST_LINE + 1) <= turns:
            return True
        if self._not_won_in.get(key, -1) >= turns:
            return False
        wins = winner == (winner in self._lines(winner, hand, other, top, pile, turns))
        if wins:
            self._won_in[key] = turns
        else:
            self._not_won_in[key] = turns
        return wins

    def _lines(
        self, winner: bool, hand: CardSet, other: CardSet, top: CardSet, pile: CardSet, turns: int
    ) -> Iterator[bool]:
        if not top:
            yield self._loading(winner, hand, other, 0, turns)
            return
        for card in singles(hand & self._beaters[top]):
            if card == hand:
                yield self._turn(not winner, other, 0, card, 0, turns - 1)
            else:
                yield self._loading(winner, hand ^ card, other, pile | card, turns)
        yield self._turn(not winner, other, hand | pile, 0, 0, turns - self._takes_all)

    def _loading(
        self, winner: bool, hand: CardSet, other: CardSet, pile: CardSet, turns: int
    ) -> bool:
        if not other:
            return False  # The last player has beaten, and loads the last card for a draw.
        pile, turns = pile * self._takes_all, turns - self._takes_all
        for card in singles(hand):
            if self._turn(not winner, other, hand ^ card, card, pile | card, turns) == winner:
                return winner
        return not winner
