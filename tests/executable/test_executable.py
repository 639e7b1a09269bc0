"""The built executable, used as a player would use it. `.ci/check-executable` builds and runs this.

The tests run on Linux, also for Windows' executable, which they start through Wine.
"""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import pytest

from p2pcards.cli.main import COMMANDS
from tests.support.processes import DEADLINE, Process
from tests.support.terminal import CTRL_C, P2PCARDS, Terminal

ROOT = Path(__file__).parents[2]
BUILT = Path(os.environ["EXECUTABLE"]).absolute()
WINDOWS = BUILT.suffix == ".exe"
WINE = [shutil.which("wine")] if WINDOWS else []
SAMPLES = ROOT / "tests/released/samples/4e64483/transcripts"
BOT = ("--bot", "easy", "--json")
# Wine 8's console accepts escape sequences and then prints them, which garbles the full screen.
MODES = ["--plain"] if WINDOWS else ["--plain", ""]
PRACTICE = "play napoleon --bots 1 --pace 0 --name Anna"

assert [name for _, name in socket.if_nameindex()] == ["lo"], "the lobby must not reach a network"


class Machine:
    """A player's computer: a copy of the executable in an awkward folder, and no Python."""

    def __init__(self, folder):
        self.folder, self.home, self.temporary = folder, folder / "data", folder / "tmp"
        self.file = folder / "мои игры" / BUILT.name
        for made in (self.file.parent, self.temporary):
            made.mkdir()
        shutil.copy(BUILT, self.file)
        self.command = [*WINE, str(self.file)]
        self.env = {"PATH": "/nowhere", "TMPDIR": str(self.temporary)}
        if WINDOWS:
            self.env = {"WINEPATH": ""}
            # Windows has this library, and Wine has only the stand-in of scripts/wine.sh.
            stand_in = Path(os.environ["WINDOWS_PYTHON"]).with_name("bcryptprimitives.dll")
            shutil.copy(stand_in, self.file.parent)
        self.started = []

    def spawn(self, *arguments):
        argv = [*self.command, *map(str, arguments)]
        self.started.append(Process(argv, self.home, self.env, self.folder))
        return self.started[-1]

    def output(self, *arguments):
        process = self.spawn(*arguments)
        process.close_input()
        assert process.wait() == 0, process
        return "\n".join(process.lines)

    def terminal(self, *arguments):
        return Terminal([*self.command, *arguments], home=self.home, env=self.env, columns=250)

    def shell(self):
        shell = [*WINE, "cmd"] if WINDOWS else [shutil.which("bash"), "--norc", "--noediting"]
        env = {**self.env, "HISTFILE": os.devnull}
        return Terminal(shell, home=self.home, env=env, columns=250)

    @property
    def typed(self):
        """The executable's path, as that shell takes it."""
        return f'"Z:{self.file}"'.replace("/", "\\") if WINDOWS else f"'{self.file}'"

    def unpacked(self):
        folder = Path(os.environ["WINEPREFIX"], "drive_c/users") if WINDOWS else self.temporary
        return list(folder.glob("**/_MEI*"))

    def launcher(self):
        """The process that the user started, and would kill."""
        return min(int(entry.name) for entry in self.processes())

    def processes(self):
        """The command line of each process of this copy, by its folder in /proc."""
        found = {}
        for entry in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                line = (entry / "cmdline").read_bytes().replace(b"\\", b"/")
                if os.fsencode(self.file) in line:
                    found[entry] = line
        return found

    def workers(self):
        return [entry for entry, line in self.processes().items() if b"--multiprocessing" in line]


def wait_until(condition, what):
    deadline = time.monotonic() + DEADLINE
    while not condition():
        assert time.monotonic() < deadline, f"waited in vain until {what}"
        time.sleep(0.02)


def enter(terminal, line):
    """Wine's console takes the terminal over at the first read, and would miss an earlier Enter."""
    terminal.wait_until(lambda: terminal.raw or not WINDOWS)
    terminal.enter(line)


