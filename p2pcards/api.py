"""The documented Python API: open-handed deals, bots and the audit, in strings and plain values."""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from random import Random, SystemRandom, getrandbits
from reprlib import repr as short_repr
from typing import Any

from p2pcards.bots.turn_object import turn_object
from p2pcards.bots.turn_reading import read_turn
from p2pcards.cards import pack
from p2pcards.games.base import IllegalMove
from p2pcards.games.catalogue import NAMES as GAMES
from p2pcards.games.open_deal import OpenDeal
from p2pcards.games.referee_requests import make_move, read_deck, read_table
from p2pcards.words import Phrase, UserError

__all__ = ["GAMES", "Deal", "IllegalMove", "UserError", "audit", "bot"]


class Deal:
    """A match's first deal, already cut, with every hand open.

    With `fool_deals` it is a later deal, whose dealer is the fool. `deck` is listed from the top;
    without it the pack is shuffled. UserError names a bad argument.
    """

    def __init__(
        self,
        game: str,
        players: int,
        *,
        dealer: int = 0,
        options: Mapping[str, object] | None = None,
        pot: int = 0,
        deck: Sequence[str] | None = None,
        fool_deals: bool = False,
    ) -> None:
        request = {"game": game, "players": players, "dealer": dealer, "pot": pot}
        rules, setup = read_table(
            {**request, "options": dict(options or {}), "fool_deals": fool_deals}
        )
        if deck is None:
            cards = list(pack(rules.pack_size(players)))
            SystemRandom().shuffle(cards)
        else:
            cards = read_deck({"deck": deck if isinstance(deck, str) else list(deck)})
        self._deal = OpenDeal(rules, setup, cards)

    @property
    def to_move(self) -> int | None:
        """None once the deal is over."""
        return self._deal.state.to_move

    @property
    def legal(self) -> list[str]:
        return [str(move) for move in self._deal.legal()]

    @property
    def hands(self) -> list[list[str]]:
        seats = range(len(self._deal.state.hands))
        return [[str(card) for card in self._deal.hand(seat)] for seat in seats]

    @property
    def trump(self) -> str | None:
        trump = self._deal.trump
        return trump.value if trump else None

    @property
    def result(self) -> dict[str, Any] | None:
        """As the referee gives it; None until the deal is over."""
        outcome = self._deal.state.outcome
        return outcome.result if outcome else None

    def move(self, text: str) -> None:
        """Makes a move for the seat whose turn it is. After IllegalMove, nothing has changed."""
        make_move(self._deal, text)

    def turn(self) -> dict[str, Any] | None:
        """What a table's `your_turn` would tell the seat to move. None once the deal is over."""
        if (seat := self.to_move) is None:
            return None
        return turn_object(self._deal.sight(seat), self._deal.history)


def bot(level: str, seed: int | None = None) -> Callable[[Mapping[str, Any]], str]:
    """One of our levels, as a function from a `your_turn` object to one of its `legal` moves.

    With no seed it draws on the `random` module, so that whatever seeds that repeats the bot too.
    """
    # A program that only plays deals should not wait for the searches to load.
    from p2pcards.bots.levels import choose, read_level

    known_level = read_level(str(level))
    if not isinstance(seed, int | float | str | bytes | None):
        wanted = Phrase("referee.an_integer")
        said = {"name": "seed", "kind": wanted, "value": short_repr(seed)}
        raise UserError(Phrase("referee.wrong_kind", **said))
    seeded = None if seed is None else Random(seed)

    def play(turn: Mapping[str, Any]) -> str:
        return str(choose(known_level, read_turn(turn), seeded or Random(getrandbits(128))))

    return play


def audit(path: str | PathLike[str]) -> dict[str, Any]:
    """What `p2pcards audit --json` prints for the file. OSError if it cannot be opened."""
    # A program that only plays deals should not wait for the cryptography to load.
    from p2pcards.audit.verdict import audit_file

    return audit_file(Path(path)).as_json()
