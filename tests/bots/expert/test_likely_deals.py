"""What the expert makes of the hidden cards of a Durak. Spades are trumps."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from p2pcards.bots.expert.card_sets import set_of, singles
from p2pcards.bots.expert.hand_reading import BEGINNER
from p2pcards.bots.expert.judgement import position_of
from p2pcards.bots.expert.likely_deals import any_deal, likely_deals, readings_of
from p2pcards.bots.levels import choose
from p2pcards.bots.turn_object import turn_object
from p2pcards.bots.turn_reading import read_turn
from p2pcards.cards import Suit
from tests.bots.expert.tables import TABLES, deal_at, moments
from tests.games.dealing import cards, dealt, play


def samples(sight, count):
    deals = likely_deals(sight.state, any_deal(sight.state, sight.faces), Random(1))
    return list(islice(deals, count))


def share_holding(deal, some):
    """Of the deals sampled by seat 0, the share in which seat 1 has one of these cards."""
    assert deal.state.to_move == 0
    wanted = set_of(cards(some), Suit("S"))
    return sum(one.position.hands[1] & wanted > 0 for one in samples(deal.sight(0), 400)) / 400


def test_no_hand_as_dealt_is_given_a_trump_below_the_one_that_was_shown():
    deal = dealt("podkidnoy", ["6C 7C 8C 9C 10C QS", "6D 7D 8D 9D 10D JC"], "AS")
    assert set(deal.state.undealt) == set(cards("6S 7S 8S 9S 10S JS"))
    assert share_holding(deal, "6S 7S 8S 9S 10S JS") == 0
    assert share_holding(deal, "KS") > 0.1 and share_holding(deal, "6H") > 0.1


def test_whoever_takes_a_card_is_less_likely_to_hold_one_that_beats_it():
    deal = dealt("podkidnoy", ["7C 6S 8D 8H 9D 9H", "6C 6D 6H JD JH QD"], "AS")
    higher_clubs = "8C 9C 10C JC QC KC AC"
    before = share_holding(deal, higher_clubs)
    assert share_holding(play(deal, "attack 7C, take, pass"), higher_clubs) < 0.75 * before


def test_whoever_attacks_with_a_queen_is_less_likely_to_hold_a_low_card():
    deal = dealt("podkidnoy", ["7C 7S 8D 8H 9D 9H", "QC KD KH AD AH AC"], "AS", first=False)
    play(deal, "attack QC")
    assert share_holding(deal, "6C 6D 6H 7D 7H") < 0.6 * share_holding(deal, "KC KD KH AD AH")


@pytest.mark.parametrize("table", ["2 podkidnoy", "2 perevodnoy"])
def test_it_tells_a_player_who_has_left_the_beginners_way_from_one_who_has_not(table):
    beginners, rng = Counter(), Random(2)
    for level in ["easy", "random"] * 20:
        deal = deal_at(table, rng)
        while (seat := deal.state.to_move) or len(deal.state.stock) > 4:
            deal.make(choose(level if seat else "easy", deal.sight(seat), rng))
        styles = readings_of(deal.state, any_deal(deal.state, deal.sight(0).faces))[1]
        beginners[level] += max(styles, key=lambda one: one.chance).style is BEGINNER
    assert beginners["easy"] >= 18 and beginners["random"] <= 2


@pytest.mark.parametrize("table", TABLES)
def test_however_oddly_they_play_a_sample_moves_only_the_unseen_cards(table):
    for deal in islice(moments(table, Random(3)), 0, None, 7):
        real = position_of(deal.state, deal.faces)
        hidden = real.unseen & ~real.hands[real.mover]
        for sample, beginners in samples(deal.sight(real.mover), 2):
            pairs = zip([*sample.hands, *sample.stock], [*real.hands, *real.stock], strict=True)
            for guess, truth in pairs:
                assert (guess & ~hidden, guess.bit_count()) == (truth & ~hidden, truth.bit_count())
            placed = [card for some in (*sample.hands, *sample.stock) for card in singles(some)]
            assert len(set(placed)) == len(placed) and not beginners[real.mover]


@pytest.mark.parametrize("table", TABLES)
def test_the_samples_depend_on_nothing_that_a_turn_does_not_tell(table):
    def lying(sight):
        return [(one.hands, one.stock, beginners) for one, beginners in samples(sight, 2)]

    for deal in islice(moments(table, Random(4)), 0, 80, 13):
        sight = deal.sight(deal.state.to_move)
        assert lying(read_turn(turn_object(sight, deal.history))) == lying(sight)
