"""What the expert does in Napoleon, and what it tells a hint."""

from dataclasses import replace
from random import Random

import pytest

from p2pcards.bots import levels
from p2pcards.bots.expert.napoleon.napoleon_search import weigh_napoleon
from p2pcards.bots.levels import choose
from p2pcards.bots.open_play import shuffled_deal
from p2pcards.bots.search import acts_of
from p2pcards.bots.tactics import move_of
from p2pcards.bots.weighing import Inquiry
from p2pcards.games.base import Setup
from p2pcards.games.catalogue import find_game
from tests.games.dealing import dealt, play

REST = ["6C 7D 8H 9S 10C", "6D 7H 8S 9C 10D", "6S 7C 8D 9H 10H"]
BID_3 = "bid 3, pass, pass, pass, keep"


def weighing(deal, inquiry):
    return weigh_napoleon(deal.state, deal.sight(deal.state.to_move).faces, Random(0), inquiry)


def experts_move(deal):
    return str(choose("expert", deal.sight(deal.state.to_move), Random(0)))


@pytest.mark.parametrize("players", range(2, 7))
def test_it_moves_legally_and_can_weigh_every_legal_move(players):
    rng = Random(players)
    for stake, ante, pot in ((1, 0, 0), (10_000, 100, 10**400), (5, 3, 30)):
        game = find_game("napoleon", {"stake": stake, "ante": ante})
        deal = shuffled_deal(game, Setup(players, rng.randrange(players), pot=pot), rng)
        while deal.state.to_move is not None:
            assert move_of(weighing(deal, Inquiry(1)).best, deal.faces) in deal.legal()
            acts = tuple(acts_of(deal.legal(), deal.faces))
            trials = weighing(deal, Inquiry(1, acts, explained=True)).trials
            assert set(trials) == set(acts)
            assert len(acts) == 1 or min(map(len, trials.values())) > 1
            deal.make(choose("random", deal.sight(deal.state.to_move), rng))


def test_redealing_the_hidden_cards_changes_no_decision():
    rng = Random(1)
    deal = shuffled_deal(find_game("napoleon"), Setup(3, 0), rng)
    while (seat := deal.state.to_move) is not None:
        hidden = [slot for slot in deal.faces if slot not in deal.sight(seat).faces]
        redealt = zip(rng.sample(hidden, len(hidden)), map(deal.faces.get, hidden), strict=True)
        move, other = (
            choose("expert", replace(deal.sight(seat), faces=faces), Random(2))
            for faces in (deal.faces, {**deal.faces, **dict(redealt)})
        )
        assert move == other
        deal.make(move)


@pytest.mark.parametrize(
    ("hand", "moves", "best"),
    [
        ("AS KS QS JS 10S", "", "napoleon"),
        ("AS KS QS JS 6H", "bid 1, bid 4, pass, pass", "mine"),
        ("7S 8C 9D 6H JC", "bid 1, bid 3, pass, pass", "pass"),
        ("AS KS QS JS 6H", "bid 5", "swap 6H"),
        ("AS KS QS JS AH", "bid 5", "keep"),
        ("AS QS 7S 6H JD", BID_3, "play AS"),
    ],
)
def test_it_finds_a_clearly_best_move(hand, moves, best):
    deal = dealt("napoleon", [hand, *REST])
    assert experts_move(play(deal, moves) if moves else deal) == best


def test_it_keeps_the_card_that_can_still_take_a_trick():
    deal = dealt("napoleon", ["AS KS QS 6H 7H", "AH 6C 7C 8D 9D"])
    play(deal, "bid 5, keep, play AS")
    assert experts_move(deal) != "play AH"


def test_it_takes_the_trick_that_beats_the_bid():
    deal = dealt("napoleon", ["KS QS JS 10S 9S", "AS 6S 7C 8D 9D"])
    assert experts_move(play(deal, "bid 5, keep, play KS")) == "play AS"


def test_a_pot_too_big_for_a_float_decides_the_call():
    sure, poor = "AS KS QS JS 10S", "7S 8C 9D 6H JC"
    assert experts_move(dealt("napoleon", [sure, *REST], pot=10**400)) == "napoleon"
    assert experts_move(dealt("napoleon", [poor, *REST], pot=10**400)) != "napoleon"


def test_a_hint_gets_real_payments_and_as_many_trials_as_it_pays_for():
    deal = play(dealt("napoleon", ["AS QS 7S 6H JD", *REST]), BID_3)
    acts = tuple(acts_of([deal.read("play 6H"), deal.read("play AS")], deal.faces))
    short, long = (weighing(deal, Inquiry(work, acts, explained=True)) for work in (500, 2000))
    assert list(long.trials) == [acts[1], acts[0]]
    assert 3 * len(short.trials[acts[0]]) < len(long.trials[acts[0]]) == len(long.trials[acts[1]])
    endings = {(terms["kopecks"], terms["pot"]) for terms in long.trials[acts[1]]}
    assert endings == {(45 - 15, 15), (-60 - 15, 30)}


def test_the_declarer_alone_remembers_the_card_that_it_swapped(monkeypatch):
    deal, given = dealt("napoleon", ["AS KS QS JS 6H", *REST]), []
    tactics = replace(
        levels._TACTICS[type(deal.state)], weigh=lambda *asked: given.append(asked[1])
    )
    monkeypatch.setitem(levels._TACTICS, type(deal.state), tactics)
    for moves in ("bid 3, pass, pass, pass, swap 6H", "play AS"):
        sight = play(deal, moves).sight(deal.state.to_move)
        levels.weigh(replace(sight, faces=deal.faces), Random(0))
    assert [deal.state.swapped in faces for faces in given] == [True, False]
