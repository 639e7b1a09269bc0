"""The full screen, as a real process in a real pseudo-terminal."""

import re
import signal
import sys

import pytest

from p2pcards.audit.verdict import audit_file
from p2pcards.store.preferences import remember
from p2pcards.store.profile import find_profile
from tests.support.processes import command
from tests.support.sampling import sampled
from tests.support.terminal import CTRL_C, ENTER, ESCAPE, LEFT, RIGHT, Terminal
from tests.ui.person import offered_move, play_until, practice, type_line


def await_turn(terminal):
    return terminal.wait_until(lambda: offered_move(terminal), "a turn")


def hand(terminal):
    return terminal.lines[-8:-3]


def inks(terminal, signs):
    """The colours in which the hand has each sign."""
    rows = [terminal.screen.buffer[y] for y in range(16, 21)]
    cells = [cell for row in rows for cell in row.values()]
    return {sign: {cell.fg for cell in cells if cell.data == sign} for sign in signs}


def past_the_cut(terminal):
    if await_turn(terminal).startswith(("cut", "снимаю")):
        type_line(terminal, "cut 9")
        await_turn(terminal)


@pytest.mark.parametrize("game", sampled(["napoleon", "vnavalku-3"], ["napoleon"]))
def test_a_whole_deal_is_typed_and_read_back_and_the_terminal_is_as_it_was(game, data_folder):
    with practice(data_folder, game) as terminal:
        moves = play_until("The match is over", terminal)
        fingerprint = re.search(r"should have: ([0-9a-f ]{19})", terminal.text)[1]
        terminal.send(RIGHT * 2 + ENTER)
        assert terminal.wait_for_exit() == 0
        terminal.assert_restored()
        assert moves and fingerprint in terminal.text and not terminal.alternate
        (transcript,) = find_profile("Anna").transcripts()
        assert str(transcript) in terminal.output
    verdict = audit_file(transcript).as_json()
    assert verdict["verdict"] == "valid"
    assert verdict["head"].startswith(fingerprint.replace(" ", ""))


def test_ctrl_c_restores_the_terminal_and_keeps_the_seat_with_its_hand(data_folder, loopback):
    with practice(data_folder) as terminal:
        await_turn(terminal)
        cards = hand(terminal)
        terminal.send(CTRL_C)
        terminal.wait_for_exit()
        terminal.assert_restored()
        assert "p2pcards resume --name Anna" in terminal.text
    with Terminal(command("resume", "--name", "Anna", on=loopback), home=data_folder) as terminal:
        await_turn(terminal)
        assert hand(terminal) == cards


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_restores_the_terminal(name, data_folder):
    with practice(data_folder) as terminal:
        await_turn(terminal)
        terminal.process.send_signal(signal.Signals[name])
        assert terminal.wait_for_exit() >= 0
        terminal.assert_restored()
        assert "Your seat is kept" in terminal.text


def test_closing_the_window_ends_the_program(data_folder):
    with practice(data_folder) as terminal:
        await_turn(terminal)
        terminal.hang_up()
        assert terminal.wait_for_exit() >= 0


FAILING = """
import trio
from p2pcards.cli.failures import report
from p2pcards.ui.table_session import run_at_table
from p2pcards.player.events import Moved
from p2pcards.player.interface import End
from p2pcards.games.base import Move
from p2pcards.words import Phrase, UserError

async def refused(player):
    raise UserError(Phrase("console.not_now"))

async def undrawable(player):
    player.tell(Moved(9, Move("take"), False))
    await player.next_intent()
    return End.KEPT

try:
    run_at_table({}, plain=False, practice=False)
except Exception as error:
    raise SystemExit(report(error))
"""


@pytest.mark.parametrize(("sit", "told"), [("refused", "cannot be done"), ("undrawable", "a bug")])
def test_an_error_on_either_thread_restores_the_terminal(sit, told, data_folder):
    with Terminal([sys.executable, "-c", FAILING.format(sit)], home=data_folder) as terminal:
        assert terminal.wait_for_exit() == 2
        terminal.assert_restored()
        assert "\x1b[?1049h" in terminal.output
        assert re.match(f"error: .*{told}", terminal.text)


