"""What a player is told. Seats are numbered as they sit, after the lot."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

from p2pcards.cards import Card, Suit
from p2pcards.games.base import Game, Move, Sight
from p2pcards.games.deal_history import DealHistory
from p2pcards.games.outcome import Outcome
from p2pcards.games.view import View
from p2pcards.table.codec import Key
from p2pcards.table.ledger import Phase
from p2pcards.table.standing import Score
from p2pcards.words import Phrase


@dataclass(frozen=True)
class Person:
    """A player at the table, whether human or bot, as the others are shown them."""

    name: str
    fingerprint: str
    operator: str | None
    """For a hosted bot, the player whose machine runs it and so knows its hand."""


@dataclass(frozen=True)
class Listening:
    """Where the seat can be dialled, the likeliest address first."""

    port: int
    addresses: tuple[str, ...]
    code: str | None
    interfaces: tuple[str, ...]
    """The name of each address's interface."""
    changed: bool = False
    """The seat has listened for a while, and the machine's addresses are no longer the same."""


@dataclass(frozen=True)
class Remark:
    """Something worth a line: still searching, a known name with a new key, and the like."""

    text: Phrase
    warning: bool = False


@dataclass(frozen=True)
class Gathering:
    """The waiting room, whenever it changes. The host is the first of the players."""

    title: str
    game: Game
    deals: int | None
    seats: int
    players: tuple[Person, ...]
    hosting: bool
    sides: tuple[tuple[str, ...], ...] = ()
    """Where partners are chosen, the names on each side. The host's side is the first."""
    running: bool = False
    """The table is in play, and this player has knocked."""


@dataclass(frozen=True)
class Started:
    """Play begins at a table: after the lot, after `resume`, and again at each successor."""

    table: str
    title: str
    game: Game
    deals: int | None
    """The length of the match; None if it runs until someone stops it."""
    seat: int | None
    """None for a spectator."""
    players: tuple[Person, ...]
    score: Score
    lot: tuple[Card, ...]
    """The card that each seat drew in the lot. Empty unless the lot has just been drawn."""


@dataclass(frozen=True)
class Shuffling:
    """`proved` of the `players` have shuffled, with their proofs checked. Deal 0 is the lot."""

    deal: int
    proved: int
    players: int


@dataclass(frozen=True)
class Dealt:
    """The hands are dealt. It is sent again after `resume`, with the hand as it then is."""

    deal: int
    dealer: int
    hand: tuple[Card, ...]
    trump: Suit | None
    ms: float = 0.0
    """From sending this deal's key to knowing the hand. A replay has no such time."""


@dataclass(frozen=True)
class Position:
    """What to draw, after every change. A card being drawn is counted before it is in `hand`."""

    deal: int
    view: View
    hand: tuple[Card, ...]
    shown: frozenset[Card] = frozenset()
    """Every card that has been face up in this deal, wherever it lies now."""


@dataclass(frozen=True)
class YourTurn:
    """The player must choose a move, and answers with `Play`."""

    head: bytes
    """Names the round: a `Play` repeats it, so that a double Enter is not the next move."""
    hand: tuple[Card, ...]
    legal: tuple[Move, ...]
    view: View
    sight: Sight
    deal: int = 1
    history: DealHistory | None = None
    """A real table always tells it. A lesson, which no program plays, does not."""


@dataclass(frozen=True)
class Refused:
    """The player's last intent could not be carried out."""

    reason: Phrase


@dataclass(frozen=True)
class Moved:
    """A seat has moved. If another seat moved face down, `move` has no cards."""

    seat: int
    move: Move
    automatic: bool


@dataclass(frozen=True)
class DealOver:
    deal: int
    outcome: Outcome
    score: Score


@dataclass(frozen=True)
class NextDealAsked:
    """Asks a person, never a program, whether to deal again. `NextDeal` or `EndMatch` answers."""

    deal: int


Reach: TypeAlias = Literal["me", "linked", "relayed", "lost", "left"]


@dataclass(frozen=True)
class Waiting:
    """Whom the table awaits, and each player's link. Sent on a change and each second of a wait."""

    awaited: tuple[str, ...]
    seconds: int
    reach: tuple[tuple[str, Reach], ...]
    phase: Phase = Phase.MOVE
    """What they are awaited for."""


