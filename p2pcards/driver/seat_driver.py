"""Owns one seat: shows the policy what is so, has its effects run, and writes when it may."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import trio

from p2pcards.bots.levels import read_level
from p2pcards.driver.earlier_tables import EarlierTables
from p2pcards.driver.effect_runner import EffectRunner
from p2pcards.driver.entry_writer import EntryWriter
from p2pcards.driver.follower import Follower, Role
from p2pcards.driver.links.callee import PendingKnock
from p2pcards.driver.links.link_set import LinkSet
from p2pcards.driver.links.peer_directory import PeerDirectory
from p2pcards.driver.links.served_log import ServedLog
from p2pcards.driver.main_loop import MainLoop
from p2pcards.driver.narrator import Narrator
from p2pcards.driver.own_offers import offering
from p2pcards.driver.resources import Resources
from p2pcards.driver.seat_copy import SeatCopy
from p2pcards.driver.sitting_transcripts import SittingTranscripts
from p2pcards.driver.stand_in import TurnRouter
from p2pcards.player import intents
from p2pcards.player.intents import Intent
from p2pcards.player.interface import End, Player
from p2pcards.player.settings import Settings
from p2pcards.policy.effects import Publish
from p2pcards.policy.ending import Ended, MovedOn
from p2pcards.policy.facts import NewcomerArrived, NewcomerFact, Resigned
from p2pcards.policy.plans import Plans
from p2pcards.policy.seat_policy import Fact, step
from p2pcards.policy.seat_state import SeatState
from p2pcards.policy.situation import LogState, SeatSituation
from p2pcards.store.journal import Journal
from p2pcards.store.profile import Profile
from p2pcards.store.recent_chat import ChatFile
from p2pcards.table.abilities import own_abilities
from p2pcards.table.charter import Member, SignedCharter
from p2pcards.table.codec import Hash, Key
from p2pcards.table.ledger import Closed
from p2pcards.table.notices import Address, Pulse
from p2pcards.table.shared_checks import SharedChecks


@dataclass(frozen=True)
class Arrival:
    """What a player has learnt or said on the way to the table, and the journal lacks."""

    signed: SignedCharter | None = None
    """The charter with everyone's signatures, for a guest who has stored it without."""
    port: int | None = None
    stopping: bool = False
    lost_bot: str | None = None
    intents: tuple[Intent, ...] = ()
    """Plans and proposals from the waiting room."""
    transcripts: SittingTranscripts | None = None
    """For a player who comes back from sitting out, those of the sitting so far."""


