"""The waiting room and incoming calls, over real channels on streams in memory."""

from dataclasses import replace

import pytest
import trio
from trio.testing import memory_stream_pair, wait_all_tasks_blocked

from p2pcards.crypto.signature import Identity
from p2pcards.driver.bot_player import BotPlayer
from p2pcards.driver.links.link import LinkLost
from p2pcards.driver.links.link_set import MOST_SPECTATORS
from p2pcards.driver.local_seats import LocalSeats, create_journals
from p2pcards.driver.resources import Resources
from p2pcards.games.catalogue import find_game
from p2pcards.net.channel import STEP_SECONDS, accept_channel, dial_channel
from p2pcards.net.guess_limit import Guesses
from p2pcards.net.incoming import MOST_FROM_ONE_ADDRESS, MOST_STRANGERS, IncomingCalls
from p2pcards.net.joining.guest import ask_for_seat, check_own_record, check_proposal, wait_in_room
from p2pcards.net.joining.roster import Roster, new_nonce
from p2pcards.net.joining.waiting_room import WaitingRoom
from p2pcards.net.refusals import Refusal
from p2pcards.net.requests import (
    ROOM_SILENCE,
    Answer,
    Here,
    Linked,
    Proposal,
    Return,
    Room,
    Signed,
    Sit,
    Watch,
    Welcome,
    hear,
    tell,
)
from p2pcards.player import intents
from p2pcards.player.settings import NewTable, Settings
from p2pcards.store.journal import Contact
from p2pcards.store.profile import Profile
from p2pcards.store.transcript import transcript_bytes
from p2pcards.table.abilities import own_abilities
from p2pcards.table.charter import Continues, Member, Option, SignedCharter
from p2pcards.words import UserError
from tests.support.table import past_the_lot, signed_by_all


async def sit_as(identity, channel, request, signed):
    room = await ask_for_seat(channel, request)
    return await wait_in_room(
        channel, identity, request, room, lambda room: trio.sleep(0), signed.append
    )


class Host:
    def __init__(self, nursery, seats=3, bots=()):
        self.nursery = nursery
        self.profile = Profile.named("Anna")
        self.roster = Roster(self.profile, NewTable(find_game("napoleon"), seats, bots))
        self.calls = IncomingCalls(self.profile.identity, None)
        self.calls.room = self.room = WaitingRoom(self.roster, lambda room: None)
        self.ends, self.signed = {}, {}

    def connect(self, source="10.0.0.2"):
        near, far = memory_stream_pair()
        self.nursery.start_soon(self.calls.answer, far, source)
        return near

    async def ask(self, request, identity=None):
        channel = await dial_channel(self.connect(), identity or Identity.generate(), None)
        await tell(channel, request)
        return channel, await hear(channel, Answer)

    async def guest(self, name, identity=None):
        async def sit(identity):
            channel = await dial_channel(self.connect(), identity, None)
            signed = self.signed[name] = []
            request = Sit(name, new_nonce(), False)
            try:
                self.ends[name] = await sit_as(identity, channel, request, signed)
            except Refusal as refusal:
                self.ends[name] = refusal.word

        self.nursery.start_soon(sit, identity or Identity.generate())
        await wait_all_tasks_blocked()

    async def start(self):
        signed = await self.room.gather()
        self.room.welcome(signed)
        await wait_all_tasks_blocked()
        return signed

    def names(self):
        return [member.name for member in self.room.room().members]


async def test_the_host_adds_a_bot_removes_a_guest_and_starts_with_those_present(nursery):
    host, gleb = Host(nursery, seats=6), Identity.generate()
    with pytest.raises(UserError, match="2 to 6"):
        host.room.obey(intents.StartNow())
    await host.guest("Bot 1")
    await host.guest("Gleb", gleb)
    for intent in intents.AddBot("easy"), intents.Remove(" GLEB"), intents.StartNow():
        host.room.obey(intent)
    await host.guest("Gleb again", gleb)

    signed = await host.start()

    assert host.names() == ["Anna", "Bot 1", "Bot 2"]
    assert host.ends == {"Bot 1": signed, "Gleb": "removed", "Gleb again": "removed"}
    assert signed.charter.deals == 3
    assert [member.operator for member in signed.charter.members][1:] == [
        None,
        signed.charter.keys[0],
    ]


async def test_a_full_room_and_a_name_that_looks_taken_are_refused(nursery):
    host = Host(nursery, seats=2)
    for name in ("Аnnа", "\x1b[2J", " \u0301", "Boris", "Gleb"):
        await host.guest(name)

    assert host.ends == {"Аnnа": "name", "\x1b[2J": "name", " \u0301": "name", "Gleb": "full"}


async def test_one_key_gets_one_seat_whatever_its_names(nursery):
    host = Host(nursery)
    for name in ("Boris", "Gleb"):
        await host.guest(name, BORIS)

    assert (host.names(), host.ends) == (["Anna", "Boris"], {"Gleb": "name"})


