"""The expert's form of a deal of vnavalku or navalka. It follows `games/vnavalku.py`."""

from p2pcards.bots.expert.card_sets import BEATERS, HIGHER, set_of, singles
from p2pcards.bots.expert.position import OVER, DurakPosition
from p2pcards.bots.expert.step_notation import TAKE, Step
from p2pcards.cards import pack
from p2pcards.games.base import Faces, Slot
from p2pcards.games.hands import next_with_cards
from p2pcards.games.navalka import NavalkaState
from p2pcards.games.vnavalku import VnavalkuState


class PilePosition(DurakPosition):
    """`faces` must hold every card. It knows no redeal, which leaves nothing to search."""

    def __init__(self, state: VnavalkuState, faces: Faces) -> None:
        trump = state.trump(faces)

        def cards(*slots: Slot) -> int:
            return set_of([faces[slot] for slot in slots], trump)

        self.game, self.in_teams = state.game, False
        self.beaters = BEATERS if trump else HIGHER
        self.takes_all = not isinstance(state, NavalkaState)
        self.hands = [cards(*hand) for hand in state.hands]
        self.stock = [cards(slot) for slot in reversed(state.stock)]
        self.pack = set_of(pack(state.game.pack_size(len(state.hands))), trump)
        self.unseen = self.pack & ~cards(*state.shown)
        self.top = cards(*state.pile[-1:])
        self.pile = cards(*state.pile) if self.takes_all else self.top
        """What a take would get."""
        self.loading, self.loader, self.out = state.loading, state.loader, state.out
        self.mover = OVER if state.to_move is None else state.to_move
        self.fools = state.outcome.fools if state.outcome else ()
        self.rounds = 0

    @property
    def facing(self) -> bool:
        return bool(self.top) and not self.loading

    def is_safe(self, seat: int) -> bool:
        return seat in self.out[: len(self.hands) - 2]

    def play(self, step: Step) -> None:
        verb, card, _ = step
        seat, hands = self.mover, self.hands
        if verb == "take":
            self._take()
            return
        hands[seat] ^= card
        self.pile = self.pile | card if self.takes_all else card
        self.top = card
        self.unseen &= ~card
        self.loading = verb == "beat" and hands[seat] != 0
        if self.loading:
            return
        self.rounds += 1
        if self.game.hand != "all":
            self.draw_up(seat, self.game.hand)
        self.loader, self.mover = seat, next_with_cards(hands, seat)
        if not hands[seat]:
            self.out += (seat,)
            if len(self.out) == len(hands):
                self.mover = OVER
            elif len(self.out) == len(hands) - 1 and hands[self.mover].bit_count() > 2:
                self.mover, self.fools = OVER, (self.mover,)

    def _take(self) -> None:
        seat, hands = self.mover, self.hands
        hands[seat] |= self.pile
        self.pile = self.top = 0
        self.rounds += 1
        if len(self.out) == len(hands) - 1:
            self.mover, self.fools = OVER, (seat,)
        else:
            self.mover = self._leader_after_take()

    def _leader_after_take(self) -> int:
        again = self.game.after_take == "again" and self.hands[self.loader]
        return self.loader if again else next_with_cards(self.hands, self.mover)


def pile_steps(position: PilePosition) -> list[Step]:
    hand = position.hands[position.mover]
    if position.facing:
        return [
            *[("beat", card, 0) for card in singles(hand & position.beaters[position.top])],
            TAKE,
        ]
    verb = "load" if position.loading else "lead"
    return [(verb, card, 0) for card in singles(hand)]
