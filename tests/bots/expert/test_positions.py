"""The expert's quick form of the Duraks agrees with the rules, and its networks do not peek."""

from random import Random

import pytest

from p2pcards.bots.expert.judgement import position_of, scores, steps_at
from p2pcards.bots.expert.position import OVER
from p2pcards.bots.expert.step_notation import move_of_step, step_of_move
from p2pcards.bots.search import sampled_deals
from tests.bots.expert.tables import TABLES, deal_at, moments

every_table = pytest.mark.parametrize("table", TABLES)


def fields(position):
    return {name: value for name, value in vars(position).items() if name != "rounds"}


@every_table
def test_a_position_follows_the_rules_through_whole_deals(table):
    rng, ended = Random(1), 0
    for _ in range(4):
        deal = deal_at(table, rng)
        position = position_of(deal.state, deal.faces)
        while deal.state.to_move is not None and deal.state.moves < 400:
            assert fields(position) == fields(position_of(deal.state, deal.faces))
            steps, legal = steps_at(position), deal.legal()
            assert {move_of_step(step, deal.trump) for step in steps} <= set(legal)
            move = move_of_step(steps[min(rng.choices(range(len(steps)), k=12))], deal.trump)
            if rng.random() < 0.1 and (other := rng.choice(legal)).verb != "redeal":
                move = other
            deal.make(move)
            position.play(step_of_move(move, deal.trump))
        if deal.state.outcome:
            assert (position.mover, position.fools) == (OVER, deal.state.outcome.fools)
            ended += 1
    assert ended


@every_table
def test_the_scores_do_not_depend_on_where_the_unseen_cards_lie(table):
    rng = Random(2)
    for deal in moments(table, rng):
        state, position = deal.state, position_of(deal.state, deal.faces)
        known = deal.sight(state.to_move).faces
        other = position_of(state, next(sampled_deals(state, known, len(deal.faces), rng)))
        assert steps_at(other) == steps_at(position)
        assert scores(other, steps_at(other)) == scores(position, steps_at(position))