async def test_nobody_joins_a_room_that_is_signing_its_charter(nursery, mock_clock):
    host = Host(nursery)
    await host.ask(Sit("Boris", new_nonce(), False))
    host.room.obey(intents.StartNow())
    nursery.start_soon(host.room.gather)
    await host.guest("Gleb")

    assert host.ends == {"Gleb": "full"}


async def test_a_signature_that_nobody_asked_for_only_costs_its_sender_the_place(nursery):
    host = Host(nursery)
    channel, _ = await host.ask(Sit("Boris", new_nonce(), False))
    await tell(channel, Signed(bytes(64), bytes(32)))
    await wait_all_tasks_blocked()

    assert host.names() == ["Anna"]


@pytest.mark.parametrize("answer", [Here(), Signed(bytes(64), bytes(32))], ids=["none", "false"])
async def test_a_charter_lapses_and_is_tried_again_with_fresh_nonces(
    nursery, autojump_clock, answer
):
    host = Host(nursery)
    await host.guest("Boris")
    channel, _ = await host.ask(Sit("Gleb", new_nonce(), False))

    async def never_sign():
        reply = Here()
        with pytest.raises((Refusal, LinkLost)):
            while True:
                await tell(channel, reply)
                reply = answer if isinstance(await hear(channel, Answer), Proposal) else Here()
        await host.guest("Dasha")

    nursery.start_soon(never_sign)
    signed = await host.start()

    assert host.names() == ["Anna", "Boris", "Dasha"]
    first, second = host.signed["Boris"]
    assert host.ends["Boris"] == signed == SignedCharter(second, signed.signatures)
    assert not {one.nonce for one in first.members} & {one.nonce for one in second.members}


async def test_a_guest_who_falls_silent_frees_the_seat(nursery, autojump_clock):
    host = Host(nursery)
    await host.ask(Sit("Gleb", new_nonce(), False))
    assert host.names() == ["Anna", "Gleb"]

    await trio.sleep(ROOM_SILENCE + 1)

    assert host.names() == ["Anna"]


BORIS = Identity(b"b" * 32)
ME = Member("Boris", BORIS.key, b"n" * 32)


def with_members(*members):
    return lambda charter: replace(
        charter, members=(charter.members[0], *members), deals=len(members) + 1
    )


@pytest.mark.parametrize(
    "change",
    [
        lambda charter: replace(charter, options=(Option("ante", 3), Option("stake", 10_000))),
        lambda charter: replace(charter, deals=9),
        lambda charter: replace(charter, title="Another"),
        lambda charter: replace(charter, pack=52),
        lambda charter: replace(charter, continues=Continues(bytes(32), 0, bytes(32), False, None)),
        with_members(replace(ME, nonce=bytes(32))),
        with_members(replace(ME, name="Fool")),
        with_members(ME, Member("Воris", Identity.generate().key, bytes(32))),
        with_members(ME, Member("Bot", Identity.generate().key, bytes(32), ME.key)),
    ],
)
def test_a_guest_signs_only_what_it_was_shown(change):
    roster = Roster(Profile.named("Anna"), NewTable(find_game("napoleon"), 2))
    charter = roster.charter([ME])
    check_proposal(charter, ME, roster.terms, knocking=False)

    with pytest.raises(UserError):
        check_proposal(change(charter), ME, roster.terms, knocking=False)


def test_a_newcomer_takes_over_a_score_only_from_a_match_that_it_played():
    boris = Profile.named("Boris")
    roster = Roster(Profile.named("Anna"), NewTable(find_game("napoleon"), 2))
    charter = roster.charter([replace(ME, key=boris.identity.key)])
    host, own = charter.opening_standing().records
    in_debt = past_the_lot(charter, records=(replace(host, balance=5), replace(own, balance=-5)))
    check_own_record(past_the_lot(charter), boris)
    with pytest.raises(UserError, match="not played"):
        check_own_record(in_debt, boris)

    boris.transcript_path(charter.id).write_bytes(transcript_bytes([SignedCharter(charter, ())]))

    check_own_record(in_debt, boris)


@pytest.mark.parametrize("trick", ["same nonce", "other terms", "other charter", "unsigned"])
async def test_a_guest_sees_through_a_false_host(nursery, trick):
    anna = Profile.named("Anna")
    roster = Roster(anna, NewTable(find_game("napoleon"), 2))
    room, charter = Room(roster.terms, 2, roster.members([ME])), roster.charter([ME])
    another = signed_by_all(roster.charter([ME]), [anna.identity, BORIS])
    last = {
        "same nonce": Proposal(another.charter),
        "other terms": replace(room, terms=replace(roster.terms, deals=9)),
        "other charter": Welcome(another),
        "unsigned": Welcome(SignedCharter(charter, (bytes(64), charter.sign(BORIS)))),
    }[trick]
    near, far = memory_stream_pair()

    async def false_host():
        channel = await accept_channel(far, anna.identity, None, Guesses())
        for answer in room, Proposal(charter), last:
            await tell(channel, answer)

    nursery.start_soon(false_host)
    channel, signed = await dial_channel(near, BORIS, None), []
    request = Sit(ME.name, ME.nonce, False)
    with trio.fail_after(3), pytest.raises((UserError, LinkLost)):
        await sit_as(BORIS, channel, request, signed)
    assert signed == [charter]


