"""The referee's requests and answers, as plain values."""

from collections.abc import Mapping
from difflib import get_close_matches
from reprlib import repr as short_repr
from typing import Any, Final, TypeVar

from p2pcards.cards import Card
from p2pcards.games.base import Game, IllegalMove, Setup
from p2pcards.games.catalogue import find_game
from p2pcards.games.notation import read_card
from p2pcards.games.open_deal import OpenDeal
from p2pcards.games.player_counts import check_players
from p2pcards.words import Phrase, UserError

T = TypeVar("T")

_KEYS: Final = ("game", "players", "dealer", "deck", "options", "pot", "moves", "fool_deals")
_KINDS: Final = {
    str: "referee.a_string",
    int: "referee.an_integer",
    bool: "referee.a_boolean",
    list: "referee.a_list",
    dict: "referee.an_object",
}


def answer(request: object) -> dict[str, Any]:
    try:
        if not isinstance(request, dict):
            raise UserError(Phrase("referee.not_an_object"))
        _check_spelling(request)
        deal = OpenDeal(*read_table(request), read_deck(request))
        moves = read_field(request, "moves", list, [])
    except UserError as error:
        return refusal(error)
    for index, text in enumerate(moves):
        try:
            make_move(deal, text)
        except IllegalMove as error:
            return refusal(error, index)
    return position(deal)


def refusal(error: UserError, move: int | None = None) -> dict[str, Any]:
    reason = f"{error.reason}; {error.hint}" if error.hint else str(error.reason)
    return {"error": {"move": move, "reason": reason}}


def position(deal: OpenDeal) -> dict[str, Any]:
    state, trump = deal.state, deal.trump
    return {
        "to_move": state.to_move,
        "legal": [str(move) for move in deal.legal()],
        "hands": [list(map(str, deal.hand(seat))) for seat in range(len(state.hands))],
        "trump": trump.value if trump else None,
        "result": state.outcome.result if state.outcome else None,
    }


def read_table(request: Mapping[str, object]) -> tuple[Game, Setup]:
    game = find_game(read_field(request, "game", str), read_field(request, "options", dict, {}))
    players = read_field(request, "players", int)
    check_players(game, players)
    pot = read_field(request, "pot", int, 0)
    if pot < 0:
        raise UserError(Phrase("referee.negative_pot"))
    dealer, later = (
        read_field(request, "dealer", int),
        read_field(request, "fool_deals", bool, False),
    )
    return game, Setup(players, dealer, first=not later, pot=pot, dealer_is_fool=later)


def read_deck(request: Mapping[str, object]) -> list[Card]:
    deck = []
    for index, text in enumerate(read_field(request, "deck", list)):
        name = f"deck[{index}]"
        if not isinstance(text, str):
            raise UserError(_wrong_kind(name, str, text))
        try:
            deck.append(read_card(text))
        except IllegalMove as error:
            raise UserError(Phrase("referee.at", name=name, reason=error.reason)) from None
    return deck


def make_move(deal: OpenDeal, text: object) -> None:
    if not isinstance(text, str):
        raise IllegalMove(Phrase("referee.move_not_a_string", value=short_repr(text)))
    deal.make(deal.read(text))


def read_field(
    request: Mapping[str, object], key: str, kind: type[T], default: T | None = None
) -> T:
    if key not in request and default is None:
        raise UserError(Phrase("referee.missing", name=key))
    value = request.get(key, default)
    if not isinstance(value, kind) or isinstance(value, bool) != (kind is bool):
        raise UserError(_wrong_kind(key, kind, value))
    return value


def _wrong_kind(name: str, kind: type, value: object) -> Phrase:
    wanted = Phrase(_KINDS[kind])
    return Phrase("referee.wrong_kind", name=name, kind=wanted, value=short_repr(value))


def _check_spelling(request: Mapping[str, object]) -> None:
    """Refuses a key that is nearly one of ours: a misspelt `moves` would mean no moves.

    Other unknown keys are the caller's own, and are ignored.
    """
    absent = [key for key in _KEYS if key not in request]
    for key in request:
        if key in _KEYS:
            continue
        for meant in get_close_matches(key.strip().lower(), absent, n=1, cutoff=0.85):
            raise UserError(Phrase("referee.misspelt", name=short_repr(key), meant=meant))
