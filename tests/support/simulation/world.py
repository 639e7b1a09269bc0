"""Runs a simulation. All that varies comes from its seed, so that a seed repeats exactly."""

import inspect
import os
import random
import tempfile
import zlib
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import lru_cache, partial, wraps
from pathlib import Path
from unittest.mock import patch

import trio
import trio.testing
from trio._core import _run as scheduler

from p2pcards.audit.together import compare
from p2pcards.audit.verdict import audit_file
from p2pcards.crypto import signature
from p2pcards.net.beacons import Beacon
from p2pcards.player.events import Finished
from p2pcards.player.settings import Settings
from p2pcards.store import disk
from p2pcards.table import deal
from p2pcards.table.seat import Seat
from tests.support.remembered_arithmetic import REMEMBERED
from tests.support.simulation.machine import Machine
from tests.support.simulation.wires import Network
from tests.support.simulation.witness import Witness
from tests.support.table import new_charter, past_the_lot, signed_by_all

# Every seat, and then the audit, verifies the same shuffles.
_REMEMBERED = [*REMEMBERED, (deal, "verify_shuffle", lru_cache(256)(deal.verify_shuffle))]


class World:
    def __init__(self, seed, folder):
        self.seed, self.folder = seed, folder
        self.nursery = None
        self.network = Network(self.random("network"))
        self.witness = Witness()
        self.machines = []
        self.trace = []
        self.work = 0.0
        """The most seconds that a proof or a search takes."""
        self.discovery = True
        self._names = {}
        self._working = self.random("work")
        self._watched = []

    def random(self, purpose):
        return random.Random(f"{self.seed}: {purpose}")

    def machine(self, name, *, patience=60.0, pace=0.0, person=False):
        machine = Machine(self, name, Settings(pace=pace, patience=patience))
        machine.person = person
        self.machines.append(machine)
        machine.install()
        self._names[machine.key] = name
        return machine

    def table(
        self,
        *names,
        game="napoleon",
        options=None,
        deals=1,
        bots=0,
        lot=False,
        standing=None,
        **habits,
    ):
        """The first hosts, and runs the bots. They start when the caller next waits.

        With no lot they sit in this order, and `standing` may change the one that they start from.
        """
        host, *_ = machines = [self.machine(name, **habits) for name in names]
        hosted = [host.profile.bot(f"Bot {number + 1}") for number in range(bots)]
        self._names.update((bot.identity.key, bot.name) for bot in hosted)
        profiles = [machine.profile for machine in machines] + hosted
        identities = [profile.identity for profile in profiles]
        everyone = [profile.name for profile in profiles]
        charter = new_charter(
            game, identities, self.random("charter"), deals=deals, options=options, names=everyone
        )
        members = [m if m.name in names else replace(m, operator=host.key) for m in charter.members]
        charter = replace(charter, members=tuple(members))
        if not lot:
            charter = past_the_lot(charter, **standing(charter) if standing else {})
        signed = signed_by_all(charter, identities)
        for machine in machines:
            machine.sit_down(
                signed, host, [(bot.name, "easy") for bot in hosted if machine is host]
            )
            machine.steps.clear()
            machine.start()
        return machines

    def name_of(self, key):
        return self._names.get(key, "a spectator")

    async def offload(self, work):
        await trio.sleep(self.work * self._working.random())
        return work()

    def record(self, machine, what, data=b""):
        self.trace.append((trio.current_time(), machine.name, what, zlib.crc32(data)))
        for condition, met in self._watched:
            if not met.is_set() and condition():
                met.set()

    def story(self):
        """All that happened, with a checksum of each message."""
        for moment, name, what, checksum in self.trace:
            yield f"{moment:9.4f} {name:6} {what}" + (f" {checksum:08x}" if checksum else "")

    async def until(self, condition, within=200):
        """Returns before the clock moves on from the event that made it true."""
        watch, deadline = (condition, trio.Event()), trio.current_time() + within
        self._watched.append(watch)
        try:
            while not watch[1].is_set() and not condition():
                assert trio.current_time() < deadline, f"stuck:\n{self.describe()}"
                with trio.move_on_after(0.5):
                    await watch[1].wait()
        finally:
            self._watched.remove(watch)

    async def exited(self, *machines):
        await self.until(lambda: not any(one.running for one in machines or self.machines))

    async def played_out(self, *machines):
        """They all finish at one table, with one transcript, which is valid. Returns its report."""
        machines = machines or self.machines
        await self.until(lambda: all(one.ledger.over for one in machines if one.driver))
        await self.until(lambda: all(_has_result(one) for one in machines))
        results = [one.told(Finished)[-1] for one in machines]
        assert len({(result.table, result.head, result.score) for result in results}) == 1
        assert len({result.transcript.read_bytes() for result in results}) == 1
        report = audit_file(results[0].transcript)
        assert report.verdict == "valid", report.reason
        return report

    def audit(self, *machines):
        """All their transcripts together."""
        return compare([audit_file(path) for one in machines for path in one.transcripts()])

    def describe(self):
        lines = []
        for one in self.machines:
            lines.append(f"{one.name}: {'running' if one.running else one.end}")
            if one.driver:
                at = one.ledger
                lines[-1] += f", {at.table.hex()[:6]} round {at.round} {at.phase} {set(at.awaited)}"
            lines += [f"    {event!r:.200}" for event in one.events[-3:]]
        return "\n".join(lines)

    async def _discover(self):
        """A seat that seeks another hears the beacons of those in reach."""
        while True:
            await trio.sleep(1)
            for one in self.machines:
                if not (self.discovery and one.mesh and one.mesh.seeking()):
                    continue
                for other in self.machines:
                    if other.answer and not self.network.apart(one, other):
                        table, port = other.ledger.table, other.address.port
                        beacon = Beacon(table, other.key, port, "", "", "", 0, 0, False, True)
                        one.mesh.heard(beacon, other.address)

    @contextmanager
    def _wired_in(self):
        def on_own_disk(action, path, *arguments):
            owner = next(one for one in self.machines if one.folder in path.parents)
            return getattr(owner.disk, action)(path, *arguments)

        def witnessed(seat, body, sign=Seat.sign):
            for machine in self.machines:
                for driver in (machine.seats.driver, *machine.seats.bots) if machine.seats else ():
                    if driver.copy.seat is seat and not machine.disk.dead:
                        self.witness.signing(machine, driver)
            return sign(seat, body)

        seeds = self.random("identities")
        replacements = [
            *_REMEMBERED,
            *(
                (disk, a, partial(on_own_disk, a))
                for a in ("write_at", "flush", "replace", "remove")
            ),
            (os, "fsync", lambda descriptor: None),
            (Seat, "sign", witnessed),
            (signature.Identity, "generate", lambda: signature.Identity(seeds.randbytes(32))),
        ]
        with ExitStack() as stack:
            for replacement in replacements:
                stack.enter_context(patch.object(*replacement))
            yield


