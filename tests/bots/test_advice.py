"""The hint and the review say only what the search found. Spades are trumps."""

import re
from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from p2pcards.bots import advice
from p2pcards.bots.advice import Decision, advise, review
from p2pcards.bots.levels import weigh
from p2pcards.bots.tactics import move_of
from p2pcards.bots.weighing import Inquiry
from p2pcards.games.catalogue import NAMES, find_game
from p2pcards.ui.model.advice_text import hint_lines, review_lines
from p2pcards.ui.model.look import Look
from p2pcards.ui.model.text import wrap
from p2pcards.words import LANGUAGES, set_language
from tests.bots.test_levels import redealt, some_sights
from tests.games.dealing import play, position, start

LOOK = Look(suits="letters")
STOCK = "6D 8D 10D QD 6H 8H 10H QH 7S AS"
WORK = 2500
SOUND = "take"
"""Facing the seven, it gains a third one and keeps the only trump."""


@pytest.fixture(autouse=True)
def shorter_searches(monkeypatch):
    for name in ("_ADVICE_WORK", "_CHECKING_WORK", "_MOST_SIFTING_WORK"):
        monkeypatch.setattr(advice, name, WORK)


def sight_of(deal):
    return deal.sight(deal.state.to_move)


def hinted(deal):
    return " ".join(hint_lines(advise(sight_of(deal), Random(0)), LOOK))


def decision(deal, move):
    return Decision(sight_of(deal), deal.read(move))


def reviewed(*decisions):
    return "\n".join(review_lines(review(decisions), 1, ["Anna", "Boris", "Vera"], LOOK))


def facing_a_seven():
    deal = position("podkidnoy", ["7C 9D JD 9H JH KH", "8C KS 7D 6C 9C 7H"], STOCK)
    in_play = {*deal.state.stock[:-1], *deal.state.hands[0], *deal.state.hands[1]}
    deal.state = replace(deal.state, shown=frozenset(deal.faces) - in_play)
    return play(deal, "attack 7C")


def test_the_only_legal_move_needs_no_other_reason():
    deal = play(position("vnavalku", ["9H 6C 7C", "8H AC AD"]), "lead 9H")
    assert hinted(deal) == "Hint: take It is your only legal move."


def test_a_cut_has_no_reason_and_no_review():
    deal = start("vnavalku", 3, cut=True)
    assert "nothing to weigh" in hinted(deal)
    assert "nothing to go over" in reviewed(decision(deal, "cut 1"))


def test_the_figures_of_a_hint_are_those_of_the_search_in_the_deals_that_both_moves_met(
    monkeypatch,
):
    monkeypatch.setattr(advice, "_ADVICE_WORK", 4 * WORK)
    sight = sight_of(facing_a_seven())
    weighing = weigh(sight, Random(1), Inquiry(4 * WORK, explained=True))
    advised = advise(sight, Random(1))
    (best, ours), *others = weighing.trials.items()

    assert advised.move == move_of(best, sight.faces)
    assert len({one.trials for one in advised.comparisons}) > 1
    for comparison, (act, theirs) in zip(advised.comparisons, others, strict=True):
        assert (comparison.other, comparison.trials) == (move_of(act, sight.faces), len(theirs))
        for reason in comparison.reasons:
            one, other = (
                fmean(t[reason.term] for t in side[: len(theirs)]) for side in (ours, theirs)
            )
            assert (reason.figure, reason.other_figure) == pytest.approx((one, other))
            weights = {**weighing.scale.weights, **weighing.scale.telling}
            assert weights[reason.term] * (one - other) > 0


def test_a_hint_names_the_trump_that_another_move_would_spend():
    assert re.match("Hint: (take|beat 7C [89]C) .* sampled deals", hinted(facing_a_seven()))
    spent = next(
        one
        for one in advise(sight_of(facing_a_seven()), Random(0)).comparisons
        if str(one.other) == "beat 7C KS"
    )
    assert spent.clear and {"fool", "trumps"} <= {reason.term for reason in spent.reasons}


