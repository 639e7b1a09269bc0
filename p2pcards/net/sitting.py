"""The ways to come to a table: practise, host, join, watch and resume."""

from collections.abc import Awaitable, Callable, Coroutine
from contextlib import ExitStack
from dataclasses import replace
from functools import wraps
from typing import Any, ParamSpec

import trio

from p2pcards.driver.follower import Workings
from p2pcards.driver.link import LinkLost
from p2pcards.driver.party import Party, open_journals
from p2pcards.driver.player import End, Player
from p2pcards.driver.settings import NewTable, Settings
from p2pcards.net.anteroom import Anteroom, Withdrew
from p2pcards.net.codes import new_code, plain_code
from p2pcards.net.dialling import reach, shaking_hands
from p2pcards.net.discovery import Listed, Purpose, find_table, read_address
from p2pcards.net.guest import check_own_record, fetch_signatures, wait_in_room
from p2pcards.net.interfaces import check_interface
from p2pcards.net.lobby import LAPSE, Lobby
from p2pcards.net.requests import Room, Sit
from p2pcards.net.roster import Roster, new_nonce
from p2pcards.net.station import Station, open_station
from p2pcards.net.watching import watch
from p2pcards.store.journal import Contact, Journal, Whereabouts
from p2pcards.store.profile import Profile, Unfinished
from p2pcards.table.charter import Charter, SignedCharter
from p2pcards.table.notices import Address
from p2pcards.words import Phrase, UserError

P = ParamSpec("P")


def _plain_ending(sit: Callable[P, Awaitable[End]]) -> Callable[P, Coroutine[Any, Any, End]]:
    """Takes the one thing that happened out of trio's exception groups."""

    @wraps(sit)
    async def wrapped(*args: P.args, **kwargs: P.kwargs) -> End:
        try:
            return await sit(*args, **kwargs)
        except BaseExceptionGroup as group:
            cause: BaseException | None
            cause, others = group.split((UserError, Withdrew))
            if cause is None or others:
                raise
            while isinstance(cause, BaseExceptionGroup):
                cause = cause.exceptions[0]
        if isinstance(cause, Withdrew):
            return End.WITHDREW
        raise cause

    return wrapped


@_plain_ending
async def practise(
    profile: Profile, new_table: NewTable, player: Player, settings: Settings
) -> End:
    """The real protocol among this process's seats, with no socket."""
    roster = Roster(profile, replace(new_table, seats=len(new_table.bots) + 1))
    charter = roster.charter(())
    signatures = roster.signatures(charter)
    signed = SignedCharter(charter, tuple(signatures[key] for key in charter.keys))
    with profile.holding(profile.journal_path(charter.id)):
        journal = open_journals(profile, signed, Contact(practice=True), settings, roster.levels)
        party = await Party.open(profile, journal, player, settings, Workings())
        return await party.run()


@_plain_ending
async def host(profile: Profile, new_table: NewTable, player: Player, settings: Settings) -> End:
    roster, anteroom = Roster(profile, new_table), Anteroom(profile, player)
    shown_code = new_code() if new_table.code == "" else new_table.code
    code = plain_code(shown_code) if shown_code else None
    async with open_station(profile.identity, code, settings) as station:
        station.door.lobby = lobby = Lobby(roster, anteroom.show)
        listener = await station.listen()
        anteroom.listening(listener, shown_code)
        async with anteroom.attending(lobby.obey):
            signed = await lobby.gather()
        with profile.holding(profile.journal_path(signed.charter.id)):
            contact = Contact(port=listener.port, code=code)
            journal = open_journals(profile, signed, contact, settings, roster.levels)
            party = await _open_party(profile, journal, player, settings, anteroom)
            lobby.welcome(signed)
            return await station.play(party)


@_plain_ending
async def join(
    profile: Profile,
    target: str | Listed | None,
    player: Player,
    settings: Settings,
    *,
    code: str | None = None,
    purpose: Purpose = "sit",
) -> End:
    anteroom = Anteroom(profile, player)
    code = None if code is None else plain_code(code)
    check_interface(settings.interface)
    addresses: tuple[Address, ...]
    if isinstance(target, Listed):
        addresses = target.addresses
    elif target and (address := read_address(target)):
        addresses = (address,)
    else:
        title = (target or "").strip() or None
        async with anteroom.attending():
            listed = await find_table(title, purpose, bool(code), settings.interface, player.tell)
        addresses = listed.addresses
    if purpose == "watch":
        return await watch(profile, addresses, code, player, settings, anteroom)
    async with open_station(profile.identity, code, settings) as station:
        with ExitStack() as held:
            guest = _Guest(profile, station, anteroom, settings, held)
            async with anteroom.attending():
                journal = await guest.sit(addresses, knock=purpose == "knock")
            await _complete_charter(profile, journal, settings, anteroom)
            party = await _open_party(profile, journal, player, settings, anteroom)
            return await station.play(party)


