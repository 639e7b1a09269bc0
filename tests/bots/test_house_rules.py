"""The bots under house rules, in teams, and at dorozhny and navalka. Spades are trumps."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from p2pcards.bots import bout_prospects
from p2pcards.bots.bout_tactics import weigh_for
from p2pcards.bots.levels import LEVELS, choose
from p2pcards.bots.open_play import shuffled_deal
from p2pcards.bots.tactics import move_of
from p2pcards.games.base import Setup
from p2pcards.games.bouts import BoutState
from p2pcards.games.catalogue import find_game, option_choices
from p2pcards.games.teams import starting_counts
from tests.games.dealing import play, position

TEAMS = {"teams": True}
SHOWING = {"show_trump": True}


def move(level, deal):
    return str(choose(level, deal.sight(deal.state.to_move), Random(0)))


def all_shown(deal):
    deal.state = replace(deal.state, shown=frozenset(deal.faces))
    return deal


def test_every_level_plays_out_random_mixes_of_house_rules():
    rng, verbs = Random(1), Counter()
    for _ in range(16):
        options = {one.name: rng.choice(one.values) for one in option_choices("perevodnoy")}
        game = find_game("perevodnoy", {**options, "partners": "lot"})
        setup = Setup(rng.choice(starting_counts(game)), 0, first=False, dealer_is_fool=True)
        deal = shuffled_deal(game, setup, rng)
        while (seat := deal.state.to_move) is not None:
            level = rng.choices(LEVELS, [30, 60, 3, 1])[0]
            deal.make(made := choose(level, deal.sight(seat), rng))
            verbs[made.verb] += 1
        assert deal.state.outcome.fools or not any(deal.state.hands)
    assert verbs["show"] and verbs["transfer"]


@pytest.mark.parametrize("level", ["random", "easy"])
@pytest.mark.parametrize("name", ["dorozhny", "navalka"])
def test_deals_end_by_play_or_by_a_redeal_and_not_as_endless(name, level):
    game, rng = find_game(name), Random(2)
    for players in [*game.players] * 6:
        deal = shuffled_deal(game, Setup(players, 0), rng)
        while (seat := deal.state.to_move) is not None:
            deal.make(last := choose(level, deal.sight(seat), rng))
        assert deal.state.outcome.fools or not any(deal.state.hands) or last.verb == "redeal"


@pytest.mark.parametrize("players", [2, 3])
def test_strong_spends_no_more_on_the_biggest_hands_than_on_an_endgame(players, monkeypatch):
    game, made, after = find_game("dorozhny", {"pack": 52, "limit": "hand"}), [], BoutState.after
    deal = shuffled_deal(game, Setup(players, 0), Random(3))
    monkeypatch.setattr(BoutState, "after", lambda *step: made.append(1) or after(*step))
    assert choose("strong", deal.sight(deal.state.to_move), Random(3)) in deal.legal()
    assert 100 < len(made) < 2000


@pytest.mark.parametrize(
    ("hand", "stock", "expected"),
    [
        ("7S 9D", "AS", "show 7S"),
        ("7S 7D", "AS", "transfer 7D"),
        ("7S 9D", "", "show 7S"),
        ("7S", "", "transfer 7S"),
    ],
)
def test_easy_shows_its_trump_unless_it_can_shed_a_plain_card_or_its_last(hand, stock, expected):
    deal = position("perevodnoy", ["7C 9H 10H", hand], stock, SHOWING)
    assert move("easy", play(deal, "attack 7C")) == expected


def test_strong_shows_the_trump_that_it_needs_for_later():
    deal = all_shown(position("perevodnoy", ["7C 9H", "7S 6D"], "", SHOWING))
    assert move("strong", play(deal, "attack 7C")) == "show 7S"


@pytest.mark.parametrize("level", ["easy", "strong"])
def test_a_hand_with_no_trump_asks_for_a_redeal(level):
    others = ["6S 9S QS AH AD", "7S 10S KS AC KD", "8S JS AS KC KH"]
    assert move(level, position("navalka", ["6C 7D 8H 9C 10D", *others])) == "redeal"


def test_strong_plays_a_hand_with_no_trump_that_goes_out_at_once():
    assert move("strong", position("navalka", ["6C", "7S 8S 9S", "10S JS QS"])) == "lead 6C"


@pytest.mark.parametrize(("options", "expected"), [(TEAMS, "add KD"), ({}, "pass")])
def test_easy_backs_a_partners_attack_with_a_king(options, expected):
    deal = position("podkidnoy", ["7C 9H", "KC 6D 6H", "KD 8H", "10H JH"], "AS", options)
    assert move("easy", play(deal, "attack 7C, beat 7C KC, pass")) == expected


def test_strong_shuns_an_attack_that_gets_it_out_but_loses_its_partner_the_deal():
    deal = all_shown(position("podkidnoy", ["JC QS", "6S 10S", "7C 7H", "KC 6D"], "", TEAMS))
    alone = weigh_for([0], deal.state, deal.faces, Random(0))
    together = weigh_for([0, 2], deal.state, deal.faces, Random(0))

    assert str(move_of(alone.best, deal.faces)) == "attack JC"
    assert alone.trials[alone.best] == [{"fool": False, "safe": True}]
    assert together.trials[alone.best] == [{"fool": True, "safe": False}]
    assert move("strong", deal) == "attack QS"


def test_a_partners_good_cards_count_for_a_seat_and_a_rivals_against_it():
    def worth(*hands):
        deal = position("podkidnoy", ["7C", *hands], "AS KS", TEAMS)
        terms = bout_prospects.prospects(deal.state, deal.faces, [0, 2])
        return bout_prospects.scale(36).worth(terms)

    assert worth("6C", "QS", "6D") > worth("6C", "6H", "6D") > worth("QS", "6H", "6D")


@pytest.mark.parametrize(("pack", "burden", "asset"), [(24, "QC", "AC"), (52, "10C", "QC")])
def test_a_card_is_a_burden_or_an_asset_by_its_place_in_the_pack(pack, burden, asset):
    def worth(hand):
        deal = position("podkidnoy", [f"9D {hand}", "9H"], "AS KS", {"pack": pack})
        return bout_prospects.scale(pack).worth(
            bout_prospects.prospects(deal.state, deal.faces, [0])
        )

    assert worth(burden) < worth("") < worth(asset) < worth("9S")
