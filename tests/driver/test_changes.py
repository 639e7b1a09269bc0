"""Changing a table by agreement: a last deal, proposals, bots and stand-ins."""

from functools import partial

import pytest
import trio

from p2pcards.audit.report import Carry
from p2pcards.player import intents
from p2pcards.player.events import (
    DealOver,
    Finished,
    GoOnAsked,
    Hurried,
    Knocked,
    Moved,
    NextDealAsked,
    Planned,
    Proposed,
    Refused,
    Started,
    StoodIn,
    YourTurn,
)
from p2pcards.player.interface import End
from p2pcards.store.disk import CannotWrite
from p2pcards.table.ledger import Phase
from tests.driver.scenes import (
    THREE,
    abandoned_deals,
    moved_on,
    names,
    reasons,
    thinking,
    with_a_score,
)
from tests.support.simulation.sweep import BLOWS
from tests.support.simulation.world import simulate, simulated


def assert_a_valid_chain(world, machine, tables):
    reports = world.audit(machine)
    assert [report.verdict for report in reports] == ["valid"] * tables
    assert all(report.carry is Carry.CHECKED and not report.split for report in reports[1:])
    return reports


def balances(score):
    return {record.name: record.balance for record in score.records}


@simulated
async def test_a_last_deal_counts_and_the_others_go_on_unasked_with_the_pot(world):
    anna, boris, vera = world.table(*THREE, deals=3, standing=with_a_score)
    anna.person = True
    await thinking(world, vera)
    vera.intend(intents.LastDeal())
    vera.go_on()
    started = await moved_on(world, anna, boris)
    await world.exited(vera)

    (last,), (result,) = vera.told(DealOver), vera.told(Finished)
    assert (names(started), started.score) == (["Anna", "Boris"], last.score)
    assert (vera.end, result.goes_on, result.score.pot) == (End.FINISHED, True, 0)
    assert balances(result.score)["Vera"] == balances(last.score)["Vera"]
    assert Planned("Vera", "last") in anna.events and not anna.told(GoOnAsked)
    await world.played_out(anna, boris)
    assert len(anna.told(Finished)) == 1 and not abandoned_deals(started.score)
    assert_a_valid_chain(world, anna, 2)


@simulated
async def test_a_last_deal_of_one_of_two_ends_the_match_for_both(world):
    anna, boris = world.table("Anna", "Boris", deals=5, person=True)
    await thinking(world, boris)
    boris.intend(intents.LastDeal())
    boris.go_on()
    await world.played_out()
    await world.exited(boris)
    assert anna.running and not boris.told(Finished)[-1].goes_on


@pytest.mark.parametrize("then", [intents.SitIn(), intents.EndMatch()])
@simulated
async def test_a_last_deal_can_be_taken_back_and_a_stop_outranks_it(world, then):
    anna, _, vera = world.table(*THREE, deals=2)
    await thinking(world, vera)
    vera.intend(intents.LastDeal())
    await trio.sleep(0.1)
    (vera if then == intents.SitIn() else anna).intend(then)
    await trio.sleep(0.1)
    vera.go_on()
    report = await world.played_out()
    assert len(report.deals) == (2 if then == intents.SitIn() else 1)
    assert len(anna.driver.tables) == 1


@simulated
async def test_a_change_waits_for_a_person_who_is_reading_the_result(world):
    anna, boris, vera = world.table(*THREE, deals=3)
    anna.person = anna.reading = True
    await world.until(lambda: vera.told(Started))
    vera.intend(intents.LastDeal())
    await world.until(lambda: anna.told(NextDealAsked))
    await trio.sleep(20)
    assert len(anna.told(Started)) == 1
    anna.go_on()
    await moved_on(world, anna, boris)


