import os
import subprocess
import sys
from pathlib import Path

import pytest

from p2pcards.audit.verdict import audit_file
from p2pcards.games.catalogue import NAMES
from tests.support.matches import BOT, assert_all_finish_alike, assert_refused, play_by_hand
from tests.support.sampling import sampled

PRACTICE = ("play", "napoleon", "--bots", 1, "--json")


def test_the_manuals_example_plays_a_match():
    example = [sys.executable, "docs/examples/player.py", "play", "napoleon", "--bots", "1"]

    done = subprocess.run(example, capture_output=True, encoding="utf-8", check=True, timeout=120)

    transcript = done.stdout.partition("transcript: ")[2].strip()
    report = audit_file(Path(transcript)).as_json()
    assert (report["verdict"], report["deals"]) == ("valid", 2)


@pytest.mark.parametrize("game", sampled(NAMES, ["napoleon", "podkidnoy", "navalka"]))
def test_practice_plays_a_game_and_reports_only_moves_that_the_referee_knows(spawn, game):
    seat = spawn("play", game, "--bots", 2, "--deals", 1, *BOT)

    report = assert_all_finish_alike([seat])

    assert set(report["operators"]) == {"Bot 1", "Bot 2"}
    verbs = {event["move"].split()[0] for event in seat.all_events("move")}
    assert verbs
    assert not verbs & {"show", "lack"}


def test_a_bad_line_is_refused_with_its_cause_and_the_turn_stays(spawn):
    seat = spawn(*PRACTICE, "--deals", 2)
    # A bot that opens with Napoleon leaves us no bid, but one of the two deals is ours to open.
    while (turn := seat.expect("your_turn"))["view"]["phase"] != "auction":
        seat.send(turn["legal"][0])
    for line, cause in [("bid 9", "5"), ("dance", "dance"), ("x" * 9000, "4096")]:
        seat.send(line)
        assert cause in seat.expect("refused")["reason"]

    seat.send(f"\r\n  {turn['legal'][0].upper()} \r")

    assert seat.expect("move", "refused")["move"] == turn["legal"][0]


def test_a_move_out_of_turn_is_refused(spawn):
    seat = spawn(*PRACTICE, "--pace", 100)
    if seat.expect("started")["seat"] == seat.expect("dealt")["dealer"]:
        seat.send(seat.expect("your_turn")["legal"][0])

    seat.send("bid 2")

    assert seat.expect("refused")["reason"] == "it is not your turn"


def test_the_end_of_input_keeps_the_seat_and_stop_ends_the_match_after_the_deal(spawn):
    seat = spawn(*PRACTICE, "--deals", 50)
    turn = seat.expect("your_turn")
    seat.send("STOP")
    seat.close_input()
    assert seat.wait() == 3

    again = spawn("resume", "--json", "--interface", "127.0.0.1", home=seat.home)

    assert again.expect("your_turn") == turn
    play_by_hand(again, turn).join()
    assert assert_all_finish_alike([again])["deals"] == 1


def test_chat_stays_text(spawn):
    seat = spawn(*PRACTICE)
    seat.expect("started")
    seat.send("say привет \x1b[2J\x9b\u202e")

    assert seat.expect("chat")["text"] == "привет \x1b[2J\x9b\u202e"
    assert not set("\x1b\x9b\u202e") & set("".join(seat.lines))


@pytest.mark.unix("/proc")
def test_practice_opens_no_network_socket(spawn):
    seat = spawn(*PRACTICE)
    seat.expect("your_turn")

    process = Path(f"/proc/{seat.popen.pid}")
    opened = {os.readlink(descriptor) for descriptor in (process / "fd").iterdir()}
    local = {f"socket:[{line.split()[6]}]" for line in (process / "net/unix").open()}
    assert {name for name in opened if name.startswith("socket:")} <= local


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play poker", "poker"),
        ("play napoleon --set trumps=false", "trumps"),
        ("play napoleon --bots 6", "2 to 6"),
        ("play napoleon --bots -1", "negative"),
        ("play napoleon --deals 0", "1 to 10000"),
        ("play napoleon --deals 10001", "1 to 10000"),
        ("play napoleon --level clever", "clever"),
        ("play napoleon --pace nan", "nan"),
        ("play napoleon --transcript /nowhere/game", "nowhere"),
        (f"play napoleon --name {'я' * 33}", "32"),
        ("host vnavalku --seats 9 --interface 127.0.0.1", "2 to 8"),
        ("host vnavalku --seats 2 --bots 2 --interface 127.0.0.1", "too many bots"),
        ("host vnavalku --title \x1b[2J --interface 127.0.0.1", "control"),
        ("host vnavalku --port 70000 --interface 127.0.0.1", "70000"),
        ("join 127.0.0.1:0 --interface 127.0.0.1", "not a port"),
    ],
)
def test_a_wrong_call_names_its_cause(run_here, arguments, cause):
    assert_refused(run_here(*arguments.split(), *BOT), cause)


def test_an_unknown_interface_is_named_with_those_that_exist(run, loopback):
    assert_refused(run("tables", "--interface", "wlan9", on=loopback), "wlan9", "127.0.0.1")
