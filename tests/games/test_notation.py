"""Cards and moves as people type them."""

from random import Random

import pytest

from p2pcards.cards import CARDS
from p2pcards.games.base import IllegalMove
from p2pcards.games.notation import read_card, read_move
from tests.games.dealing import play, position, refusal, start


def test_every_card_is_read_as_it_is_written():
    assert [read_card(str(card)) for card in CARDS] == list(CARDS)


@pytest.mark.parametrize(
    ("card", "spellings"),
    [
        ("10H", ["10h", "th", "TH", "T♥", "10♥", "10♥\ufe0f", "10♡", "10ч", " 10 Ч\r\n", "１０Ｈ"]),
        ("QS", ["Дп", "дп", "q♠", "Qп", "Дs"]),
        ("JD", ["Вб", "в♦"]),
        ("AC", ["Тт", "тк", "Т♣"]),
    ],
)
def test_cards_are_read_in_any_case_script_and_spacing(card, spellings):
    assert {str(read_card(text)) for text in spellings} == {card}


@pytest.mark.parametrize(("cyrillic", "latin"), [("АС", "AC"), ("КН", "KH"), ("7с", "7C")])
def test_cyrillic_twin_with_one_meaning_gives_the_card_that_it_looks_like(cyrillic, latin):
    assert not cyrillic.isascii()
    assert str(read_card(cyrillic)) == latin


@pytest.mark.parametrize("text", ["\u0422H", "\u0422\u041d", "\u0442\u0441", "Tч", "tп"])
def test_letter_that_could_be_a_ten_or_an_ace_is_refused_with_the_reason(text):
    with pytest.raises(IllegalMove, match="Latin T is a ten and Cyrillic Т is an ace"):
        read_card(text)


@pytest.mark.parametrize("text", ["", "7", "H", "1H", "11H", "7X", "BH", "7д", "7H 8H", "7H8"])
def test_anything_else_is_not_a_card(text):
    with pytest.raises(IllegalMove, match="a card is a rank and a suit"):
        read_card(text)


def auction():
    return play(start("napoleon", 2), "bid 1, bid 2")


def facing():
    return play(position("vnavalku", ["6C 7D", "8C 9D"]), "lead 6C")


def defence():
    return play(position("perevodnoy", ["6C 6D 7H 8H 9H", "6H 6S 8C 7S"]), "attack 6C 6D")


@pytest.mark.parametrize(
    ("deal", "text", "move"),
    [
        (auction, "пас", "pass"),
        (auction, " Моя! ", "mine"),
        (auction, "иду на  Наполеона", "napoleon"),
        (auction, "Pass.", "pass"),
        (auction, "3", "bid 3"),
        (auction, "BID\u00a03", "bid 3"),
        (auction, "bid3", "bid 3"),
        (lambda: start("vnavalku", 2, cut=True), "12", "cut 12"),
        (lambda: play(auction(), "mine, pass"), "6d", "swap 6D"),
        (lambda: play(auction(), "mine, pass, keep"), "хожу 6б", "play 6D"),
        (facing, "8c", "beat 8C"),
        (facing, "Крою 8т", "beat 8C"),
        (facing, "беру", "take"),
        (lambda: play(facing(), "8c"), "9б", "load 9D"),
        (lambda: position("podkidnoy", ["6C 6D", "8C 9C"]), "6d, 6c", "attack 6C 6D"),
        (defence, "8c", "beat 6C 8C"),
        (defence, "beat 8c", "beat 6C 8C"),
        (defence, "6d 7s", "beat 6D 7S"),
        (defence, "beat 7s 6d", "beat 6D 7S"),
        (defence, "6h", "transfer 6H"),
        (defence, "перевожу 6п", "transfer 6S"),
        (lambda: play(defence(), "take"), "7h", "add 7H"),
    ],
)
def test_move_is_read_as_people_type_it(deal, text, move):
    assert str(deal().read(text)) == move


@pytest.mark.parametrize(
    ("deal", "text", "reason"),
    [
        (defence, "7s", "type one of them: beat 6C 7S, beat 6D 7S"),
        (defence, "6s", "beat 6C 6S, beat 6D 6S, transfer 6S"),
        (defence, "beat 7s", "several moves"),
        (defence, "beat AD 7s", "AD is not in the hand, nor on the table"),
        (facing, "9d", "9D does not beat 6C"),
        (facing, "AH", "AH is not in the hand"),
        (facing, "8", "a card needs its suit"),
        (facing, "play 8c", "must beat it or take"),
        (facing, "take 8c", "takes no card"),
        (facing, "beat", "takes one card"),
        (facing, "baet 8c", "cannot read 'baet 8c' as a move"),
        (facing, " ", "cannot read"),
        (facing, "8" * 10_000, "at most 200 characters"),
        (auction, "6d", "no card is played now"),
        (auction, "bid -1", "one whole number"),
        (auction, "bid three", "one whole number"),
    ],
)
def test_unclear_or_wrong_move_is_refused_with_the_reason(deal, text, reason):
    assert reason in refusal(deal(), text)


def test_bare_card_out_of_turn_is_refused_without_a_look_at_the_movers_hand():
    with pytest.raises(IllegalMove, match="not your turn"):
        read_move("6h", defence().sight(0))


def test_refusal_repeats_typed_text_harmlessly():
    assert refusal(facing(), "oops\x1b[2J\u202e").isprintable()


def test_noise_is_a_move_or_a_refusal():
    chance, outcomes = Random(1), set()
    pieces = ["beat", "add", "bid", "хожу", " ", ",", "6", "8", "10", "٣", "²", *"cdhstТч♠\ud800\n"]
    for _ in range(1500):
        text = "".join(chance.choices(pieces, k=chance.randrange(6)))
        deal = chance.choice([auction, facing, defence])()
        try:
            deal.make(deal.read(text))
            outcomes.add("made")
        except IllegalMove as refused:
            outcomes.add("refused" if str(refused).isprintable() else text)
    assert outcomes == {"made", "refused"}
