"""What holds for every bot at every game."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from p2pcards.bots.levels import LEVELS, choose
from p2pcards.bots.open_play import play_out, shuffled_deal
from p2pcards.games.base import Setup
from p2pcards.games.catalogue import NAMES, find_game
from tests.games.dealing import position, start

ODD_OPTIONS = [
    ("vnavalku", {"pack": "full", "after_take": "again", "packets": "2-3"}),
    ("vnavalku-5", {"pack": "full", "trumps": False}),
    ("podkidnoy", {"first": "left"}),
]
GAMES = [find_game(name) for name in NAMES] + [find_game(*odd) for odd in ODD_OPTIONS]
every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


def moments(game, players, level, rng):
    """A deal between bots of one level, before each of its moves."""
    deal = shuffled_deal(game, Setup(players, rng.randrange(players), cut=True), rng)
    while (seat := deal.state.to_move) is not None:
        yield deal, seat
        deal.make(choose(level, deal.sight(seat), rng))


def some_sights(game, players, count, rng):
    """From before most cards are shown, and with every face: a bot must not look if it could."""
    sights = [
        replace(deal.sight(seat), faces=deal.faces)
        for deal, seat in islice(moments(game, players, "random", rng), 30)
    ]
    return rng.sample(sights, count)


def redealt(sight, rng):
    seen = {*sight.state.shown, *sight.state.hands[sight.seat]}
    hidden = [slot for slot in sight.faces if slot not in seen]
    cards = rng.sample([sight.faces[slot] for slot in hidden], len(hidden))
    return replace(sight, faces={**sight.faces, **dict(zip(hidden, cards, strict=True))})


def fools(name, levels, deals):
    """By bot. The first deal passes round the table."""
    game, counts = find_game(name), [0] * len(levels)
    for number in range(deals):
        rng = Random(number)
        deal = shuffled_deal(game, Setup(len(levels), number % len(levels)), rng)
        for fool in play_out(deal, levels, rng).fools:
            counts[fool] += 1
    return counts


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", NAMES)
def test_redealing_the_hidden_cards_changes_no_decision(name, level):
    rng, changed = Random(1), 0
    for sight in some_sights(find_game(name), 4, 4, rng):
        other = redealt(sight, rng)
        changed += other != sight
        assert choose(level, sight, Random(7)) == choose(level, other, Random(7))
    assert changed


@every_game
def test_easy_moves_legally_and_ends_its_deals_at_every_player_count(game):
    rng = Random(2)
    for players in game.players:
        for deal, seat in moments(game, players, "easy", rng):
            assert choose("easy", deal.sight(seat), rng) in deal.legal()
        assert getattr(deal.state, "moves", 0) < 700


@every_game
def test_strong_moves_legally_at_every_player_count(game):
    rng = Random(3)
    for players in game.players:
        for sight in some_sights(game, players, 1, rng):
            assert choose("strong", sight, rng) in sight.state.legal(sight.faces)


@every_game
def test_random_ends_its_deals_by_play_at_every_player_count(game):
    rng = Random(4)
    for players in game.players:
        deal = shuffled_deal(game, Setup(players, 0, cut=True), rng)
        outcome = play_out(deal, ["random"] * players, rng)
        assert outcome.payments or outcome.fools or not any(deal.state.hands)


def test_random_can_make_every_legal_move():
    deal = position("perevodnoy", ["6C 7D 8D", "6H AC 7S"])
    deal.make(deal.read("attack 6C"))
    rng = Random(5)
    assert {choose("random", deal.sight(1), rng) for _ in range(500)} == set(deal.legal())


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("first", [True, False])
def test_bots_answer_the_cut_and_the_fools_cut(level, first):
    deal = start("vnavalku", 3, "", {"fools_cut": True}, cut=True, first=first, dealer_is_fool=True)
    move = choose(level, deal.sight(1), Random(6))
    assert move in deal.legal()
    if level != "random":
        assert move.verb == ("cut" if first else "pass")


@pytest.mark.parametrize("level", LEVELS)
def test_bots_choose_among_thousands_of_attacks(level):
    big = " ".join(rank + suit for rank in ("7", "8", "9", "10", "J", "Q", "K") for suit in "CDHS")
    deal = position("durak-pairs", [big, "6C 6D 6H 6S AC"], stock="AD AH AS")
    assert len(deal.legal()) > 5000
    assert choose(level, deal.sight(0), Random(7)) in deal.legal()


@pytest.mark.parametrize("level", ["strong", "expert"])
def test_bots_bid_for_a_pot_too_big_for_a_float(level):
    deal = start("napoleon", 2, "6C AS 6D KS 6H QS 7C JS 7D 10S", pot=10**400)
    assert str(choose(level, deal.sight(0), Random(8))) == "napoleon"


@pytest.mark.parametrize("name", [name for name in NAMES if name != "napoleon"])
def test_easy_beats_random(name):
    easy, random = fools(name, ["easy", "random"], 40)
    assert random > 2 * easy


def test_easy_wins_money_from_random():
    game, rng = find_game("napoleon"), Random(9)
    deals = [shuffled_deal(game, Setup(2, number % 2), rng) for number in range(200)]
    outcomes = [play_out(deal, ["easy", "random"], rng) for deal in deals]
    assert sum(outcome.payments[0] + outcome.pot / 2 for outcome in outcomes) > 4 * 200


@pytest.mark.parametrize("name", ["vnavalku", "durak-pairs", "podkidnoy", "perevodnoy"])
def test_strong_beats_easy(name):
    strong, easy = fools(name, ["strong", "easy"], 12)
    assert easy >= 3 * strong
    assert easy >= 6
