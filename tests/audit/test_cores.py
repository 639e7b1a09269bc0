"""An audit that is spread over processes ends as the strict one does."""

import signal
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.context import SpawnProcess

import pytest

from p2pcards.audit import cores
from p2pcards.audit.cores import processes
from p2pcards.audit.verdict import audit_file
from p2pcards.games.catalogue import NAMES, find_game
from p2pcards.store.transcript import Round
from p2pcards.table.ledger import Phase
from tests.audit.tables import (
    check_each_entry_once,  # noqa: F401
    sealed,
    three_at,
    write,
)
from tests.support.cheats import CHEATS
from tests.support.table import Table, at


def colluding(cheat, rounds):
    """All seats take one false proof, and go on for some rounds as if it were true."""
    table = three_at(Phase.KEYS, 1)
    fault = table.cheat(CHEATS[cheat])
    table.ledger.faults.clear()
    (entry,) = fault.evidence.entries
    if closed := table.ledger.add(table.ledger.examine(entry, lambda proof: True)):
        table.closed.append(closed)
    return table.play(until=lambda table: table.ledger.round > entry.round + rounds)


@pytest.mark.parametrize(
    ("cheat", "rounds"),
    [("shuffle_proof_from_another_table", 1000), ("share_proof_from_another_table", 0)],
)
def test_a_false_proof_is_caught_although_it_was_first_taken_as_true(tmp_path, cheat, rounds):
    path = colluding(cheat, rounds).save(tmp_path / "t")
    with ThreadPoolExecutor(2) as pool:
        report = cores.audit_shared(path, pool, 1, lambda offset: None)
    assert report.verdict == "cheating"
    assert report.as_json() == audit_file(path).as_json()


def test_a_share_that_opens_no_card_is_cheating_and_no_exception(tmp_path):
    table = three_at(Phase.MOVE, 1)
    fault = table.cheat(CHEATS["card_played_with_a_wrong_share"])
    table.ledger.faults.clear()
    path = write(tmp_path / "t", [*table.records(), Round(fault.evidence.entries)])
    with ThreadPoolExecutor(2) as pool:
        report = cores.audit_shared(path, pool, 1, lambda offset: None)
    assert [found.reason.key for found in report.faults] == ["faults.share"]


def test_real_processes_give_each_file_its_own_report_in_order(tmp_path, monkeypatch):
    monkeypatch.setattr(cores, "WORTH_SHARING", 1)
    monkeypatch.setattr(cores, "core_count", lambda: 2)
    paths = [tmp_path / "missing", sealed().save(tmp_path / "long")]
    for name in NAMES:
        table = Table.seated(name, find_game(name).players[0]).play(until=at(Phase.SHUFFLE))
        paths.append(table.save(tmp_path / name))
    paths.append(three_at(Phase.MOVE, 1).save(tmp_path / "mid-deal"))
    shares = []
    missing, *reports = cores.audit_files(paths, shares.append)
    assert isinstance(missing, FileNotFoundError)
    assert [one.as_json() for one in reports] == [audit_file(one).as_json() for one in paths[1:]]
    assert shares == sorted(shares) and shares[-1] == 1


def test_ctrl_c_is_held_only_while_a_worker_starts(monkeypatch):
    def held():
        return signal.SIGINT in signal.pthread_sigmask(signal.SIG_BLOCK, ())

    at_start, start = [], SpawnProcess.start
    monkeypatch.setattr(SpawnProcess, "start", lambda self: (at_start.append(held()), start(self)))
    with processes(1) as pool:
        in_worker = pool.submit(signal.pthread_sigmask, signal.SIG_BLOCK, ()).result()
    assert (at_start, signal.SIGINT in in_worker, held()) == ([True], False, False)
