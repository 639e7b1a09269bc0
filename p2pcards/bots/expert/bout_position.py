"""The expert's form of a deal that is played in bouts. It follows `games/bouts.py`."""

from p2pcards.bots.expert.card_sets import set_of
from p2pcards.bots.expert.position import OVER, DurakPosition
from p2pcards.bots.expert.step_notation import Step
from p2pcards.cards import pack
from p2pcards.games import bout_order
from p2pcards.games.base import Faces, Slot
from p2pcards.games.bouts import BoutState


class BoutPosition(DurakPosition):
    """`faces` must hold every card. The fields mean what they do in a `BoutState`."""

    def __init__(self, state: BoutState, faces: Faces) -> None:
        trump = state.trump(faces)

        def cards(*slots: Slot) -> int:
            return set_of([faces[slot] for slot in slots], trump)

        self.game, self.in_teams = state.game, state.in_teams
        self.pack = set_of(pack(state.game.pack_size(len(state.hands))), trump)
        self.hands = [cards(*hand) for hand in state.hands]
        self.stock = [cards(slot) for slot in reversed(state.stock)]
        self.unseen = self.pack & ~cards(*state.shown)
        self.table, self.unbeaten = cards(*state.table), cards(*state.unbeaten)
        self.discarded = self.pack & ~(sum(self.hands) | sum(self.stock) | self.table)
        self.shown_to_transfer = cards(*state.shown_to_transfer)
        self.attacker, self.defender = state.attacker, state.defender
        self.throwers, self.passed = state.throwers, state.passed
        self.limit, self.attacks, self.taking = state.limit, len(state.attacks), state.taking
        self.playing = tuple(seat for seat in range(len(self.hands)) if seat not in state.out)
        """The seats that had cards when the bout began."""
        self.mover = OVER if state.to_move is None else state.to_move
        self.fools = state.outcome.fools if state.outcome else ()
        self.rounds = 0

    def is_safe(self, seat: int) -> bool:
        return seat not in self.playing and not self.in_teams

    def transfer_target(self) -> int | None:
        return bout_order.transfer_target(self.hands, self.attacker, self.defender, self.in_teams)

    def transfer_room(self) -> int:
        """How many cards a transfer may add to the attack. Below 0, there can be none now."""
        if not self.game.transfers or self.unbeaten != self.table:
            return -1
        target = self.transfer_target()
        return -1 if target is None else self.hands[target].bit_count() - self.attacks

    def play(self, step: Step) -> None:
        verb, cards, beaten = step
        if verb == "pass":
            self.passed += (self.mover,)
        elif verb == "take":
            self.taking, self.passed = True, ()
        elif verb == "show":
            self.unseen &= ~cards
            self.shown_to_transfer |= cards
            self._pass_on()
        else:
            self.hands[self.mover] ^= cards
            self.table |= cards
            self.unseen &= ~cards
            if beaten:
                self.unbeaten ^= beaten
                self.passed = ()
            else:
                self.unbeaten |= cards
                self.attacks += cards.bit_count()
                if verb == "transfer":
                    self._pass_on()
                elif not self.game.throws_in:
                    self.limit = self.attacks
        if self.unbeaten and not self.taking:
            self.mover = self.defender
            return
        if self.attacks < self.limit:
            for seat in self.throwers:
                if self.hands[seat] and seat not in self.passed:
                    self.mover = seat
                    return
        self._close_bout()

    def _pass_on(self) -> None:
        target = self.transfer_target()
        assert target is not None
        self._meet(self.defender, target)

    def _meet(self, attacker: int, defender: int) -> None:
        self.attacker, self.defender = attacker, defender
        self.throwers = bout_order.throwers(
            self.game, self.hands, attacker, defender, self.in_teams
        )
        self.limit = self.game.bout_limit(self.hands[defender].bit_count(), not self.discarded)

    def _close_bout(self) -> None:
        hands, attacker, defender, taking = self.hands, self.attacker, self.defender, self.taking
        taken = self.table if taking and self.game.takes_beaten_cards else self.unbeaten
        hands[defender] |= taken
        self.discarded |= self.table ^ taken
        self.table = self.unbeaten = self.attacks = 0
        self.taking, self.passed = False, ()
        self.rounds += 1
        if self.stock:
            for seat in (*bout_order.opponents(len(hands), attacker, defender, False), defender):
                self.draw_up(seat, self.game.full_hand)
        if 0 in hands:
            if (fools := bout_order.fools(hands, self.in_teams)) is not None:
                self.mover, self.fools = OVER, fools
                return
            self.playing = tuple([seat for seat, hand in enumerate(hands) if hand])
        self._meet(*bout_order.next_pair(hands, attacker, defender, taking, self.in_teams))
        self.mover = self.attacker