def test_a_small_terminal_says_so_and_a_large_one_is_used(data_folder):
    with practice(data_folder) as terminal:
        move = await_turn(terminal)
        terminal.resize(40, 10)
        terminal.wait_for("too small: 40x10")
        terminal.resize(130, 40)
        terminal.wait_until(lambda: "╭ Log" in terminal.text and offered_move(terminal) == move)
        assert "╭───────╮" in terminal.text and len(terminal.lines[1]) == 130
        terminal.resize(80, 24)
        terminal.wait_until(lambda: "╭───╮" in terminal.text and offered_move(terminal) == move)


def test_the_mouse_and_the_hint_make_moves(data_folder):
    with practice(data_folder, "vnavalku") as terminal:
        past_the_cut(terminal)
        terminal.send("!")
        hinted = terminal.wait_until(lambda: re.search(r"Hint: (\w+) ?(\S*)", terminal.text))
        x, y = terminal.find("▲" if hinted[2] else "▶take◀")
        terminal.click(x, y - 2 * bool(hinted[2]))
        terminal.wait_until(lambda: re.search(f"Anna {hinted[1]}s.*{hinted[2]}", terminal.text))


def test_chat_is_edited_with_alt_and_erased_by_escape_alone(data_folder):
    def await_line(text, cursor):
        terminal.wait_until(lambda: terminal.lines[-2].endswith(text), text)
        x, y = terminal.find(cursor)
        terminal.wait_until(lambda: (terminal.screen.cursor.x, terminal.screen.cursor.y) == (x, y))

    with practice(data_folder) as terminal:
        await_turn(terminal)
        terminal.send("/\x1b[3~one 漢字 two" + ESCAPE + "x" + ESCAPE + "и" + LEFT + "!")
        await_line("one 漢字! two", cursor=" two")
        terminal.send(ESCAPE)
        await_turn(terminal)
        assert terminal.bells == 1
        terminal.send("/three" + ESCAPE + CTRL_C)
        terminal.wait_for_exit()
        assert "Your seat is kept" in terminal.text


def test_the_bell_and_the_title_call_a_player_in_another_window(data_folder):
    with practice(data_folder) as terminal:
        await_turn(terminal)
        terminal.wait_until(lambda: terminal.screen.title.startswith("Your turn"))
        assert terminal.bells == 1


def test_four_colours_tell_every_suit_apart_and_the_bell_can_be_off(data_folder):
    remember(colours="four", bell="off")
    with practice(data_folder, "vnavalku", "--set", "pack=full") as terminal:
        past_the_cut(terminal)
        colours = [ink for ink in inks(terminal, "♣♦♥♠").values() if ink]
        assert len(set.union(*colours)) == len(colours) >= 3
        assert terminal.bells == 0 and "\ufe0f" not in terminal.output


def test_no_color_leaves_the_suits_and_the_cursor_to_their_shapes(data_folder):
    with practice(data_folder, "vnavalku", env={"NO_COLOR": "1"}) as terminal:
        past_the_cut(terminal)
        terminal.send(RIGHT)
        terminal.wait_for("▲", "▶take◀")
        cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
        assert {cell.fg for cell in cells} | {cell.bg for cell in cells} == {"default"}
        assert len(re.findall("[♣♦♥♠]", "".join(hand(terminal)))) >= 17


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r"])
def test_suits_are_letters_where_the_encoding_has_no_signs(encoding, data_folder):
    with practice(data_folder, "napoleon", "--lang", "ru", encoding=encoding) as terminal:
        await_turn(terminal)
        assert len(re.findall("[тбчп]", "".join(hand(terminal)))) == 5
        assert "?" not in "".join(terminal.lines[:15])


def test_suits_are_letters_on_request(data_folder):
    remember(suits="letters")
    with practice(data_folder) as terminal:
        await_turn(terminal)
        assert len(re.findall("[CDHS]", "".join(hand(terminal)))) == 5
