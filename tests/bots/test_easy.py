"""The beginner's habits. Spades are trumps in the Duraks."""

from random import Random

import pytest

from p2pcards.bots.levels import choose
from tests.games.dealing import dealt, play, position

WEAK = "6C 7D 8H 6S 7C"


def easy(deal):
    return str(choose("easy", deal.sight(deal.state.to_move), Random(0)))


def test_leads_the_lowest_card_that_is_no_trump():
    assert easy(position("vnavalku", ["6S 9H KC", "7C 8C 9C"])) == "lead 9H"


def test_beats_with_the_cheapest_card_and_loads_the_lowest():
    deal = play(position("vnavalku", ["9H 6C 7C", "8H 10H AH 6S 7D"]), "lead 9H")
    assert easy(deal) == "beat 10H"
    assert easy(play(deal, "beat 10H")) == "load 7D"


@pytest.mark.parametrize(("hand", "move"), [("8H 7S KS", "beat 7S"), ("8H AC AD", "take")])
def test_trumps_if_it_must_and_takes_only_what_it_cannot_beat(hand, move):
    assert easy(play(position("vnavalku", ["9H 6C 7C", hand]), "lead 9H")) == move


def test_attacks_with_all_of_its_lowest_rank_but_the_trump():
    deal = position("podkidnoy", ["7C 7H 7S 9D", "8C 8D 8H 9C"], stock="AS")
    assert easy(deal) == "attack 7C 7H"


@pytest.mark.parametrize(("stock", "move"), [("AS", "pass"), ("", "add 7S")])
def test_throws_in_a_trump_only_when_the_stock_is_gone(stock, move):
    deal = position("podkidnoy", ["7C 7S 9D", "8C 10D 10H"], stock=stock)
    assert easy(play(deal, "attack 7C, beat 7C 8C")) == move


@pytest.mark.parametrize(("name", "move"), [("podkidnoy", "take"), ("durak-pairs", "beat 7C 8C")])
def test_beats_part_of_an_attack_only_where_that_is_of_use(name, move):
    deal = position(name, ["7C 7D 7H 9D", "8C 6D 6H"])
    assert easy(play(deal, "attack 7C 7D 7H")) == move


def test_attacks_with_a_pair_and_its_lowest_other_card():
    deal = position("durak-pairs", ["6H 9C 9D JH 7S", "8C 8D 8H 10C 10D"], stock="AS")
    assert easy(deal) == "attack 6H 9C 9D"


@pytest.mark.parametrize(
    ("attacker", "move"), [("7C 9D 9H", "transfer 7D"), ("7C 9D", "beat 7C 8C")]
)
def test_transfers_when_it_may(attacker, move):
    assert easy(play(position("perevodnoy", [attacker, "7D 8C"]), "attack 7C")) == move


@pytest.mark.parametrize(
    ("hand", "call"),
    [("6D 8C 9H 7S 8D", "pass"), ("AH KH QH 6D 7S", "bid 3"), ("AH KH QH JH 10H", "napoleon")],
)
def test_bids_only_likely_tricks(hand, call):
    deal = dealt("napoleon", [WEAK, hand, "9C 10C JC QC KC", "9D 10D JD QD KD"])
    assert easy(deal) == "bid 1"
    assert easy(play(deal, "bid 1")) == call


def test_swaps_its_worst_card_and_leads_its_best_trump():
    deal = play(dealt("napoleon", ["KH QH 9H AC 6D", WEAK], then="8D"), "bid 3, pass")
    assert easy(deal) == "swap 6D"
    assert easy(play(deal, "swap 6D")) == "play KH"


def test_takes_the_declarers_trick_as_cheaply_as_it_can():
    deal = dealt("napoleon", [WEAK, "6H 10H AH 9C 9D"])
    assert easy(play(deal, "bid 1, pass, keep, play 8H")) == "play 10H"
