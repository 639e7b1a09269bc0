import random

import pytest
import trio
from trio.testing import memory_stream_pair

from p2pcards.crypto.signature import Identity
from p2pcards.driver.links.link import LinkLost
from p2pcards.net.channel import (
    GREETING,
    MAGIC,
    STEP_SECONDS,
    OtherVersion,
    accept_channel,
    dial_channel,
)
from p2pcards.net.guess_limit import BURST, SECONDS_A_GUESS, Guesses
from p2pcards.net.joining.codes import new_code, plain_code
from p2pcards.net.refusals import Refusal, WrongCode
from p2pcards.words import UserError

ANNA, BORIS = Identity(b"a" * 32), Identity(b"b" * 32)


async def meet(dialler=ANNA, listener=BORIS, *, given=None, code=None, guesses=None, streams=None):
    """What each side ends with: a channel, or an exception."""
    ends = {}
    near, far = streams or memory_stream_pair()

    async def side(name, stream, handshake):
        try:
            ends[name] = await handshake
        except (LinkLost, UserError) as failure:
            ends[name] = failure
            await stream.aclose()

    async with trio.open_nursery() as nursery:
        nursery.start_soon(side, "dialler", near, dial_channel(near, dialler, given))
        await side("listener", far, accept_channel(far, listener, code, guesses or Guesses()))
    return ends["dialler"], ends["listener"]


def tapped(stream, tap):
    send_all = stream.send_stream.send_all
    stream.send_stream.send_all = lambda data: send_all(tap(bytes(data)))


async def test_each_side_learns_the_others_key_and_the_wire_shows_nothing():
    streams, wire = memory_stream_pair(), []
    tapped(streams[0], lambda data: wire.append(data) or data)
    near, far = await meet(streams=streams)
    longest = b"the ace of spades".ljust(65_519)

    await near.send(longest)

    assert (near.peer, far.peer, await far.receive()) == (BORIS.key, ANNA.key, longest)
    assert not any(secret in b"".join(wire) for secret in (b"spades", ANNA.key))


@pytest.mark.parametrize("spoil", [lambda data: data[:-1] + bytes([data[-1] ^ 1]), lambda d: d * 2])
async def test_a_changed_or_repeated_message_loses_the_link(spoil):
    streams = memory_stream_pair()
    near, far = await meet(streams=streams)
    tapped(streams[0], spoil)
    await near.send(b"move")
    await near.aclose()

    received = []
    with pytest.raises(LinkLost) as lost:
        while True:
            received.append(await far.receive())

    assert received in ([], [b"move"])
    assert isinstance(lost.value.__cause__, ValueError)


class Impostor:
    def __init__(self, key, sign):
        self.key, self.sign = key, sign


async def test_a_key_cannot_be_claimed_with_another_signature():
    _, far = await meet(dialler=Impostor(ANNA.key, BORIS.sign))

    assert isinstance(far, LinkLost)


async def test_a_signature_from_another_channel_is_refused():
    signatures = []
    await meet(Impostor(ANNA.key, lambda text: signatures.append(ANNA.sign(text)) or signatures[0]))

    _, far = await meet(Impostor(ANNA.key, lambda text: signatures[0]))

    assert isinstance(far, LinkLost)


async def test_a_signature_for_the_other_role_is_refused():
    def reflected(text):
        return BORIS.sign(text.replace(b"\xa7dialler", b"\xa8listener"))

    _, far = await meet(Impostor(BORIS.key, reflected))

    assert isinstance(far, LinkLost)


async def test_another_version_is_named_to_the_dialler_and_told_ours():
    near, far = memory_stream_pair()
    await far.send_all(GREETING.pack(MAGIC, 7, 0))
    with pytest.raises(OtherVersion, match=r"version 7, .* version 1"):
        await dial_channel(near, ANNA, None)

    near, far = memory_stream_pair()
    await near.send_all(GREETING.pack(MAGIC, 7, 0))
    with pytest.raises(LinkLost):
        await accept_channel(far, BORIS, None, Guesses())
    assert GREETING.unpack(await near.receive_some()) == (MAGIC, 1, 0)


async def test_only_the_right_code_counts_as_knowing_it():
    assert (await meet(given="1234", code="1234"))[1].knew_code
    assert not (await meet(code="1234"))[1].knew_code
    near, far = await meet(given="1235", code="1234")
    assert (type(near), type(far)) == (WrongCode, LinkLost)


async def test_a_table_with_no_code_cannot_pass_for_a_private_one():
    near, _ = await meet(given="1234")

    assert (type(near), near.word) == (Refusal, "no code")


async def test_wrong_guesses_are_slowed_and_right_ones_are_not(mock_clock):
    guesses = Guesses()
    for _ in range(BURST - 1):
        guesses.take()
    for given in ("right", "right", "wrong"):
        near, _ = await meet(given=given, code="right", guesses=guesses)
    assert isinstance(near, WrongCode)

    near, _ = await meet(given="right", code="right", guesses=guesses)
    assert near.word == "guesses"

    mock_clock.jump(SECONDS_A_GUESS)
    assert (await meet(given="right", code="right", guesses=guesses))[0].knew_code


async def test_a_dialler_who_ignores_the_limit_gets_nothing_to_try_a_guess_on(mock_clock):
    (near, far), wire, guesses = memory_stream_pair(), [], Guesses()
    while guesses.take():
        pass
    tapped(far, lambda data: wire.append(data) or data)
    await near.send_all(GREETING.pack(MAGIC, 1, 1))
    await near.send_eof()

    with pytest.raises(LinkLost):
        await accept_channel(far, BORIS, "right", guesses)
    assert len(b"".join(wire)) == GREETING.size


def test_codes_forgive_case_spaces_and_dashes_but_cannot_be_empty():
    assert plain_code(" Ёл–ка\u00a012-34\r\n") == plain_code("ёлка1234")
    assert new_code() != new_code()
    with pytest.raises(UserError):
        plain_code(" - ")


@pytest.mark.parametrize("code", [None, "1234"])
async def test_any_frames_from_a_stranger_only_lose_the_link(code):
    rng = random.Random(4)
    for _ in range(12 if code else 300):
        frames = [
            rng.choice([rng.randbytes, bytes])(rng.choice([0, 31, 32, 33, 48, 200]))
            for _ in range(3)
        ]
        frames[0] = rng.choice([frames[0], b"A" + rng.randbytes(32), b"B" + bytes(32)])
        noise = b"".join(len(frame).to_bytes(2) + frame for frame in frames)
        for dialling in (True, False):
            near, far = memory_stream_pair()
            await near.send_all(GREETING.pack(MAGIC, 1, bool(code)) + noise)
            await near.send_eof()
            with pytest.raises((LinkLost, WrongCode)):
                await (
                    dial_channel(far, ANNA, code)
                    if dialling
                    else accept_channel(far, ANNA, code, Guesses())
                )


async def test_a_message_too_long_for_a_frame_only_loses_the_link():
    near, _ = await meet()
    with pytest.raises(LinkLost, match="65519"):
        await near.send(bytes(65_520))


async def test_a_peer_that_drags_out_the_handshake_gains_only_a_bounded_round_trip(mock_clock):
    streams = memory_stream_pair()
    send_all = streams[1].send_stream.send_all

    async def slowly(data):
        await trio.testing.wait_all_tasks_blocked()
        mock_clock.jump(STEP_SECONDS - 0.1)
        await send_all(data)

    streams[1].send_stream.send_all = slowly
    near, _ = await meet(streams=streams)
    assert near.round_trip == STEP_SECONDS
