"""Tells a player the events of an open-handed deal, for screens that need a known deck."""

from random import Random

from p2pcards.bots.levels import choose
from p2pcards.cards import pack
from p2pcards.games.base import Setup
from p2pcards.games.catalogue import find_game
from p2pcards.games.notation import read_card
from p2pcards.games.open_deal import OpenDeal
from p2pcards.player import events, intents
from p2pcards.table.standing import Record, Standing

NAMES = ("Anna", "Boris", "Vera", "Gleb", "Dasha", "Egor", "Zhenya", "Zoya")
PROPOSAL = events.Proposed(
    offer=b"first",
    name="Boris",
    text="perevodnoy",
    game=find_game("perevodnoy"),
    deals=None,
    bot=None,
    level=None,
    agreed=("Boris",),
    declined=(),
    awaited=("Anna",),
    asks_me=True,
)


def stacked(*hands, trump):
    """A 36-card deck that deals these hands one at a time, from seat 0, and then shows `trump`."""
    top = [read_card(text) for row in zip(*map(str.split, hands), strict=True) for text in row]
    top.append(read_card(trump))
    return top + [card for card in pack(36) if card not in top]


class OpenTable:
    """The player has seat 0, on the dealer's left. The other seats move only when told to."""

    def __init__(self, name, players, *, deck=None, names=NAMES, seed=1, cut=False, **options):
        self.game, self.names, self.rng = find_game(name, options), names[:players], Random(seed)
        cards = pack(self.game.pack_size(players))
        deck = deck or self.rng.sample(cards, len(cards))
        self.deal = OpenDeal(self.game, Setup(players, players - 1, cut=cut), deck)
        records = tuple(Record(bytes([seat]), name) for seat, name in enumerate(self.names))
        self.standing = Standing(records)
        self.played, self.moves = [], []

    def begin(self, tell):
        self.tell = tell
        people = tuple(events.Person(name, "1234-5678", None) for name in self.names)
        score = self.standing.score(self.game)
        tell(events.Started("ab" * 32, "Kitchen", self.game, None, 0, people, score, ()))
        tell(events.Waiting((), 0, tuple((name, "linked") for name in self.names[1:])))
        tell(events.Shuffling(1, len(people), len(people)))
        self._show()

    def obey(self, intent):
        if isinstance(intent, intents.Play):
            assert intent.head == self._head()
            self.make(intent.move)

    def make(self, move):
        move = self.deal.read(move) if isinstance(move, str) else move
        seat = self.deal.state.to_move
        self.deal.make(move)
        self.played.append(f"{seat} {move}")
        self.moves.append(move)
        self.tell(events.Moved(seat, move, False))
        self._show()

    def easy_move(self):
        return choose("easy", self.deal.sight(self.deal.state.to_move), self.rng)

    def others_move(self):
        while self.deal.state.to_move not in (0, None):
            self.make(self.easy_move())

    def _head(self):
        return str(len(self.played)).encode()

    def _show(self):
        state, sight = self.deal.state, self.deal.sight(0)
        view = state.view(self.deal.faces)
        shown = frozenset(self.deal.faces[slot] for slot in state.shown)
        self.tell(events.Position(1, view, sight.hand, shown))
        if state.to_move == 0:
            legal, history = tuple(self.deal.legal()), self.deal.history
            self.tell(events.YourTurn(self._head(), sight.hand, legal, view, sight, 1, history))
        elif state.outcome:
            keys = [record.key for record in self.standing.records if record.name in self.names]
            score = self.standing.after_deal(state.outcome, keys).score(self.game)
            self.tell(events.DealOver(1, state.outcome, score))
            self.tell(events.NextDealAsked(2))