@_plain_ending
async def resume(
    profile: Profile, player: Player, settings: Settings, unfinished: Unfinished | None = None
) -> End:
    unfinished = unfinished or next(iter(profile.unfinished()), None)
    if unfinished is None:
        reason = Phrase("net.nothing_to_resume", name=profile.name)
        raise UserError(reason, Phrase("net.hint_whoami"))
    anteroom = Anteroom(profile, player)
    with profile.holding(unfinished.journal):
        journal = Journal.load(unfinished.journal)
        contact = journal.notes.contact
        if contact.practice:
            party = await Party.open(profile, journal, player, settings, Workings())
            return await party.run()
        async with open_station(profile.identity, contact.code, settings) as station:
            listener = await station.listen(contact.port)
            anteroom.listening(listener, contact.code)
            journal.rewrite(replace(journal.notes, contact=replace(contact, port=listener.port)))
            await _complete_charter(profile, journal, settings, anteroom)
            party = await _open_party(profile, journal, player, settings, anteroom)
            return await station.play(party)


class _Guest:
    """Keeps a journal for each charter before signing it, so that no crash can lose the seat."""

    def __init__(
        self,
        profile: Profile,
        station: Station,
        anteroom: Anteroom,
        settings: Settings,
        held: ExitStack,
    ) -> None:
        self._profile = profile
        self._station = station
        self._anteroom = anteroom
        self._settings = settings
        self._held = held
        self._door: Whereabouts | None = None
        self._journal: Journal | None = None

    async def sit(self, addresses: tuple[Address, ...], *, knock: bool) -> Journal:
        """The journal lacks the signatures if the link broke before they came."""
        identity = self._profile.identity
        stream, address = await reach(addresses)
        request = Sit(self._profile.name, new_nonce(), knock)
        if knock:
            self._anteroom.remark(Phrase("net.knocking"))
        try:
            async with shaking_hands(stream, identity, self._station.code) as channel:
                self._door = Whereabouts(channel.peer, (address,))
                signed = await wait_in_room(channel, identity, request, self._show, self._note)
        except LinkLost:
            if self._journal:
                return self._journal
            gone = "net.host_gone" if self._station.listener else "net.not_a_table"
            raise UserError(Phrase(gone, address=address)) from None
        except UserError:
            self._discard()
            raise
        assert self._journal is not None
        self._journal.rewrite(replace(self._journal.notes, signed=signed))
        return self._journal

    async def _show(self, room: Room) -> None:
        # Only now, so that a guest who is early never takes the fixed port from a host.
        if self._station.listener is None:
            self._anteroom.listening(await self._station.listen(), None)
        self._anteroom.show(room)

    def _note(self, charter: Charter) -> None:
        assert self._station.listener is not None
        check_own_record(charter, self._profile)
        self._discard()
        self._held.enter_context(self._profile.holding(self._profile.journal_path(charter.id)))
        contact = Contact(self._door, (), self._station.listener.port, self._station.code)
        unsigned = SignedCharter(charter, ())
        self._journal = open_journals(self._profile, unsigned, contact, self._settings, {})

    def _discard(self) -> None:
        if self._journal:
            self._journal.close()
            self._held.close()


async def _complete_charter(
    profile: Profile, journal: Journal, settings: Settings, anteroom: Anteroom
) -> None:
    notes = journal.notes
    if notes.signed.signatures:
        return
    addresses = list(notes.contact.door.addresses if notes.contact.door else ())
    with trio.move_on_after(max(settings.patience, LAPSE)):
        async with anteroom.attending():
            charter = notes.signed.charter
            signed = await fetch_signatures(
                charter, profile.identity, addresses, settings.interface
            )
            journal.rewrite(replace(notes, signed=signed))
    if not journal.notes.signed.signatures:
        journal.close()
        raise UserError(Phrase("net.never_started"))


async def _open_party(
    profile: Profile, journal: Journal, player: Player, settings: Settings, anteroom: Anteroom
) -> Party:
    if anteroom.stopping:
        journal.rewrite(replace(journal.notes, stopping=True))
    profile.meet(journal.notes.signed.charter.members)
    return await Party.open(profile, journal, player, settings, Workings())
