"""Deals in which a network plays every seat, turned into examples for it to learn from.

An example is the inputs of a step that was made, and what that step turned out to be worth: a
blend of the deal's result and of the network's own later judgements (SARSA(λ)).
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random

from p2pcards.bots.expert.beginner import beginners_step
from p2pcards.bots.expert.judgement import (
    NETWORKS,
    StepInputs,
    inputs_with,
    network_for,
    position_of,
    scores,
    steps_at,
)
from p2pcards.bots.expert.network import ONE, WON, Row, score, value_of
from p2pcards.bots.expert.position import OVER, DurakPosition
from p2pcards.bots.open_play import shuffled_deal
from p2pcards.games.base import Game, Setup

_LAMBDA = 0.8
_DISCOUNT = 0.998
"""For each choice. Without it, nothing would make a seat that is ahead finish the deal."""
_MOST_MOVES = 400
_NOISES = (0.02 * ONE,) * 9 + (0.25 * ONE,)
"""The scores are shaken by one of these, so that other steps get tried."""
_BEGINNER_CHANCE = 0.3
"""Seats that play their cheapest card lead to positions that the network alone would never meet."""


@dataclass(frozen=True, slots=True)
class Choice:
    network: str
    inputs: bytes | None
    """None if that network is not learning."""
    value: int


def scale_sizes(name: str) -> list[int]:
    """How many inputs each of a network's scales has, in the order of its rows."""
    sizes: list[int] = []

    def rows(size: int) -> list[Row]:
        sizes.append(size)
        return [0] * size

    NETWORKS[name](rows)
    return sizes


class SelfPlay:
    def __init__(self, names: Sequence[str], rng: Random) -> None:
        self._rng, self._widths = rng, {name: sum(scale_sizes(name)) for name in names}
        self._learning: dict[str, StepInputs] = {}
        # With a byte of its own as each input's row, a sum of rows is the list of the inputs.
        self._listing = {name: inputs_with(name, (1 << 8 * at for at in count())) for name in names}

    def use(self, name: str, rows: Sequence[Row]) -> None:
        self._learning[name] = inputs_with(name, iter(rows))

    def examples(self, game: Game, players: int) -> Iterator[tuple[str, bytes, float]]:
        """Of one deal, each with its network's name. Values run from -1 to 1."""
        deal = shuffled_deal(game, Setup(players, dealer=0, first=False), self._rng)
        position = position_of(deal.state, deal.faces)
        choices: list[list[Choice]] = [[] for _ in range(players)]
        beginners = [self._rng.random() < _BEGINNER_CHANCE for _ in range(players)]
        for _ in range(_MOST_MOVES):
            if beginners[position.mover]:
                position.play(beginners_step(position, steps_at(position)))
            else:
                self._move(position, choices[position.mover])
            if position.mover == OVER:
                break
        for seat, made in enumerate(choices):
            worth: float = position.result(seat) or 0
            for choice in reversed(made):
                if choice.inputs:
                    yield choice.network, choice.inputs, worth / WON
                worth = _DISCOUNT * (_LAMBDA * worth + (1 - _LAMBDA) * choice.value)

    def _move(self, position: DurakPosition, made: list[Choice]) -> None:
        steps = steps_at(position)
        step = steps[0]
        if len(steps) > 1:
            name = network_for(position)
            if learning := self._learning.get(name):
                found = list(map(score, learning.describe(position, steps)))
            else:
                found = scores(position, steps)
            noise = self._rng.choice(_NOISES)
            shaken = [self._rng.gauss(one, noise) for one in found]
            chosen = shaken.index(max(shaken))
            step, inputs = steps[chosen], None
            if learning:
                (listed,) = self._listing[name].describe(position, [step])
                inputs = listed.to_bytes(self._widths[name], "little")
            made.append(Choice(name, inputs, value_of(found[chosen])))
        position.play(step)
