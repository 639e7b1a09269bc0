"""Trying steps on sampled deals, with the seats playing on by the networks or as beginners.

In a trial each seat judges from what it would know itself. So no line counts on a card that its
player could not see, as it would if the sampled deal were played open-handed.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import Final

from p2pcards.bots.expert.beginner import beginners_step
from p2pcards.bots.expert.bout_position import BoutPosition
from p2pcards.bots.expert.bout_solver import BoutSolver
from p2pcards.bots.expert.card_sets import PLAIN, TRUMPS, singles
from p2pcards.bots.expert.exact_ending import two_left
from p2pcards.bots.expert.judgement import scores, steps_at
from p2pcards.bots.expert.likely_deals import TrialStart
from p2pcards.bots.expert.network import ONE, WON, value_of
from p2pcards.bots.expert.position import DurakPosition
from p2pcards.bots.expert.solving import OutOfPositions
from p2pcards.bots.expert.step_notation import Step
from p2pcards.bots.weighing import Term, Terms

TELLING: Final[Terms] = {"trumps": 0.2, "rivals_trumps": -0.2, "ranks": 0.05, "attacking": 0.1}
"""What a trial notes after a bout, to explain its value, with roughly what each is worth."""

# The unit of work is about one move of `strong`'s trials. Scoring a step is one unit too.
_SAMPLING_WORK: Final = 8
_JUDGING_WORK: Final = 3
_SOLVER_POSITIONS_A_UNIT: Final = 4

_SHORT_STOCK: Final = 5
# How far a trial runs: in bouts, in bouts with a short stock, and in turns at a pile.
_ROUNDS: Final = 2
_LATE_ROUNDS: Final = 3
_PILE_ROUNDS: Final = 4
_SOLVED_CARDS: Final = 9
"""A trial that comes to an ending this small solves it."""
_SOLVER_POSITIONS: Final = 3000
_LONGEST_TRIAL: Final = 60
"""In rounds. A seat may wait this long for a choice, as when it must take again and again."""
_NOISE: Final = ONE // 4
"""Where every card is known, scores are shaken by this much, or all trials would be the same."""
_GLANCE_TRIALS: Final = 2
"""The judgement at a glance counts as much as this many trials."""
_FEWEST_TRIALS: Final = 8
_DROPPING_ERRORS: Final = 2
_EXPLAINED_DROPPING_ERRORS: Final = 3
"""By its trials alone, so that a hint has the figures to say why the step is worse."""


def near_the_end(position: DurakPosition) -> bool:
    return isinstance(position, BoutPosition) and len(position.stock) <= _SHORT_STOCK


def result_terms(value: int) -> dict[Term, float]:
    return {"fool": value < 0, "safe": value > 0}


def estimated_terms(value: float) -> dict[Term, float]:
    """A network does not tell a draw from an even chance."""
    return {"fool": (1 - value / WON) / 2, "safe": (1 + value / WON) / 2}


class Trials:
    """The trials of one decision. If it is `explained`, the last two steps get all of them."""

    def __init__(
        self, start: DurakPosition, rng: Random, *, certain: bool, explained: bool
    ) -> None:
        self._seat, self._rng, self._certain, self._explained = start.mover, rng, certain, explained
        self._spent, self._rounds = 0, _PILE_ROUNDS
        self._solver = None
        if isinstance(start, BoutPosition):
            self._rounds = _LATE_ROUNDS if near_the_end(start) else _ROUNDS
            # Solving would give every step of a lost ending the same value.
            self._solver = None if two_left(start) else BoutSolver(start, ())

    def rank(
        self, glances: Mapping[Step, int], deals: Iterator[TrialStart], work: int
    ) -> dict[Step, list[Terms]]:
        """The steps, best first. One drops out when it trails by more than luck would explain."""
        trials: dict[Step, list[Terms]] = {step: [] for step in glances}
        values: dict[Step, list[int]] = {step: [] for step in glances}
        totals = {step: _GLANCE_TRIALS * glances[step] for step in glances}
        running, dropped = list(glances), []
        while self._spent < work and (len(running) > 1 or self._explained):
            deal, beginners = next(deals)
            self._spent += _SAMPLING_WORK
            for step in running:
                value, terms = self._trial(deal.after(step), beginners)
                values[step].append(value)
                trials[step].append(terms)
                totals[step] += value
            running.sort(key=totals.__getitem__, reverse=True)
            best, worst = running[0], running[-1]
            lead, errors = totals[best] - totals[worst], _DROPPING_ERRORS
            if self._explained:
                lead, errors = sum(values[best]) - sum(values[worst]), _EXPLAINED_DROPPING_ERRORS
            may_drop = len(running) > 2 or not self._explained
            if may_drop and _beyond_luck(lead, errors, values[best], values[worst]):
                dropped.append(running.pop())
        return {step: trials[step] for step in (*running, *reversed(dropped))}

    def _trial(self, position: DurakPosition, beginners: list[bool]) -> tuple[int, Terms]:
        """It stops at the seat's first choice after some rounds, and takes its judgement there."""
        seat = self._seat
        noted: Terms = {}
        while (value := position.result(seat)) is None:
            if self._explained and not noted and position.rounds == 1:
                noted = _after_bout(position, seat)
            if position.rounds > _LONGEST_TRIAL:
                return 0, result_terms(0)
            if not position.stock and (value := self._solved(position)) is not None:
                break
            steps = steps_at(position)
            self._spent += 1
            if len(steps) == 1 or beginners[position.mover]:
                position.play(beginners_step(position, steps))
                continue
            found = scores(position, steps)
            self._spent += _JUDGING_WORK + len(steps)
            if position.rounds >= self._rounds and position.mover == seat:
                value = value_of(max(found))
                return value, {**estimated_terms(value), **noted}
            if self._certain:
                found = [one + round(_NOISE * self._rng.random()) for one in found]
            position.play(steps[found.index(max(found))])
        return value, {**result_terms(value), **noted}

    def _solved(self, position: DurakPosition) -> int | None:
        if not self._solver or sum(position.hands).bit_count() > _SOLVED_CARDS:
            return None
        assert isinstance(position, BoutPosition)
        if position.table or len(position.playing) > 2:
            return None
        # In teams the seat may be out, and then its partner plays for it.
        ours, theirs = position.playing
        if theirs == self._seat or (position.in_teams and (theirs - self._seat) % 2 == 0):
            ours, theirs = theirs, ours
        solver, value = self._solver, None
        solver.positions_left = _SOLVER_POSITIONS
        with suppress(OutOfPositions):
            wins = solver.can_win(position, ours)
            value = WON if wins else -WON * solver.can_win(position, theirs)
        self._spent += (_SOLVER_POSITIONS - solver.positions_left) // _SOLVER_POSITIONS_A_UNIT
        return value


def _beyond_luck(lead: int, errors: int, values: list[int], other_values: list[int]) -> bool:
    if len(values) < _FEWEST_TRIALS:
        return False
    leads = [one - other for one, other in zip(values, other_values, strict=True)]
    variance_of_sum = sum([one * one for one in leads]) - sum(leads) ** 2 // len(leads)
    return lead >= 0 and lead**2 >= errors**2 * variance_of_sum


def _after_bout(position: DurakPosition, seat: int) -> Terms:
    if not isinstance(position, BoutPosition):
        return {}
    hands = position.hands
    ours = sum(hands[seat % 2 :: 2]) if position.in_teams else hands[seat]
    terms: dict[Term, float] = {
        "trumps": (hands[seat] & TRUMPS).bit_count(),
        "rivals_trumps": (sum(hands) & ~ours & TRUMPS).bit_count(),
        "attacking": position.attacker == seat,
    }
    if plain := singles(hands[seat] & PLAIN):
        terms["ranks"] = sum([card.bit_length() - 1 >> 2 for card in plain]) / len(plain)
    return terms
