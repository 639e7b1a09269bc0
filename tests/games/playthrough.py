"""Recorded playthroughs, so that a change of rules shows as a diff.

To record them again, from the project's root: scripts/python -m tests.games.playthrough
"""

import json
from pathlib import Path
from random import Random

from p2pcards.games.base import Setup, judge
from p2pcards.games.catalogue import NAMES, find_game
from tests.games.dealing import shuffled, some_move, written

FOLDER = Path(__file__).with_name("playthroughs")


def record(name):
    game, chance = find_game(name), Random(name)
    setup = Setup(players=3, dealer=1, cut=True)
    deck = shuffled(game, setup, chance)
    faces, state = dict(enumerate(deck)), game.begin(setup)
    lines = [f"{name}, version {game.version}, {json.dumps(game.options)}", f"deck {written(deck)}"]
    while state.to_move is not None:
        seat, moves = state.to_move, state.legal(faces)
        move = some_move(moves, chance)
        hand = written(sorted(faces[slot] for slot in state.hands[seat]))
        lines.append(f"{seat} [{hand}] {move} (of {len(moves)})")
        state = judge(state, move, faces)[1]
    return "\n".join([*lines, json.dumps(state.outcome.result), ""])


if __name__ == "__main__":
    for name in NAMES:
        (FOLDER / f"{name}.txt").write_text(record(name), "utf-8", newline="\n")
