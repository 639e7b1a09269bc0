"""The strong bot's search: deal the unseen cards at random, try each move, and play on."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Final, Generic, cast

from p2pcards.bots.tactics import S
from p2pcards.bots.weighing import Scale, Terms, Weighing
from p2pcards.cards import Card, pack
from p2pcards.games.base import Act, Faces, Move, Slot, State

_SAMPLING_WORK: Final = 3
"""Sampling a deal is about as much work as this many moves."""


@dataclass(frozen=True)
class Search(Generic[S]):
    """Chooses among acts by trials: each act is made and played on, in many sampled deals."""

    expected_act: Callable[[S, Faces], Act]
    """How each seat is expected to play after the act on trial."""
    terms: Callable[[S, Faces], Terms]
    """How the seat that searches stands in the state in which a trial stops."""
    scale: Scale
    far_enough: Callable[[S], bool]
    """Whether a trial stops here, though the deal goes on."""
    work: int
    """How many moves the trials may make in all, though a sampled deal once begun is finished.

    It is not a time, because the choice would then depend on the speed of the machine.
    """

    def weigh(self, state: S, acts: Sequence[Act], deals: Iterator[Faces]) -> Weighing:
        """Every act meets the same deals, and the worse half drops out after each stage.

        Of two equally good acts the earlier wins, so the most natural act should come first.
        """
        totals: dict[Act, float] = dict.fromkeys(acts, 0)
        trials: dict[Act, list[Terms]] = {act: [] for act in totals}
        ranking = list(totals)
        stages = (len(totals) - 1).bit_length()
        spent = 0
        for stage in range(1, stages + 1):
            while spent * stages < self.work * stage and (faces := next(deals, None)):
                spent += _SAMPLING_WORK
                for act in totals:
                    terms, moves = self._trial(state, act, faces)
                    trials[act].append(terms)
                    totals[act] += self.scale.worth(terms)
                    spent += moves
            ranking[: len(totals)] = sorted(totals, key=lambda act: -totals[act])
            better = ranking[: (len(totals) + 1) // 2]
            totals = {act: total for act, total in totals.items() if act in better}
        return Weighing({act: trials[act] for act in ranking}, self.scale)

    def _trial(self, state: S, act: Act, faces: Faces) -> tuple[Terms, int]:
        state, moves = cast(S, state.after(act, faces)), 1
        while state.to_move is not None and not self.far_enough(state):
            state = cast(S, state.after(self.expected_act(state, faces), faces))
            moves += 1
        return self.terms(state, faces), moves


def acts_of(moves: Iterable[Move], faces: Faces) -> list[Act]:
    slots = {card: slot for slot, card in faces.items()}
    return [
        Act(move.verb, tuple(map(slots.__getitem__, move.cards)), move.number) for move in moves
    ]


def unseen(faces: Faces, size: int) -> tuple[list[Slot], list[Card]]:
    """The slots whose faces are not known, and the cards that lie in them in some order.

    A card once shown keeps its face wherever it goes: that is all the memory that a bot needs.
    """
    slots = [slot for slot in range(size) if slot not in faces]
    return slots, sorted(set(pack(size)).difference(faces.values()))


def is_certain(state: State, faces: Faces, size: int) -> bool:
    """Whether the known faces tell where every card lies."""
    slots = [slot for slot in range(size) if slot not in faces]
    return len(slots) < 2 or any(set(hand).issuperset(slots) for hand in state.hands)


def sampled_deals(state: State, faces: Faces, size: int, rng: random.Random) -> Iterator[Faces]:
    """Random ways in which the unseen cards may lie: endless, or just one if it is certain."""
    slots, cards = unseen(faces, size)
    certain = is_certain(state, faces, size)
    while True:
        rng.shuffle(cards)
        yield {**faces, **dict(zip(slots, cards, strict=True))}
        if certain:
            return
