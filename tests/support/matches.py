"""Matches between real processes, and what must be true when they end."""

import threading
from pathlib import Path

from p2pcards.audit.verdict import audit_file

BOT = ("--bot", "easy", "--json")
NAMES = ("Anna", "Boris", "Вера", "Gleb")


def open_table(spawn, hosts, game="napoleon", *flags, by_hand=(), guest_flags=()):
    """A process on each host. Those numbered in `by_hand` wait for moves; bots play the rest."""

    def player(number):
        return ("--name", NAMES[number], *(("--json",) if number in by_hand else BOT))

    host = spawn("host", game, "--seats", len(hosts), *player(0), *flags, on=hosts[0])
    host.expect("listening")
    guests = [
        spawn("join", *player(number), *guest_flags, on=hosts[number])
        for number in range(1, len(hosts))
    ]
    return [host, *guests]


def play_by_hand(seat, turn=None):
    """From now on answers every turn, `turn` first, in a thread that ends with the output."""

    def answer():
        if turn:
            seat.send(turn["legal"][0])
        while event := seat.next_event():
            if event["event"] == "your_turn":
                seat.send(event["legal"][0])

    thread = threading.Thread(target=answer, daemon=True)
    thread.start()
    return thread


def assert_all_finish_alike(seats):
    """Returns the audit of the one transcript that they all hold."""
    assert [(seat.wait(), seat.stderr) for seat in seats] == [(0, "")] * len(seats)
    ends = [seat.all_events("finished")[-1] for seat in seats]
    assert len({Path(end["transcript"]).read_bytes() for end in ends}) == 1
    report = audit_file(Path(ends[0]["transcript"])).as_json()
    assert report["verdict"] == "valid"
    for end in ends:
        assert [end[key] for key in ("table", "head", "score")] == [
            report[key] for key in ("table", "head", "score")
        ]
    return report


def assert_refused(done, *words):
    assert done.returncode == 2
    assert done.stderr.startswith("error: ")
    assert all(word in done.stderr for word in words), done.stderr
    assert "bug" not in done.stderr
