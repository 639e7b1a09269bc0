"""Tables of every kind of Durak, and moments of play at them."""

from p2pcards.bots.levels import choose
from p2pcards.bots.open_play import shuffled_deal
from p2pcards.games.base import Setup
from p2pcards.games.catalogue import find_game, read_options

TABLES = [
    "2 podkidnoy",
    "6 podkidnoy",
    "4 podkidnoy teams=true",
    "5 podkidnoy throwers=neighbours first_bout=5",
    "2 podkidnoy pack=24 limit=hand",
    "2 perevodnoy",
    "3 perevodnoy show_trump=true",
    "6 perevodnoy teams=true show_trump=true throwers=neighbours",
    "8 perevodnoy pack=52 limit=hand",
    "2 dorozhny",
    "5 dorozhny",
    "2 durak-pairs",
    "7 durak-pairs",
    "2 vnavalku",
    "4 vnavalku after_take=again",
    "7 vnavalku pack=full",
    "2 vnavalku-notrump",
    "2 vnavalku-5",
    "3 vnavalku-3",
    "2 navalka",
    "4 navalka",
]


def deal_at(table, rng):
    players, name, *settings = table.split()
    game = find_game(name, read_options(name, settings))
    return shuffled_deal(game, Setup(int(players), rng.randrange(int(players))), rng)


def moments(table, rng):
    """A deal of mostly sensible play, before each of its moves. Nobody asks for a redeal."""
    deal = deal_at(table, rng)
    while (seat := deal.state.to_move) is not None and deal.state.moves < 150:
        yield deal
        move = choose(rng.choice(["easy", "easy", "random"]), deal.sight(seat), rng)
        deal.make(deal.legal()[0] if move.verb == "redeal" else move)
