"""Weighed alternatives: what a game's tactics give to a bot, to the hint and to the review."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from p2pcards.games.base import Act

ToldTerm: TypeAlias = Literal[
    "fool", "safe", "trumps", "rivals_trumps", "ranks", "attacking", "kopecks", "pot"
]
"""One thing that the expert notes in a trial. Each has its words in `advice.toml`."""
Term: TypeAlias = ToldTerm | Literal["cards", "partners", "rivals", "defending"]
"""The others are only `strong`'s."""

Terms: TypeAlias = Mapping[Term, float]
"""A figure for each term: a count, a sum of money, or 1 and 0 for yes and no."""


@dataclass(frozen=True)
class Scale:
    """What the terms are worth to the seat that weighs them."""

    weights: Terms
    notable: float
    """The least difference in worth that a player would care about."""
    telling: Terms = field(default_factory=dict)
    """Terms that add nothing to the worth but help to explain it, with how much each tells."""

    def worth(self, terms: Terms) -> float:
        # Not `sum`, which rounds differently from Python 3.12 on, and would break ties otherwise.
        worth: float = 0
        for term, figure in terms.items():
            worth += self.weights.get(term, 0) * figure
        return worth


@dataclass(frozen=True)
class Weighing:
    """The acts that were tried, the best first, each with how it fared in each sampled deal.

    All met the same deals in the same order, but one that dropped out early met fewer.
    """

    trials: Mapping[Act, list[Terms]]
    scale: Scale
    exact: bool = False
    """Each act has one trial, which is how the deal ends with the best play on both sides."""

    @property
    def best(self) -> Act:
        return next(iter(self.trials))


@dataclass(frozen=True)
class Inquiry:
    """What the hint and the review ask of a search. The defaults are a bot's own search."""

    work: int | None = None
    """How many moves the trials may make, in place of the usual number."""
    acts: tuple[Act, ...] = ()
    """The acts to weigh, in place of those that the tactics find promising."""
    explained: bool = False
    """Whether figures will be quoted, so that the next best act needs a full search too."""
