import json
from pathlib import Path

import pytest

from tests.support.matches import (
    BOT,
    assert_all_finish_alike,
    assert_refused,
    open_table,
    play_by_hand,
)
from tests.support.sampling import sampled


def three_hosts(lab):
    return [lab.host(f"10.0.0.{number}/24") for number in (1, 2, 3)]


@pytest.mark.parametrize("role", sampled(["host", "guest"], ["host"]))
def test_a_killed_seat_comes_back_with_its_hand_and_its_turn(lab, spawn, run, role):
    hosts, victim = three_hosts(lab)[:2], int(role == "guest")
    seats = open_table(spawn, hosts, "napoleon", "--deals", 1, by_hand=[victim])
    before, home = seats[victim].expect("your_turn"), seats[victim].home
    assert_refused(run("resume", "--json", home=home, on=hosts[victim]), "another p2pcards")
    seats[victim].kill()
    (journal,) = home.rglob("*.journal")
    with journal.open("ab") as torn:
        torn.write(b"\xc1rec\0\0")
    assert seats[1 - victim].expect("waiting")["players"]

    seats[victim] = spawn("resume", "--json", home=home, on=hosts[victim])

    assert seats[victim].expect("your_turn") == before
    play_by_hand(seats[victim], before).join()
    assert_all_finish_alike(seats)
    assert_refused(run("resume", "--json", home=home, on=hosts[victim]), "no unfinished")


def test_all_die_at_once_and_come_back_on_new_addresses_with_a_hosted_bot(lab, spawn):
    hosts = three_hosts(lab)[:2]
    host = spawn("host", "napoleon", "--seats", 3, "--bots", 1, "--deals", 1, *BOT, on=hosts[0])
    guest = spawn("join", "--json", "--name", "Boris", on=hosts[1])
    guest.expect("your_turn")
    for number, seat in enumerate([host, guest]):
        seat.kill()
        hosts[number].change_address(f"10.5.0.{number + 1}/16")

    seats = [
        spawn("resume", *BOT, home=seat.home, on=on)
        for seat, on in zip([host, guest], hosts, strict=True)
    ]

    assert assert_all_finish_alike(seats)["deals"] == 1


def lose_link(seat, name):
    while seat.expect("waiting")["links"][name] != "lost":
        pass


@pytest.mark.parametrize(("trouble", "players"), [("partition", 2), ("address change", 3)])
def test_play_goes_on_by_itself_after_a_link_breaks(lab, spawn, trouble, players):
    hosts = three_hosts(lab)[:players]
    seats = open_table(spawn, hosts, "napoleon", "--deals", 1, by_hand=[1])
    turn = seats[1].expect("your_turn")
    hosts[1].cut()
    lose_link(seats[0], "Boris")
    if trouble == "address change":
        hosts[1].change_address("10.0.0.99/24")
    playing = play_by_hand(seats[1], turn)

    hosts[1].heal()

    playing.join()
    assert_all_finish_alike(seats)


def test_guests_behind_one_way_firewalls_play_through_the_host(lab, spawn):
    hosts = three_hosts(lab)
    for guest in hosts[1:]:
        guest.block_incoming()
    seats = open_table(spawn, hosts, "napoleon", "--deals", 1, by_hand=[1])
    turn = seats[1].expect("your_turn")

    while seats[2].expect("waiting")["links"]["Boris"] != "relayed":
        pass

    play_by_hand(seats[1], turn).join()
    assert_all_finish_alike(seats)


def test_the_rest_go_on_without_the_host_and_the_chain_audits(lab, spawn, run_here):
    hosts = three_hosts(lab)
    patience = ("--patience", 1)
    seats = open_table(spawn, hosts, "napoleon", "--deals", 2, by_hand=[0], guest_flags=patience)
    while (event := seats[0].expect("your_turn", "dealt")).get("deal") != 2:
        if event["event"] == "your_turn":
            seats[0].send(event["legal"][0])
    seats[0].expect("your_turn")
    seats[0].kill()

    report = assert_all_finish_alike(seats[1:])

    first, second = seats[1].all_events("started")
    assert second["score"] == seats[1].all_events("deal_over")[0]["score"]
    assert (report["continues"], report["deals"]) == (first["table"], 1)
    assert (sorted(report["players"]), report["abandoned"]["Anna"]) == (["Boris", "Вера"], 1)
    assert sum(report["score"].values()) == 0
    chain = run_here("audit", "--json", seats[1].home).stdout.splitlines()
    assert sorted(json.loads(line)["verdict"] for line in chain) == ["unfinished", "valid"]


def test_a_seat_left_alone_closes_the_table_as_unfinished(loopback, spawn, run, tmp_path):
    copy = tmp_path / "копия"
    flags = ("--patience", 1, "--transcript", copy)
    host, guest = open_table(spawn, [loopback] * 2, "napoleon", *flags, by_hand=[1])
    guest.expect("your_turn")
    guest.close_input()

    assert (guest.wait(), host.wait()) == (3, 3)

    (abandoned,) = host.all_events("abandoned")
    assert Path(abandoned["transcript"]) == copy
    audited = run("audit", "--json", copy)
    assert (audited.returncode, json.loads(audited.stdout)["waiting_for"]) == (3, ["Boris"])
    assert len(list(guest.home.rglob("*.journal"))) == 1
