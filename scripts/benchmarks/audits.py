"""Auditing, and how it and a seat grow with the length of a match."""

import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

from p2pcards.audit.verdict import audit_file
from p2pcards.table.ledger import Phase
from scripts.benchmarks.figures import Figure, Run, seconds
from scripts.benchmarks.seats import BOT, peak_megabytes, table
from tests.support.processes import command
from tests.support.table import Table, at

# A child starts with its parent's peak memory, so a small parent has to do the asking.
_GO_BETWEEN = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


def one_deal(run: Run) -> Iterator[Figure]:
    folder = run.folder()
    for seed in count():
        played = Table("vnavalku", 4, seed=seed, level="random").play(until=at(Phase.KEYS, 1))
        lot = played.save(folder / "lot.transcript")
        moves = sum(closed.made is not None for closed in played.play().closed)
        if 100 <= moves <= 160:
            break
    whole = played.save(folder / "whole.transcript")
    took = median(
        seconds(partial(audit_file, whole)) - seconds(partial(audit_file, lot)) for _ in range(7)
    )
    yield run.units(f"audit of a 4-player deal of {moves} moves, one core", took, 3_000)
    copies = run.folder()
    for number in range(40):
        (copies / f"{number}.transcript").write_bytes(whole.read_bytes())
    wall, processor, _ = _audit(copies)
    yield Figure("  cores kept busy by a folder of 40", processor / wall, "cores")


def growth(run: Run) -> Iterator[Figure]:
    measured = []
    for deals in (100, 1000):
        with table(run, "napoleon", deals, [BOT] * 2) as seats:
            for deal in range(1, deals):
                seats[0].expect("dealt", deal=deal)
            memory = peak_megabytes(seats[0])
            measured.append((memory, *_audit(Path(seats[0].expect("finished")["transcript"]))))
    (seat, wall, _, audit), (long_seat, long_wall, processor, long_audit) = measured
    yield Figure("audit's time, 1,000 deals against 100", long_wall / wall, "times", 11)
    yield Figure("  its peak memory", long_audit / audit, "times", 1.1)
    yield Figure("  cores kept busy", processor / long_wall, "cores")
    yield Figure("a seat's peak memory, 1,000 deals against 100", long_seat / seat, "times", 1.1)


def _audit(path: Path) -> tuple[float, float, int]:
    """Seconds by the clock and of the processors, and the peak memory of the largest process."""
    began = time.perf_counter()
    argv = [sys.executable, "-c", _GO_BETWEEN, *command("audit", "--json", path)]
    processor, memory = subprocess.check_output(argv, text=True).split()
    return time.perf_counter() - began, float(processor), int(memory)
