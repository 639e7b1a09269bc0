"""Solving a deal once the stock is gone and two players are left, who then know both hands."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Final

from p2pcards.bots.expert.bout_position import BoutPosition
from p2pcards.bots.expert.bout_solver import BoutSolver
from p2pcards.bots.expert.card_sets import set_of
from p2pcards.bots.expert.network import WON
from p2pcards.bots.expert.pile_position import PilePosition
from p2pcards.bots.expert.pile_solver import PileSolver
from p2pcards.bots.expert.position import DurakPosition
from p2pcards.bots.expert.solving import Drawn, OutOfPositions, Solver
from p2pcards.bots.expert.step_notation import Step
from p2pcards.games.base import Faces
from p2pcards.games.bouts import BoutState
from p2pcards.games.fools import REPETITION_LIMIT
from p2pcards.games.hands import cards_of
from p2pcards.games.vnavalku import VnavalkuState

_SMALL_ENDING: Final = 12
_POSITIONS: Final = {_SMALL_ENDING: 200_000, 18: 60_000, 52: 15_000}
"""For endings of up to so many cards. A large one that is not solved soon is seldom solved."""
_FIRST_SHARE: Final = 2000
"""For each step of a small ending. A larger one has too few positions to share out."""


def two_left(position: DurakPosition) -> tuple[int, ...]:
    """The two seats, if the deal has come to that."""
    if isinstance(position, BoutPosition):
        seats = position.playing
    else:
        seats = tuple(seat for seat in range(len(position.hands)) if not position.is_safe(seat))
    return seats if len(seats) == 2 and not position.stock else ()


def solver_for(position: DurakPosition, drawn: Drawn) -> Solver:
    if isinstance(position, BoutPosition):
        solver: Solver = BoutSolver(position, drawn)
    else:
        assert isinstance(position, PilePosition)
        solver = PileSolver(position, drawn)
    cards = sum(position.hands).bit_count()
    solver.positions_left = next(count for most, count in _POSITIONS.items() if cards <= most)
    return solver


def solved(
    solver: Solver, position: DurakPosition, steps: Sequence[Step], *, every: bool
) -> dict[Step, int]:
    """The exact values of as many steps as it can prove, in the order in which it proved them.

    Unless `every` value is wanted, it stops at the first win.
    """
    seat = position.mover
    other = sum(two_left(position)) - seat
    values: dict[Step, int] = {}
    unsolved = {step: position.after(step) for step in steps}
    cannot_win = set()
    small = sum(position.hands).bit_count() <= _SMALL_ENDING
    first_share = _FIRST_SHARE if small else solver.positions_left
    with suppress(OutOfPositions):
        while unsolved:
            for step, wins in _answers(solver, unsolved, seat, first_share):
                if wins:
                    values[step] = WON
                    del unsolved[step]
                    if not every:
                        return values
                elif wins is not None:
                    cannot_win.add(step)
            for step, loses in _answers(solver, unsolved, other, first_share):
                if loses or (loses is not None and step in cannot_win):
                    values[step] = -WON if loses else 0
                    del unsolved[step]
            solver.look_further()
    return values


def _answers(
    solver: Solver, positions: Mapping[Step, DurakPosition], winner: int, share: int
) -> Iterator[tuple[Step, bool | None]]:
    """Whether the winner can win after each step.

    The steps take turns at ever larger shares of the positions. Otherwise one that is hard to
    solve could use them all, and hide an easy win behind it.
    """
    waiting = deque((step, position, share) for step, position in positions.items())
    while waiting:
        step, position, share = waiting.popleft()
        if (result := position.result(winner)) is not None:
            yield step, result == WON
            continue
        kept = max(0, solver.positions_left - share) if waiting else 0
        solver.positions_left -= kept
        try:
            answer = solver.can_win(position, winner)
        except OutOfPositions:
            if not kept:
                raise
            waiting.append((step, position, 2 * share))
            continue
        finally:
            solver.positions_left += kept
        yield step, answer


def drawn_openings(state: BoutState | VnavalkuState, faces: Faces) -> Drawn:
    """`faces` must hold every card."""
    trump, openings = state.trump(faces), set()
    for (hands, stock, begins), times in Counter(chain(*state.positions.buckets)).items():
        if times == REPETITION_LIMIT - 1 and not stock and sum(map(bool, hands)) == 2:
            held = [set_of(cards_of(hand, faces), trump) for hand in hands]
            first = held[begins if isinstance(begins, int) else begins[0]]
            openings.add((first, sum(held) - first))
    return openings
