"""Entries, what their bodies can say, and the evidence that they can make."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Final, TypeAlias

from p2pcards.crypto.challenge import digest
from p2pcards.crypto.deck import Masked
from p2pcards.crypto.group import Point
from p2pcards.crypto.keys import KeyProof
from p2pcards.crypto.shares import ShareProof
from p2pcards.crypto.shuffle import ShuffleProof
from p2pcards.crypto.signature import Identity
from p2pcards.crypto.void import VoidProof
from p2pcards.table.codec import Hash, Signature, pack
from p2pcards.words import Phrase

LONGEST_BODY: Final = 30 * 1024


@dataclass(frozen=True)
class Entry:
    round: int
    previous: Hash
    author: int
    """An index into the charter's members, however the lot seats them."""
    body: bytes
    signature: Signature

    @staticmethod
    def signed(
        identity: Identity, table: Hash, round: int, previous: Hash, author: int, body: bytes
    ) -> "Entry":
        message = Entry(round, previous, author, body, Signature(b"")).message(table)
        return Entry(round, previous, author, body, Signature(identity.sign(message)))

    def message(self, table: Hash) -> bytes:
        return pack("p2pcards/entry", table, self.round, self.previous, self.author, self.body)


def round_hash(table: Hash, entries: Iterable[Entry]) -> Hash:
    """Leaves out the signatures, of which a signer can make many."""
    return Hash(digest("p2pcards/round", *(entry.message(table) for entry in entries)))


@dataclass(frozen=True)
class DealKey:
    TAG: ClassVar[str] = "key"
    key: Point
    proof: KeyProof


@dataclass(frozen=True)
class Stop:
    TAG: ClassVar[str] = "stop"


@dataclass(frozen=True)
class Shuffle:
    TAG: ClassVar[str] = "shuffle"
    deck: tuple[Masked, ...]
    proof: ShuffleProof


@dataclass(frozen=True)
class Shares:
    TAG: ClassVar[str] = "shares"
    slots: tuple[int, ...]
    shares: tuple[Point, ...]
    proof: ShareProof


@dataclass(frozen=True)
class VoidClaim:
    """None of `slots` is one of `cards`."""

    cards: tuple[int, ...]
    slots: tuple[int, ...]
    proof: VoidProof


@dataclass(frozen=True)
class Turn:
    TAG: ClassVar[str] = "move"
    verb: str
    number: int | None
    slots: tuple[int, ...]
    shown: Shares | None
    void: VoidClaim | None


@dataclass(frozen=True)
class Seal:
    TAG: ClassVar[str] = "seal"


Body: TypeAlias = DealKey | Stop | Shuffle | Shares | Turn | Seal


@dataclass(frozen=True)
class Evidence:
    """One entry that breaks the protocol or the rules, or two by one seat for one round."""

    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Fault:
    """Evidence that has been checked, and what it shows."""

    reason: Phrase
    evidence: Evidence

    @property
    def author(self) -> int:
        return self.evidence.entries[0].author

    @property
    def round(self) -> int:
        return self.evidence.entries[0].round
