"""A Durak deal in the form that the expert searches: every card placed, and changed in place.

It repeats the rules of `games/` because those check every move and keep every earlier position,
which would leave a search a tenth of its trials. Tests hold the two to each other.
"""

from abc import ABC, abstractmethod
from typing import Final, Self

from p2pcards.bots.expert.card_sets import CardSet
from p2pcards.bots.expert.network import WON
from p2pcards.bots.expert.step_notation import Step

OVER: Final = -1
"""In place of the mover, once the deal has ended."""


class DurakPosition(ABC):
    """What the searches and the training need from a position of any Durak."""

    hands: list[CardSet]
    pack: CardSet
    stock: list[CardSet]
    """Its top card is the last."""
    unseen: CardSet
    """The cards that have never been face up."""
    mover: int
    fools: tuple[int, ...]
    rounds: int
    """Goes up whenever the table is cleared, or in vnavalku with every turn."""
    in_teams: bool

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin.hands, twin.stock = self.hands.copy(), self.stock.copy()
        return twin

    def after(self, step: Step) -> Self:
        twin = self.copy()
        twin.play(step)
        return twin

    def result(self, seat: int) -> int | None:
        """The value of the deal to this seat, once no more play can change it."""
        if self.mover != OVER:
            return WON if self.is_safe(seat) else None
        if seat in self.fools:
            return -WON
        return WON if self.fools or self.is_safe(seat) else 0

    def draw_up(self, seat: int, size: int) -> None:
        for _ in range(min(size - self.hands[seat].bit_count(), len(self.stock))):
            self.hands[seat] |= self.stock.pop()

    @abstractmethod
    def play(self, step: Step) -> None:
        """The step must be legal."""

    @abstractmethod
    def is_safe(self, seat: int) -> bool:
        """Whether the seat got out while at least two others still had to play."""
