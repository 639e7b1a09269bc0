"""Rebuilds what a seat knows from a `your_turn` object, by replaying the deal's moves.

The object names cards and no slots. So each card is given a slot when it first comes to light:
one that its player holds, whose face is still unknown, and that no earlier claim rules out.
"""

from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from reprlib import repr as short_repr
from typing import Any

from p2pcards.bots.turn_object import turn_object
from p2pcards.cards import Card, pack
from p2pcards.games.base import Act, Game, IllegalMove, Move, Setup, Sight, Slot, State
from p2pcards.games.catalogue import find_game
from p2pcards.games.deal_history import DealHistory
from p2pcards.games.notation import read_card, read_words
from p2pcards.games.player_counts import check_going_on
from p2pcards.games.referee_requests import read_field
from p2pcards.games.view import DealPhase
from p2pcards.words import Phrase, UserError


def read_turn(turn: object) -> Sight:
    """UserError unless the object is a turn that its own moves lead to."""
    try:
        if not isinstance(turn, Mapping):
            raise UserError(Phrase("ownbots.not_an_object", value=short_repr(turn)))
        return _rebuilt(turn)
    except UserError as error:
        raise UserError(Phrase("ownbots.bad_turn", reason=error.reason), error.hint) from None


def _rebuilt(turn: Mapping[str, object]) -> Sight:
    game = find_game(read_field(turn, "game", str), read_field(turn, "options", dict))
    seat, view = read_field(turn, "seat", int), read_field(turn, "view", dict)
    moves, answers = _moves(turn, "moves", game), _moves(turn, "answers", game)
    setup = _setup(read_field(turn, "setup", dict), game)
    # An open deal may begin with its deck already cut, and then no move says so.
    before_cut = game.begin(replace(setup, cut=True))
    cut = moves[0][2].verb in before_cut.verbs if moves else view.get("phase") == DealPhase.CUT
    replay = _Replay(game, before_cut if cut else game.begin(setup), seat, view.get("trump_card"))
    while waiting := answers if replay.state.automatic else moves:
        name, mover, move = waiting.popleft()
        try:
            replay.make(mover, move)
        except IllegalMove as error:
            raise UserError(Phrase("referee.at", name=name, reason=error.reason)) from None
    if moves or answers or replay.state.automatic:
        raise _contradicts("answers")
    if replay.state.to_move != seat:
        raise _contradicts("seat")
    sight = replay.sight([read_card(str(card)) for card in read_field(turn, "hand", list)])
    expected = turn_object(sight, DealHistory(setup, ()))
    if set(map(str, read_field(turn, "legal", list))) != set(expected["legal"]):
        raise _contradicts("legal")
    for key, value in expected["view"].items():
        if view.get(key, value) != value:
            raise _contradicts(f"view.{key}")
    return sight


def _setup(fields: Mapping[str, object], game: Game) -> Setup:
    players, dealer, pot = (read_field(fields, key, int) for key in ("players", "dealer", "pot"))
    check_going_on(game, players)
    if not 0 <= dealer < players:
        raise UserError(Phrase("games.dealer_range", most=players - 1))
    if pot < 0:
        raise UserError(Phrase("referee.negative_pot"))
    first, fool_deals = (read_field(fields, key, bool) for key in ("first", "fool_deals"))
    return Setup(players, dealer, first, pot, fool_deals)


def _moves(turn: Mapping[str, object], key: str, game: Game) -> deque[tuple[str, int, Move]]:
    """Each with its name for an error, and its seat."""
    moves = deque[tuple[str, int, Move]]()
    for index, told in enumerate(read_field(turn, key, list)):
        name = f"{key}[{index}]"
        try:
            if not isinstance(told, dict):
                raise UserError(Phrase("ownbots.not_an_object", value=short_repr(told)))
            move = read_words(read_field(told, "move", str), game.kinds)
            moves.append((name, read_field(told, "seat", int), move))
        except UserError as error:
            raise UserError(Phrase("referee.at", name=name, reason=error.reason)) from None
    return moves


def _contradicts(name: str) -> UserError:
    return UserError(Phrase("ownbots.contradicts_moves", name=name))


class _Replay:
    """A deal as one seat has seen it, which learns the faces of its slots as it goes."""

    def __init__(self, game: Game, state: State, seat: int, trump_card: Any) -> None:
        self._game = game
        self._seat = seat
        self._trump_card = trump_card
        self._pack = frozenset(pack(game.pack_size(len(state.hands))))
        self._faces: dict[Slot, Card] = {}
        self._slots: dict[Card, Slot] = {}
        self._ruled_out: dict[Slot, frozenset[Card]] = {}
        """For a hidden slot, the cards that its holder has proved not to have."""
        self._move_to(state)

    def make(self, mover: int, move: Move) -> None:
        state = self.state
        if mover != state.to_move:
            raise IllegalMove(Phrase("ownbots.out_of_turn", seat=short_repr(mover)))
        slots = tuple([self._slot_of(card, mover) for card in move.cards])
        if move.verb in self._game.face_down and mover != self._seat:
            if slots:
                raise IllegalMove(Phrase("ownbots.face_down"))
            slots = tuple(self._hidden(mover)[:1])
        act = Act(move.verb, slots, move.number)
        following = state.after(act, self._faces)
        for void in state.voids(act, self._faces):
            for slot in self._hidden(mover):
                self._ruled_out[slot] = void.cards.union(self._ruled_out.get(slot, ()))
        self._move_to(following)

    def sight(self, hand: list[Card]) -> Sight:
        slots = [self._slot_of(card, self._seat) for card in hand]
        if sorted(slots) != sorted(self.state.hands[self._seat]):
            raise _contradicts("hand")
        return Sight(self._game, self.state, self._faces, self._seat)

    def _move_to(self, state: State) -> None:
        self.state = state
        if state.shown and not self._faces:
            # The one card that comes to light by no move is the one that is turned up for trumps.
            (slot,) = state.shown
            if not isinstance(self._trump_card, str):
                raise _contradicts("view.trump_card")
            self._place(read_card(self._trump_card), slot)

    def _hidden(self, seat: int) -> list[Slot]:
        return [slot for slot in self.state.hands[seat] if slot not in self._faces]

    def _slot_of(self, card: Card, seat: int) -> Slot:
        if card not in self._slots:
            ruled_out = self._ruled_out
            free = [slot for slot in self._hidden(seat) if card not in ruled_out.get(slot, ())]
            if not free:
                raise IllegalMove(Phrase("ownbots.cannot_hold", seat=seat, card=card))
            # A slot of which more is known fits fewer cards, so the others are kept for later.
            self._place(card, max(free, key=lambda slot: (len(ruled_out.get(slot, ())), slot)))
        return self._slots[card]

    def _place(self, card: Card, slot: Slot) -> None:
        if card not in self._pack:
            raise IllegalMove(Phrase("ownbots.not_in_pack", card=card))
        self._faces[slot], self._slots[card] = card, slot
