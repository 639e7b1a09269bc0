"""From a bare `p2pcards`, in real pseudo-terminals on a private network."""

import re
import subprocess
import sys

import pytest

from p2pcards.store.preferences import is_first_run, load_preferences
from tests.support.processes import command
from tests.support.sampling import sampled
from tests.support.terminal import CTRL_C, DOWN, ENTER, ESCAPE, RIGHT, UP, Terminal
from tests.ui.person import play_until, type_line

WORDS = {
    "en": ("n", "Open a new table", "Waiting room, 1 of 2", "Napoleon", "Deal 1 is over", "says"),
    "ru": ("т", "Открыть новый стол", "Собираемся, 1 из 2", "Наполеон", "1 окончена", "говорит"),
}


def lobby(host, home, *flags, **terminal):
    return Terminal(command(*flags, on=host), home=home, **terminal)


@pytest.mark.parametrize("language", sampled(WORDS, ["ru"]))
def test_two_people_go_from_the_lobby_to_the_end_of_a_deal(language, lab, tmp_path):
    key, new_table, room, game, over, says = WORDS[language]
    env = {"LANGUAGE": language}
    with (
        lobby(lab.host(), tmp_path / "a", env={**env, "LOGNAME": "Аня"}) as anna,
        lobby(lab.host(), tmp_path / "b", env={**env, "LOGNAME": "Boris"}) as boris,
    ):
        anna.wait_for(new_table)
        anna.send(key + RIGHT * 4 + DOWN + "2" + ENTER)
        anna.wait_for(room)
        assert re.search(r"10\.77\.0\.1:\d+(?![:\d])", anna.text), anna.text
        boris.wait_until(lambda: re.search(rf"▶ .*{game} +1/2 +Аня", boris.text), "the table")
        boris.send(ENTER)
        play_until(over, anna, boris)
        assert anna.lines[11:13] == boris.lines[11:13]
        boris.enter("/привет 🙂")
        anna.wait_for(f"Boris {says}: привет 🙂")
        for terminal in (anna, boris):
            terminal.send(CTRL_C)
            terminal.wait_for_exit()
            terminal.assert_restored()


def test_a_private_table_asks_for_its_code_until_it_is_right(lab, spawn, data_folder):
    flags = ("--seats", 3, "--code", "lime", "--title", "Kitchen", "--name", "Anna", "--json")
    spawn("host", "napoleon", *flags, on=lab.host()).expect("listening")
    with lobby(lab.host(), data_folder) as guest:
        guest.wait_until(lambda: re.search("Kitchen.*private", guest.text))
        guest.send(ENTER)
        guest.wait_for("Ask the host for the code")
        guest.enter("lemon")
        guest.wait_until(lambda: "A private table" in guest.text and "Ask the" not in guest.text)
        guest.enter("lime")
        guest.wait_for("Waiting room, 2 of 3")
        type_line(guest, "quit")
        guest.wait_for("Tables on this network")


def test_an_empty_list_says_what_to_check_and_a_wrong_address_why_it_failed(loopback, data_folder):
    from p2pcards.net.discovery import DISCOVERY_PORT

    with lobby(loopback, data_folder) as terminal:
        terminal.wait_for("firewall")
        assert str(DISCOVERY_PORT) in terminal.text
        terminal.send("a")
        terminal.wait_for("Enter join")
        terminal.enter("127.0.0.1:9")
        terminal.wait_for("That did not work")
        assert "127.0.0.1" in terminal.text
        terminal.send(ENTER + "й")
        assert terminal.wait_for_exit() == 0
        terminal.assert_restored()


def test_name_language_and_look_are_remembered(loopback, data_folder):
    with lobby(loopback, data_folder) as terminal:
        terminal.wait_for("You are")
        terminal.send("s\x15" + ENTER)
        terminal.wait_until(lambda: "empty" in terminal.text, "the complaint")
        terminal.send("Вера" + DOWN + RIGHT + DOWN + RIGHT + ENTER)
        terminal.wait_for("Вы: Вера")
    assert load_preferences().suits == "letters"
    with lobby(loopback, data_folder) as terminal:
        terminal.wait_for("Вы: Вера")


def test_practice_is_resumed_checked_and_replayed_from_the_lobby(loopback, data_folder):
    with lobby(loopback, data_folder, "--pace", 0) as terminal:
        terminal.wait_for("Practise")
        terminal.send("p" + RIGHT * 4 + DOWN + "2" + DOWN * 2 + "0" + ENTER)
        terminal.wait_for("from 1 to 10000")
        terminal.send("\x7f1" + ENTER)
        terminal.wait_for("Your turn")
        terminal.send(ESCAPE)
        terminal.wait_for("Keys and commands")
        terminal.send(UP + ENTER + ENTER)
        assert terminal.wait_for_exit() == 0
    with lobby(loopback, data_folder, "--pace", 0) as terminal:
        terminal.wait_for("▶ c  Resume a game")
        terminal.send(ENTER)
        play_until("The match is over", terminal)
        terminal.click(*terminal.find("Quit"))
        terminal.wait_for("Past games")
        terminal.send("g" + ENTER + DOWN + ENTER)
        terminal.wait_for("Checked: 4 shuffles")
        terminal.send(ENTER + "g" + ENTER + ENTER)
        terminal.wait_until(lambda: "Audit:" in terminal.text, "the replay")
        terminal.send("q")
        terminal.wait_for("Tables on this network")
        terminal.send("g")
        terminal.wait_for("Napoleon  played to the end")
        terminal.send(ENTER + DOWN + ENTER)
        terminal.wait_for("Checked: 4 shuffles")
        terminal.send(ENTER + "t")
        terminal.wait_for("Practice against bots. Napoleon: 1 match, 1 deal")
        terminal.send(ENTER + "f")
        terminal.wait_for("Audit of the games of")