@simulated
async def test_another_game_is_a_new_match_with_the_same_people_and_a_spectator(world):
    anna, boris = world.table("Anna", "Boris", bots=1, deals=4)
    anna.person = True
    await thinking(world, boris)
    watcher = world.machine("Watcher")
    watcher.watch(anna)
    await world.until(lambda: watcher.told(Started))
    anna.intend(intents.Propose("  Наполеон STAKE = 7 deals=1"))
    await world.until(lambda: boris.told(Proposed))
    boris.intend(intents.Vote(True))
    boris.go_on()
    started = await moved_on(world, anna, boris, watcher)

    assert boris.told(Proposed)[0].text == "napoleon stake=7 deals=1"
    assert anna.told(Proposed)[-1].agreed == ("Anna", "Boris")
    assert (started.game.options["stake"], started.deals, started.score.deals) == (7, 1, 0)
    await world.played_out(anna, boris, watcher)
    assert [len(one.told(Finished)) for one in (anna, boris, watcher)] == [2, 1, 1]
    assert_a_valid_chain(world, boris, 2)


@pytest.mark.parametrize("answer", [[], [intents.Vote(False)]], ids=["silence", "no"])
@simulated
async def test_a_proposal_that_is_not_agreed_holds_nobody_up(world, answer):
    anna, boris = world.table("Anna", "Boris", deals=2)
    boris.agreeable = False
    await thinking(world, boris)
    anna.intend(intents.Propose("podkidnoy"))
    await world.until(lambda: boris.told(Proposed))
    boris.intend(*answer)
    boris.go_on()
    await world.until(lambda: anna.told(Finished) and boris.told(Finished), within=1)
    assert anna.told(Proposed)[-1].declined == ("Boris",) * len(answer)
    assert len((await world.played_out()).deals) == 2


@pytest.mark.parametrize("after_the_result", [False, True])
@simulated
async def test_a_new_match_can_follow_one_that_has_run_its_length(world, after_the_result):
    anna, boris = world.table("Anna", "Boris", person=after_the_result)
    await world.until(lambda: anna.told(Finished if after_the_result else Started))
    anna.intend(intents.Propose("podkidnoy"))
    started = await moved_on(world, anna, boris)
    assert (started.game.name, started.deals) == ("podkidnoy", None if after_the_result else 1)


@simulated
async def test_a_bot_comes_and_goes_and_the_match_goes_on(world):
    anna, boris = world.table("Anna", "Boris", deals=3)
    await thinking(world, anna)
    boris.intend(intents.Propose("bot random"))
    await world.until(lambda: anna.told(Proposed))
    anna.intend(intents.Vote(True))
    anna.go_on()
    with_bot = await moved_on(world, anna, boris)
    assert [(one.name, one.operator) for one in with_bot.players][2] == ("Bot 1", "Boris")
    assert with_bot.score.deals == 1

    await thinking(world, anna)
    boris.crash()
    await boris.resume()
    anna.intend(intents.Propose("without bot 1"))
    await world.until(lambda: anna.told(Proposed)[-1].agreed == ("Anna", "Boris"))
    anna.go_on()
    without = await moved_on(world, anna, boris, tables=3)
    assert names(without) == ["Anna", "Boris"] and "Bot 1" in balances(without.score)
    await world.played_out()
    assert_a_valid_chain(world, anna, 3)
    assert not list(boris.profile.bot("Bot 1").folder.glob("tables/*.journal"))


@simulated
async def test_a_player_alone_with_bots_changes_the_table_with_no_vote(world):
    (anna,) = world.table("Anna", bots=1, deals=3, person=True)
    await world.until(lambda: anna.told(Started))
    anna.intend(intents.Propose("bot easy"))
    assert names(await moved_on(world, anna)) == ["Anna", "Bot 1", "Bot 2"]
    anna.intend(intents.SitOut(), intents.Propose("durak-pairs"))
    assert (await moved_on(world, anna, tables=3)).game.name == "durak-pairs"
    assert reasons(anna, Refused) == ["change.too_few_without_you"]


