"""Tables that several tests read. One that plays on takes a `copy()`."""

from functools import cache

from p2pcards.table.ledger import Ledger, Phase
from tests.support.table import Table, at


@cache
def _moments():
    table, moments = Table("napoleon", 3, deals=2, seed=3), {}
    for deal in (0, 1, 2):
        for phase in (Phase.KEYS, Phase.SHUFFLE, Phase.SHARES, Phase.MOVE)[: 4 if deal else 3]:
            moments[phase, deal] = table.play(until=at(phase, deal)).copy()
    moments[Phase.SEAL, None] = table.play(until=at(Phase.SEAL)).copy()
    moments[Phase.SEALED, None] = table.play()
    return moments


def match_at(phase, deal=None):
    """One match of Napoleon, for three and of two deals, as that phase first opens."""
    return _moments()[phase, deal].copy()


def fed(table, start=None, stop=None):
    """A fresh ledger that has been given the table's closed rounds."""
    ledger = Ledger(table.signed, start)
    for closed in table.closed[ledger.round : stop]:
        for entry in closed.entries:
            ledger.add(ledger.check(entry, table.past))
    return ledger
