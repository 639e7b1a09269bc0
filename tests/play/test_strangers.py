import json
import subprocess
import sys
from pathlib import Path

from p2pcards.net.listener import DEFAULT_PORT
from tests.support.matches import (
    BOT,
    assert_all_finish_alike,
    assert_refused,
    open_table,
    play_by_hand,
)

HERE = f"127.0.0.1:{DEFAULT_PORT}"


def test_a_taken_name_a_full_table_and_a_closed_port_are_named(loopback, spawn, run):
    assert_refused(run("join", HERE, *BOT, on=loopback), HERE, "closed")
    host = spawn("host", "napoleon", "--seats", 2, "--json", "--name", "Anna", on=loopback)
    host.expect("listening")
    for name in (" aNNa ", "Аnnа"):
        assert_refused(run("join", HERE, *BOT, "--name", name, on=loopback), "Anna", "already")
    busy = run("host", "napoleon", "--port", DEFAULT_PORT, *BOT, on=loopback)
    assert_refused(busy, str(DEFAULT_PORT), "in use")

    spawn("join", HERE, *BOT, "--name", "Boris", on=loopback).expect("started")

    assert_refused(run("join", HERE, *BOT, "--name", "Gleb", on=loopback), "full", "--watch")


def test_a_private_table_takes_its_code_however_it_is_typed(loopback, spawn, run):
    host = spawn("host", "vnavalku", "--seats", 2, "--code", "Ёлка 25", *BOT, on=loopback)
    host.expect("listening")
    guest = ("join", HERE, "--name", "Boris", *BOT)

    assert_refused(run(*guest, on=loopback), "private", "--code")
    assert_refused(run(*guest, "--watch", on=loopback), "private")
    assert_refused(run(*guest, "--code", "Ёлка 26", on=loopback), "wrong code")
    assert_all_finish_alike([host, spawn(*guest, "--code", " ё-ЛКА25 ", on=loopback)])


def test_a_generated_code_admits_and_a_seat_returns_by_its_key(loopback, spawn):
    host = spawn("host", "napoleon", "--seats", 2, "--deals", 1, "--code", *BOT, on=loopback)
    code = host.expect("listening")["code"]
    guest = spawn("join", "--code", code, "--json", "--name", "Boris", on=loopback)
    guest.expect("your_turn")
    guest.kill()

    assert_all_finish_alike([host, spawn("resume", *BOT, home=guest.home, on=loopback)])


def test_a_spectator_who_comes_late_verifies_it_all_and_sees_no_hand(loopback, spawn):
    seats = open_table(spawn, [loopback] * 2, "napoleon", "--deals", 1, by_hand=[1])
    turn = seats[1].expect("your_turn")
    spectator = spawn("join", "--watch", "--json", on=loopback)
    spectator.close_input()
    assert spectator.expect("started")["seat"] is None
    assert spectator.expect("dealt")["hand"] == []

    play_by_hand(seats[1], turn).join()

    assert_all_finish_alike([*seats, spectator])


def test_a_newcomer_is_seated_between_deals_once_let_in(loopback, spawn):
    seats = open_table(spawn, [loopback] * 2, "napoleon", "--deals", 2, by_hand=[0])
    turn = seats[0].expect("your_turn")
    newcomer = spawn("join", "--knock", *BOT, "--name", "Gleb", on=loopback)
    seats[0].expect("knock", name="Gleb")

    seats[0].send("admit gleb")
    play_by_hand(seats[0], turn).join()

    report = assert_all_finish_alike([*seats, newcomer])
    assert (len(report["players"]), report["deals"], sum(report["score"].values())) == (3, 1, 0)


def test_a_known_name_with_a_new_key_is_pointed_out(loopback, spawn):
    host, guest = open_table(spawn, [loopback] * 2, "napoleon", "--deals", 1)
    assert_all_finish_alike([host, guest])
    again = spawn(
        "host", "napoleon", "--seats", 3, *BOT, "--name", "Anna", on=loopback, home=host.home
    )

    spawn("join", *BOT, "--name", "Boris", on=loopback)

    assert "Boris has a different key" in again.expect("remark", warning=True)["text"]


def test_a_flood_changes_nothing_and_the_seat_stays_small(loopback, spawn):
    host, guest = open_table(spawn, [loopback] * 2, "napoleon", "--deals", 2, by_hand=[0])
    turn = host.expect("your_turn")
    flooder = [*loopback.prefix, sys.executable, "-m", "tests.support.flood", str(DEFAULT_PORT)]
    with subprocess.Popen(flooder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as flood:
        assert json.loads(flood.stdout.readline())["connections"] >= 300
        status = Path(f"/proc/{host.popen.pid}/status").read_text()
        play_by_hand(host, turn).join()

    assert assert_all_finish_alike([host, guest])["deals"] == 2
    peak_kilobytes = int(status.partition("VmHWM:")[2].split()[0])
    assert peak_kilobytes < 150_000
