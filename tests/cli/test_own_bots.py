"""A bot in a file, in `simulate` and at a real table."""

import json
import re
import shlex
import signal
from pathlib import Path

import pytest

from p2pcards.api import Deal, bot
from p2pcards.cli.main import main

NOISY = """\
import os, random, subprocess, sys
from p2pcards.api import bot

print("loading")
subprocess.run("echo a child", shell=True)
assert os.read(0, 1) == b""
seeded, unseeded = bot("random", seed=1), bot("random")

def play(turn):
    if len(turn["moves"]) < 2:
        print("thinking"), os.write(1, b"by descriptor\\n")
    return random.choice(list({seeded(turn), unseeded(turn), turn["legal"][0]}))

def fails_later(turn):
    assert turn["view"]["phase"] != "play"
    return "napoleon" if "napoleon" in turn["legal"] else turn["legal"][-1]  # So it gets to swap.

def never_returns(turn):
    print("thinking")
    return sum(range(10**18))  # One call into C, which lets no other thread run.
"""
MENDED = """\
from p2pcards.api import bot

def fails_later(turn):
    print("mended")
    return bot("easy")(turn)
"""
NOISE = {"loading", "a child", "thinking", "by descriptor"}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "my bot.py").write_text(NOISY)
    return tmp_path


def test_the_manuals_example_gives_the_manuals_result(tmp_path, monkeypatch, capsys):
    manual = Path("docs/bots.md").read_text("utf-8")
    source, command, output = re.search(
        r"```python\n(.*?)```\s*```console\n\$ p2pcards (.*?)\n(.*?)```", manual, re.S
    ).groups()
    (tmp_path / "mybot.py").write_text(source)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("p2pcards.pool.core_count", lambda: 1)

    assert main(command.split()) == 0

    assert capsys.readouterr().out == output
    assert len([*source.splitlines(), command]) <= 10


def test_a_noisy_bot_spoils_no_output_and_its_seed_repeats_it_on_any_cores(
    folder, monkeypatch, capfd
):
    monkeypatch.chdir(folder)
    call = ["simulate", "napoleon", "--bots", "my bot.py:play,easy", "--deals", "20", "--json"]
    reports = []
    for cores in (1, 2):
        monkeypatch.setattr("p2pcards.pool.core_count", lambda cores=cores: cores)
        assert main([*call, "--seed", "1"]) == 0
        out, err = capfd.readouterr()
        assert all(noise in err for noise in NOISE)
        reports.append(json.loads(out))
    assert reports[0] == reports[1]
    assert reports[0]["bots"] == ["my bot.py:play", "easy"]


def test_a_failure_in_simulate_names_the_seed_that_repeats_it(folder, monkeypatch, capsys):
    monkeypatch.chdir(folder)
    call = ["simulate", "podkidnoy", "--bots", "easy,my bot.py:fails_later", "--deals", "9"]
    assert main([*call, "--seed", "77"]) == 2
    out, err = capsys.readouterr()
    assert not out
    assert re.match(r"error: my bot.py, line 15: .*deal \d.*; seed 77\nhint: .*--seed 77", err)


def test_a_broken_file_takes_no_seat(folder, run):
    home = folder / "home"
    done = run("play", "napoleon", "--bot", "my bot.py:gone", "--json", cwd=folder, home=home)
    assert (done.returncode, done.stdout) == (2, "")
    assert "error: my bot.py: it has no function gone" in done.stderr
    assert not list(home.rglob("*.journal"))


@pytest.mark.unix("a shell's quotes")
def test_a_bot_that_fails_at_a_table_keeps_the_seat_and_the_hint_returns_to_it(folder, run):
    place = {"cwd": folder, "home": folder / "home"}
    table = ("napoleon", "--deals", 1, "--bots", 1, "--name", "Anna", "--json")
    failed = run("play", *table, "--bot", "my bot.py:fails_later", **place)
    assert failed.returncode == 2 and "Traceback" not in failed.stderr
    assert "error: my bot.py, line 15: fails_later raised AssertionError; deal 1" in failed.stderr
    before = [json.loads(line) for line in failed.stdout.splitlines()]
    command = shlex.split(failed.stderr[failed.stderr.index("resume --name") :])
    assert command == ["resume", "--name", "Anna", "--bot", "my bot.py:fails_later", "--json"]
    (folder / "my bot.py").write_text(MENDED)

    done = run(*command, "--interface", "127.0.0.1", **place)

    assert done.returncode == 0
    after = [json.loads(line) for line in done.stdout.splitlines()]
    turns = [[one for one in told if one["event"] == "your_turn"] for told in (before, after)]
    assert turns[0][-1] == turns[1][0]
    assert after[-1]["event"] == "finished"


def test_a_real_turn_has_the_moves_as_they_were_told_and_our_bots_play_from_it(spawn):
    seat, moves = spawn("play", "napoleon", "--bots", 1, "--deals", 2, "--json"), []
    while (event := seat.next_event())["event"] != "finished":
        match event:
            case {"event": "move"}:
                moves.append({"seat": event["seat"], "move": event["move"]})
            case {"event": "deal_over"}:
                moves = []
            case {"event": "your_turn"}:
                turn, swaps = event, [move for move in event["legal"] if "swap" in move]
                assert turn["moves"] == moves
                seat.send(swaps[0] if swaps else bot("easy")(turn))
    assert turn.keys() == Deal("napoleon", 2).turn().keys()
    assert not turn["setup"]["first"]
    assert seat.wait() == 0


def test_a_bot_that_never_returns_leaves_its_seat_answering_and_ctrl_c_ends_it(
    folder, spawn, loopback
):
    flags = "--json", "--name", "Anna", "--bot", "my bot.py:never_returns"
    host = spawn("host", "napoleon", "--seats", 2, *flags, on=loopback, cwd=folder)
    host.expect("listening")
    guest = spawn("join", "--json", "--name", "Boris", on=loopback)
    if guest.expect("started")["seat"] == guest.expect("dealt")["dealer"]:
        guest.send(guest.expect("your_turn")["legal"][0])
    host.expect("your_turn")
    guest.expect("waiting", players=["Anna"])
    guest.send("say are you there")
    host.expect("chat", text="are you there")

    host.send_signal(signal.SIGINT)

    assert host.wait() == 130
    assert "Traceback" not in host.stderr
    assert list(host.home.rglob("*.journal"))