def _has_result(machine):
    told = machine.told(Finished)
    return told and told[-1].table == machine.ledger.table.hex() and told[-1].sealed


def simulate(scenario, seed=0):
    """Runs `await scenario(world)`, and returns the world."""

    async def main(folder):
        world = World(seed, Path(folder))
        with world._wired_in():
            async with trio.open_nursery() as world.nursery:
                world.nursery.start_soon(world._discover)
                await scenario(world)
                for machine in world.machines:
                    machine.crash()
                world.nursery.cancel_scope.cancel()
        return world

    # trio shuffles its tasks. These two are its hooks for Hypothesis, which make that repeat.
    with (
        patch.object(scheduler, "_ALLOW_DETERMINISTIC_SCHEDULING", True),
        patch.object(scheduler, "_r", random.Random(seed)),
        tempfile.TemporaryDirectory() as folder,
    ):
        try:
            return trio.run(main, folder, clock=trio.testing.MockClock(autojump_threshold=0))
        except ExceptionGroup as group:
            error = group
        while isinstance(error, ExceptionGroup) and len(error.exceptions) == 1:
            error = error.exceptions[0]
        raise error


def simulated(test):
    """Makes a plain test of an async one whose first argument is a world."""

    @wraps(test)
    def run(**arguments):
        simulate(partial(test, **arguments))

    _, *parameters = inspect.signature(test).parameters.values()
    run.__signature__ = inspect.Signature(parameters)
    return run
