"""The real `host` and `join` through trouble. `scripts/soak --sitting-down` tries every blow."""

import os
from dataclasses import replace
from functools import partial

import pytest
import trio

from p2pcards.games.catalogue import find_game
from p2pcards.net.guess_limit import BURST, SECONDS_A_GUESS
from p2pcards.net.joining.waiting_room import WaitingRoom
from p2pcards.player import intents
from p2pcards.player.events import Gathering, Remark, Started
from p2pcards.player.settings import NewTable
from p2pcards.sitting.as_guest import join
from p2pcards.sitting.as_host import host
from p2pcards.sitting.resuming import resume
from tests.support.sampling import sampled
from tests.support.simulation.commands import command, with_real_commands
from tests.support.simulation.sitting_down import ALL_BLOWS, Plan, sit_down, steps_of
from tests.support.simulation.world import simulated
from tests.support.table import signed_by_all


def test_a_guest_gets_in_with_no_error_wherever_its_link_is_cut():
    plan = Plan("Boris", 0.004)
    steps = range(steps_of(plan))
    for step in sampled(steps, steps[::2]):
        assert sit_down(replace(plan, step=step, blow="cut")).errors == [], step


@pytest.mark.parametrize(
    ("plan", "stride"),
    [
        (Plan("Anna", 0.004), 13),
        (Plan("Anna", 3.0), 17),
        (Plan("Boris", 3.0), 10),
        (Plan("Boris", 1.2, "25"), 15),
        (Plan("Gleb", 0.004), 11),
    ],
    ids=repr,
)
def test_all_come_to_one_table_after_a_sample_of_the_blows(plan, stride):
    # Each plan begins at another blow, so that between them they have every kind.
    for number, step in enumerate(range(stride // 2, steps_of(plan), stride), stride):
        done = sit_down(replace(plan, step=step, blow=ALL_BLOWS[number % len(ALL_BLOWS)]))
        assert done.victim.fuse is None


def opens(machine, seats=3, **terms):
    table = NewTable(find_game("napoleon"), seats, **{"deals": 1, **terms})
    machine.start(command(machine, partial(host, machine.profile, table)))


def joins(machine, where, **how):
    machine.start(command(machine, partial(join, machine.profile, str(where.address), **how)))


async def waiting_room(world, code=None):
    """Anna and Boris wait for a third."""
    world.discovery = False
    anna, boris = world.machine("Anna"), world.machine("Boris")
    opens(anna, code=code)
    await world.until(lambda: anna.answer)
    joins(boris, anna, code=code)
    await world.until(lambda: boris.told(Gathering))
    return anna, boris


def in_the_room(machine):
    return [player.name for player in machine.told(Gathering)[-1].players]


def remarks(machine):
    return [remark.text.key for remark in machine.told(Remark)]


@simulated
@with_real_commands
async def test_a_whole_match_is_played_with_a_round_trip_of_three_seconds(world):
    world.network.latency = (1.5, 1.5)
    anna, boris = await waiting_room(world)
    joins(world.machine("Vera"), anna)
    await world.until(lambda: boris.told(Started))
    await world.until(lambda: len(boris.links) == 2)
    links = boris.links
    await world.until(lambda: boris.ledger.over)
    assert boris.links == links
    await world.played_out()


@simulated
@with_real_commands
async def test_a_stall_of_eight_seconds_is_not_even_noticed(world):
    anna, boris = await waiting_room(world)
    world.network.part([anna], [boris])
    await trio.sleep(8)
    world.network.heal()
    await trio.sleep(20)
    assert (len(anna.told(Gathering)), remarks(boris), boris.running) == (2, [], True)


@pytest.mark.parametrize("code", [None, "25"])
@simulated
@with_real_commands
async def test_a_guest_follows_the_host_to_a_new_address_and_says_so(world, code):
    anna, boris = await waiting_room(world, code)
    anna.move()
    await world.until(lambda: len(remarks(boris)) == 2)
    assert remarks(boris) == ["net.calling_back", "net.back_in_room"]
    assert in_the_room(anna) == ["Anna", "Boris"]


@simulated
@with_real_commands
async def test_a_guest_is_soon_told_that_the_host_has_closed_the_table(world):
    anna, boris = await waiting_room(world)
    anna.intend(intents.Quit())
    await world.until(lambda: not boris.running, within=8)
    assert boris.end.reason.key == "net.host_gone"


@simulated
@with_real_commands
async def test_a_guest_gives_up_on_a_host_that_stays_out_of_reach(world):
    anna, boris = await waiting_room(world)
    world.network.part([anna], [boris])
    await world.until(lambda: not boris.running, within=boris.settings.patience + 12)
    assert (boris.end.reason.key, in_the_room(anna)) == ("net.host_gone", ["Anna"])


@simulated
@with_real_commands
async def test_a_guest_who_was_removed_during_a_cut_is_told_at_its_first_call_back(world):
    anna, boris = await waiting_room(world)
    world.network.part([anna], [boris])
    anna.intend(intents.Remove("Boris"))
    await world.until(lambda: remarks(boris))
    world.network.heal()
    await world.until(lambda: not boris.running, within=8)
    assert boris.end.word == "removed"


@simulated
@with_real_commands
async def test_a_guest_back_from_a_power_cut_takes_the_place_of_its_dead_link(world):
    anna, boris = await waiting_room(world)
    boris.crash(power=True)
    await trio.sleep(4)
    joins(boris, anna)
    await trio.sleep(20)
    assert boris.running and in_the_room(anna) == ["Anna", "Boris"]


@simulated
@with_real_commands
async def test_a_second_terminal_does_not_take_the_place_of_the_first(world):
    anna, boris = await waiting_room(world)
    second = world.machine("Second")
    second.profile = boris.profile
    joins(second, anna)
    await world.exited(second)
    assert (second.end.word, remarks(boris)) == ("name", [])


@simulated
@with_real_commands
async def test_a_guest_who_calls_back_holds_the_host_to_the_first_terms(world):
    anna, boris = await waiting_room(world)
    anna.crash()
    await world.exited(anna)
    opens(anna, seats=2, deals=9)
    await world.exited(boris)
    assert boris.end.reason.key == "net.charter_differs" and not boris.profile.unfinished()


async def replaced_by_a_stranger(world, anna, code):
    """Another key opens a table of the same terms at Anna's address."""
    anna.profile = anna.profile.bot("Stranger")
    anna.crash()
    await world.exited(anna)
    anna.events.clear()
    opens(anna, title="Anna's table", code=code)


@simulated
@with_real_commands
async def test_a_guest_calls_back_only_the_key_that_it_sat_down_with(world):
    anna, boris = await waiting_room(world)
    await replaced_by_a_stranger(world, anna, None)
    await world.exited(boris)
    assert (boris.end.reason.key, len(anna.told(Gathering))) == ("net.host_gone", 1)


@simulated
@with_real_commands
async def test_whoever_answers_in_the_hosts_place_gets_few_guesses_at_the_code(world, monkeypatch):
    anna, boris = await waiting_room(world, "25")
    guesses = []
    monkeypatch.setattr("p2pcards.net.incoming.Guesses", lambda: Unlimited(guesses))
    await replaced_by_a_stranger(world, anna, "26")
    await world.exited(boris)
    assert BURST <= len(guesses) <= BURST + boris.settings.patience / SECONDS_A_GUESS
    assert boris.end.reason.key == "net.host_gone"


class Unlimited:
    def __init__(self, taken):
        self._taken = taken

    def take(self):
        self._taken.append(trio.current_time())
        return True


async def cut_off_after_signing(world):
    """The table starts, and Boris hears nothing of it."""
    anna, boris = await waiting_room(world)
    anna.person = boris.person = True
    world.network.latency = (0.1, 0.1)
    vera = world.machine("Vera", person=True)
    joins(vera, anna)
    await world.until(lambda: anna.driver)
    world.network.part([boris], [anna, vera])
    await world.until(lambda: vera.driver and remarks(boris))
    return anna, boris, vera


def resumes(machine):
    machine.start(command(machine, partial(resume, machine.profile)))


@simulated
@with_real_commands
async def test_a_guest_cut_off_after_signing_keeps_its_seat_while_nobody_answers(world):
    _, boris, _ = await cut_off_after_signing(world)
    for _ in ("join", "a resume that is too early"):
        await world.exited(boris)
        assert boris.end.reason.key == "net.lost_after_signing"
        resumes(boris)
    world.network.heal()
    await world.until(lambda: boris.told(Started))


@simulated
@with_real_commands
async def test_a_day_later_such_a_seat_is_given_up(world):
    _, boris, _ = await cut_off_after_signing(world)
    await world.exited(boris)
    os.utime(boris.profile.unfinished()[0].journal, (1, 1))
    resumes(boris)
    await world.exited(boris)
    assert (boris.end.reason.key, boris.profile.unfinished()) == ("net.never_started", [])


@pytest.mark.parametrize("deals", [1, 9])
@simulated
@with_real_commands
async def test_another_room_of_the_host_does_not_cost_a_table_that_started(world, deals):
    anna, boris, _ = await cut_off_after_signing(world)
    anna.crash()
    await world.exited(anna)
    opens(anna, deals=deals)
    world.network.join([boris], [anna])
    await trio.sleep(15)
    assert boris.running and boris.profile.unfinished()


@pytest.mark.parametrize("forgery", ["another charter", "unsigned"])
@simulated
@with_real_commands
async def test_whoever_answers_cannot_hand_a_guest_a_false_table(world, forgery):
    anna, boris, vera = await cut_off_after_signing(world)
    true = anna.driver.signed_charter(anna.ledger.table)
    identities = [one.profile.identity for one in (anna, boris, vera)]
    false = {
        "another charter": signed_by_all(replace(true.charter, deals=9), identities),
        "unsigned": replace(true, signatures=(bytes(64), *true.signatures[1:])),
    }[forgery]
    anna.driver.signed_charter = lambda table: false
    world.network.join([boris], [anna])
    await trio.sleep(10)
    assert boris.running and not boris.driver
    world.network.heal()
    await world.until(lambda: boris.driver)
    assert boris.ledger.charter == true.charter


@simulated
@with_real_commands
async def test_a_guest_has_a_new_nonce_for_each_call(world, monkeypatch):
    nonces, receive = [], WaitingRoom.receive

    def noting(room, channel, request):
        nonces.append(request.nonce)
        return receive(room, channel, request)

    monkeypatch.setattr(WaitingRoom, "receive", noting)
    _, boris = await waiting_room(world)
    for wire in world.network.wires_of(boris):
        wire.reset()
    await world.until(lambda: len(remarks(boris)) == 2)
    assert len(set(nonces)) == len(nonces) > 1


@simulated
@with_real_commands
async def test_a_link_that_breaks_again_and_again_ends_in_an_error(world):
    _, boris = await waiting_room(world)
    for _ in range(10):
        for wire in world.network.wires_of(boris):
            wire.reset()
        await trio.sleep(3)
    assert boris.end.reason.key == "net.keeps_breaking"
