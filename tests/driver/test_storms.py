"""Seeded trouble, and a crash at every write and send. scripts/soak runs many more seeds."""

import subprocess
import sys
from functools import partial

import pytest

from tests.support.sampling import sampled
from tests.support.simulation.mixed_changes import mixed_changes
from tests.support.simulation.storm import storm
from tests.support.simulation.sweep import BLOWS, steps_of_a_match, struck_at
from tests.support.simulation.world import simulate

PARTS = 8


@pytest.mark.parametrize("seed", range(8))
def test_a_match_survives_a_storm(seed):
    simulate(storm, seed)


def test_a_seed_repeats_exactly_in_another_process(pytestconfig):
    soak = [sys.executable, pytestconfig.rootpath / "scripts" / "soak", "--seed", "0"]
    printed = subprocess.run(soak, capture_output=True, text=True, check=True).stdout
    assert printed.splitlines() == [*simulate(storm, 0).story(), "seed 0 passed"]
    assert "power cut" in printed


@pytest.mark.parametrize("part", range(PARTS))
def test_a_match_survives_a_blow_at_every_write_and_send_of_one_seat(part):
    for step in range(part, steps_of_a_match(), PARTS):
        simulate(partial(struck_at, step, BLOWS[step % len(BLOWS)]))


def test_a_host_and_its_bot_survive_a_blow_at_a_sample_of_their_writes_and_sends():
    steps = range(steps_of_a_match(bots=1))
    for step in sampled(steps, steps[::18]):
        simulate(partial(struck_at, step, BLOWS[step % len(BLOWS)], bots=1))


@pytest.mark.parametrize("seed", range(2))
def test_a_sitting_survives_changes_amid_faults(seed):
    simulate(mixed_changes, seed)
