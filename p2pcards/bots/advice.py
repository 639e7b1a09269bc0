"""What the search says of a person's moves: advice for a turn, and the review of a deal.

Both start from the seat's own sight at that turn, so neither knows a card that it did not.
Figures are fractions, since a Napoleon's pot may outgrow a float.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from random import Random
from statistics import mean, variance
from typing import Final, get_args

from p2pcards.bots.levels import weigh
from p2pcards.bots.search import acts_of
from p2pcards.bots.tactics import move_of
from p2pcards.bots.weighing import Inquiry, ToldTerm, Weighing
from p2pcards.games.base import Act, Move, Sight

_ADVICE_WORK: Final = 25_000
"""More than the bot's own search, which stops as soon as it knows its move."""
_OTHER_MOVES: Final = 3
"""How many are tried when the tactics find just one move promising."""
_SIFTING_WORK: Final = 150_000
"""For the first look at all the turns of a deal together."""
_MOST_SIFTING_WORK: Final = 3000
_SUSPECTS: Final = 6
_CHECKING_WORK: Final = 15_000
_MOST_MISTAKES: Final = 3
_CLEAR_ERRORS: Final = Fraction(5, 2)
"""A lead is clear from this many standard errors. Several moves are tested, so two is too few."""
_FEWEST_TRIALS: Final = 8


@dataclass(frozen=True)
class Reason:
    """A term in which one move did better than another, with its mean after each."""

    term: ToldTerm
    figure: Fraction
    other_figure: Fraction


@dataclass(frozen=True)
class Comparison:
    """How a move fared against another in the same sampled deals."""

    move: Move
    other: Move
    trials: int
    lead: Fraction
    """1 is the least that a player would care about. Below 0, the other did better."""
    exact: bool
    """Both moves were solved, so each figure is how the deal ends with the best play."""
    clear: bool
    """Whether the move leads by more than the luck of the sampled deals explains."""
    reasons: tuple[Reason, ...]
    """The terms in the move's favour, first those that make its worth, and the largest first."""


@dataclass(frozen=True)
class Hint:
    """The best move. It has no comparisons if it is forced, or if there was nothing to try."""

    move: Move
    forced: bool = False
    comparisons: tuple[Comparison, ...] = ()
    """With each other move that was tried, the next best first."""
    wins: bool = False
    """It is proved to win, whatever the other player does."""


@dataclass(frozen=True)
class Decision:
    """A move that a player made, and all that they could know then."""

    sight: Sight
    move: Move


@dataclass(frozen=True)
class Mistake:
    decision: Decision
    better: Comparison


@dataclass(frozen=True)
class Review:
    judged: int
    """How many of the moves had an alternative that could be tried."""
    mistakes: tuple[Mistake, ...]
    """The dearest first."""
    doubtful: int
    """How many more seemed to cost much, but by no more than the noise."""


def advise(sight: Sight, rng: Random) -> Hint:
    legal = sight.state.legal(sight.faces)
    if len(legal) == 1:
        return Hint(legal[0], forced=True)
    weighing = weigh(sight, rng, Inquiry(_ADVICE_WORK, explained=True))
    if len(weighing.trials) == 1 and not weighing.exact:
        others = (act for act in acts_of(legal, sight.faces) if act != weighing.best)
        acts = (weighing.best, *islice(others, _OTHER_MOVES))
        weighing = weigh(sight, rng, Inquiry(_ADVICE_WORK, acts, explained=True))
    best, *rest = weighing.trials
    comparisons = tuple(_compare(weighing, best, act, sight) for act in rest)
    wins = weighing.exact and bool(weighing.trials[best][0]["safe"])
    return Hint(move_of(best, sight.faces), comparisons=comparisons, wins=wins)


def review(decisions: Sequence[Decision]) -> Review:
    """Sifts all the moves quickly, and then tries the suspects at length on fresh deals.

    The move that came first among many is flattered by its luck, which fresh deals take away.
    The same decisions always get the same review.
    """
    rng = Random(0)
    chosen = [
        one
        for one in decisions
        if one.sight.state.dealt and len(one.sight.state.legal(one.sight.faces)) > 1
    ]
    work = min(_MOST_SIFTING_WORK, _SIFTING_WORK // (2 * len(chosen) or 1))
    suspects = []
    for decision in chosen:
        best = weigh(decision.sight, rng, Inquiry(work)).best
        if (move := move_of(best, decision.sight.faces)) != decision.move:
            suspects.append(_tried(decision, move, work, rng))
    likeliest = _dearest_first(suspects)[:_SUSPECTS]
    checked = [_tried(one.decision, one.better.move, _CHECKING_WORK, rng) for one in likeliest]
    dear = [one for one in _dearest_first(checked) if one.better.lead >= 1]
    mistakes = [one for one in dear if one.better.clear]
    return Review(len(chosen), tuple(mistakes[:_MOST_MISTAKES]), len(dear) - len(mistakes))


def _dearest_first(suspects: Sequence[Mistake]) -> list[Mistake]:
    return sorted(suspects, key=lambda one: -one.better.lead)


def _tried(decision: Decision, instead: Move, work: int, rng: Random) -> Mistake:
    sight = decision.sight
    better, made = acts_of([instead, decision.move], sight.faces)
    weighing = weigh(sight, rng, Inquiry(work, (better, made), explained=True))
    return Mistake(decision, _compare(weighing, better, made, sight))


def _compare(weighing: Weighing, act: Act, other: Act, sight: Sight) -> Comparison:
    scale = weighing.scale
    # The one that dropped out first met only the earlier deals, and only those are compared.
    pairs = list(zip(weighing.trials[act], weighing.trials[other], strict=False))
    leads = [Fraction(scale.worth(one) - scale.worth(two)) for one, two in pairs]
    lead = mean(leads)
    beyond_luck = weighing.exact or (
        len(leads) >= _FEWEST_TRIALS and lead**2 * len(leads) > _CLEAR_ERRORS**2 * variance(leads)
    )
    gains = {}
    for term in get_args(ToldTerm):
        # A trial that ends the deal has no hands to compare, and so lacks their terms.
        both = [(one[term], two[term]) for one, two in pairs if term in one and term in two]
        if both:
            figure, other_figure = (mean(map(Fraction, side)) for side in zip(*both, strict=True))
            weight = scale.weights.get(term) or scale.telling[term]
            gain = Fraction(weight) * (figure - other_figure) * len(both)
            if gain > 0:
                gains[Reason(term, figure, other_figure)] = (term in scale.weights, gain)
    return Comparison(
        move_of(act, sight.faces),
        move_of(other, sight.faces),
        trials=len(pairs),
        lead=lead / Fraction(scale.notable),
        exact=weighing.exact,
        clear=lead > 0 and beyond_luck,
        reasons=tuple(sorted(gains, key=gains.__getitem__, reverse=True)),
    )