@pytest.mark.parametrize("trick", ["no room", "title", "name"])
async def test_a_guest_is_shown_only_a_room_whose_texts_are_safe_to_print(nursery, trick):
    anna = Profile.named("Anna")
    roster = Roster(anna, NewTable(find_game("napoleon"), 2))
    room = Room(roster.terms, 2, roster.members([ME]))
    first = {
        "no room": Proposal(roster.charter([ME])),
        "title": replace(room, terms=replace(room.terms, title="\x1b[2J")),
        "name": replace(room, members=(replace(room.members[0], name="\x1b[2J"), ME)),
    }[trick]
    near, far = memory_stream_pair()

    async def false_host():
        await tell(await accept_channel(far, anna.identity, None, Guesses()), first)

    nursery.start_soon(false_host)
    channel, request = await dial_channel(near, BORIS, None), Sit(ME.name, ME.nonce, False)
    with pytest.raises(LinkLost if trick == "no room" else UserError):
        room = await ask_for_seat(channel, request)
        await wait_in_room(channel, BORIS, request, room, pytest.fail, pytest.fail)


async def is_open(stream):
    await wait_all_tasks_blocked()
    with trio.move_on_after(0.001):
        return bool(await stream.receive_some())
    return True


@pytest.mark.parametrize(
    "sources",
    [
        ["10.0.0.2"] * (MOST_FROM_ONE_ADDRESS + 1),
        [f"10.0.0.{n}" for n in range(MOST_STRANGERS + 1)],
    ],
    ids=["from one address", "in all"],
)
async def test_the_oldest_stranger_makes_room_and_all_time_out(nursery, autojump_clock, sources):
    host, streams = Host(nursery), []
    for source in sources:
        streams.append(host.connect(source))
        await wait_all_tasks_blocked()

    assert [await is_open(stream) for stream in streams] == [False] + [True] * len(sources[1:])
    await trio.sleep(STEP_SECONDS)
    assert not any([await is_open(stream) for stream in streams])


@pytest.fixture
async def running(nursery, mock_clock):
    host = Host(nursery, seats=2)
    await host.guest("Boris", BORIS)
    signed = await host.start()
    journal = create_journals(host.profile, signed, Contact(), Settings(), {})
    player = BotPlayer("easy", 0, Resources())
    seats = await LocalSeats.open(host.profile, journal, player, Settings(), Resources())
    host.calls.seat = seats.driver
    return host, signed


async def test_only_a_seats_own_key_returns_to_a_table(running):
    host, signed = running
    request = Return((signed.charter.id,))

    assert (await host.ask(request, BORIS))[1] == Linked(signed)
    for asked, identity in (request, None), (Return((bytes(32),)), BORIS), (Watch(None), BORIS):
        with pytest.raises(Refusal, match="no table"):
            await host.ask(asked, identity)


async def test_a_seats_key_cannot_knock_for_a_second_seat(running):
    host, _ = running
    with pytest.raises(Refusal) as refused:
        await host.ask(Sit("Gleb", new_nonce(), True, own_abilities().words), BORIS)
    assert refused.value.word == "seated"


async def test_a_seat_that_is_leaving_takes_no_new_spectator(running):
    host, _ = running
    await host.calls.seat.links.part()
    with pytest.raises(Refusal, match="over"):
        await host.ask(Watch(None))


async def test_the_players_hear_only_of_a_newcomer_who_can_play_their_game(running):
    host, _ = running
    with pytest.raises(Refusal, match="later release"):
        await host.ask(Sit("Gleb", new_nonce(), True, ("protocol/1",)))
    assert host.calls.seat.state.admission.sponsored is None

    await host.ask(Sit("Gleb", new_nonce(), True, own_abilities().words))
    assert host.calls.seat.state.admission.sponsored.member.name == "Gleb"


async def test_spectators_are_limited_and_one_who_goes_makes_room(running):
    host, signed = running
    watching = [await host.ask(Watch(None)) for _ in range(MOST_SPECTATORS)]
    with pytest.raises(Refusal, match="spectators"):
        await host.ask(Watch(None))

    await watching[0][0].aclose()
    await wait_all_tasks_blocked()

    assert (await host.ask(Watch(None)))[1] == Linked(signed)
