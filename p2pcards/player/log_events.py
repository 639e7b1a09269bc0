"""Turns the log into events. Live play, spectators and the replay all hear it from here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from p2pcards.cards import Card
from p2pcards.crypto.signature import fingerprint
from p2pcards.games.base import Faces, Move
from p2pcards.games.view import View
from p2pcards.player import events
from p2pcards.table.charter import Member
from p2pcards.table.deal import MaskedDeal
from p2pcards.table.ledger import Closed, Ledger, MadeMove, Phase


@dataclass(frozen=True)
class Viewer:
    """Whom the events are for. With no author, a spectator."""

    author: int | None = None
    faces: Faces = field(default_factory=dict)
    """The cards of this deal that the viewer has seen, beyond those that all have."""


def round_events(ledger: Ledger, closed: Closed, viewer: Viewer) -> Iterator[events.Event]:
    """What one round brought. `ledger` stands just after that round."""
    if (deal := closed.deal) is None:
        return
    if closed.phase is Phase.SHUFFLE and deal.shuffled:
        yield _shuffling(deal)
    if closed.made:
        yield moved(deal, closed.made, viewer)
    yield from deal_events(deal, viewer, new_hand=closed.dealt)
    if closed.lot:
        yield started(ledger, viewer.author, closed.lot)
    if closed.outcome:
        score = ledger.settled.standing.score(deal.game, ledger.charter.keys)
        yield events.DealOver(deal.number, closed.outcome, score)


def deal_events(deal: MaskedDeal, viewer: Viewer, *, new_hand: bool) -> Iterator[events.Event]:
    """Where a deal stands. `new_hand`: the viewer has yet to be told what they were dealt."""
    state = deal.state
    if not deal.shuffled:
        yield _shuffling(deal)
        return
    if state is None or (state.dealt and deal.first_hands is None):
        return
    slots = () if viewer.author is None else deal.hand(viewer.author)
    hand, view = tuple(sorted(_cards(deal, viewer, slots))), state.view(deal.faces)
    shown = frozenset(_cards(deal, viewer, [*state.shown]))
    yield from position_events(deal.number, view, hand, shown, new_hand=state.dealt and new_hand)


def position_events(
    deal: int, view: View, hand: tuple[Card, ...], shown: frozenset[Card], *, new_hand: bool
) -> Iterator[events.Event]:
    """The part of `deal_events` that a lesson, which has no log, can share."""
    if new_hand:
        yield events.Dealt(deal, view.dealer, hand, view.trump)
    yield events.Position(deal, view, hand, shown)


def started(ledger: Ledger, author: int | None, lot: Sequence[Card] = ()) -> events.Started:
    """The event that opens play. `lot` has the card that each author drew, if just drawn."""
    charter, seating = ledger.charter, ledger.seating()
    return events.Started(
        table=charter.id.hex(),
        title=charter.title,
        game=ledger.game,
        deals=charter.deals,
        seat=None if author is None else seating.index(author),
        players=tuple(person_of(charter.members[one], charter.members) for one in seating),
        score=ledger.score(),
        lot=tuple(lot[one] for one in seating) if lot else (),
    )


def person_of(member: Member, company: Sequence[Member]) -> events.Person:
    operator = next((other.name for other in company if other.key == member.operator), None)
    return events.Person(member.name, fingerprint(member.key), operator)


def _shuffling(deal: MaskedDeal) -> events.Shuffling:
    return events.Shuffling(deal.number, deal.shuffles, len(deal.keys))


def moved(deal: MaskedDeal, made: MadeMove, viewer: Viewer) -> events.Moved:
    act = made.act
    face_up = deal.authors[made.seat] == viewer.author or act.verb not in deal.game.face_down
    cards = _cards(deal, viewer, act.slots if face_up else ())
    return events.Moved(made.seat, Move(act.verb, cards, act.number), made.automatic)


def _cards(deal: MaskedDeal, viewer: Viewer, slots: Sequence[int]) -> tuple[Card, ...]:
    """The faces in these slots that the viewer knows. A card being drawn has no face yet."""
    faces = {**viewer.faces, **deal.faces}
    return tuple(faces[slot] for slot in slots if slot in faces)