@pytest.fixture
def machine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = Machine(tmp_path)
    yield made
    for entry in made.processes():
        with suppress(ProcessLookupError):
            os.kill(int(entry.name), signal.SIGKILL)
    for process in made.started:
        process.wait()
        print(process)
    for folder in made.unpacked():
        shutil.rmtree(folder, ignore_errors=True)


def test_it_knows_its_version(machine):
    assert machine.output("--version") == f"p2pcards {version('p2pcards')}"


def test_every_command_loads(machine):
    for command in COMMANDS:
        assert f"p2pcards {command}" in machine.output(command, "--help", "--lang", "ru")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_it_says_what_the_source_says(machine, language):
    arguments = ["rules", "napoleon", "--lang", language]
    source = subprocess.check_output([*P2PCARDS, *arguments], encoding="utf-8")
    assert machine.output(*arguments).split() == source.split()


def test_the_commands_that_need_no_table_work(machine):
    case = json.loads((ROOT / "tests/games/cases/napoleon.jsonl").read_bytes().splitlines()[0])
    referee = machine.spawn("referee")
    referee.send(json.dumps({**case["request"], "moves": []}))
    assert "bid 1" in referee.next_event()["legal"]
    simulated = machine.output(
        "simulate", "podkidnoy", "--bots", "easy,strong", "--deals", 4, "--json"
    )
    assert json.loads(simulated)["deals"] == 4
    assert json.loads(machine.output("fairness", "--shuffles", 4, "--json"))["shuffles"] == 4


def test_a_bot_in_a_file_meets_our_levels_and_takes_a_seat(machine):
    source = "import collections, dataclasses, itertools, json, math, random\nprint('loaded')\n"
    source += "from p2pcards.api import bot\nplay = bot('easy')\n"
    (machine.folder / "мой бот.py").write_text(source, "utf-8")
    bots = "--bots", "мой бот.py:play,easy"
    assert json.loads(machine.output("simulate", "podkidnoy", *bots, "--deals", 10, "--json"))
    seat = machine.spawn(*PRACTICE.split(), "--deals", 1, "--bot", "мой бот.py:play", "--json")
    assert seat.all_events("finished") and seat.wait() == 0
    wait_until(lambda: not machine.processes(), "the bot's process has ended")


def test_a_private_table_is_found_played_audited_and_replayed(machine):
    terms = ("napoleon", "--seats", 2, "--deals", 1, "--title", "Дача", "--code", "сова 7")
    host = machine.spawn("host", *terms, "--name", "Аня", "--transcript", "game.transcript", *BOT)
    address = f"127.0.0.1:{host.expect('listening')['port']}"
    wait_until(lambda: "Дача" in machine.output("tables"), "the table is listed")
    guest = machine.spawn("join", address, "--code", "Сова7", "--name", "Boris", *BOT)
    assert host.expect("finished")["head"] == guest.expect("finished")["head"]
    assert (host.wait(), guest.wait(), host.stderr, guest.stderr) == (0, 0, "", "")

    report = json.loads(machine.output("audit", "game.transcript", "--json", "--html", "page.html"))
    assert (report["verdict"], report["deals"]) == ("valid", 1)
    page = (machine.folder / "page.html").read_text("utf-8")
    assert (
        "Дача" in page and (ROOT / "p2pcards/ui/report/audit_page.css").read_text("utf-8") in page
    )
    assert "Аня" in machine.output("replay", "game.transcript")
    assert report["fingerprints"]["Аня"] in machine.output("whoami")


