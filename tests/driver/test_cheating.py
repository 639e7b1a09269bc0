"""Modified seats on the real wire: the cheat is named by all, and nobody else ever is."""

import random
from dataclasses import replace

import pytest
import trio

from p2pcards.audit.verdict import audit_file
from p2pcards.driver.links.messages import Accused, Head, Logged, Told
from p2pcards.player.events import Abandoned, Cheating, DealOver, Finished, Remark, Started
from p2pcards.table.entries import DealKey, Entry, Evidence, Shares, Stop, Turn
from p2pcards.table.ledger import Phase
from p2pcards.table.notices import Farewell
from tests.driver.scenes import (
    BALANCES,
    FOUR,
    POT,
    THREE,
    abandoned_deals,
    moved_on,
    names,
    reasons,
    thinking,
    with_a_score,
)
from tests.support.cheats import CHEATS
from tests.support.sampling import sampled
from tests.support.simulation.modified import (
    entry_of,
    holds_key,
    modified,
    mount,
    notice_of,
    tell_all,
    two_faced,
)
from tests.support.simulation.world import simulated


def assert_named(culprit, fault, honest):
    for machine in honest:
        (told,) = machine.told(Cheating)
        assert (told.culprit, told.reason.key) == (culprit.name, fault)
        report = audit_file(machine.transcripts()[0])
        assert (report.verdict, report.as_json()["culprit"]) == ("cheating", culprit.name)
        assert report.faults[0].reason == told.reason


def one_cheat_of_each_sort():
    """A sort is a kind of entry, a fault and a game. tests/table gives every cheat to a ledger."""
    sorts = {}
    for name, cheat in CHEATS.items():
        sorts.setdefault((cheat.kind, cheat.fault, cheat.game), name)
    return sorts.values()


@pytest.mark.parametrize("name", sampled(CHEATS, one_cheat_of_each_sort()))
@simulated
async def test_a_cheat_is_named_by_all_and_the_rest_go_on_with_the_score(world, name):
    cheat = CHEATS[name]
    standing = with_a_score if cheat.game == "napoleon" else None
    machines = world.table(
        *FOUR[: max(3, cheat.players)],
        game=cheat.game,
        options=cheat.options,
        deals=None,
        standing=standing,
    )
    vera = machines[2]
    for machine in machines:
        machine.level = "random"  # Its chance to break a rule comes sooner.
    culprits = mount(cheat, *[vera] if cheat.sure else machines)
    await world.until(lambda: vera.driver)
    holds_key(vera.driver, lambda: not vera.ledger.open)
    await world.until(lambda: culprits)
    honest = [machine for machine in machines if machine not in culprits]
    started = await moved_on(world, *honest)

    assert_named(culprits[0], cheat.fault, honest)
    assert names(started) == [machine.name for machine in honest]
    before = [honest[0].told(Started)[0], *honest[0].told(DealOver)][-1].score
    assert (started.score.by_name(), started.score.pot) == (before.by_name(), before.pot)


@simulated
async def test_the_match_without_the_cheat_ends_and_its_carried_score_checks(world):
    anna, boris, vera = world.table(*THREE, deals=2, standing=with_a_score)
    mount(CHEATS["wrong_share"], vera)
    started = await moved_on(world, anna, boris)
    assert started.score.by_name() == {name: BALANCES[name] for name in THREE}
    assert (started.score.pot, abandoned_deals(started.score)) == (POT, {"Vera": 1})
    await world.played_out(anna, boris)
    first, second = world.audit(anna)
    assert (first.verdict, second.verdict) == ("cheating", "valid")
    assert second.as_json()["carried_checked"]


@simulated
async def test_evidence_reaches_a_seat_that_the_cheat_has_no_link_to(world):
    anna, boris, vera = world.table(*THREE, lot=True)
    world.network.part([boris], [vera])
    mount(CHEATS["shuffle_that_doubles_a_card"], vera)
    await world.played_out(anna, boris)
    assert_named(vera, "faults.shuffle", [anna, boris])


@simulated
async def test_evidence_outlasts_a_power_cut(world):
    anna, boris = world.table("Anna", "Boris", person=True)
    mount(CHEATS["wrong_share"], boris)
    await world.until(lambda: anna.told(Cheating))
    anna.crash(power=True)
    boris.crash()
    anna.events.clear()
    await anna.resume()
    await world.until(lambda: anna.told(Cheating))
    assert_named(boris, "faults.share", [anna])


def another_bid(seat, body):
    if isinstance(body, Turn):
        legal = (sight := seat.sight()).state.legal(sight.faces)
        return next((turn for turn in map(seat.turn, legal) if turn != body), None)
    return None


TWINS = {
    "bid": another_bid,
    "shares": lambda seat, body: isinstance(body, Shares) and seat.shares(body.slots),
    "key and stop": lambda seat, body: isinstance(body, DealKey) and Stop(),
}


