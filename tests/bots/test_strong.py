"""What strong remembers, and what its search finds."""

from dataclasses import replace
from itertools import islice
from random import Random

from p2pcards.bots.levels import choose
from p2pcards.bots.napoleon_hands import likely_deals, likely_tricks
from p2pcards.bots.open_play import play_out, shuffled_deal
from p2pcards.bots.search import Search, acts_of, sampled_deals
from p2pcards.bots.tactics import RESULT
from p2pcards.games.base import Setup
from p2pcards.games.catalogue import find_game
from tests.games.dealing import cards, play, position, start


def move_of(level, deal):
    return str(choose(level, deal.sight(deal.state.to_move), Random(0)))


def hand_in(faces, deal, seat):
    return [faces[slot] for slot in deal.state.hands[seat]]


def all_shown(deal):
    deal.state = replace(deal.state, shown=frozenset(deal.faces))
    return deal


def test_sampled_deals_keep_a_taken_card_with_its_taker():
    deal = play(start("vnavalku", 3, "9H"), "lead 9H, take")
    samples = list(islice(sampled_deals(deal.state, deal.sight(0).faces, 36, Random(1)), 20))
    for faces in samples:
        assert sorted(faces.values()) == sorted(deal.faces.values())
        assert cards("9H")[0] in hand_in(faces, deal, 2)
    assert len({frozenset(hand_in(faces, deal, 2)) for faces in samples}) > 10


def test_one_deal_is_enough_when_one_player_holds_all_the_unseen_cards():
    deal = start("vnavalku", 2)
    samples = sampled_deals(deal.state, deal.sight(1).faces, 36, Random(2))
    (faces,) = islice(samples, 2)
    assert sorted(hand_in(faces, deal, 0)) == deal.hand(0)


def test_sampled_napoleon_deals_agree_with_every_void_shown():
    game, rng, voids_met = find_game("napoleon"), Random(3), 0
    for _ in range(15):
        deal = shuffled_deal(game, Setup(6, 0), rng)
        play(deal, "bid 3, pass, pass, pass, pass, pass")
        deal.make(rng.choice(deal.legal()))
        lacks = [set() for _ in range(6)]
        while (seat := deal.state.to_move) is not None:
            faces = next(likely_deals(deal.state, deal.sight(seat).faces, rng))
            assert sorted(faces.values()) == sorted(deal.faces.values())
            for other in range(6):
                assert lacks[other].isdisjoint(hand_in(faces, deal, other))
            move = rng.choice(deal.legal())
            (act,) = acts_of([move], deal.faces)
            for void in deal.state.voids(act, deal.faces):
                lacks[seat] |= void.cards
                voids_met += 1
            deal.make(move)
    assert voids_met > 50


def test_a_high_bidder_is_given_a_better_hand_than_one_who_passed():
    deal = play(start("napoleon", 4), "bid 1, pass, bid 3")
    samples = list(islice(likely_deals(deal.state, deal.sight(3).faces, Random(4)), 30))
    passer, bidder = (
        sum(likely_tricks(hand_in(faces, deal, seat), 4)[0] for faces in samples) / 30
        for seat in (1, 2)
    )
    assert passer + 1 < bidder


def test_the_search_stops_when_its_work_is_done():
    deal, trials = start("vnavalku", 4), []
    faces = deal.sight(1).faces
    search = Search(None, lambda state, _: trials.append(state) or {}, RESULT, lambda _: True, 500)
    acts, rng = acts_of(deal.legal(), faces), Random(5)
    deals = sampled_deals(deal.state, faces, 36, rng)
    assert search.weigh(deal.state, acts, deals).best == acts[0]
    assert 200 < len(trials) < 500


def test_strong_leads_what_it_knows_cannot_be_beaten():
    deal = all_shown(position("vnavalku", ["6C KH", "7C 8D"]))
    assert (move_of("easy", deal), move_of("strong", deal)) == ("lead 6C", "lead KH")


def test_strong_keeps_the_attack_to_go_out_first():
    deal = all_shown(position("podkidnoy", ["6C KH", "7C"]))
    assert (move_of("easy", deal), move_of("strong", deal)) == ("attack 6C", "attack KH")


def test_strong_wins_more_at_napoleon_than_easy_does_with_the_same_cards():
    game, gains = find_game("napoleon"), {"easy": 0, "strong": 0}
    for level in gains:
        for number in range(16):
            rng = Random(number)
            deal = shuffled_deal(game, Setup(4, number % 4), rng)
            outcome = play_out(deal, [level, "easy", "easy", "easy"], rng)
            gains[level] += outcome.payments[0] + outcome.pot / 4
    assert gains["strong"] > gains["easy"]
