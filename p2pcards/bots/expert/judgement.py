"""The expert's judgement at a glance: which steps a mover has, and how the networks score them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Any, Final, Protocol

from p2pcards.bots.expert.bout_inputs import BoutInputs
from p2pcards.bots.expert.bout_position import BoutPosition
from p2pcards.bots.expert.bout_steps import bout_steps
from p2pcards.bots.expert.input_tables import RowSource
from p2pcards.bots.expert.network import Row, score, stored_rows
from p2pcards.bots.expert.pile_inputs import PileInputs
from p2pcards.bots.expert.pile_position import PilePosition, pile_steps
from p2pcards.bots.expert.position import DurakPosition
from p2pcards.bots.expert.step_notation import Step
from p2pcards.games.base import Faces, State
from p2pcards.games.bouts import BoutState
from p2pcards.games.vnavalku import VnavalkuState


class StepInputs(Protocol):
    def describe(self, position: Any, steps: Sequence[Step]) -> list[Row]:
        """For each step, the sum of the rows of its inputs."""


NETWORKS: Final[Mapping[str, Callable[[RowSource], StepInputs]]] = {
    "two": BoutInputs,
    "late": BoutInputs,
    "many": BoutInputs,
    "pairs": BoutInputs,
    "pile": PileInputs,
}
"""The first three are for podkidnoy and its kin: two players, two with no stock, and more."""


def position_of(state: State, faces: Faces) -> DurakPosition:
    if isinstance(state, BoutState):
        return BoutPosition(state, faces)
    assert isinstance(state, VnavalkuState)
    return PilePosition(state, faces)


def steps_at(position: Any) -> list[Step]:
    return bout_steps(position) if type(position) is BoutPosition else pile_steps(position)


def network_for(position: DurakPosition) -> str:
    if type(position) is not BoutPosition:
        return "pile"
    if not position.game.throws_in:
        return "pairs"
    return "many" if len(position.playing) > 2 else "two" if position.stock else "late"


def scores(position: DurakPosition, steps: Sequence[Step]) -> list[int]:
    """For the mover, from what the mover may know alone. `value_of` makes values of them."""
    return list(map(score, _stored(network_for(position)).describe(position, steps)))


def inputs_with(name: str, rows: Iterator[Row]) -> StepInputs:
    return NETWORKS[name](lambda count: list(islice(rows, count)))


@cache
def _stored(name: str) -> StepInputs:
    return inputs_with(name, stored_rows(name))
