"""The `referee` command, fed through a pipe."""

import json
import subprocess
from collections.abc import Iterator
from functools import partial
from itertools import count
from random import Random
from typing import Any

from p2pcards.cards import pack
from p2pcards.games.base import Setup
from p2pcards.games.catalogue import find_game
from p2pcards.games.open_deal import OpenDeal
from scripts.benchmarks.figures import Figure, Run, seconds
from tests.support.processes import command


def moves(run: Run) -> Iterator[Figure]:
    start_up = min(_judging([]) for _ in range(3))
    for name in ("vnavalku", "napoleon", "durak-pairs", "podkidnoy", "perevodnoy"):
        requests = [_request(name, seed) for seed in range(30)]
        made = sum(len(request["moves"]) for request in requests)
        times = 40_000 // made + 1
        rate = made * times / (_judging(requests * times) - start_up)
        yield Figure(f"the referee, {name}", rate, "moves/s", at_least=20_000)
    endless = (_request("vnavalku-notrump", seed) for seed in count())
    long = next(request for request in endless if len(request["moves"]) == 2000)
    short = {**long, "moves": long["moves"][:200]}
    ratio = (_judging([long] * 30) - start_up) / (_judging([short] * 300) - start_up) * 10
    yield Figure("  a deal of 2,000 moves against one of 200", ratio, "times", 13)


def _request(name: str, seed: int) -> dict[str, Any]:
    game, rng, made = find_game(name), Random(seed), list[str]()
    deck = rng.sample(pack(36), 36)
    deal = OpenDeal(game, Setup(players=4, dealer=0), deck)
    while legal := deal.legal():
        deal.make(move := rng.choice(legal))
        made.append(str(move))
    return {"game": name, "players": 4, "dealer": 0, "deck": list(map(str, deck)), "moves": made}


def _judging(requests: list[dict[str, Any]]) -> float:
    lines = "\n".join(map(json.dumps, requests))
    ask = partial(subprocess.check_output, command("referee"), input=lines, text=True)
    answers: list[str] = []
    took = seconds(lambda: answers.append(ask()))
    if '"error"' in answers[0]:
        raise AssertionError(answers[0][:500])
    return took