class SeatDriver:
    """Runs one seat through all its successor tables. It starts and resumes in the same way."""

    state: SeatState

    def __init__(
        self,
        profile: Profile,
        journal: Journal,
        player: Player,
        settings: Settings,
        resources: Resources,
        checks: SharedChecks,
        arrival: Arrival,
    ) -> None:
        self.profile = profile
        self.journal = journal
        self.player = player
        self.addresses: Callable[[], tuple[Address, ...]] = tuple
        """Where this seat listens."""
        self.operator: Self | None = None
        """For a hosted bot, the seat in this process that it reaches the table through."""
        self.settings = settings
        self._resources = resources
        self._checks = checks
        self._lost_bot = arrival.lost_bot
        self._earlier = EarlierTables(profile, journal)
        self.transcripts = arrival.transcripts or SittingTranscripts(
            settings.transcript, player.tell
        )
        self._chat = ChatFile(journal.path)
        self._turns = TurnRouter(player.tell, settings.pace, resources)
        self._loop = MainLoop(player, self._turns.next_intent)
        self._early = arrival.intents
        self.moved: Callable[[], None] = lambda: None
        """Called after each move to a successor table."""
        self.skip_to_end: Callable[[], None] = lambda: None
        """Carries out `SkipToEnd`, which concerns this seat's bots and not the table."""
        key = profile.identity.key
        self.links = LinkSet(
            key, lambda: self.follower.copy.head(), self._log_of, self._loop.deliver
        )
        self.directory = PeerDirectory(
            key, lambda: self.state.situation, journal.notes.contact.peers
        )
        signed = arrival.signed or journal.notes.signed
        self._take_seat(signed)
        self.runner.begin_run(signed, arrival.port, stopping=arrival.stopping)

    async def restore(self) -> None:
        """Reads the table back from the disk. Call it once, before `run`."""

        def read(closed: Closed) -> None:
            self.follower.narrator.read_back(closed, self.runner.round_closed(closed))

        await self._resources.offload(lambda: self.copy.restore(self._checks, read))
        if self.player.person:
            self.copy.notices.remember_chat(self._chat.read())
        self._begin_policy()

    async def run(self) -> End:
        self._begin_table()
        self._loop.post_first(self._early)
        end = await self._loop.run(self)
        if end is End.SITTING_OUT:
            self.transcripts.moved_on({self.copy.charter.id: self.copy.transcript.path})
        if end is End.KEPT:
            self._keep_chat()
        else:
            self._chat.remove()
        return end

    @property
    def tables(self) -> tuple[Hash, ...]:
        """The tables that this seat answers for, oldest first."""
        return (*self.journal.notes.earlier, self.copy.charter.id)

    def signed_charter(self, table: Hash) -> SignedCharter | None:
        log = self._log_of(table)
        return log.transcript.signed if log else None

    def knock(self, member: Member) -> PendingKnock:
        def report(fact: NewcomerFact) -> None:
            self.decide(fact)
            self._loop.nudge()

        report(NewcomerArrived(member))
        self.runner.knock = PendingKnock(member, report)
        return self.runner.knock

    def resign(self, key: Key) -> None:
        self.decide(Resigned(key))
        self._loop.nudge()

    def decide(self, fact: Fact) -> bool:
        """Returns whether the policy wanted anything done."""
        self.state, effects = step(self.state, fact, trio.current_time())
        self.runner.run(effects)
        return bool(effects)

    async def advance(self) -> End | None:
        self.runner.keep_addresses(self.directory.of_the_seats())
        while True:
            self.runner.keep_new_hand()
            # Effects change the situation, and the policy may have more to say about the new one.
            shown = None
            while (situation := self._situation(self.state)) != shown:
                if not isinstance(self.state.stage, Ended | MovedOn):
                    self.follower.narrator.changes(situation)
                if not self.decide(shown := situation):
                    break
            match self.state.stage:
                case Ended(end):
                    return end
                case MovedOn(signed):
                    self._earlier.add(self.copy.served)
                    self._take_seat(signed)
                    self._begin_policy(self.state.plans)
                    self._begin_table()
                    self.moved()
                case _ if not await self._write():
                    self.follower.narrator.waiting(self.state.at(trio.current_time()))
                    return None

    async def obey(self, intent: intents.Intent) -> None:
        match intent:
            case intents.Play():
                await self._writer.choose(intent)
                self._turns.answered()
            case intents.SkipToEnd():
                self.skip_to_end()
            case intents.Propose(text):
                self.decide(offering(text, self.profile, self.state.situation, self._resources))
            case intents.StandIn() | intents.Back():
                level = read_level(intent.level) if isinstance(intent, intents.StandIn) else None
                self.decide(intent)
                # The player hears that the stand-in has gone before being given its turn.
                self.decide(self._situation(self.state))
                self.follower.narrator.changes(self._situation(self.state))
                self._turns.hand_to(level)
            case _:
                self.decide(intent)

    def pulse(self) -> None:
        self.copy.notices.add_pulse(self.copy.notice(Pulse(self.addresses())))
        self._keep_chat()

    def _keep_chat(self) -> None:
        """Once a heartbeat and not for each line, since a line can come many times a second."""
        if self.player.person:
            self._chat.keep(self.copy.notices.chat())

    def _take_seat(self, signed: SignedCharter) -> None:
        """Makes the parts that serve one table only."""
        resources, links = self._resources, self.links
        copy = self.copy = SeatCopy(self.profile, self.journal, signed, resources.entropy)
        narrator = Narrator(copy, copy.author, self._turns.tell, self.transcripts)
        runner = self.runner = EffectRunner(self.profile, copy, narrator, links)
        writer = self._writer = EntryWriter(
            copy, runner, narrator, lambda: self.state.permit, self._checks, resources
        )
        role = Role(writer.examine, runner.round_closed, runner.keep_news, self.decide)
        self.follower = Follower(copy, narrator, role, links, self.directory, resources)
        links.seated = copy.charter.keys

    def _begin_policy(self, brought: Plans | None = None) -> None:
        patience, resumed = self.settings.patience, self.journal.notes.runs > 1
        situation, now = self._situation(None), trio.current_time()
        self.state = SeatState.begin(situation, patience, now, resumed=resumed, brought=brought)

    def _begin_table(self) -> None:
        self.pulse()
        self.runner.run([Publish(own_abilities())])
        self.directory.signal_change()
        self.links.wake(with_head=True)
        path_of = self.profile.transcript_path
        self.transcripts.moved_on({table: path_of(table) for table in self.journal.notes.earlier})
        self.follower.narrator.begin(self.copy.viewer(self.copy.ledger.deal))

    def _log_of(self, table: Hash) -> ServedLog | None:
        return self.copy.served if table == self.copy.charter.id else self._earlier.log_of(table)

    async def _write(self) -> bool:
        """Signs the next entry, or logs the one just signed. Returns whether it got anywhere."""
        if (entry := self.copy.unlogged()) is None:
            return await self._writer.write()
        # The entry goes out first, so that the peers check it while this seat does.
        self.copy.served.open[entry.author] = entry
        self.follower.pass_on()
        await trio.lowlevel.checkpoint()
        await self.follower.take(entry)
        return self.copy.unlogged() is None

    def _situation(self, state: SeatState | None) -> SeatSituation:
        copy, notes, deal = self.copy, self.journal.notes, self.copy.ledger.deal
        notices = copy.notices.for_policy()
        # The policy may wish for this seat's own newcomer in the very step that announces them.
        sponsoring = state is not None and state.admission.sponsored is not None
        knocked = sponsoring or any(knock.newcomer for knock in notices.knocks.values())
        situation = SeatSituation(
            LogState.of(copy.ledger),
            notices,
            copy.authors(self.links.peers),
            copy.author,
            self.player.person,
            copy.due,
            notes.pledges,
            notes.stopping,
            notes.done,
            lacks_secret=deal is not None and not copy.seat.has_secret(deal),
            lost_bot=self._lost_bot,
            bot_signature=self.runner.bot_signature,
            level_with=self._level_with() if state and not state.caught_up else frozenset(),
            # This reads old transcripts, so it waits until there is a newcomer to ask about.
            former_cheats=self._earlier.cheats() if knocked else frozenset(),
        )
        # The old value has its derived sets worked out already.
        return state.situation if state and state.situation == situation else situation

    def _level_with(self) -> frozenset[int]:
        if operator := self.operator:
            # A bot has caught up only when it is level with an operator that has caught up.
            head = operator.copy.head() if operator.state.caught_up else None
            heads = {operator.profile.identity.key: head}
        else:
            heads = {key: peer.head for key, peer in self.links.peers.items()}
        return self.copy.authors(
            [key for key, head in heads.items() if head and self.copy.covers(head)]
        )
