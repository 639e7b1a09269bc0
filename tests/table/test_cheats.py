"""Every modified seat of the catalogue is refused, named and given the right reason."""

from functools import cache

import pytest

from p2pcards.table.entries import Fault
from p2pcards.table.ledger import Phase
from p2pcards.words import LANGUAGES
from tests.support.cheats import CHEATS
from tests.support.table import Table


@cache
def attempts(game, players):
    """Tries each cheat at its first moment. A refused entry changes nothing, so play goes on."""
    waiting = [cheat for cheat in CHEATS.values() if (cheat.game, cheat.players) == (game, players)]
    table, tried = Table(game, players, deals=8, seed=1), {}
    while waiting and table.ledger.phase is not Phase.SEAL:
        seat, honest = table.writer, table.honest_body()
        for cheat in list(waiting):
            if (forged := cheat.forge(seat, honest, table.history)) is not None:
                entry = table.entry(forged)
                tried[cheat.name] = entry, table.ledger.check(entry, table.past)
                waiting.remove(cheat)
        table.step(honest)
    return tried


@pytest.mark.parametrize("cheat", CHEATS.values(), ids=CHEATS)
def test_a_cheat_is_named_with_its_reason(cheat):
    entry, fault = attempts(cheat.game, cheat.players)[cheat.name]
    assert isinstance(fault, Fault)
    assert (fault.reason.key, fault.author) == (cheat.fault, entry.author)
    assert fault.evidence.entries == (entry,)
    assert len({fault.reason.text(language) for language in LANGUAGES}) == len(LANGUAGES)


def test_the_sure_cheats_come_to_every_seat_within_the_first_deal():
    for game, players in sorted({(c.game, c.players) for c in CHEATS.values() if c.sure}):
        table = Table(game, players, seed=2)
        waiting = {
            (cheat, author)
            for cheat in CHEATS.values()
            for author in range(players)
            if cheat.sure and (cheat.game, cheat.players) == (game, players)
        }
        while waiting and table.ledger.phase is not Phase.SEAL:
            seat, honest = table.writer, table.honest_body()
            waiting = {
                (cheat, author)
                for cheat, author in waiting
                if author != seat.author or cheat.forge(seat, honest, table.history) is None
            }
            table.step(honest)
        assert not waiting
