"""Names as people type them, and names that a reader could confuse."""

import pytest

from p2pcards.table.names import acceptable, alike, tidy
from p2pcards.words import Phrase, UserError

A_NAME = Phrase("table.a_name")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Anna \t K.\r\n", "Anna K."),
        ("Anna\u00a0K.", "Anna K."),
        ("Андреи\u0306", "Андрей"),
        ("и\u0306" * 32, "й" * 32),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("<b>{0}%s</b>", "<b>{0}%s</b>"),
    ],
)
def test_a_typed_name_is_tidied_into_an_acceptable_one(typed, name):
    assert tidy(typed, A_NAME) == name
    assert acceptable(name)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("x" * 33, "too_long"),
        *((f"An{bad}na", "has_controls") for bad in "\x00\x1b\x7f\x9b\xad\u200b\u202e\u2066\ufeff"),
        ("An\udcffna", "has_controls"),
        *((blank, "is_empty") for blank in ("", " \n", "\u3164", "\u2800", "\u200d", "\u0301")),
    ],
    ids=ascii,
)
def test_a_name_that_cannot_be_tidied_is_refused_with_the_cause(typed, why):
    with pytest.raises(UserError) as refusal:
        tidy(typed, A_NAME)
    assert refusal.value.reason.key == f"table.text_{why}"
    assert "a name" in str(refusal.value)


@pytest.mark.parametrize("name", ["", "x" * 33, "a\nb", "a\u2028b", "a\u202eb"], ids=ascii)
def test_the_protocol_does_not_accept_a_name_that_is_empty_long_or_has_controls(name):
    assert not acceptable(name)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Anna", "aNNA"),
        ("Anna", "Аnnа"),
        ("Anna", "ΑΝΝΑ"),
        ("Anna", "Ａｎｎａ"),
        ("Anna", "An\u200dna\u3164"),
        ("Anna", "An na"),
        ("Вера", "BEPA"),
        ("Пётр", "Петр"),
        ("Ilya", "l1ya"),
        ("Oleg", "0leg"),
        ("Mama", "Marna"),
        ("Straße", "STRASSE"),
        ("Νίκος", "νίκος"),
    ],
)
def test_look_alikes_are_one_name(one, other):
    assert alike(one, other)
    assert alike(other, one)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Anna", "Anna 2"), ("Anna", "Анна"), ("Маша", "Миша"), ("Bot 1", "Bot 2"), ("李", "王")],
)
def test_names_that_a_reader_tells_apart_are_two(one, other):
    assert not alike(one, other)
