"""A deal with every card face up: for the referee, the Python API and simulations."""

from collections import Counter
from collections.abc import Sequence
from itertools import starmap

from p2pcards.cards import Card, Suit, pack
from p2pcards.games.base import Faces, Game, Move, Setup, Sight, Slot, State, judge
from p2pcards.games.deal_history import DealHistory, PastMove
from p2pcards.games.notation import read_move
from p2pcards.games.player_counts import check_players
from p2pcards.words import Phrase, UserError


class OpenDeal:
    """A deal in play, which makes the automatic moves itself. A refused move changes nothing."""

    def __init__(self, game: Game, setup: Setup, deck: Sequence[Card]) -> None:
        check_players(game, setup.players)
        if not 0 <= setup.dealer < setup.players:
            raise UserError(Phrase("games.dealer_range", most=setup.players - 1))
        _check_deck(deck, pack(game.pack_size(setup.players)))
        self.game = game
        self.faces: Faces = dict(enumerate(deck))
        self._setup = setup
        self._moves: list[tuple[int, Move, bool]] = []
        self._face_down: dict[Slot, int] = {}
        """The slots that were put away unseen, each with the seat that did it."""
        self.state = self._past_automatic(game.begin(setup))

    def legal(self) -> Sequence[Move]:
        return self.state.legal(self.faces)

    def make(self, move: Move) -> None:
        self.state = self._past_automatic(self._after(self.state, move))

    @property
    def history(self) -> DealHistory:
        return DealHistory(self._setup, tuple(starmap(PastMove, self._moves)))

    def read(self, text: str) -> Move:
        """The move that the player whose turn it is means by this text."""
        return read_move(text, Sight(self.game, self.state, self.faces, self.state.to_move or 0))

    def hand(self, seat: int) -> list[Card]:
        return sorted(self.faces[slot] for slot in self.state.hands[seat])

    @property
    def trump(self) -> Suit | None:
        return self.state.view(self.faces).trump

    def sight(self, seat: int) -> Sight:
        """What that seat may know: the faces of the cards that it has held, and the shown ones."""
        put_away = [slot for slot, owner in self._face_down.items() if owner == seat]
        slots = (*self.state.shown, *self.state.hands[seat], *put_away)
        return Sight(self.game, self.state, {slot: self.faces[slot] for slot in slots}, seat)

    def _past_automatic(self, state: State) -> State:
        while state.automatic:
            (move,) = state.legal(self.faces)
            state = self._after(state, move)
        return state

    def _after(self, state: State, move: Move) -> State:
        act, following = judge(state, move, self.faces)
        if act.verb in self.game.face_down:
            self._face_down = self._face_down | dict.fromkeys(act.slots, state.to_move or 0)
        self._moves.append((state.to_move or 0, move, state.automatic))
        return following


def _check_deck(deck: Sequence[Card], cards: Sequence[Card]) -> None:
    if sorted(deck) == list(cards):
        return
    counts = Counter(deck)
    faults = {
        "games.deck_lacks": [card for card in cards if card not in counts],
        "games.deck_repeats": sorted(card for card, count in counts.items() if count > 1),
        "games.deck_strays": sorted(card for card in counts if card not in cards),
    }
    found = [Phrase(key, cards=wrong) for key, wrong in faults.items() if wrong]
    raise UserError(Phrase("games.wrong_deck", size=len(cards), lowest=cards[0], faults=found))
