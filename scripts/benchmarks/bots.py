"""How long the bots think, and how much memory the expert needs."""

from collections.abc import Iterator
from random import Random
from statistics import fmean
from time import thread_time

from p2pcards.bots.levels import choose
from p2pcards.bots.open_play import shuffled_deal
from p2pcards.games.base import Setup
from p2pcards.games.catalogue import NAMES, find_game
from scripts.benchmarks.figures import Figure, Run
from scripts.benchmarks.seats import peak_megabytes, table

_MOST_MOVES = 150
"""A longer deal is cut short here. Its later moves are no harder."""


def thinking(run: Run) -> Iterator[Figure]:
    """Both levels think over every position: of every game, with the fewest to the most players."""
    strong, expert, rng = [], [], Random(1)
    for game in map(find_game, NAMES):
        for players in sorted({game.players[0], game.usual_players, game.players[-1]}):
            deal = shuffled_deal(game, Setup(players, dealer=0), rng)
            for _ in range(_MOST_MOVES):
                if (seat := deal.state.to_move) is None:
                    break
                for level, times in (("strong", strong), ("expert", expert)):
                    began = thread_time()
                    move = choose(level, deal.sight(seat), rng)
                    times.append(thread_time() - began)
                deal.make(move)
    yield Figure(f"strong's longest thought, of {len(strong):,}", max(strong), "s", 1)
    yield Figure("expert's longest thought", max(expert), "s")
    yield Figure("  against strong's", max(expert) / max(strong), "times", 7)
    yield Figure("expert's mean thought", fmean(expert), "s")


def memory(run: Run) -> Iterator[Figure]:
    """Perevodnoy, whose endings give the solver the most positions to remember."""
    deals = 4
    with table(run, "perevodnoy", deals, [("--bot", "expert")] * 2) as seats:
        for deal in range(1, deals + 1):
            seats[0].expect("dealt", deal=deal)
        yield Figure("an expert seat's peak memory", max(map(peak_megabytes, seats)), "MB", 150)
