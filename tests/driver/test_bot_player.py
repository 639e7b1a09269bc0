"""A bot's pace, and that a bot named by a text is never anything but a level."""

from dataclasses import replace

import pytest
import trio

from p2pcards.driver.bot_player import BotPlayer
from p2pcards.driver.resources import Resources
from p2pcards.player import events, intents
from p2pcards.policy.proposals import read_change
from p2pcards.ui.model.change_text import proposal_text
from p2pcards.words import UserError
from tests.driver.scenes import reasons, thinking
from tests.support.simulation.world import simulated
from tests.ui.open_table import PROPOSAL

TURN = events.YourTurn(b"head", (), (), None, None)


async def delays(pace, *deals):
    """How long each move took, given each deal's thoughts."""
    thoughts = iter([thought for deal in deals for thought in deal])
    player = BotPlayer(lambda turn: trio.sleep(next(thoughts)), pace, Resources())

    async def move(number):
        asked = trio.current_time()
        player.tell(replace(TURN, deal=number))
        await player.next_intent()
        return round(trio.current_time() - asked, 6)

    return [[await move(number) for _ in deal] for number, deal in enumerate(deals, 1)]


async def test_an_overrun_goes_at_a_multiple_of_the_pace_which_is_then_kept(autojump_clock):
    assert await delays(0.5, [0, 0.4, 0.6, 0.1, 0.9, 1.2, 0]) == [[0.5, 0.5, 1, 1, 1, 1.5, 1.5]]


async def test_a_longer_delay_lasts_until_a_whole_deal_has_not_needed_it(autojump_clock):
    deals = [1.5, 0], [0, 1.1], [0, 0.9], [0, 0]
    assert await delays(1, *deals) == [[2, 2], [2, 2], [2, 2], [1, 1]]


async def test_a_machine_that_slept_during_a_thought_does_not_slow_the_rest(autojump_clock):
    assert await delays(1, [3600.5, 0.2]) == [[3601, 1]]


async def test_no_pace_holds_nothing_back(autojump_clock):
    assert await delays(0, [0.7, 0.1]) == [[0.7, 0.1]]


@pytest.fixture
def file_bot(tmp_path):
    """A bot that leaves a mark if it is ever loaded."""
    (tmp_path / "bot.py").write_text(f"open({str(tmp_path / 'loaded')!r}, 'w')\nplay = print\n")
    yield f"{tmp_path / 'bot.py'}:play"
    assert not (tmp_path / "loaded").exists()


def test_a_journal_cannot_name_a_file(file_bot):
    with pytest.raises(UserError, match="unknown bot level"):
        BotPlayer(file_bot, 0, Resources())


def test_a_peers_proposal_cannot_name_a_file():
    with pytest.raises(UserError, match="unknown bot level"):
        read_change("bot bot.py:play")


def test_a_level_that_only_a_later_release_has_is_shown_as_its_word():
    assert "(wizard)" in proposal_text(replace(PROPOSAL, game=None, bot="Bot 1", level="wizard"))


@simulated
async def test_a_stand_in_and_a_proposed_bot_cannot_be_a_file(world):
    anna, _ = world.table("Anna", "Boris", deals=2)
    await thinking(world, anna)

    anna.player.intend(intents.StandIn("bot.py:play"))
    anna.player.intend(intents.Propose("bot bot.py:play"))
    anna.player.intend(intents.Propose("bot mybot"))
    await world.until(lambda: len(anna.told(events.Refused)) == 3)

    assert reasons(anna, events.Refused) == ["bots.unknown_level"] * 3
    assert not anna.told(events.StoodIn) and not anna.told(events.Proposed)


@simulated
async def test_a_turn_that_a_stand_in_gives_back_has_the_deal_so_far(world):
    anna, _ = world.table("Anna", "Boris", game="podkidnoy", pace=1.0)
    await world.until(lambda: anna.told(events.Moved))
    await thinking(world, anna)
    anna.player.intend(intents.StandIn("easy"))
    made = len(anna.told(events.Moved))
    await world.until(lambda: len(anna.told(events.Moved)) > made + 2)

    anna.player.intend(intents.Back())
    turn = await thinking(world, anna)

    told = [(one.seat, one.move, one.automatic) for one in anna.told(events.Moved)]
    assert [(one.seat, one.move, one.automatic) for one in turn.history.moves] == told