def test_the_lobby_is_drawn_without_the_network_or_the_cryptography():
    code = "import sys, p2pcards.cli.lobby, p2pcards.ui.screen.lobby_screen; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "prompt_toolkit" in loaded.split()
    assert not {"trio", "nacl", "cryptography", "msgpack"} & set(loaded.split())


def test_choosing_ones_own_unfinished_table_resumes_it_on_the_screen_and_in_lines(
    loopback, spawn, tmp_path
):
    flags = ("--seats", 2, "--title", "Kitchen", "--code", "lime", "--name", "Anna", "--json")
    host = spawn("host", "napoleon", *flags, "--patience", 600, on=loopback)
    address, home = f"127.0.0.1:{host.expect('listening')['port']}", tmp_path / "boris"
    as_boris = ("--name", "Boris")
    guest = spawn("join", address, "--code", "lime", "--json", *as_boris, home=home, on=loopback)
    guest.expect("dealt")
    guest.close_input()
    guest.wait()

    with lobby(loopback, home, *as_boris) as terminal:
        terminal.wait_until(lambda: re.search("▶ Kitchen.*your seat waits", terminal.text))
        terminal.send(ENTER)
        terminal.wait_for("Deal 1 of 2 · Boris")
        terminal.send(CTRL_C)
        terminal.wait_for_exit()

    lines = spawn(*as_boris, home=home, on=loopback)
    while "Table 1: Kitchen" not in (listed := lines.next_line()):
        pass
    assert "your seat waits" in listed
    lines.send("1")
    assert re.fullmatch(r"Napoleon: (Anna, Boris|Boris, Anna)\.", lines.next_line().strip())


def test_a_guest_reads_house_rules_before_taking_the_last_seat(loopback, spawn, tmp_path):
    flags = ("--seats", 2, "--set", "pack=52", "--title", "Kitchen", "--name", "Anna")
    host = spawn("host", "podkidnoy", *flags, on=loopback)
    with lobby(loopback, tmp_path, "--name", "Boris") as guest:
        for answer in (ESCAPE, ENTER):
            guest.wait_until(lambda: re.search("▶ Kitchen.*1/2", guest.text), "a free seat")
            guest.send(ENTER)
            guest.wait_for("The pack has 52 cards")
            guest.send(answer)
            guest.wait_until(lambda: "from the twos up" not in guest.text)
        while "At this table — Cards in the pack: 52." not in host.next_line():
            pass
    assert sum("Boris sits down" in line for line in host.lines) == 1


def test_a_released_hosts_stake_is_also_read_before_anything_is_signed(
    loopback, spawn, release, tmp_path
):
    flags = ("--seats", 2, "--set", "stake=500", "--name", "Anna", "--json")
    host = spawn("host", "napoleon", *flags, on=loopback, code=release, home=tmp_path / "anna")
    guest = spawn("--name", "Boris", on=loopback, home=tmp_path / "boris")
    guest.send(f"join 127.0.0.1:{host.expect('listening')['port']}")
    while "Sit down?" not in guest.next_line():
        pass
    assert any("Stake, kopecks: 500" in line for line in guest.lines)
    assert not list(tmp_path.glob("boris/players/*/tables/*.journal"))
    guest.send("да")
    assert sorted(host.expect("started")["players"]) == ["Anna", "Boris"]


def test_the_first_run_asks_for_a_name_and_typing_replaces_the_login(loopback, data_folder):
    with lobby(loopback, data_folder, first_run=True, env={"LOGNAME": "user7"}) as terminal:
        terminal.wait_for("What is your name?")
        assert "user7" in terminal.text
        terminal.enter("Вера")
        terminal.wait_for("You are Вера")
    assert [folder.name[:5] for folder in (data_folder / "players").iterdir()] == ["вера-"]
    assert not is_first_run()


@pytest.mark.parametrize("flags", [(), ("--plain",)])
def test_a_seat_asks_a_newcomers_name(flags, data_folder):
    seat = command("play", "napoleon", "--bots", 1, *flags)
    with Terminal(seat, home=data_folder, first_run=True) as terminal:
        terminal.wait_for("What is your name?")
        terminal.enter("В" * 33)
        terminal.wait_for("32")
        terminal.enter("\x15Вера")
        terminal.wait_until(lambda: re.search("Napoleon(: | · ).*Вера", terminal.text), "the table")
    assert load_preferences().name == "Вера"


@pytest.mark.parametrize("flag", [("--name", "Anna"), ("--bot", "easy"), ("--json",)])
def test_a_seat_that_is_named_or_a_programs_asks_no_name(flag, data_folder):
    seat = command("play", "napoleon", "--bots", 1, "--plain", *flag)
    with Terminal(seat, home=data_folder, first_run=True) as terminal:
        assert terminal.wait_for("your name?", "apoleon") == "apoleon"