def test_a_folder_is_audited_by_several_workers(machine):
    for copy in ("one", "two"):
        shutil.copytree(SAMPLES, machine.folder / "games" / copy)
    audit, ticks, workers = machine.spawn("audit", "games", "--json"), {}, set()

    def note_processor_time():
        workers.update(machine.workers())
        for process in machine.processes():
            with suppress(OSError):
                ticks[process] = int((process / "stat").read_text().rpartition(")")[2].split()[11])
        return audit.popen.poll() is not None

    wait_until(note_processor_time, "the audit ends")
    assert audit.wait() == 0
    verdicts = [json.loads(line)["verdict"] for line in audit.lines]
    assert verdicts == ["valid"] * 2 * len(list(SAMPLES.glob("*.transcript")))
    assert len(workers) >= 2, "this needs two cores"
    assert sum(ticks.get(worker, 0) for worker in workers) > sum(ticks.values()) * 2 / 3
    wait_until(lambda: not machine.processes(), "the workers have ended")


def test_ctrl_c_ends_an_audit_and_its_workers_in_silence(machine):
    for copy in range(20):
        shutil.copytree(SAMPLES, machine.folder / "games" / str(copy))
    with machine.terminal("audit", "games") as terminal:
        terminal.wait_until(lambda: len(machine.workers()) >= 2 and "%" in terminal.text)
        terminal.send(CTRL_C)
        assert terminal.wait_for_exit() == 130
        terminal.wait_until(lambda: not machine.processes())
        assert not re.search("Traceback|error|Warning", terminal.output)


def test_with_no_arguments_it_opens_the_lobby(machine):
    with machine.terminal() as terminal:
        terminal.wait_until(lambda: "q quit" in terminal.text and terminal.raw)
        assert machine.unpacked()
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        terminal.wait_until(lambda: not terminal.raw)
        terminal.assert_restored()
    assert not machine.unpacked()


def assert_the_printed_command_resumes(machine, terminal):
    terminal.wait_until(lambda: "resume --name Anna" in terminal.text and not machine.processes())
    printed = re.search("To return to it: (.*)", terminal.text)[1]
    assert printed == f"{machine.typed} resume --name Anna"
    with machine.shell() as shell:
        enter(shell, f"{printed} --plain")
        shell.wait_for("You may type")


@pytest.mark.parametrize("mode", MODES)
def test_after_ctrl_c_the_terminal_is_clean_and_the_seat_is_kept(machine, mode):
    with machine.terminal(*PRACTICE.split(), *mode.split()) as terminal:
        terminal.wait_for("Your turn")
        terminal.send(CTRL_C)
        assert terminal.wait_for_exit() == 3
        terminal.wait_until(lambda: not terminal.raw)
        terminal.assert_restored()
        assert not machine.unpacked()
        assert_the_printed_command_resumes(machine, terminal)


@pytest.mark.parametrize("kill", [signal.SIGTERM, signal.SIGKILL], ids=["kill", "kill -9"])
def test_after_a_kill_the_terminal_is_clean_and_the_seat_is_kept(machine, kill):
    # A shell keeps the terminal open once the launcher is dead, as a player's does.
    with machine.shell() as terminal:
        enter(terminal, f"{machine.typed} {PRACTICE} {MODES[-1]}")
        terminal.wait_for("Your turn")
        os.kill(machine.launcher(), kill)
        assert_the_printed_command_resumes(machine, terminal)
        if not WINDOWS:  # Wine's cmd.exe keeps the terminal raw for its own prompt.
            terminal.assert_restored()


def test_an_error_waits_for_enter_only_where_the_window_would_close(machine):
    """With no shell on its console, Windows' executable is as after a double click."""
    with machine.terminal("nonsense") as terminal:
        terminal.wait_for("error:")
        if WINDOWS:
            terminal.wait_for("Press Enter to close")
            assert terminal.process.poll() is None
            enter(terminal, "")
        assert terminal.wait_for_exit() == 2
    with machine.shell() as terminal:
        enter(terminal, f"{machine.typed} nonsense")
        terminal.wait_for("error:")
        terminal.wait_until(lambda: not machine.processes(), "the end of both processes")
        assert "Press Enter" not in terminal.text