@simulated
async def test_a_newcomer_and_a_leaver_at_once_are_two_sealed_tables(world):
    anna, boris, vera = world.table(*THREE, deals=2)
    await thinking(world, vera)
    gleb = world.machine("Gleb")
    gleb.knock(anna)
    await world.until(lambda: anna.told(Knocked))
    anna.intend(intents.Admit("Gleb", True))
    vera.intend(intents.LastDeal())
    await trio.sleep(1)
    vera.go_on()
    assert names(await moved_on(world, anna, boris, tables=3)) == ["Anna", "Boris", "Gleb"]
    await world.played_out(anna, boris, gleb)
    assert [len(one.deals) for one in assert_a_valid_chain(world, anna, 3)] == [1, 0, 1]
    await world.exited(vera)
    assert vera.end is End.FINISHED


@simulated
async def test_a_stand_in_plays_through_deals_and_tables_until_the_player_is_back(world):
    anna, boris, vera = world.table(*THREE, deals=3, pace=0.1)
    anna.person = anna.reading = True
    await thinking(world, anna)
    turns = len(anna.told(YourTurn))
    anna.intend(intents.StandIn("random"))
    vera.intend(intents.LastDeal())
    await moved_on(world, anna, boris)
    await world.until(lambda: anna.ledger.phase is Phase.MOVE and anna.ledger.awaited == {0})
    assert len(anna.told(YourTurn)) == turns and not anna.told(NextDealAsked)

    anna.intend(intents.Back())
    await trio.sleep(5)
    moves = len(anna.told(Moved))
    assert len(anna.told(YourTurn)) == turns + 1
    assert boris.told(StoodIn) == [StoodIn("Anna", True)] * 2 + [StoodIn("Anna", False)]
    await trio.sleep(5)
    assert len(anna.told(Moved)) == moves


@simulated
async def test_a_thinker_is_warned_before_anyone_is_asked_and_is_not_called_absent(world):
    anna, boris, _ = world.table(*THREE, person=True)
    await thinking(world, boris)
    await world.until(lambda: boris.told(Hurried))
    warned_at = trio.current_time()
    await world.until(lambda: anna.told(GoOnAsked))
    assert trio.current_time() - warned_at > 13
    assert anna.told(GoOnAsked) == [GoOnAsked(("Boris",), True, thinking=("Boris",))]
    boris.go_on()
    await world.until(lambda: boris.told(Hurried)[-1] == Hurried(()))


async def struck_while_changing(step, blow, victim, world):
    """Vera leaves and Boris brings a bot. The blow comes after the last move of the deal."""
    machines = anna, boris, vera = world.table(*THREE, deals=3, standing=with_a_score)
    struck = machines[victim]
    await thinking(world, vera)
    vera.intend(intents.LastDeal())
    boris.intend(intents.Propose("bot random"))
    await world.until(lambda: vera.told(Proposed))
    vera.intend(intents.Vote(True))
    await trio.sleep(0.1)
    vera.go_on()
    await world.until(lambda: any(one.told(DealOver) for one in machines))
    strike = (
        struck.fill_disk if blow == "full disk" else partial(struck.crash, power=blow != "kill")
    )
    struck.fuse = (step, strike)
    await world.exited(struck)
    if struck.end is None or isinstance(struck.end, CannotWrite):
        await trio.sleep(2)
        await struck.resume()
    await world.exited()
    reports = world.audit(anna)
    assert {report.verdict for report in reports} == {"valid"} and not reports[0].split
    final = reports[-1].ledger.score()
    assert (final.deals, abandoned_deals(final)) == (3, {}), world.describe()


@pytest.mark.parametrize("victim", range(3))
def test_a_change_survives_a_crash_at_a_sample_of_its_steps(victim):
    for step in range(victim * 10, 70, 41):
        simulate(partial(struck_while_changing, step, BLOWS[step % len(BLOWS)], victim))
