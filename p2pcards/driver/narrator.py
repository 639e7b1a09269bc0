"""Tells a player what happens at one table, as it happens."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import trio

from p2pcards.driver.recollection import Recollection
from p2pcards.driver.sitting_transcripts import SittingTranscripts
from p2pcards.driver.table_copy import TableCopy
from p2pcards.games.base import Sight
from p2pcards.games.deal_history import DealHistory, PastMove
from p2pcards.player import events
from p2pcards.player.log_events import Viewer, deal_events, moved, round_events, started
from p2pcards.policy.change_events import ChangesShown
from p2pcards.policy.effects import AnnounceAbandoned, AnnounceResult
from p2pcards.policy.presence import Moment
from p2pcards.policy.situation import Situation
from p2pcards.store.broken_files import BrokenFile
from p2pcards.table.entries import Fault
from p2pcards.table.ledger import Closed, Phase
from p2pcards.table.notices import Chat, Farewell, Said, Wish
from p2pcards.words import Phrase


class Narrator:
    """Adds what no transcript has to the events of the log: times, chat, links and files."""

    def __init__(
        self,
        copy: TableCopy,
        author: int | None,
        tell: Callable[[events.Event], None],
        transcripts: SittingTranscripts,
    ) -> None:
        self.tell = tell
        self.key_sent_at = trio.current_time()
        self._recollection = Recollection(copy.ledger)
        self._moves: list[PastMove] = []
        """Those of the deal in play."""
        self._copy = copy
        self._ledger = copy.ledger
        self._author = author
        self._transcripts = transcripts
        self._announced = False
        self._culprits: set[int] = set()
        self._want_rematch: set[int] = set()
        self._shown, self._shown_for = ChangesShown(), object()
        self._waiting: events.Waiting | None = None

    def read_back(self, closed: Closed, viewer: Viewer) -> None:
        """Takes note of a round from the disk, which `begin` will sum up."""
        self._note_move(closed, viewer)
        self._recollection.read(closed, viewer)

    def begin(self, viewer: Viewer) -> None:
        """Says where the table stands: at its start, or after `resume`."""
        ledger, transcript = self._ledger, self._copy.transcript
        if aside := transcript.set_aside:
            text = Phrase("store.set_aside", path=transcript.path, aside=aside.name)
            self.tell(events.Remark(text, warning=True))
        if ledger.settled.standing.dealer is not None:
            self.tell(started(ledger, self._author))
        before, during = self._recollection.recalled(self._chat_so_far())
        self._tell_all([before] if before.events else [])
        if ledger.deal:
            self._tell_all(deal_events(ledger.deal, viewer, new_hand=True))
        self._tell_all([during] if during.events else [])
        for fault in ledger.faults.values():
            self._name_culprit(fault)
        for author, farewell in self._copy.notices.said(Farewell).items():
            self.said(author, farewell)

    def warn(self, broken: BrokenFile) -> None:
        self.tell(events.Remark(broken.in_one_phrase(), warning=True))

    def closed(self, closed: Closed, viewer: Viewer) -> None:
        if closed.phase is Phase.KEYS and self._author is None:
            self.key_sent_at = trio.current_time()
        self._note_move(closed, viewer)
        self._tell_all(round_events(self._ledger, closed, viewer))

    def ask_for_move(self, sight: Sight) -> None:
        ledger, state, faces = self._ledger, sight.state, sight.faces
        standing = ledger.settled.standing
        history = DealHistory(standing.setup(ledger.charter.keys), tuple(self._moves))
        legal, view, deal = tuple(state.legal(faces)), state.view(faces), standing.deals + 1
        self.tell(events.YourTurn(ledger.head, sight.hand, legal, view, sight, deal, history))

    def convicted(self, fault: Fault) -> None:
        self._name_culprit(fault)
        self._point_to_late_evidence()
        if self._announced and self._ledger.phase is not Phase.SEALED:
            # The evidence has gone into the transcript itself, after the copy was made.
            self._transcripts.last(self._copy.transcript.path)

    def said(self, author: int, said: Said) -> None:
        charter, name = self._copy.charter, self._copy.name(author)
        me = None if self._author is None else charter.keys[self._author]
        mine, hosted = author == self._author, charter.members[author].operator is not None
        match said:
            case Chat(text):
                self.tell(events.Chatted(name, text))
            case Farewell(None) if not mine:
                self.tell(events.Left(name))
            case Farewell(signed) if signed and me and me not in signed.charter.keys:
                if self._copy.name(self._author or 0) in self._shown.plans:
                    return
                self.tell(events.Remark(Phrase("driver.went_on", name=name), warning=True))
            case Wish(rematch=True, sealed=False) if not (
                mine or hosted or author in self._want_rematch
            ):
                self._want_rematch.add(author)
                self.tell(events.Remark(Phrase("driver.wants_rematch", name=name)))

    def changes(self, situation: Situation) -> None:
        """Tells what the seats have planned, proposed and answered since the last call."""
        cause = situation.notices, situation.log.over
        # Until the lot is drawn the player has not been told who sits here.
        if cause != self._shown_for and situation.log.settled.standing.dealer is not None:
            shown, self._shown, self._shown_for = self._shown, ChangesShown.of(situation), cause
            self._tell_all(self._shown.news_since(shown))

    def waiting(self, at: Moment[Situation]) -> None:
        name, ledger = self._copy.name, self._ledger
        reach = {author: at.reach(author) for author in ledger.seating()}
        awaited = tuple(name(a) for a in reach if a in ledger.awaited and reach[a] != "me")
        waiting = events.Waiting(
            awaited,
            int(at.waited) if awaited else 0,
            tuple((name(author), state) for author, state in reach.items()),
            ledger.phase,
        )
        if waiting != self._waiting:
            self._waiting = waiting
            self.tell(waiting)

    def announce(self, ending: AnnounceResult | AnnounceAbandoned) -> None:
        self._copy.save_ending()
        self._announced, ledger = True, self._ledger
        paths = self._transcripts.all_up_to(ledger.table, self._copy.transcript.path)
        if isinstance(ending, AnnounceAbandoned):
            self.tell(events.Abandoned(ending.reason, paths[-1], paths))
            return
        self._point_to_late_evidence()
        table, head = ledger.table.hex(), (ledger.final_head or ledger.head).hex()
        standing, goes_on = ledger.agreed.standing, bool(ending.staying)
        score = standing.final_score(ledger.game, ending.staying) if goes_on else ledger.score()
        self.tell(events.Finished(table, head, score, paths[-1], ending.sealed, paths, goes_on))

    def _note_move(self, closed: Closed, viewer: Viewer) -> None:
        if closed.outcome:
            self._moves = []
        elif closed.deal and closed.made:
            told = moved(closed.deal, closed.made, viewer)
            self._moves.append(PastMove(told.seat, told.move, told.automatic))

    def _chat_so_far(self) -> Iterator[tuple[int, events.Chatted]]:
        for heard in self._copy.notices.chat():
            if isinstance(said := heard.notice.read(self._copy.charter), Chat):
                yield heard.round, events.Chatted(self._copy.name(heard.notice.author), said.text)

    def _tell_all(self, told: Iterable[events.Event]) -> None:
        for event in told:
            if isinstance(event, events.Dealt):
                event = replace(event, ms=round(1000 * (trio.current_time() - self.key_sent_at), 1))
            self.tell(event)

    def _name_culprit(self, fault: Fault) -> None:
        if fault.author not in self._culprits:
            self._culprits.add(fault.author)
            self.tell(events.Cheating(self._copy.name(fault.author), fault.reason))

    def _point_to_late_evidence(self) -> None:
        if self._ledger.phase is Phase.SEALED and self._ledger.faults:
            path = self._transcripts.late_evidence(self._ledger.table, self._copy.transcript.path)
            self.tell(events.Remark(Phrase("driver.evidence_kept", path=path), warning=True))
