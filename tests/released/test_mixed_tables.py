"""Real processes of the release and of today's code at one table."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.released.make_samples import TABLES
from tests.support.matches import BOT, assert_all_finish_alike, assert_refused, play_by_hand
from tests.support.release import ROOT, as_released, unpack
from tests.support.sampling import sampled


@pytest.fixture(params=["released host", "released guest"])
def sides(request, release):
    """The `code` of the host, and that of the other side."""
    return (release, None) if request.param == "released host" else (None, release)


@pytest.fixture
def audit_by_both(run, run_here, release):
    def audit(*paths):
        """The reports, on which the two agree."""
        old, new = run("audit", "--json", *paths, code=release), run_here("audit", "--json", *paths)
        released, today = ([*map(json.loads, done.stdout.splitlines())] for done in (old, new))
        assert (new.returncode, as_released(today, released)) == (old.returncode, released)
        return released

    return audit


def transcript_of(seat):
    return seat.all_events("finished")[-1]["transcript"]


def test_each_side_imports_its_own_source_and_no_other(run, release):
    for code, folder in ((release, release), (None, ROOT)):
        done = run("rules", code=code, env={"PYTHONVERBOSE": 1})

        loaded = re.findall(r"^# code object from '?(.*/p2pcards/.*?)'?$", done.stderr, re.M)
        ours = [Path(file) for file in loaded if "site-packages" not in file]
        assert (done.returncode, len(ours) > 10) == (0, True)
        assert [file for file in ours if not file.is_relative_to(folder / "p2pcards")] == []


def test_a_clone_without_the_release_is_told_what_it_lacks(tmp_path):
    with pytest.raises(pytest.fail.Exception, match=r"need commit 0{40}.*--unshallow"):
        unpack("0" * 40, tmp_path / "code")


def test_each_side_is_killed_in_turn_and_comes_back_with_its_hand(
    loopback, spawn, sides, audit_by_both
):
    table = ("napoleon", "--seats", 2, "--deals", 1, "--name", "Anna")
    host = spawn("host", *table, "--json", on=loopback, code=sides[0])
    host.expect("listening")
    seats = [host, spawn("join", "--json", "--name", "Boris", on=loopback, code=sides[1])]
    dealer_is_guest = host.expect("started")["seat"] != host.expect("dealt")["dealer"]

    # The dealer opens with the lowest bid, so the other speaks too, whatever is dealt.
    for number in (1, 0) if dealer_is_guest else (0, 1):
        before = seats[number].expect("your_turn")
        seats[number].kill()
        home, code = seats[number].home, sides[number]
        seats[number] = spawn("resume", "--json", home=home, on=loopback, code=code)
        assert seats[number].expect("your_turn") == before
        seats[number].send(before["legal"][0])

    for playing in [play_by_hand(seat) for seat in seats]:
        playing.join()
    assert_all_finish_alike(seats)
    assert [report["verdict"] for report in audit_by_both(transcript_of(seats[0]))] == ["valid"]


@pytest.mark.parametrize(
    ("sides", "how"),
    [("released host", "leaves"), ("released guest", "leaves"), ("released host", "dies")],
    indirect=["sides"],
)
def test_the_two_go_on_at_a_successor_table_without_the_host(
    loopback, spawn, release, sides, audit_by_both, how
):
    table = ("napoleon", "--seats", 3, "--deals", 2, "--name", "Anna", "--json")
    host = spawn("host", *table, on=loopback, code=sides[0])
    host.expect("listening")
    guests = [
        spawn("join", *BOT, "--name", name, "--patience", 1, on=loopback, code=code)
        for name, code in (("Boris", release), ("Вера", None))
    ]
    while (event := host.expect("your_turn", "dealt")).get("deal") != 2:
        if event["event"] == "your_turn":
            host.send(event["legal"][0])
    host.expect("your_turn")

    if how == "leaves":
        host.send("leave")
        assert (host.expect("abandoned")["reason"], host.wait()) == ("you have left the table", 3)
    else:
        host.kill()

    report = assert_all_finish_alike(guests)
    first, second = guests[0].all_events("started")
    assert second["score"] == guests[0].all_events("deal_over")[0]["score"]
    assert (report["continues"], report["abandoned"]["Anna"]) == (first["table"], 1)
    chains = audit_by_both(*(guest.home for guest in guests))
    assert sorted(one["verdict"] for one in chains) == ["unfinished"] * 2 + ["valid"] * 2
    assert all(one["carried_checked"] for one in chains if one["continues"])


@pytest.mark.parametrize("upgraded", ["host", "guest"])
def test_a_seat_that_crashed_under_the_release_returns_to_its_table_with_todays_code(
    loopback, spawn, release, audit_by_both, upgraded
):
    table = ("napoleon", "--seats", 3, "--bots", 1, "--deals", 1, "--name", "Anna")
    flags = {side: ("--json",) if side == upgraded else BOT for side in ("host", "guest")}
    host = spawn("host", *table, "--code", "lime", *flags["host"], on=loopback, code=release)
    host.expect("listening")
    guest = ("join", "--code", "lime", "--name", "Boris", *flags["guest"])
    seats = {"host": host, "guest": spawn(*guest, on=loopback, code=release)}
    before = seats[upgraded].expect("your_turn")
    seats[upgraded].kill()

    seats[upgraded] = spawn("resume", "--json", home=seats[upgraded].home, on=loopback)

    assert as_released(seats[upgraded].expect("your_turn"), before) == before
    play_by_hand(seats[upgraded], before).join()
    assert_all_finish_alike(list(seats.values()))
    (report,) = audit_by_both(transcript_of(seats["host"]))
    assert (report["verdict"], report["operators"]) == ("valid", {"Bot 1": "Anna"})


def test_a_private_table_with_a_bot_is_listed_joined_and_watched_by_the_other_side(
    loopback, spawn, run, sides, audit_by_both
):
    table = ("napoleon", "--seats", 3, "--bots", 1, "--deals", 1, "--set", "stake=7")
    flags = ("--title", "Кухня", "--code", "Ёлка 25", "--name", "Anna", "--json")
    host = spawn("host", *table, *flags, on=loopback, code=sides[0])
    address = f"127.0.0.1:{host.expect('listening')['port']}"
    other_side = {"on": loopback, "code": sides[1]}
    listed = {"title": "Кухня", "game": "napoleon", "seats": 3, "taken": 2, "address": address}
    assert json.loads(run("tables", "--json", **other_side).stdout).items() >= listed.items()
    join = ("join", address, "--name", "Boris", *BOT)
    assert_refused(run(*join, "--code", "Ёлка 26", **other_side), "wrong code")

    guest = spawn(*join, "--code", "ё-ЛКА25", **other_side)
    turn = host.expect("your_turn")
    spectator = spawn("join", address, "--watch", "--code", "Ёлка 25", "--json", **other_side)
    assert spectator.expect("started")["seat"] is None
    host.send("say привет")
    assert guest.expect("chat", name="Anna")["text"] == "привет"

    play_by_hand(host, turn).join()
    assert_all_finish_alike([host, guest, spectator])
    (report,) = audit_by_both(transcript_of(spectator))
    assert (report["verdict"], report["options"]["stake"]) == ("valid", 7)
    assert report["operators"] == {"Bot 1": "Anna"}


def test_a_newcomer_of_the_other_side_is_let_in_between_deals(
    loopback, spawn, sides, audit_by_both
):
    table = ("napoleon", "--seats", 2, "--deals", 2, "--name", "Anna", "--json")
    host = spawn("host", *table, on=loopback, code=sides[0])
    address = f"127.0.0.1:{host.expect('listening')['port']}"
    guest = spawn("join", address, *BOT, "--name", "Boris", on=loopback, code=sides[1])
    turn = host.expect("your_turn")
    newcomer = spawn("join", address, "--knock", *BOT, "--name", "Gleb", on=loopback, code=sides[1])
    host.expect("knock", name="Gleb")

    host.send("admit Gleb")
    play_by_hand(host, turn).join()

    report = assert_all_finish_alike([host, guest, newcomer])
    assert (sorted(report["players"]), report["deals"]) == (["Anna", "Boris", "Gleb"], 1)
    (last,) = (one for one in audit_by_both(host.home) if one["continues"])
    assert (last["verdict"], last["carried_checked"]) == ("valid", True)


def play_twice_in_lines(seat):
    """JSON mode has no rematch. Returns when the second match is over."""
    for answer in ("rematch", "quit"):
        while "Type rematch" not in (line := seat.next_line()):
            if offer := re.search("You may type: ([^,.]+)", line):
                seat.send(offer[1])
        seat.send(answer)
    return seat.wait()


def test_the_two_agree_on_a_rematch(loopback, spawn, sides, audit_by_both):
    table = ("napoleon", "--seats", 2, "--deals", 1, "--name", "Anna")
    host = spawn("host", *table, on=loopback, code=sides[0])
    guest = spawn("join", "--name", "Boris", on=loopback, code=sides[1])

    with ThreadPoolExecutor() as threads:
        assert list(threads.map(play_twice_in_lines, [host, guest])) == [0, 0]

    reports = audit_by_both(host.home, guest.home)
    assert [(one["verdict"], one["deals"]) for one in reports] == [("valid", 1)] * 4
    assert len({Path(one["file"]).read_bytes() for one in reports}) == 2


def test_the_release_accepts_todays_table_of_every_game_that_it_knows(
    run, run_here, release, tmp_path
):
    """A table uses the oldest protocol and rules that can express it."""
    smallest = ("--bots", 1, "--deals", 1)  # These override the flags before them.
    # The variants of vnavalku are its options under other names, so one stands for the three.
    games = sampled(TABLES, sorted(TABLES.keys() - {"vnavalku-notrump", "vnavalku-3"}))
    for game in games:
        flags = (*TABLES[game].split(), *smallest, *BOT, "--transcript", tmp_path / game)
        assert run_here("play", game, *flags).returncode == 0

    audited = run("audit", "--json", *games, cwd=tmp_path, code=release)

    reports = map(json.loads, audited.stdout.splitlines())
    assert {one["game"]: one["verdict"] for one in reports} == dict.fromkeys(games, "valid")


def test_with_a_released_seat_a_change_is_refused_and_a_stand_in_plays(
    loopback, spawn, release, audit_by_both
):
    table = ("napoleon", "--seats", 2, "--deals", 2, "--name", "Anna", "--json")
    host = spawn("host", *table, on=loopback)
    host.expect("listening")
    guest = spawn("join", "--name", "Boris", *BOT, on=loopback, code=release)
    host.expect("your_turn")
    for line in "last", "propose podkidnoy", "propose podkidnoy pack=52", "propose navalka":
        host.send(line)
        assert "from Boris" in host.expect("refused")["reason"]
    host.send("standin")

    assert assert_all_finish_alike([host, guest])["deals"] == 2
    assert "a bot now plays" in guest.all_events("chat")[0]["text"]
    audit_by_both(transcript_of(host))


def test_a_released_seat_plays_beside_an_expert_and_a_bot_from_a_file(
    loopback, spawn, release, audit_by_both, tmp_path
):
    (file := tmp_path / "first.py").write_text("def play(turn):\n    return turn['legal'][0]\n")
    table = ("napoleon", "--seats", 3, "--bots", 1, "--level", "expert", "--deals", 1)
    host = spawn("host", *table, "--name", "Anna", "--bot", f"{file}:play", "--json", on=loopback)
    host.expect("listening")
    guest = spawn("join", "--name", "Boris", *BOT, on=loopback, code=release)

    assert_all_finish_alike([host, guest])
    (report,) = audit_by_both(transcript_of(guest))
    assert (report["verdict"], report["operators"]) == ("valid", {"Bot 1": "Anna"})
