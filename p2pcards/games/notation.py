"""Reading cards and moves as people type them, in English or Russian."""

import re
import unicodedata
from functools import lru_cache
from reprlib import repr as short_repr
from typing import Final

from p2pcards.cards import CARDS, RANKS, SUITS, Card
from p2pcards.games.base import IllegalMove, Move, Sight
from p2pcards.games.bouts import BoutState
from p2pcards.words import Phrase

LONGEST: Final = 200

_SYNONYMS: Final = {
    "cut": "снять снимаю сними",
    "lead": "",
    "play": "",
    "attack": "атака атакую",
    "beat": "бить бью побить крыть крою покрыть",
    "load": "навал навалка навалить наваливаю",
    "take": "беру взять взял взяла забираю",
    "add": "подкинуть подкидываю подкину",
    "transfer": "перевод перевести перевожу",
    "pass": "пас пасую бито",
    "bid": "заявка заявляю объявляю",
    "napoleon": "наполеон",
    "mine": "моя",
    "keep": "оставить оставляю",
    "swap": "обмен менять меняю сброс сбросить сбрасываю",
    "show": "",
    "lack": "",
    # No verb of its own: like a bare card, it means whatever this turn is for.
    "": "ход хожу ходить играю",
}
_VERBS: Final = {
    word: verb for verb, words in _SYNONYMS.items() for word in f"{verb} {words}".split()
}
_WITH_CARDS: Final = frozenset({"lead", "play", "attack", "beat", "load", "add", "swap", "show"})
_WITH_NUMBER: Final = frozenset({"cut", "bid"})

# Cyrillic А and К as ranks, and С and Н as suits, can only mean what their Latin twins do.
_RANKS: Final = {rank.lower(): rank for rank in RANKS} | dict(zip("вдка", "JQKA", strict=True))
_LATIN_SUITS: Final = dict(zip("cdhs", "CDHS", strict=True))
_RUSSIAN_SUITS: Final = dict(zip("ткбчп", "CCDHS", strict=True))
_SYMBOLS: Final = dict(zip("♣♦♥♠♧♢♡♤", "CDHSCDHS", strict=True))
_SUITS: Final = _LATIN_SUITS | _RUSSIAN_SUITS | _SYMBOLS | {"с": "C", "н": "H"}
# Latin T is a ten and Cyrillic Т an ace, so either is read only with a suit that agrees with it.
_TWINS: Final = {"t": ("10", _LATIN_SUITS | _SYMBOLS), "т": ("A", _RUSSIAN_SUITS | _SYMBOLS)}

_PUNCTUATION: Final = str.maketrans(",!\ufe0e\ufe0f\ufeff", "     ")
_FIRST_WORD: Final = re.compile(r"[^\W\d]*")
_CARD: Final = re.compile(r"(?:10|.).?")


@lru_cache(maxsize=256)
def read_card(text: str) -> Card:
    cards = _read_cards(_tidy(text), text)
    if len(cards) != 1:
        raise _unreadable_card(text)
    return cards[0]


def read_move(text: str, sight: Sight) -> Move:
    """IllegalMove if it cannot be read or could mean several moves. It may still break a rule."""
    move = _read_words(text)
    state = sight.state
    if not move.verb:
        move = _with_verb(move, sight)
    if move.verb == "attack":
        return Move(move.verb, tuple(sorted(move.cards)), move.number)
    if move.verb == "beat" and isinstance(state, BoutState) and state.to_move == sight.seat:
        return _with_target(move, state, sight)
    return move


def _tidy(text: str) -> str:
    if len(text) > LONGEST:
        raise IllegalMove(Phrase("games.too_long", most=LONGEST))
    words = unicodedata.normalize("NFKC", text).casefold().translate(_PUNCTUATION).split()
    return " ".join(words).rstrip(". ")


@lru_cache(maxsize=4096)
def _read_words(text: str) -> Move:
    """All that can be read without seeing the deal. The verb is empty if none was typed."""
    tidy = _tidy(text)
    if tidy in ("иду на наполеона", "на наполеона"):
        return Move("napoleon")
    word = _FIRST_WORD.findall(tidy)[0]
    verb, rest = (_VERBS[word], tidy[len(word) :].strip()) if word in _VERBS else ("", tidy)
    if not (verb or rest) or (word not in _VERBS and len(word) > 2):
        raise IllegalMove(Phrase("games.unreadable_move", text=short_repr(text.strip())))
    if rest.isdecimal():
        return Move(verb, number=int(rest))
    if verb in _WITH_NUMBER:
        raise IllegalMove(Phrase("games.verb_needs_a_number", verb=verb))
    return Move(verb, _read_cards(rest, rest))


def _read_cards(tidy: str, typed: str) -> tuple[Card, ...]:
    cards = []
    for text in _CARD.findall(tidy.replace(" ", "")):
        rank, suit = text[:-1], text[-1]
        if rank in _TWINS and suit in _SUITS:
            name, agreeing = _TWINS[rank]
            if suit not in agreeing:
                raise IllegalMove(Phrase("games.ten_or_ace", text=text.upper(), suit=_SUITS[suit]))
        elif rank in _RANKS and suit in _SUITS:
            name = _RANKS[rank]
        else:
            raise _unreadable_card(typed)
        cards.append(CARDS[RANKS.index(name) * len(SUITS) + "CDHS".index(_SUITS[suit])])
    return tuple(cards)


def _unreadable_card(text: str) -> IllegalMove:
    return IllegalMove(Phrase("games.unreadable_card", text=short_repr(text)))


def _with_verb(bare: Move, sight: Sight) -> Move:
    state = sight.state
    if state.to_move != sight.seat:
        over = state.to_move is None
        raise IllegalMove(Phrase("games.deal_is_over" if over else "games.not_your_turn"))
    fitting = (_WITH_CARDS if bare.cards else _WITH_NUMBER).intersection(state.verbs)
    if not fitting:
        key = "games.no_card_now" if bare.cards else "games.no_number_now"
        raise IllegalMove(Phrase(key, verbs=state.verbs))
    if "transfer" in state.verbs and len(bare.cards) == 1:
        meant = [move for move in state.legal(sight.faces) if move.cards[-1:] == bare.cards]
        if meant:
            return _only(meant)
    (verb,) = fitting
    return Move(verb, bare.cards, bare.number)


def _with_target(move: Move, state: BoutState, sight: Sight) -> Move:
    """`beat T C` may be typed the other way round, or without T if C can beat only one card."""
    unbeaten = [sight.faces[slot] for slot in state.unbeaten]
    match move.cards:
        case (first, second) if second in unbeaten and first not in unbeaten:
            return Move("beat", (second, first))
        case (card,) if unbeaten:
            trump = state.trump(sight.faces)
            targets = [target for target in unbeaten if card.beats(target, trump)] or unbeaten[:1]
            return _only([Move("beat", (target, card)) for target in targets])
    return move


def _only(moves: list[Move]) -> Move:
    if len(moves) > 1:
        raise IllegalMove(Phrase("games.ambiguous", moves=[str(move) for move in moves]))
    return moves[0]
