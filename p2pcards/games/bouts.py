"""A deal played in bouts, as in all the later Duraks. A `BoutGame` says how each differs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Final

from p2pcards.cards import RANKS, Card, Suit
from p2pcards.games import bout_order
from p2pcards.games.acts import changed, held, mover, moves_by_card, no_cards, one_card
from p2pcards.games.base import Act, Faces, IllegalMove, Move, Setup, Slot, Void
from p2pcards.games.bout_game import BoutGame
from p2pcards.games.fools import MOVE_LIMIT, REPETITION_LIMIT, Positions, fool_outcome
from p2pcards.games.hands import (
    Hands,
    cards_of,
    deal,
    give,
    known,
    next_with_cards,
    refill,
    remove,
    turn_up,
)
from p2pcards.games.move_kinds import Duty
from p2pcards.games.outcome import Fools, Outcome
from p2pcards.games.teams import teams_at
from p2pcards.games.view import Bout, DealPhase, Pair, View
from p2pcards.words import Phrase

_SIX: Final = RANKS.index("6")
_SHOULDERS: Final = 2

ADD: Final = moves_by_card("add")
TRANSFER: Final = moves_by_card("transfer")
SHOW: Final = moves_by_card("show")
TAKE: Final = Move("take")
PASS: Final = Move("pass")


@dataclass(frozen=True)
class BoutState:
    """One moment of a deal that is played in bouts."""

    game: BoutGame
    dealer: int
    dealer_is_fool: bool
    hands: Hands
    stock: tuple[Slot, ...]
    """Its top card is the first."""
    trump_slot: Slot
    shown: frozenset[Slot]
    in_teams: bool
    to_move: int | None = None
    bout: int = 0
    attacker: int = 0
    defender: int = 0
    throwers: tuple[int, ...] = ()
    """Those who may throw in, in the order in which they are asked."""
    limit: int = 0
    """The most attacking cards that this bout may have."""
    attacks: tuple[Slot, ...] = ()
    answers: tuple[Slot | None, ...] = ()
    """For each attacking card, the one that beat it."""
    taking: bool = False
    passed: tuple[int, ...] = ()
    discarded: tuple[Slot, ...] = ()
    shown_to_transfer: tuple[Slot, ...] = ()
    undealt: tuple[Card, ...] = ()
    """The trumps that the search for the lowest one showed to be in no hand as dealt."""
    out: tuple[int, ...] = ()
    moves: int = 0
    positions: Positions = field(default=Positions(), repr=False)
    outcome: Outcome | None = None
    start: "BoutState | None" = field(default=None, repr=False, compare=False)
    acts: tuple[Act, ...] = field(default=(), repr=False, compare=False)
    """Those that led here from `start`. No rule reads them, but they tell of the hidden cards."""

    dealt: ClassVar = True
    automatic: ClassVar = False

    @property
    def verbs(self) -> Sequence[str]:
        if not self.attacks:
            return ("attack",)
        if self.to_move != self.defender:
            return ("add", "pass")
        if not self.game.transfers:
            return ("beat", "take")
        if self.game.transfers_by_showing:
            return ("beat", "take", "transfer", "show")
        return ("beat", "take", "transfer")

    @property
    def unbeaten(self) -> tuple[Slot, ...]:
        pairs = zip(self.attacks, self.answers, strict=True)
        return tuple([attack for attack, answer in pairs if answer is None])

    @property
    def table(self) -> tuple[Slot, ...]:
        return (*self.attacks, *[answer for answer in self.answers if answer is not None])

    def trump(self, faces: Faces) -> Suit:
        return faces[self.trump_slot].suit

    def legal(self, faces: Faces) -> Sequence[Move]:
        if self.to_move is None:
            return ()
        hand = cards_of(self.hands[self.to_move], faces)
        if not self.attacks:
            return [Move("attack", cards) for cards in self.game.attacks(hand, self.limit)]
        if self.to_move != self.defender:
            ranks = self._ranks_on_table(faces)
            return [*[ADD[card] for card in hand if card.rank in ranks], PASS]
        trump = self.trump(faces)
        moves = [
            Move("beat", (attack, card))
            for attack in cards_of(self.unbeaten, faces)
            for card in hand
            if card.beats(attack, trump)
        ]
        return [*moves, *self.transfers(faces), TAKE]

    def transfers(self, faces: Faces) -> list[Move]:
        """The defender's moves that pass the attack on, by laying a card or by showing one."""
        if not self.game.transfers or self.answers.count(None) < len(self.answers):
            return []
        rank = faces[self.attacks[0]].rank
        slots = [slot for slot in self.hands[self.defender] if faces[slot].rank == rank]
        moves = []
        if slots and self._bar_to_transfer(laid=1) is None:
            moves += [TRANSFER[card] for card in cards_of(slots, faces)]
        if slots and self.game.transfers_by_showing and self._bar_to_transfer(laid=0) is None:
            fresh = [faces[slot] for slot in slots if slot not in self.shown_to_transfer]
            moves += [SHOW[card] for card in fresh if card.suit is self.trump(faces)]
        return moves

    def duty(self, faces: Faces) -> Duty:
        if not self.attacks:
            return Duty("games.duty_attack")
        verbs = {move.verb for move in self.legal(faces)}
        if self.to_move != self.defender:
            return Duty("games.duty_add" if "add" in verbs else "games.duty_pass")
        facing = tuple(faces[slot] for slot in self.unbeaten)
        if "transfer" in verbs or "show" in verbs:
            return Duty("games.duty_transfer", facing)
        return Duty("games.duty_beat" if "beat" in verbs else "games.duty_take", facing)

    def after(self, act: Act, faces: Faces) -> "BoutState":
        seat = mover(self)
        if act.verb not in self.verbs:
            raise IllegalMove(self._wrong_verb(act.verb, faces))
        match act.verb:
            case "attack":
                state = self._attack(seat, act, faces)
            case "beat":
                state = self._beat(seat, act, faces)
            case "add":
                state = self._add(seat, one_card(act, self.hands[seat], faces), faces)
            case "transfer":
                state = self._transfer(seat, one_card(act, self.hands[seat], faces), faces)
            case "show":
                state = self._show(one_card(act, self.hands[seat], faces), faces)
            case "take":
                no_cards(act)
                state = changed(self, taking=True, passed=())
            case _:
                no_cards(act)
                state = changed(self, passed=(*self.passed, seat))
        state = changed(
            state,
            to_move=state._next_in_bout(),
            moves=self.moves + 1,
            start=self.start or self,
            acts=(*self.acts, act),
        )
        if state.to_move is None:
            state = state._close_bout(faces)
        if state.moves >= MOVE_LIMIT and state.outcome is None:
            return state._end(fools=())
        return state

    def _wrong_verb(self, verb: str, faces: Faces) -> Phrase:
        if verb == "transfer" and not self.game.transfers:
            return Phrase("games.no_transfers")
        if verb == "show" and self.game.transfers and not self.game.transfers_by_showing:
            return Phrase("house.no_showing")
        if verb == "add" and not self.game.throws_in:
            return Phrase("games.no_throwing_in")
        if not self.attacks:
            return Phrase("games.must_attack")
        if self.to_move != self.defender:
            return Phrase("games.must_add_or_pass")
        return Phrase("games.must_beat_or_take", cards=cards_of(self.unbeaten, faces))

    # The moves.

    def _attack(self, seat: int, act: Act, faces: Faces) -> "BoutState":
        if not act.slots or act.number is not None:
            raise IllegalMove(Phrase("games.must_attack"))
        cards = [faces[held(slot, self.hands[seat], faces)] for slot in act.slots]
        if cards != sorted(set(cards)):
            raise IllegalMove(Phrase("games.rising_order"))
        self.game.check_attack(cards)
        if len(cards) > self.limit:
            holds = len(self.hands[self.defender])
            raise IllegalMove(Phrase("games.attack_too_big", holds=holds))
        state = self._lay(seat, act.slots)
        return state if self.game.throws_in else changed(state, limit=len(cards))

    def _beat(self, seat: int, act: Act, faces: Faces) -> "BoutState":
        if len(act.slots) != 2 or act.number is not None:
            raise IllegalMove(Phrase("games.beat_needs_two_cards"))
        attack, answer = act.slots
        if attack not in self.unbeaten:
            raise IllegalMove(Phrase("games.not_to_be_beaten", card=faces[attack]))
        card = faces[held(answer, self.hands[seat], faces)]
        if not card.beats(faces[attack], self.trump(faces)):
            raise IllegalMove(Phrase("games.does_not_beat", card=card, other=faces[attack]))
        at = self.attacks.index(attack)
        return changed(
            self,
            hands=remove(self.hands, seat, answer),
            answers=(*self.answers[:at], answer, *self.answers[at + 1 :]),
            shown=self.shown | {answer},
            passed=(),
        )

    def _add(self, seat: int, slot: Slot, faces: Faces) -> "BoutState":
        if faces[slot].rank not in self._ranks_on_table(faces):
            raise IllegalMove(Phrase("games.rank_not_on_table", card=faces[slot]))
        return self._lay(seat, (slot,))

    def _ranks_on_table(self, faces: Faces) -> set[int]:
        return {faces[slot].rank for slot in self.table}

    def _transfer(self, seat: int, slot: Slot, faces: Faces) -> "BoutState":
        if bar := self._bar_to_transfer(laid=1):
            raise IllegalMove(bar)
        card, attack = faces[slot], faces[self.attacks[0]]
        if card.rank != attack.rank:
            raise IllegalMove(Phrase("games.transfer_rank", card=card, other=attack))
        return self._lay(seat, (slot,))._passed_on()

    def _show(self, slot: Slot, faces: Faces) -> "BoutState":
        if bar := self._bar_to_transfer(laid=0):
            raise IllegalMove(bar)
        card, attack = faces[slot], faces[self.attacks[0]]
        if card.rank != attack.rank or card.suit is not self.trump(faces):
            raise IllegalMove(Phrase("house.show_needs_trump", card=card, other=attack))
        if slot in self.shown_to_transfer:
            raise IllegalMove(Phrase("house.shown_already", card=card))
        once = (*self.shown_to_transfer, slot)
        return changed(self, shown=self.shown | {slot}, shown_to_transfer=once)._passed_on()

    def _passed_on(self) -> "BoutState":
        target = self._transfer_target()
        assert target is not None
        return self._between(self.defender, target)

    def _transfer_target(self) -> int | None:
        return bout_order.transfer_target(self.hands, self.attacker, self.defender, self.in_teams)

    def _bar_to_transfer(self, laid: int) -> Phrase | None:
        if self.answers.count(None) < len(self.answers):
            return Phrase("games.transfer_too_late")
        if (target := self._transfer_target()) is None:
            return Phrase(
                "house.transfer_to_no_team" if self.in_teams else "games.transfer_to_nobody"
            )
        holds, facing = len(self.hands[target]), len(self.attacks) + laid
        if holds < facing:
            return Phrase("games.transfer_too_big", holds=holds, facing=facing)
        return None

    def _lay(self, seat: int, slots: tuple[Slot, ...]) -> "BoutState":
        hands = self.hands
        for slot in slots:
            hands = remove(hands, seat, slot)
        return changed(
            self,
            hands=hands,
            attacks=self.attacks + slots,
            answers=self.answers + (None,) * len(slots),
            shown=self.shown.union(slots),
        )

    # The course of a bout.

    def open_bout(self, attacker: int, defender: int | None = None) -> "BoutState":
        """Unless another is named, the next player with cards defends."""
        if defender is None:
            defender = next_with_cards(self.hands, attacker)
        positions, times = self.positions.add((self.hands, len(self.stock), (attacker, defender)))
        if times == REPETITION_LIMIT:
            return self._end(fools=())
        state = self._between(attacker, defender)
        return changed(state, bout=self.bout + 1, to_move=attacker, positions=positions)

    def _between(self, attacker: int, defender: int) -> "BoutState":
        """The bout as it opens or is transferred, which fixes its limit and who may throw in."""
        game, hands = self.game, self.hands
        throwers = bout_order.throwers(game, hands, attacker, defender, self.in_teams)
        limit = game.bout_limit(len(hands[defender]), not self.discarded)
        return changed(self, attacker=attacker, defender=defender, throwers=throwers, limit=limit)

    def _next_in_bout(self) -> int | None:
        if None in self.answers and not self.taking:
            return self.defender
        if len(self.attacks) < self.limit:
            for seat in self.throwers:
                if self.hands[seat] and seat not in self.passed:
                    return seat
        return None

    def _close_bout(self, faces: Faces) -> "BoutState":
        table = self.table
        taken = table if self.taking and self.game.takes_beaten_cards else self.unbeaten
        hands, stock, out = give(self.hands, self.defender, taken), self.stock, self.out
        # The defender's partners draw in their turn like anyone else.
        drawing = bout_order.opponents(len(hands), self.attacker, self.defender, False)
        for seat in (*drawing, self.defender):
            hands, stock = refill(hands, stock, seat, self.game.full_hand)
            if not hands[seat] and seat not in out:
                out += (seat,)
        state = changed(
            self,
            hands=hands,
            stock=stock,
            out=out,
            discarded=(*self.discarded, *[slot for slot in table if slot not in taken]),
            attacks=(),
            answers=(),
            taking=False,
            passed=(),
        )
        if out and (fools := bout_order.fools(hands, self.in_teams)) is not None:
            sixes = sum(faces[slot].rank == _SIX for slot in self.unbeaten)
            return state._end(fools, min(sixes, _SHOULDERS))
        return state.open_bout(
            *bout_order.next_pair(hands, self.attacker, self.defender, self.taking, self.in_teams)
        )

    def _end(self, fools: tuple[int, ...], epaulettes: int = 0) -> "BoutState":
        ending = Fools(fools, epaulettes if self.game.marks_epaulettes else None)
        outcome = fool_outcome(ending, self.dealer, self.dealer_is_fool)
        return changed(self, to_move=None, limit=len(self.attacks), outcome=outcome)

    def voids(self, act: Act, faces: Faces) -> Sequence[Void]:
        return ()

    def view(self, faces: Faces) -> View:
        return View(
            phase=DealPhase.OVER if self.outcome else DealPhase.PLAY,
            dealer=self.dealer,
            to_move=self.to_move,
            counts=tuple(map(len, self.hands)),
            known=known(self.hands, self.shown, faces),
            stock=len(self.stock),
            trump=self.trump(faces),
            trump_card=faces[self.trump_slot],
            out=self.out,
            table=Bout(
                number=self.bout,
                attacker=self.attacker,
                defender=self.defender,
                pairs=tuple(
                    Pair(faces[attack], None if answer is None else faces[answer])
                    for attack, answer in zip(self.attacks, self.answers, strict=True)
                ),
                room=self.limit - len(self.attacks),
                taking=self.taking,
                passed=self.passed,
                discarded=len(self.discarded),
                throwers=self.throwers,
                shown_to_transfer=tuple(faces[slot] for slot in self.shown_to_transfer),
            ),
            teams=teams_at(self.game, len(self.hands)),
        )


def as_dealt(game: BoutGame, setup: Setup) -> BoutState:
    """The state before the first bout. `open_bout` starts the play."""
    deck, each = range(game.pack_size(setup.players)), game.dealt_to_each(setup.players)
    hands, stock = deal(deck, setup.players, setup.dealer, [1] * each)
    trump_slot, stock = turn_up(deck, stock)
    return BoutState(
        game=game,
        dealer=setup.dealer,
        dealer_is_fool=setup.dealer_is_fool,
        hands=hands,
        stock=stock,
        trump_slot=trump_slot,
        shown=frozenset({trump_slot}),
        in_teams=setup.players in game.team_tables,
    )
