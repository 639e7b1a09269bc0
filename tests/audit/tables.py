"""Real tables for the audit's tests. Each is played once, and a test gets its own branch."""

from dataclasses import replace
from functools import cache
from operator import call

import pytest

from p2pcards.audit.together import compare
from p2pcards.audit.verdict import audit_file
from p2pcards.store.transcript import transcript_bytes
from p2pcards.table import ledger
from p2pcards.table.ledger import Ledger, Phase
from p2pcards.table.notices import Farewell, Notice, Wish
from p2pcards.table.successor import successor
from tests.support.table import Table, at

_EXAMINED = {}


@pytest.fixture(autouse=True)
def check_each_entry_once(monkeypatch):
    """Thousands of files share their rounds. The real checks run, once for each input."""
    examine = Ledger.examine

    def examine_once(self, entry, verify=call):
        if verify is not call:
            return examine(self, entry, verify)
        if (key := (self.head, entry)) not in _EXAMINED:
            _EXAMINED[key] = examine(self, entry)
        return _EXAMINED[key]

    monkeypatch.setattr(Ledger, "examine", examine_once)
    monkeypatch.setattr(ledger, "signed_by", cache(ledger.signed_by))


@cache
def _played(phase, deal):
    if (phase, deal) == (Phase.KEYS, 0):
        return Table("napoleon", 3, deals=2, seed=1)
    earlier = (Phase.KEYS, 2) if phase is Phase.SEALED or phase is Phase.SEAL else None
    earlier = earlier or (Phase.KEYS, deal - (phase is Phase.KEYS))
    return _played(*earlier).copy().play(until=at(phase, deal))


def three_at(phase, deal=None):
    """Anna, Boris and Вера in a match of two deals of Napoleon."""
    return _played(phase, deal).copy()


def sealed():
    return three_at(Phase.SEALED)


def going_on(table, without=(), *, rematch=False, charter=None, **cited):
    """The successor's table, just signed. `cited` falsifies what it says of the earlier one."""
    charter = charter or successor(table.ledger, Wish(without, rematch=rematch))
    charter = replace(charter, continues=replace(charter.continues, **cited))
    return Table(charter=charter, identities=table.identities)


def farewell(table, author, to=None):
    said = Farewell(to.signed if to else None)
    return Notice.signed(table.identities[author], table.ledger.charter, 1, said)


def write(path, records, tail=b""):
    path.write_bytes(transcript_bytes(records) + tail)
    return path


def together(folder, *tables):
    """The reports on these tables, or lists of records, audited together."""
    files = (table if isinstance(table, list) else table.records() for table in tables)
    paths = [write(folder / f"{place}.transcript", file) for place, file in enumerate(files)]
    return compare([audit_file(path) for path in paths])
