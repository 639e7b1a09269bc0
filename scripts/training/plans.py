"""What the networks learn from: how many deals, and at which tables."""

from dataclasses import dataclass
from functools import cache
from random import Random

from p2pcards.games.base import Game
from p2pcards.games.catalogue import find_game, read_options


@dataclass(frozen=True)
class Plan:
    networks: tuple[str, ...]
    deals: int
    tables: dict[str, int]
    """Each table's share of the deals. A table is its players, its game and its options."""

    def some_table(self, rng: Random) -> tuple[Game, int]:
        return _read_table(rng.choices(list(self.tables), list(self.tables.values()))[0])


@cache
def _read_table(table: str) -> tuple[Game, int]:
    players, name, *settings = table.split()
    return find_game(name, read_options(name, settings)), int(players)


# `many` comes after `two`, whose `late` plays its deals once two players are left.
PLANS = {
    "two": Plan(
        ("two", "late"),
        120_000,
        {
            "2 podkidnoy": 48,
            "2 perevodnoy": 36,
            "2 perevodnoy show_trump=true": 4,
            "2 podkidnoy pack=24": 2,
            "2 perevodnoy pack=24 first_bout=5": 2,
            "2 podkidnoy pack=52 limit=hand": 2,
            "2 perevodnoy pack=52": 2,
            "2 dorozhny": 3,
            "2 perevodnoy hand=all": 1,
        },
    ),
    "many": Plan(
        ("many",),
        40_000,
        {
            "3 podkidnoy": 16,
            "4 podkidnoy": 30,
            "5 podkidnoy throwers=neighbours": 4,
            "6 podkidnoy": 4,
            "3 perevodnoy": 8,
            "4 perevodnoy": 10,
            "5 perevodnoy show_trump=true": 4,
            "4 podkidnoy teams=true": 10,
            "4 perevodnoy teams=true": 3,
            "6 podkidnoy teams=true": 2,
            "3 podkidnoy pack=24": 2,
            "4 podkidnoy pack=52": 1,
            "7 perevodnoy pack=52": 1,
            "3 dorozhny": 2,
            "4 dorozhny": 3,
        },
    ),
    "pairs": Plan(
        ("pairs",),
        40_000,
        {"2 durak-pairs": 70, "3 durak-pairs": 12, "4 durak-pairs": 12, "6 durak-pairs": 6},
    ),
    "pile": Plan(
        ("pile",),
        25_000,
        {
            "2 vnavalku": 22,
            "3 vnavalku": 8,
            "4 vnavalku": 16,
            "7 vnavalku": 2,
            "4 vnavalku after_take=again": 3,
            "3 vnavalku pack=full": 1,
            "2 vnavalku-notrump": 4,
            "4 vnavalku-notrump": 4,
            "2 vnavalku-5": 7,
            "4 vnavalku-5": 6,
            "2 vnavalku-3": 4,
            "4 vnavalku-3": 3,
            "2 navalka": 9,
            "3 navalka": 4,
            "4 navalka": 7,
        },
    ),
}
