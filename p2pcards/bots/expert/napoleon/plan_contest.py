"""Tries plans on the same sampled deals, and drops each as soon as it is unlikely to be the best.

So a plain choice costs little, and a close one gets all the work. Only whole numbers are used,
because the pot may outgrow a float.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import mul, sub
from typing import Final, TypeAlias

from p2pcards.bots.expert.napoleon.hidden_hands import SampledDeal
from p2pcards.bots.weighing import Terms
from p2pcards.games.base import Act

_FIRST_LOOK: Final = 24
_MOST_DEALS: Final = 2500
_SQUARED_ERRORS: Final = 5
"""A plan drops out when even the root of this many standard errors would hardly put it ahead."""
_HARDLY: Final = 200
"""A lead of one such part of the swing is not worth any more trials."""

Result: TypeAlias = tuple[int, Terms]
"""How a trial ended: its worth to the seat, and the terms that make up that worth."""


@dataclass(frozen=True, eq=False)
class Plan:
    """An act with a way to go on from it, and how that has fared in each deal."""

    act: Act
    trial: Callable[[SampledDeal], Result]
    worths: list[int] = field(default_factory=list)
    terms: list[Terms] = field(default_factory=list)


def ranked_plans(
    plans: Sequence[Plan], deals: Iterator[SampledDeal], swing: int, fewest_acts: int
) -> list[Plan]:
    """The best first, and of equals the earlier.

    `swing` is about what one deal can win or lose. The trials end with the deals, or when one act
    is left. The best `fewest_acts` never drop out.
    """
    left, look = list(plans), _FIRST_LOOK
    dropped: list[Plan] = []
    for count, deal in enumerate(deals, start=1):
        for plan in left:
            worth, terms = plan.trial(deal)
            plan.worths.append(worth)
            plan.terms.append(terms)
        if count == look:
            look += look // 3
            order = _best_first(left)
            safe = list(best_by_act(order).values())[:fewest_acts]
            out = [plan for plan in order if plan not in safe and _is_beaten(plan, order[0], swing)]
            left, dropped = [plan for plan in left if plan not in out], out + dropped
        if count == _MOST_DEALS or all(plan.act == left[0].act for plan in left):
            break
    return _best_first(left) + dropped


def best_by_act(ranked: Sequence[Plan]) -> dict[Act, Plan]:
    best: dict[Act, Plan] = {}
    for plan in ranked:
        best.setdefault(plan.act, plan)
    return best


def _best_first(plans: Sequence[Plan]) -> list[Plan]:
    return sorted(plans, key=lambda plan: -sum(plan.worths))


def _is_beaten(plan: Plan, leader: Plan, swing: int) -> bool:
    lags = list(map(sub, leader.worths, plan.worths))
    count, lag = len(lags), sum(lags)
    # One swing is added to the spread, for the kind of deal that has not come up yet.
    spread: int = count * (sum(map(mul, lags, lags)) + swing * swing) - lag * lag
    margin: int = _HARDLY * lag + count * swing
    return count * margin * margin > _HARDLY * _HARDLY * _SQUARED_ERRORS * spread
