"""With no stock and two players left, the expert plays exactly. Spades are trumps."""

from dataclasses import replace
from random import Random

import pytest

from p2pcards.bots.expert.bout_solver import BoutSolver
from p2pcards.bots.expert.durak import weigh_durak
from p2pcards.bots.expert.exact_ending import drawn_openings, solver_for
from p2pcards.bots.expert.judgement import position_of, steps_at
from p2pcards.bots.expert.step_notation import PASS, TAKE
from p2pcards.bots.levels import choose
from p2pcards.bots.tactics import move_of
from p2pcards.bots.weighing import Inquiry
from p2pcards.cards import pack
from p2pcards.games.base import judge
from tests.games.dealing import play, position, written


def ending(name, hands, options=None):
    deal = position(name, hands, options=options)
    deal.state = replace(deal.state, shown=frozenset(deal.faces))
    if hasattr(deal.state, "have_moved"):
        deal.state = replace(deal.state, have_moved=frozenset(range(len(hands))))
    elif hasattr(deal.state, "discarded"):
        deal.state = replace(deal.state, discarded=(0,))
    return deal


def worth(state, faces, seat, turns=1000):
    """By the rules' own code and every legal move: 1 for a win, -1 for a loss, otherwise 0."""
    if state.outcome:
        return bool(state.outcome.fools) * (-1 if seat in state.outcome.fools else 1)
    if not turns:
        return 0
    sign, best = 1 if state.to_move == seat else -1, -1
    for move in state.legal(faces):
        best = max(best, sign * worth(judge(state, move, faces)[1], faces, seat, turns - 1))
        if best == 1:
            break
    return sign * best


def expert(deal):
    return choose("expert", deal.sight(deal.state.to_move), Random(0))


def test_it_leads_the_trump_that_keeps_a_won_deal():
    # The other's one trump beats a plain card, and then that player is out.
    deal = ending("podkidnoy", ["KD KS KH AS AH", "JS"])
    while deal.state.outcome is None:
        deal.make(expert(deal))
    assert deal.state.outcome.fools == (1,)


@pytest.mark.parametrize(
    ("name", "options", "size"),
    [
        ("podkidnoy", {}, 6),
        ("perevodnoy", {}, 6),
        ("perevodnoy", {"show_trump": True}, 6),
        ("durak-pairs", {}, 6),
        ("navalka", {}, 6),
    ],
)
def test_every_move_of_a_small_ending_gets_the_worth_that_the_rules_give_it(name, options, size):
    rng, met = Random(1), set()
    for _ in range(25):
        cards, split = rng.sample(pack(16), size), rng.randrange(2, size - 1)
        deal = ending(name, [written(cards[:split]), written(cards[split:])], options)
        while (seat := deal.state.to_move) is not None:
            legal = deal.legal()
            if len(legal) > 1:
                weighing = weigh_durak(deal.state, deal.faces, rng, Inquiry(explained=True))
                found = {
                    move_of(act, deal.faces): weighing.scale.worth(terms)
                    for act, (terms,) in weighing.trials.items()
                }
                after = {move: judge(deal.state, move, deal.faces)[1] for move in legal}
                assert found == {move: worth(after[move], deal.faces, seat) for move in legal}
                met.update(found.values())
            deal.make(rng.choice(legal))
    assert met == {-1, 0, 1}


@pytest.mark.parametrize("name", ["podkidnoy", "perevodnoy", "durak-pairs"])
def test_a_won_ending_of_twelve_cards_is_won_whatever_the_other_does(name):
    rng, won = Random(2), 0
    for _ in range(6):
        cards = rng.sample(pack(36), 12)
        deal = ending(name, [written(cards[:6]), written(cards[6:])])
        start = position_of(deal.state, deal.faces)
        solver = BoutSolver(start, ())
        solver.positions_left = 10**7
        if solver.can_win(start, 0):
            while (seat := deal.state.to_move) is not None:
                deal.make(choose("easy", deal.sight(1), rng) if seat else expert(deal))
            assert deal.state.outcome.fools == (1,)
            won += 1
    assert won > 1


def test_it_finds_every_short_win_in_vnavalku():
    rng, wins = Random(3), 0
    for _ in range(30):
        cards = rng.sample(pack(24), 7)
        deal = ending("vnavalku", [written(cards[:3]), written(cards[3:])])
        if worth(deal.state, deal.faces, 0, turns=7) == 1:
            deal.make(expert(deal))
            assert worth(deal.state, deal.faces, 0, turns=6) == 1
            wins += 1
    assert wins > 3


def test_the_last_two_of_a_larger_table_play_exactly():
    deal = ending("podkidnoy", ["KD KS KH AS AH", "", "JS", ""])
    assert weigh_durak(deal.state, deal.faces, Random(0), Inquiry()).exact


def test_an_opening_that_has_stood_twice_counts_as_a_draw():
    deal = ending("vnavalku", ["6C 7H 8H 9H", "6D 7C 8D 9D"])
    assert not drawn_openings(deal.state, deal.faces)
    play(deal, "lead 6C, beat 7C, load 6D, take")
    twice = replace(deal.state, positions=deal.state.positions.add((deal.state.hands, 0, 1))[0])
    hands = position_of(twice, deal.faces).hands
    assert drawn_openings(twice, deal.faces) == {(hands[1], hands[0])}


@pytest.mark.parametrize("name", ["podkidnoy", "navalka"])
def test_a_win_that_must_pass_through_a_third_repetition_is_no_win(name):
    deal = ending(name, ["AS KS 6C", "7C 8D 9D 10D"])
    start = position_of(deal.state, deal.faces)
    spent = [start.after(step).after(TAKE) for step in steps_at(start)]
    later = [one.after(PASS) if name == "podkidnoy" else one for one in spent]

    def wins(drawn):
        return solver_for(start, drawn).can_win(start, 0)

    assert wins(()) and not wins({tuple(one.hands) for one in later})


@pytest.mark.parametrize(
    ("hands", "options"),
    [
        (["10D 10H AH QS JD AC", "KC QH JC KH QD 10S"], {}),
        (["JC JS 10C KH JD QS", "10D AC QH KS KD 10S"], {"show_trump": True}),
    ],
)
def test_a_move_that_is_hard_to_solve_hides_no_win(hands, options):
    deal = ending("perevodnoy", hands, options)
    weighing = weigh_durak(deal.state, deal.faces, Random(0), Inquiry())
    assert weighing.exact and weighing.trials[weighing.best] == [{"fool": False, "safe": True}]
