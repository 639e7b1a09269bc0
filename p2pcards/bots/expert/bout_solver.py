"""Exact play of a Durak in bouts between two players who know each other's hands.

Each method answers whether the attacker gets its way against every defence. `tie` says whether a
draw is enough for it; where it is not, a draw is enough for the defender. `attack` and `defence`
are the two hands, and `shown` the trumps that have already transferred an attack by being shown.

Two kinds of move are left out, because another is always at least as good: an attack with several
cards where the rest can be thrown in later, and beating some cards before taking them all.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Final

from p2pcards.bots.expert.bout_position import BoutPosition
from p2pcards.bots.expert.card_sets import BEATERS, TRUMPS, CardSet, of_same_ranks, singles
from p2pcards.bots.expert.solving import Drawn, OutOfPositions
from p2pcards.cards import CARDS

_LONGEST_LINE: Final = 100
"""In bouts. Only transfers back and forth make a line longer, and Python's stack has a limit."""


class BoutSolver:
    def __init__(self, position: BoutPosition, drawn: Drawn) -> None:
        game = position.game
        self.positions_left = 0
        self._game, self._pack, self._drawn = game, position.pack, drawn
        self._transfers, self._shows = game.transfers, game.transfers_by_showing
        self._limits = [game.bout_limit(holds, False) for holds in range(len(CARDS) + 1)]
        self._known: dict[tuple[int, ...], bool] = {}
        self._line: dict[tuple[int, ...], bool] = {}
        """The openings on the way to the present position, and whether each has come up again."""
        self._misled = False

    def can_win(self, position: BoutPosition, seat: int) -> bool:
        tie = seat != position.attacker
        # A search that ran out of positions leaves its line behind, with guesses never checked.
        self._misled |= any(self._line.values())
        while True:
            self._line.clear()
            wins = self._from(position, tie) != tie
            if wins or not self._misled:
                return wins
            # A line that came back to an opening was taken for a draw, though that opening proved
            # to be won. So only the wins found so far can be trusted.
            self._known = {key: way for key, way in self._known.items() if way != key[0]}
            self._misled = False

    def look_further(self) -> None:
        """It always looks to the end."""

    def _from(self, position: BoutPosition, tie: bool) -> bool:
        attack, defence = position.hands[position.attacker], position.hands[position.defender]
        table, unbeaten, shown = position.table, position.unbeaten, position.shown_to_transfer
        room = position.limit - position.attacks
        if not table:
            return self._opening(tie, attack, defence, shown)
        if not self._game.throws_in:
            return self._some_beaten(tie, attack, defence, unbeaten, 0)
        if position.taking:
            return self._taken(tie, attack, defence, table, room, shown)
        if unbeaten:
            return self._facing(tie, attack, defence, table, unbeaten, room, shown)
        return self._all_beaten(tie, attack, defence, table, room, shown)

    def _opening(self, tie: bool, attack: CardSet, defence: CardSet, shown: CardSet) -> bool:
        if not (attack and defence):
            return tie if attack == defence else not attack
        key = (tie, attack, defence, shown)
        if (found := self._known.get(key)) is not None:
            return found
        if (attack, defence) in self._drawn:
            return tie
        if key in self._line:
            self._line[key] = True
            return tie
        if len(self._line) > _LONGEST_LINE:
            raise OutOfPositions
        self._line[key] = found = False
        limit = self._limit(attack | defence, defence)
        for cards in self._attacks(attack, defence, limit):
            if self._game.throws_in:
                room = limit - cards.bit_count()
                found = self._facing(tie, attack ^ cards, defence, cards, cards, room, shown)
            else:
                found = self._some_beaten(tie, attack ^ cards, defence, cards, 0)
            if found:
                break
        if self._line.pop(key) and found != tie:
            self._misled = True
        self._known[key] = found
        return found

    def _limit(self, in_play: CardSet, defence: CardSet) -> int:
        if in_play == self._pack:
            return self._game.bout_limit(defence.bit_count(), True)
        return self._limits[defence.bit_count()]

    def _attacks(self, hand: CardSet, defence: CardSet, limit: int) -> Iterator[CardSet]:
        """Always cheapest first. An order that adapts meets far fewer known positions."""
        if not self._game.throws_in:
            yield from _in_pairs(hand, limit)
            return
        yield from singles(hand)
        if self._transfers:
            for rank in singles(of_same_ranks(hand) & of_same_ranks(defence) & TRUMPS):
                for cards in _subsets(hand & of_same_ranks(rank), limit):
                    if cards & cards - 1:
                        yield cards

    def _facing(
        self,
        tie: bool,
        attack: CardSet,
        defence: CardSet,
        table: CardSet,
        unbeaten: CardSet,
        room: int,
        shown: CardSet,
    ) -> bool:
        self.positions_left -= 1
        if self.positions_left < 0:
            raise OutOfPositions
        if not (room and attack & of_same_ranks(table)) and (
            self._known.get((tie, attack, defence | table, shown)) is False
        ):
            return False  # Taking is already known to be enough.
        defences = _answers(defence, unbeaten)
        if room and len(defences) > 1:
            # An answer that lets nothing more be thrown in is the likeliest to be enough.
            opens = of_same_ranks(attack) & ~of_same_ranks(table)
            defences = sorted(defences, key=lambda cards: (cards & TRUMPS > 0, cards & opens > 0))
        for answers in defences:
            if not self._all_beaten(tie, attack, defence ^ answers, table | answers, room, shown):
                return False
        if self._transfers and table == unbeaten and (fitting := defence & of_same_ranks(table)):
            spare = attack.bit_count() - table.bit_count()
            left = self._limit(attack | defence | table, attack) - table.bit_count()
            for card in singles(fitting) if spare > 0 else ():
                laid = table | card
                if self._facing(not tie, defence ^ card, attack, laid, laid, left - 1, shown):
                    return False
            fresh = self._shows and spare >= 0 and fitting & TRUMPS & ~shown
            if fresh and self._facing(not tie, defence, attack, table, table, left, shown | fresh):
                return False
        return self._taken(tie, attack, defence, table, room, shown)

    def _all_beaten(
        self,
        tie: bool,
        attack: CardSet,
        defence: CardSet,
        table: CardSet,
        room: int,
        shown: CardSet,
    ) -> bool:
        if room and (fitting := attack & of_same_ranks(table)):
            key = (tie, attack, defence, shown, table)
            if (found := self._known.get(key)) is not None:
                return found
            for card in singles(fitting):
                if self._facing(tie, attack ^ card, defence, table | card, card, room - 1, shown):
                    found = True
                    break
            else:
                found = not self._opening(not tie, defence, attack, shown & ~table)
            self._known[key] = found
            return found
        return not self._opening(not tie, defence, attack, shown & ~table)

    def _taken(
        self,
        tie: bool,
        attack: CardSet,
        defence: CardSet,
        table: CardSet,
        room: int,
        shown: CardSet,
    ) -> bool:
        defence |= table
        for cards in _subsets(attack & of_same_ranks(table), room):
            self.positions_left -= 1
            if self._opening(tie, attack ^ cards, defence | cards, shown):
                return True
        return False

    def _some_beaten(
        self, tie: bool, attack: CardSet, defence: CardSet, unbeaten: CardSet, left: CardSet
    ) -> bool:
        """For Duraki s par, where each card is beaten or else `left` to be taken."""
        self.positions_left -= 1
        if self.positions_left < 0:
            raise OutOfPositions
        if not unbeaten:
            if left:
                return self._opening(tie, attack, defence | left, 0)
            return not self._opening(not tie, defence, attack, 0)
        card = singles(unbeaten)[-1]
        for answer in singles(defence & BEATERS[card]):
            if not self._some_beaten(tie, attack, defence ^ answer, unbeaten ^ card, left):
                return False
        return self._some_beaten(tie, attack, defence, unbeaten ^ card, left | card)