def test_moves_that_are_alike_are_called_so():
    deal = play(position("podkidnoy", ["6C 6H", "7C 8C 9D 10D"]), "attack 6C")
    deal.state = replace(deal.state, shown=frozenset(deal.faces))
    assert re.search(r"With the best play, beat 6C [78]C ends the same way\.$", hinted(deal))


def test_a_hint_says_when_its_move_is_a_sure_win_and_which_would_not_be():
    deal = position("podkidnoy", ["6C KH", "7C"])
    deal.state = replace(deal.state, shown=frozenset(deal.faces))
    assert hinted(deal) == (
        "Hint: attack KH Every card is known. This move wins, whatever your opponent does. "
        "With attack 6C, the win would be gone."
    )


def test_a_hint_can_tell_of_a_pot_too_big_for_a_float():
    text = hinted(start("napoleon", 2, "6C AS 6D KS 6H QS 7C JS 7D 10S", pot=10**400))
    assert text.startswith("Hint: napoleon") and "e400 kopecks" in text


@pytest.mark.parametrize("name", [name for name in NAMES if not name.startswith("vnavalku-")])
def test_a_hint_knows_no_hidden_card_and_fits_the_smallest_screen(name):
    rng = Random(2)
    for sight in some_sights(find_game(name), 3, 2, rng):
        advised = advise(sight, Random(3))
        assert advise(redealt(sight, rng), Random(3)) == advised
        for language in LANGUAGES:
            set_language(language)
            assert len(wrap("\n".join(hint_lines(advised, LOOK)), 77)) <= 4


def test_a_review_lists_the_dearest_moves_first_and_at_most_three():
    ending = position("podkidnoy", ["6C KH", "7C"])
    ending.state = replace(ending.state, shown=frozenset(ending.faces))
    sound, wasteful = (decision(facing_a_seven(), move) for move in (SOUND, "beat 7C KS"))
    fatal = decision(ending, "attack 6C")

    found = review([sound, wasteful, wasteful, wasteful, fatal])

    assert found.judged == 5
    assert [one.decision for one in found.mistakes] == [fatal, wasteful, wasteful]
    text = reviewed(wasteful, fatal)
    assert "1. You chose attack 6C. Better was attack KH.\n   You held 6C KH." in text
    assert "2. You chose beat 7C KS. Better was " in text


def test_a_review_of_sound_moves_says_that_nothing_cost_much():
    assert reviewed(decision(facing_a_seven(), SOUND)).endswith("no move that cost much.")


def test_a_lead_in_too_few_trials_is_called_noise(monkeypatch):
    monkeypatch.setattr(advice, "_CHECKING_WORK", 300)
    text = reviewed(decision(facing_a_seven(), "beat 7C KS"))
    assert "within the noise" in text and "Better was" not in text


def test_a_lead_that_luck_explains_is_not_clear():
    sight = sight_of(facing_a_seven())
    weighing = weigh(sight, Random(0), Inquiry(WORK, explained=True))
    best, other, *_ = weighing.trials

    def clear(wins, losses):
        lost = [{"fool": 0}] * wins + [{"fool": 1}] * losses
        trials = {best: lost, other: [{"fool": 1 - one["fool"]} for one in lost]}
        return advice._compare(replace(weighing, trials=trials), best, other, sight).clear

    assert (clear(24, 16), clear(30, 10), clear(10, 30)) == (False, True, False)


def test_a_review_judges_by_what_the_seat_could_know_and_not_by_the_hidden_cards():
    deal, rng = facing_a_seven(), Random(4)
    seeing_all = replace(sight_of(deal), faces=deal.faces)
    texts = {reviewed(Decision(redealt(seeing_all, rng), deal.read("beat 7C KS"))) for _ in "ab"}
    assert len(texts) == 1 and "Better was" in texts.pop()


def test_no_win_is_called_sure_while_a_redeal_may_be_asked_for():
    for hands in (["6C", "7C 8C 9C"], ["AS", "7C 8C 9C"], ["AS KS", "7C 8C 9C"], ["6C 6D", "7S"]):
        deal = position("navalka", hands)
        deal.state = replace(deal.state, shown=frozenset(deal.faces))
        assert not advise(sight_of(deal), Random(0)).wins
