"""The hint's reason and the review of a deal, in a player's words."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Final, assert_never

from p2pcards.bots.advice import Comparison, Hint, Mistake, Reason, Review
from p2pcards.ui.model import wording
from p2pcards.ui.model.look import Look
from p2pcards.ui.model.typed import typed_form
from p2pcards.words import say

_LONGEST_SUM: Final = 12


def hint_lines(advice: Hint, look: Look) -> tuple[str, str]:
    """The move, which can be typed back as it stands, and its reason."""
    return say("console.hint", move=typed_form(advice.move, look)), _why(advice, look)


def _why(advice: Hint, look: Look) -> str:
    """Against the next best move. If that did as well, also against the first that did not."""
    if advice.wins:
        sentences = [say("advice.wins")]
        if worse := next((one for one in advice.comparisons if one.clear), None):
            sentences.append(say("advice.would_not_win", other=typed_form(worse.other, look)))
        return " ".join(sentences)
    if not advice.comparisons:
        return say("advice.forced" if advice.forced else "advice.nothing_to_try")
    next_best = advice.comparisons[0]
    how = "certain" if next_best.exact else "sampled"
    other = typed_form(next_best.other, look)
    if next_best.clear:
        why = _reasons_text(next_best, most=2)
        return say(f"advice.better_{how}", other=other, trials=next_best.trials, reasons=why)
    sentences = [say(f"advice.level_{how}", other=other, trials=next_best.trials)]
    if worse := next((one for one in advice.comparisons if one.clear), None):
        why = _reasons_text(worse, most=1)
        sentences.append(
            say("advice.also_better", other=typed_form(worse.other, look), reasons=why)
        )
    return " ".join(sentences)


def review_lines(review: Review, deal: int, names: Sequence[str], look: Look) -> Iterator[str]:
    if not review.judged:
        yield say("advice.no_choices", deal=deal)
        return
    yield say("advice.judged", deal=deal, count=review.judged)
    for number, mistake in enumerate(review.mistakes, 1):
        first, *rest = _mistake_lines(mistake, names, look)
        yield from ("", f"{number}. {first}", *(f"   {line}" for line in rest))
    if review.doubtful:
        key = "advice.more_doubtful" if review.mistakes else "advice.only_doubtful"
        yield from ("", say(key, count=review.doubtful))
    elif not review.mistakes:
        yield from ("", say("advice.nothing_dear"))


def _mistake_lines(mistake: Mistake, names: Sequence[str], look: Look) -> Iterator[str]:
    sight, better = mistake.decision.sight, mistake.better
    view = sight.state.view(sight.faces)
    made, instead = typed_form(better.other, look), typed_form(better.move, look)
    yield say("advice.mistake", made=made, better=instead)
    hand = wording.cards_text(wording.sorted_hand(sight.hand, view.trump), look)
    trumps = wording.trumps_text(view, look)
    yield " ".join([say("advice.you_held", hand=hand), *([f"{trumps}."] if trumps else [])])
    if table := wording.table_lines(view, names, look):
        yield " ".join(table)
    why = _reasons_text(better, most=2)
    key = "advice.with_best_play" if better.exact else "advice.with_better"
    yield say(key, better=instead, trials=better.trials, reasons=why)


def _reasons_text(comparison: Comparison, most: int) -> str:
    reasons = comparison.reasons
    if any(reason.term == "fool" for reason in reasons):
        reasons = tuple(reason for reason in reasons if reason.term != "safe")  # It says the same.
    texts = [text for reason in reasons if (text := _term_text(reason, comparison.exact))]
    return "; ".join(texts[:most]) or say("advice.by_a_hair")


def _term_text(reason: Reason, certain: bool) -> str:
    """Empty if the two figures are the same once they are rounded."""
    figures = reason.figure, reason.other_figure
    match term := reason.term:
        case "fool" | "safe" if certain and set(figures) == {0, 1}:
            return say(f"advice.surely_{term}")
        case "fool" | "safe" | "attacking":
            one, other = (str(round(100 * figure)) for figure in figures)
        case "trumps" | "rivals_trumps" | "pot":
            one, other = map(_decimal, figures)
        case "kopecks":
            one, other = ("+" * (figure > 0) + _decimal(figure) for figure in figures)
        case "ranks":
            return say("advice.term_ranks")  # A mean rank is no figure that a player would use.
        case _:
            assert_never(term)
    return "" if one == other else say(f"advice.term_{term}", one=one, other=other)


def _decimal(figure: Fraction) -> str:
    whole, tenths = divmod(round(10 * abs(figure)), 10)
    digits = "-" * (figure < 0) + str(whole)
    if len(digits) > _LONGEST_SUM:
        return wording.fitted_sum(digits, _LONGEST_SUM)
    return say("advice.decimal", whole=digits, tenths=tenths)
