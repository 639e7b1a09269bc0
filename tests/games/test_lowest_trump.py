"""Finding the first attacker of podkidnoy and perevodnoy."""

from random import Random

import pytest

from p2pcards.games.base import IllegalMove, Move, Setup, judge
from p2pcards.games.catalogue import find_game
from p2pcards.games.open_deal import OpenDeal
from tests.games.dealing import cards, dealt, shuffled, view, written

HANDS = ["8S 6C 7C 8C 9C 10C", "9S 6D 7D 8D 9D 10D"]


def search(deal):
    """The deal's states and moves up to the first bout."""
    state, steps = deal.game.begin(Setup(len(deal.state.hands), 0)), []
    while state.automatic:
        (move,) = state.legal(deal.faces)
        steps.append((state, move))
        state = judge(state, move, deal.faces)[1]
    return steps


@pytest.mark.parametrize("players", range(2, 7))
def test_holder_of_the_lowest_trump_shows_it_and_attacks_and_no_other_card_is_shown(players):
    game, chance = find_game("podkidnoy"), Random(players)
    for _ in range(30):
        setup = Setup(players, chance.randrange(players))
        deal = OpenDeal(game, setup, shuffled(game, setup, chance))
        held = [(c, s) for s in range(players) for c in deal.hand(s) if c.suit is deal.trump]
        lowest, holder = min(held, default=(view(deal).trump_card, (setup.dealer + 1) % players))
        assert (deal.state.to_move, deal.state.moves) == (holder, 0)
        assert {deal.faces[slot] for slot in deal.state.shown} == {lowest, view(deal).trump_card}


def test_search_goes_up_from_the_six_and_skips_the_trump_under_the_stock():
    deal = dealt("perevodnoy", HANDS, then="7S")
    steps = [f"{s.to_move} {s.view(deal.faces).sought} {move}" for s, move in search(deal)]
    assert steps == ["1 6S lack", "0 6S lack", "1 8S lack", "0 8S show 8S"]


def test_seat_cannot_hide_its_lowest_trump():
    deal = dealt("podkidnoy", HANDS, then="7S")
    with pytest.raises(IllegalMove, match="the holder of 8S, the lowest trump, must show it"):
        judge(search(deal)[-1][0], Move("lack"), deal.faces)


def test_seat_cannot_show_a_higher_trump_in_its_place():
    deal = dealt("podkidnoy", HANDS, then="7S")
    with pytest.raises(IllegalMove, match="show 6S"):
        judge(search(deal)[0][0], Move("show", tuple(cards("9S"))), deal.faces)


def test_dealers_left_attacks_if_nobody_has_a_trump():
    deal = dealt("podkidnoy", HANDS, then="7H")
    assert (deal.state.to_move, len(search(deal))) == (1, 16)


def test_with_six_players_the_dealers_shown_card_can_be_the_lowest_trump():
    game = find_game("podkidnoy")
    deal = OpenDeal(game, Setup(6, 4), sorted(shuffled(game, Setup(6, 4), Random(0)), reverse=True))
    assert (deal.state.to_move, written(view(deal).known[4])) == (4, "6C")


@pytest.mark.parametrize("setup", [{"first": False}, {"options": {"first": "left"}}])
def test_later_deals_and_first_left_start_on_the_dealers_left(setup):
    deal = dealt("podkidnoy", HANDS, then="7S", **setup)
    assert (deal.state.to_move, len(deal.state.shown)) == (1, 1)