@dataclass(frozen=True)
class Chatted:
    name: str
    text: str


@dataclass(frozen=True)
class Recalled:
    """After `resume`: what was told before it and is worth reading again. It changes nothing."""

    events: tuple[Moved | Chatted, ...]


@dataclass(frozen=True)
class Left:
    name: str


@dataclass(frozen=True)
class Cheating:
    culprit: str
    reason: Phrase


@dataclass(frozen=True)
class GoOnAsked:
    """Asks a person, never a program, whether to go on without these players.

    `GoOn` or `KeepWaiting` answers. An empty `without` withdraws the question.
    """

    without: tuple[str, ...]
    enough: bool
    """False if too few would remain, so that going on means closing the table as unfinished."""
    thinking: tuple[str, ...] = ()
    """Those of `without` who are in reach, and have only taken long."""


@dataclass(frozen=True)
class Hurried:
    """These players may soon go on without this one, who is slow. No names withdraw the warning."""

    by: tuple[str, ...]


Plan: TypeAlias = Literal["play", "last", "out"]


@dataclass(frozen=True)
class Planned:
    """What a player, this one too, will do after this deal. `Started` makes it "play" for all."""

    name: str
    plan: Plan


@dataclass(frozen=True)
class PlacesKept:
    """The keys of all who sit out. It is told when they change, and again after `Started`."""

    keys: tuple[Key, ...]


@dataclass(frozen=True)
class SittingOut:
    """This player now only watches, until `SitIn` has taken effect and a `Started` has a seat."""

    coming_back: bool


@dataclass(frozen=True)
class StoodIn:
    """A bot has begun, or has ceased, to play a player's cards. `Started` ends it for all.

    Where it goes on at a successor table, it is told again.
    """

    name: str
    on: bool


@dataclass(frozen=True)
class Proposed:
    """A proposal, told again whenever someone answers. A new one, or `Started`, ends the last."""

    offer: bytes
    """Identifies it. A `Vote` repeats it."""
    name: str
    text: str
    """What follows `propose`, in English."""
    game: Game | None
    """For a new match, its game."""
    deals: int | None
    """For a new match, its length."""
    bot: str | None
    """The name of the bot that would come or go."""
    level: str | None
    """For a bot that would come."""
    agreed: tuple[str, ...]
    declined: tuple[str, ...]
    """One is enough to end it."""
    awaited: tuple[str, ...]
    """Empty once it is agreed or declined."""
    asks_me: bool


@dataclass(frozen=True)
class MustUpgrade:
    """With these players' releases there is no last deal, sitting out or proposal at this table."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class Knocked:
    """A newcomer asks for a seat from the next deal on.

    `Admit` answers. A `newcomer` of None withdraws the question.
    """

    newcomer: Person | None


@dataclass(frozen=True)
class Finished:
    """The match has its result. A person stays until a `Rematch` is agreed, or until `Quit`."""

    table: str
    head: str
    score: Score
    transcript: Path
    sealed: bool
    transcripts: tuple[Path, ...] = ()
    """Of all the tables of this sitting, oldest first."""
    goes_on: bool = False
    """This was only this player's last deal. `score` has the pot as if shared by those who stay."""


@dataclass(frozen=True)
class Abandoned:
    """The player's time at the table has ended without a result for the match."""

    reason: Phrase
    transcript: Path
    transcripts: tuple[Path, ...] = ()
    """Of all the tables of this sitting, oldest first."""


@dataclass(frozen=True)
class Taught:
    """What a lesson says now. A real table never tells it."""

    page: int
    text: tuple[Phrase, ...]
    waits: bool
    """Whether the lesson goes on only after `ReadOn`."""
    move: Move | None
    """The move that the text asks for. It may be an illegal one, to be tried."""


Event: TypeAlias = (
    Listening
    | Remark
    | Gathering
    | Started
    | Shuffling
    | Dealt
    | Position
    | YourTurn
    | Refused
    | Moved
    | DealOver
    | NextDealAsked
    | Waiting
    | Chatted
    | Recalled
    | Left
    | Cheating
    | GoOnAsked
    | Hurried
    | Planned
    | PlacesKept
    | SittingOut
    | StoodIn
    | Proposed
    | MustUpgrade
    | Knocked
    | Finished
    | Abandoned
    | Taught
)
