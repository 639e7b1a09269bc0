import json
import sys

import pytest

from p2pcards.net.beacons import DISCOVERY_PORT
from p2pcards.net.listener import DEFAULT_PORT
from tests.support.matches import BOT, assert_all_finish_alike, assert_refused, open_table
from tests.support.processes import Process


def listed(run, host, *flags):
    done = run("tables", "--json", *flags, on=host)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def waiting_table(spawn, host, *flags, **how):
    table = spawn("host", "napoleon", "--seats", 3, *BOT, *flags, on=host, **how)
    table.port = table.expect("listening")["port"]
    return table


@pytest.mark.parametrize(("game", "deals"), [("vnavalku", 1), ("napoleon", 2)])
def test_three_hosts_with_no_default_route_find_each_other_and_finish(lab, spawn, game, deals):
    hosts = [lab.host(f"10.7.{number}.9/22") for number in range(3)]
    seats = open_table(spawn, hosts, game, "--deals", deals)

    report = assert_all_finish_alike(seats)

    assert (report["game"], report["deals"]) == (game, deals)
    assert sorted(seat.all_events("started")[0]["seat"] for seat in seats) == [0, 1, 2]
    for seat in seats:
        assert [over["result"] for over in seat.all_events("deal_over")] == report["results"]
    hands = [card for seat in seats for card in seat.all_events("dealt")[-1]["hand"]]
    assert len(set(hands)) == len(hands) == {"vnavalku": 36, "napoleon": 15}[game]


@pytest.mark.parametrize("dropped", ["ip daddr 224.0.0.0/4", "ip daddr 10.0.0.255"])
def test_a_table_is_listed_when_multicast_or_broadcast_is_dropped(lab, spawn, run, dropped):
    anna, boris = lab.host("10.0.0.1/24"), lab.host("10.0.0.2/24")
    anna.drop(dropped)
    boris.drop(dropped)
    waiting_table(spawn, anna, "--title", " Кухня  №1 ")

    (table,) = listed(run, boris)

    expected = {"title": "Кухня №1", "game": "napoleon", "seats": 3, "taken": 1}
    assert table.items() >= {**expected, "address": f"10.0.0.1:{DEFAULT_PORT}"}.items()


@pytest.mark.parametrize(
    "also_lost",
    [
        pytest.param("ip daddr != 10.0.0.2", id="only answers come"),
        pytest.param("ip daddr 10.0.0.2", id="only announcements come"),
    ],
)
def test_a_released_table_is_listed_behind_the_manuals_firewall(
    lab, spawn, run, release, also_lost
):
    anna, boris = lab.host("10.0.0.1/24"), lab.host("10.0.0.2/24")
    for host in anna, boris:
        host.open_only(udp=DISCOVERY_PORT, tcp=DEFAULT_PORT)
    boris.drop(also_lost)
    waiting_table(spawn, anna, code=release)

    assert [len(listed(run, boris)) for _ in range(2)] == [1, 1]


SELDOM_ANNOUNCED = """
import trio
from p2pcards.net import beacons
from tests.net.test_discovery import BEACON
beacons.ANNOUNCE_EVERY = 10**6
mine = lambda: print(flush=True) or BEACON
trio.run(beacons.Beacons(None, mine, lambda: False, lambda *heard: None).run)
"""


def test_a_query_brings_an_announcement_for_an_asker_who_hears_no_answer(lab, run, tmp_path):
    anna, boris = lab.host("10.0.0.1/24"), lab.host("10.0.0.2/24")
    boris.drop("ip daddr 10.0.0.2")
    table = Process([*anna.prefix, sys.executable, "-c", SELDOM_ANNOUNCED], tmp_path)
    try:
        # By its second look at the beacon, the only announcement that was due has gone.
        assert [table.next_line(), table.next_line()] == ["", ""]
        assert len(listed(run, boris)) == 1
    finally:
        table.kill()
        table.close_input()


def test_other_interfaces_neither_take_the_packets_nor_stop_discovery(lab, spawn, run):
    anna, boris = lab.host("10.0.0.1/24"), lab.host("10.0.0.2/24")
    for host in anna, boris:
        host.ip(
            "link add vpn type veth peer name down",
            "address add 10.9.0.1/24 dev vpn",
            "address add 10.8.0.1/24 dev down",  # It stays down, so every send on it fails.
            "link set vpn up",
            "route add default dev vpn",
        )
    waiting_table(spawn, anna)

    assert len(listed(run, boris)) == len(listed(run, boris, "--interface", "eth0")) == 1
    assert listed(run, boris, "--interface", "10.9.0.1") == []


def test_the_new_address_is_announced_after_a_change(lab, spawn, run):
    anna, boris = lab.host("10.0.0.1/24"), lab.host("10.0.0.2/24")
    waiting_table(spawn, anna, "--interface", "eth0")
    anna.change_address("10.0.0.7/24")

    guest = spawn("join", *BOT, "--name", "Boris", on=boris)

    guest.expect("gathering")
    assert [table["address"] for table in listed(run, boris)] == [f"10.0.0.7:{DEFAULT_PORT}"]


def test_an_empty_search_names_the_ports_and_keeps_waiting(loopback, spawn):
    guest = spawn("join", *BOT, "--name", "Boris", on=loopback)

    advice = guest.expect("remark")["text"]

    assert all(str(word) in advice for word in (DISCOVERY_PORT, DEFAULT_PORT, "HOST:PORT"))
    waiting_table(spawn, loopback)
    guest.expect("gathering")


def test_two_tables_on_one_machine_are_told_apart_by_title(loopback, spawn, run):
    first = waiting_table(spawn, loopback, "--title", "Kitchen")
    second = waiting_table(spawn, loopback, "--title", "Пятница 19:30")
    assert first.port == DEFAULT_PORT != second.port

    assert_refused(run("join", *BOT, on=loopback), "several tables", "Kitchen", "Пятница 19:30")
    guest = spawn("join", " пятница  19:30", *BOT, "--name", "Boris", on=loopback)

    assert guest.expect("gathering")["title"] == "Пятница 19:30"


def test_two_terminals_on_one_machine_need_no_flags(loopback, spawn, run):
    host = spawn("host", "vnavalku", "--seats", 2, *BOT, on=loopback)
    host.expect("listening")
    guest = spawn("join", *BOT, on=loopback, home=host.home)

    report = assert_all_finish_alike([host, guest])

    first, second = sorted(report["players"])
    assert (second, report["deals"]) == (f"{first} 2", 1)
    known = run("whoami", home=host.home).stdout.splitlines()
    assert known == [f"{report['fingerprints'][name]}  {name}" for name in (first, second)]


def test_joining_by_address_needs_no_discovery(lab, spawn):
    anna, boris = lab.host("10.0.0.1/24"), lab.host("10.0.0.2/24")
    anna.drop("meta l4proto udp")
    waiting_table(spawn, anna, "--port", 5000)

    guest = spawn("join", "10.0.0.1:5000", *BOT, "--name", "Boris", on=boris)

    assert "Boris" in guest.expect("gathering")["players"]