@pytest.mark.parametrize("apart", [False, True], ids=["linked", "revealed by heads"])
@pytest.mark.parametrize("twin", TWINS)
@simulated
async def test_two_versions_of_one_entry_are_found_out(world, twin, apart):
    anna, boris, vera = world.table(*THREE, deals=2, standing=with_a_score)
    versions = two_faced(vera, boris, TWINS[twin])
    if apart:
        # With the cheat as their only relay, each closes the round on its own version.
        world.network.part([anna], [boris])
        await world.until(lambda: versions)
        (forked,) = versions
        await world.until(lambda: min(anna.ledger.round, boris.ledger.round) > forked.round)
        assert anna.ledger.head != boris.ledger.head and not anna.told(Cheating)
        world.network.part([vera], [anna, boris])
        world.network.join([anna], [boris])
    started = await moved_on(world, anna, boris)
    assert_named(vera, "faults.two_versions", [anna, boris])
    assert (names(started), started.score.pot) == (["Anna", "Boris"], POT)


@simulated
async def test_a_fork_in_the_last_move_undoes_the_deal_for_all(world):
    anna, *_ = machines = world.table(*THREE, deals=3, standing=with_a_score, person=True)
    modified(*machines)
    for machine in machines:
        machine.reading = True
    await world.until(lambda: all(one.told(DealOver) for one in machines))
    last = anna.ledger.round - 1
    cheat = machines[anna.driver.copy.transcript.round(last)[0].author]
    honest = [one for one in machines if one is not cheat]
    for machine in honest:
        del machine.driver.copy.convict
        machine.driver.player.person = False
    await tell_all(cheat, Logged(cheat.ledger.table, entry_of(cheat, b"another", last)))
    started = await moved_on(world, *honest)
    assert started.score.by_name() == {name: BALANCES[name] for name in THREE}
    assert abandoned_deals(started.score) == {cheat.name: 1}


@simulated
async def test_evidence_after_the_seal_goes_into_a_file_of_its_own(world):
    anna, boris = world.table("Anna", "Boris", person=True)
    modified(boris)
    await world.played_out()
    await tell_all(boris, Logged(boris.ledger.table, entry_of(boris, Stop(), round=0)))
    await world.until(lambda: anna.told(Cheating) and anna.told(Remark))

    assert anna.told(Finished)[0].transcript.read_bytes() == boris.transcripts()[0].read_bytes()
    report = audit_file(anna.told(Remark)[0].text.values["path"])
    assert (report.verdict, report.as_json()["culprit"]) == ("cheating", "Boris")


@simulated
async def test_a_seat_with_evidence_against_it_gives_up(world):
    anna, _ = world.table("Anna", "Boris")
    modified(anna)
    anna.modify = None
    await thinking(world, anna)
    await tell_all(anna, Logged(anna.ledger.table, entry_of(anna, Stop(), round=0)))
    await world.exited()
    assert reasons(anna, Abandoned) == ["driver.named_as_cheat"]


@simulated
async def test_all_the_others_together_cannot_get_a_seat_named(world):
    anna, boris, vera = world.table(*THREE, deals=2)
    modified(boris, vera)
    await world.until(lambda: anna.told(DealOver))
    await thinking(world, anna)
    table, transcript = anna.ledger.table, anna.driver.copy.transcript
    history = [entry for n in range(transcript.rounds) for entry in transcript.round(n)]
    hers = [entry for entry in history if entry.author == 0]
    forged = [
        *(replace(entry, body=b"forged") for entry in hers),
        *(replace(entry, round=entry.round + 1) for entry in hers),
        replace(hers[-1], round=anna.ledger.round, previous=anna.ledger.head),
        replace(entry_of(boris, b"in her name"), author=0),
        Entry.signed(anna.profile.identity, bytes(32), 0, table, 0, b"at another table"),
    ]
    random.Random(0).shuffle(history)
    claims = [(entry,) for entry in forged + hers]
    claims += [(hers[0], hers[0]), (hers[0], hers[1]), (hers[0], forged[0]), (), tuple(hers[:3])]
    farewell = replace(notice_of(boris, Farewell(None)).notice, author=0)
    for machine in (boris, vera):
        await machine.links["Anna"].inject(
            *(Logged(table, entry) for entry in forged + history),
            *(Accused(table, Evidence(entries)) for entries in claims),
            Told(table, farewell),
            Head(table, 1, bytes(32), (0,), (), again=True),
        )
    await trio.sleep(1)
    anna.go_on()
    await world.played_out()
    assert not anna.told(Cheating)


@simulated
async def test_an_entry_that_comes_early_is_dropped_and_fetched_again(world):
    anna, boris = world.table("Anna", "Boris")
    held = []

    def swap_key_and_shuffle(to, message):
        if isinstance(message, Logged) and message.entry.round == 0 and not held:
            held.append(message)
            return []
        if isinstance(message, Logged) and len(held) == 1:
            held.append(message)
            return held[::-1]
        return [message]

    anna.tamper = swap_key_and_shuffle
    await world.played_out()
    assert [message.entry.round for message in held] == [0, 1]
    assert boris.ledger.phase is Phase.SEALED and not boris.told(Cheating)
