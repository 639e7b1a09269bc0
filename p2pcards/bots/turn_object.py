"""A turn in plain values: `your_turn` at a table, `Deal.turn()`, and what a bot's file is given."""

from typing import Any

from p2pcards.cards import Card, Suit
from p2pcards.games.base import Move, Sight
from p2pcards.games.bouts import BoutState
from p2pcards.games.deal_history import DealHistory
from p2pcards.games.view import Bout, Pile, Played, Tricks, View


def turn_object(sight: Sight, history: DealHistory) -> dict[str, Any]:
    """All that the seat to move may know. It shares nothing with the deal, so it may be changed."""
    game, state, setup = sight.game, sight.state, history.setup
    moves: list[dict[str, object]] = []
    answers: list[dict[str, object]] = []
    for past in history.moves:
        hidden = past.seat != sight.seat and past.move.verb in game.face_down
        told = {"seat": past.seat, "move": past.move.verb if hidden else str(past.move)}
        (answers if past.automatic else moves).append(told)
    return {
        "event": "your_turn",
        "hand": as_plain(sight.hand),
        "legal": [str(move) for move in state.legal(sight.faces)],
        "view": as_plain(_view_fields(state.view(sight.faces))),
        "game": game.name,
        "options": dict(game.options),
        "seat": sight.seat,
        "moves": moves,
        "answers": answers,
        "undealt": as_plain(state.undealt) if isinstance(state, BoutState) else [],
        "setup": {
            "players": setup.players,
            "dealer": setup.dealer,
            "pot": setup.pot,
            "first": setup.first,
            "fool_deals": setup.dealer_is_fool,
        },
    }


def as_plain(value: object) -> Any:
    """A copy that has only the types which `json.loads` gives."""
    if isinstance(value, Card | Suit):
        return str(value)
    if isinstance(value, tuple | list):
        return list(map(as_plain, value))
    if isinstance(value, dict):
        return {key: as_plain(inner) for key, inner in value.items()}
    return value


def _view_fields(view: View) -> dict[str, object]:
    """Programs depend on these keys, so they are spelt out and do not follow the dataclasses."""
    table: dict[str, object] = {"pile": None, "tricks": None, "bout": None, "discarded": 0}
    match view.table:
        case Pile(cards, discarded):
            table |= {"pile": cards, "discarded": discarded}
        case Tricks() as tricks:
            table["tricks"] = _tricks_fields(tricks)
        case Bout() as bout:
            table |= {"bout": _bout_fields(bout), "discarded": bout.discarded}
    return {
        "phase": view.phase.value,
        "dealer": view.dealer,
        "to_move": view.to_move,
        "counts": view.counts,
        "known": view.known,
        "stock": view.stock,
        "trump": view.trump,
        "trump_card": view.trump_card,
        "out": view.out,
        **table,
        "sought": view.sought,
        "teams": view.teams,
    }


def _tricks_fields(tricks: Tricks) -> dict[str, object]:
    def cards(trick: tuple[Played, ...]) -> list[object]:
        return [{"seat": played.seat, "card": played.card} for played in trick]

    return {
        "auction": [
            {"seat": call.seat, "move": str(Move(call.verb, number=call.number))}
            for call in tricks.auction
        ],
        "declarer": tricks.declarer,
        "bid": tricks.bid,
        "napoleon": tricks.napoleon,
        "trick": cards(tricks.trick),
        "last_trick": cards(tricks.last_trick),
        "last_taker": tricks.last_taker,
        "taken": tricks.taken,
        "pot": tricks.pot,
    }


def _bout_fields(bout: Bout) -> dict[str, object]:
    return {
        "number": bout.number,
        "attacker": bout.attacker,
        "defender": bout.defender,
        "pairs": [{"attack": pair.attack, "answer": pair.answer} for pair in bout.pairs],
        "room": bout.room,
        "taking": bout.taking,
        "passed": bout.passed,
        "discarded": bout.discarded,
        "throwers": bout.throwers,
        "shown_to_transfer": bout.shown_to_transfer,
    }
