"""95% confidence intervals for the results of bot matches."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist
from typing import Final, TypeAlias

Interval: TypeAlias = tuple[float, float]

FEWEST_TRIALS: Final = 10
"""Gains are far from normal, so fewer trials than this give no interval worth the name."""

_Z: Final = NormalDist().inv_cdf(0.975)


def share_interval(hits: int, trials: int) -> Interval | None:
    """Wilson's score interval."""
    if not trials:
        return None
    centre = hits + _Z**2 / 2
    margin = _Z * sqrt(hits * (trials - hits) / trials + _Z**2 / 4)
    scale = trials + _Z**2
    return max(0.0, (centre - margin) / scale), min(1.0, (centre + margin) / scale)


def gain_interval(gains: Sequence[int], deals: Sequence[int]) -> Interval | None:
    """The interval for the mean gain per deal, from each trial's gain and its number of deals.

    The pot and the shared decks tie the deals of a trial together: only trials are independent.
    """
    trials = len(gains)
    if trials < FEWEST_TRIALS:
        return None
    mean = sum(gains) / sum(deals)
    squares = sum((gain - mean * count) ** 2 for gain, count in zip(gains, deals, strict=True))
    margin = _student(trials - 1) * sqrt(squares * trials / (trials - 1)) / sum(deals)
    return mean - margin, mean + margin


def mirrored_share_interval(hits: Sequence[int], decided: Sequence[int]) -> Interval | None:
    """The interval for a share of deals, from groups of deals that had the same deck.

    As in Agresti and Coull's interval, two hits and two misses are added, here as a group each.
    Without them a run in which all groups ended alike would have no width.
    """
    if len(hits) < FEWEST_TRIALS or not any(decided):
        return None
    interval = gain_interval([*hits, 0, 2], [*decided, 2, 2])
    return interval and (max(0.0, interval[0]), min(1.0, interval[1]))


def _student(freedom: int) -> float:
    """Student's t by its series in 1/freedom: within 0.005 from 9 degrees of freedom up."""
    first = (_Z**3 + _Z) / 4
    second = (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    return _Z + first / freedom + second / freedom**2