def _answers(hand: CardSet, unbeaten: CardSet) -> Sequence[CardSet]:
    """Every set of the hand's cards that beats all these."""
    if not unbeaten & unbeaten - 1:
        return singles(hand & BEATERS[unbeaten])
    card = singles(unbeaten)[-1]
    found = (
        first | rest
        for first in singles(hand & BEATERS[card])
        for rest in _answers(hand ^ first, unbeaten ^ card)
    )
    return tuple(dict.fromkeys(found))


@lru_cache(1024)
def _subsets(cards: CardSet, most: int) -> tuple[CardSet, ...]:
    """Those with the fewest trumps first, and of them the largest."""
    sizes = range(min(most, cards.bit_count()), -1, -1)
    found = [sum(some) for size in sizes for some in combinations(singles(cards), size)]
    return tuple(sorted(found, key=lambda some: (some & TRUMPS).bit_count()))


def _in_pairs(hand: CardSet, limit: int) -> Iterator[CardSet]:
    cards = singles(hand)
    pairs = [one | two for one, two in combinations(cards, 2) if two & of_same_ranks(one)]
    bases = (
        [one | two for one, two in combinations(pairs, 2) if not one & two] if limit >= 5 else []
    )
    bases += pairs if limit >= 3 else []
    yield from dict.fromkeys(base | card for base in (*bases, 0) for card in singles(hand ^ base))
