"""How the expert chooses in any Durak: exactly where it can, and otherwise by trials."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Final

from p2pcards.bots.expert.exact_ending import drawn_openings, solved, solver_for, two_left
from p2pcards.bots.expert.judgement import position_of, scores, steps_at
from p2pcards.bots.expert.likely_deals import any_deal, likely_deals
from p2pcards.bots.expert.network import WON, value_of
from p2pcards.bots.expert.position import DurakPosition
from p2pcards.bots.expert.step_notation import Step, move_of_step, step_of_move
from p2pcards.bots.expert.trials import TELLING, Trials, near_the_end, result_terms
from p2pcards.bots.search import acts_of, is_certain
from p2pcards.bots.tactics import RESULT, move_of
from p2pcards.bots.weighing import Inquiry, Terms, Weighing
from p2pcards.games.base import Faces
from p2pcards.games.bouts import BoutState
from p2pcards.games.vnavalku import VnavalkuState

SCALE: Final = replace(RESULT, telling=TELLING)

_WORK: Final = 9000
_LATE_WORK: Final = 15_000
"""For the longer trials near the end of the stock, where most deals are decided."""
_MOST_STEPS: Final = 5
_SMALL_HAND: Final = 12
"""Every legal move of such a hand is solved. A larger one may have thousands of attacks."""


def weigh_durak(
    state: BoutState | VnavalkuState, faces: Faces, rng: Random, inquiry: Inquiry
) -> Weighing:
    size, trump = state.game.pack_size(len(state.hands)), state.trump(faces)
    dealt = any_deal(state, faces)
    position = position_of(state, dealt)

    def weighing(trials: Mapping[Step, list[Terms]], *, exact: bool) -> Weighing:
        acts = acts_of([move_of_step(step, trump) for step in trials], faces)
        return Weighing(dict(zip(acts, trials.values(), strict=True)), SCALE, exact)

    steps = [step_of_move(move_of(act, faces), trump) for act in inquiry.acts]
    if not steps:
        steps = steps_at(position)
        if two_left(position) and len(state.hands[position.mover]) <= _SMALL_HAND:
            steps += [step_of_move(one, trump) for one in state.legal(faces) if one.cards]
    glances = _at_a_glance(position, steps)

    values: dict[Step, int] = {}
    if two_left(position) and len(glances) > 1:
        solver = solver_for(position, drawn_openings(state, dealt))
        values = solved(solver, position, list(glances), every=inquiry.explained)
        all_solved = len(values) == len(glances)
        if (all_solved and inquiry.explained) or (WON in values.values() and not inquiry.acts):
            ranked = sorted(values, key=lambda step: -values[step])
            return weighing({step: [result_terms(values[step])] for step in ranked}, exact=True)

    if not inquiry.acts:
        glances = _worth_trying(glances, values)
    certain = is_certain(state, faces, size)
    trials = Trials(position, rng, certain=certain, explained=inquiry.explained)
    work = inquiry.work or (_LATE_WORK if near_the_end(position) else _WORK)
    ranking = trials.rank(glances, likely_deals(state, dealt, rng), work)
    proved_first = sorted(ranking, key=lambda step: -values.get(step, 0))
    return weighing({step: ranking[step] for step in proved_first}, exact=False)


def _at_a_glance(position: DurakPosition, steps: Iterable[Step]) -> dict[Step, int]:
    """The values of the steps, the best first."""
    distinct = list(dict.fromkeys(steps))
    found = dict(zip(distinct, scores(position, distinct), strict=True))
    return {step: value_of(found[step]) for step in sorted(found, key=lambda step: -found[step])}


def _worth_trying(
    glances: Mapping[Step, int], solved_values: Mapping[Step, int]
) -> dict[Step, int]:
    """In an ending that it cannot win, trials find the step that the other may best go wrong after.

    A step that is proved to lose is among them only if all are.
    """
    steps = [step for step in glances if solved_values.get(step) != -WON] or list(glances)
    return {step: glances[step] for step in islice(steps, _MOST_STEPS)}
