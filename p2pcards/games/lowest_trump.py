"""Finding who holds the lowest trump, with no hand opened and no way to lie.

For each trump from the lowest up, each seat in turn shows it or says `lack`, which is a void in
that one card. All that the answers tell follows from where the lowest trump turns out to be.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from p2pcards.cards import Card, pack
from p2pcards.games.acts import no_cards, one_card
from p2pcards.games.base import Act, Faces, IllegalMove, Move, Slot, Void
from p2pcards.games.bouts import BoutState
from p2pcards.games.hands import Hands, cards_of
from p2pcards.games.move_kinds import Duty
from p2pcards.games.view import DealPhase, View
from p2pcards.words import Phrase


@dataclass(frozen=True)
class TrumpSearch:
    """One moment of the search. The answer that ends it opens the first bout."""

    deal: BoutState
    """The cards as dealt, before the first bout."""
    lacks: int = 0
    """How many answers have been `lack`."""

    dealt: ClassVar = True
    automatic: ClassVar = True
    outcome: ClassVar[None] = None
    verbs: ClassVar = ("show", "lack")

    @property
    def dealer(self) -> int:
        return self.deal.dealer

    @property
    def hands(self) -> Hands:
        return self.deal.hands

    @property
    def shown(self) -> frozenset[Slot]:
        return self.deal.shown

    @property
    def to_move(self) -> int:
        return (self.dealer + 1 + self.lacks) % len(self.hands)

    def sought(self, faces: Faces) -> Card:
        return self._trumps(faces)[self.lacks // len(self.hands)]

    def _trumps(self, faces: Faces) -> list[Card]:
        """The trumps that a hand may hold. The turned-up one counts only if the dealer has it."""
        turned = faces[self.deal.trump_slot]
        size = self.deal.game.pack_size(len(self.hands))
        trumps = [card for card in pack(size) if card.suit is turned.suit]
        if self.deal.stock:
            trumps.remove(turned)
        return trumps

    def legal(self, faces: Faces) -> Sequence[Move]:
        sought = self.sought(faces)
        holds = sought in cards_of(self.hands[self.to_move], faces)
        return [Move("show", (sought,)) if holds else Move("lack")]

    def duty(self, faces: Faces) -> Duty:
        return Duty("games.duty_show", (self.sought(faces),))

    def after(self, act: Act, faces: Faces) -> "TrumpSearch | BoutState":
        if act.verb == "lack":
            no_cards(act)
            search = replace(self, lacks=self.lacks + 1)
            if search.lacks < len(self._trumps(faces)) * len(self.hands):
                return search
            return search._so_far(faces).open_bout((self.dealer + 1) % len(self.hands))
        if act.verb == "show":
            slot = one_card(act, self.hands[self.to_move], faces)
            if faces[slot] == self.sought(faces):
                found = replace(self._so_far(faces), shown=self.shown | {slot})
                return found.open_bout(self.to_move)
        raise IllegalMove(Phrase("games.must_show_or_lack", card=self.sought(faces)))

    def _so_far(self, faces: Faces) -> BoutState:
        """The deal, with the trumps that every seat has said it lacks."""
        lacked = self._trumps(faces)[: self.lacks // len(self.hands)]
        return replace(self.deal, undealt=tuple(lacked))

    def voids(self, act: Act, faces: Faces) -> Sequence[Void]:
        if act.verb != "lack":
            return ()
        sought = self.sought(faces)
        return (Void(frozenset({sought}), Phrase("games.must_show_trump", card=sought)),)

    def view(self, faces: Faces) -> View:
        # Should nobody hold a trump, this is the bout that will be played.
        view = self.deal.open_bout((self.dealer + 1) % len(self.hands)).view(faces)
        return replace(
            view, phase=DealPhase.SEARCH, to_move=self.to_move, sought=self.sought(faces)
        )
