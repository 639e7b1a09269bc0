"""Real `python -m p2pcards` processes, each with a data folder of its own.

    def test_a_program_can_play(spawn, run):
        seat = spawn("play", "napoleon", "--deals", 1, "--json")
        turn = seat.expect("your_turn")  # Passes over other events; `seat.events` keeps them.
        seat.send(turn["legal"][0])
        seat.expect("move", seat=0)
        seat.kill()
        again = spawn("resume", "--json", home=seat.home, on=host)  # A host of network.py.

        done = run("rules", "--lang", "ru")  # To its end; a subprocess.CompletedProcess.
        assert (done.returncode, done.stderr) == (0, "")

Every wait has a deadline. What still runs at teardown is killed, and a failed test shows the
last output of each process. For a pseudo-terminal, `command(..., on=host)` gives the argv.
With `code=release`, the process runs the source in that folder: see release.py.
`run_here` is `run` without the cost of a new process, for a command that reads no input.
"""

import json
import os
import queue
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import pytest

from p2pcards.cli.main import main
from tests.support.systems import needs_unix

DEADLINE = 90
"""Seconds. Only a failing test waits this long, so it allows for a very busy machine."""
_NETWORK_COMMANDS = {"host", "join", "resume", "tables"}


def command(*arguments, on=None, code=None):
    words = [str(argument) for argument in arguments]
    if on is None and _NETWORK_COMMANDS & set(words[:1]) and "--help" not in words:
        assert "127.0.0.1" in words, "give on=a test host, or --interface 127.0.0.1"
    # Without -P, the working folder, which is the checkout, would come before PYTHONPATH.
    python = ["env", f"PYTHONPATH={code}", sys.executable, "-P"] if code else [sys.executable]
    return [*(on.prefix if on else []), *python, "-m", "p2pcards", *words]


def _environment(home, changes):
    """A value of None removes a variable."""
    merged = {**os.environ, "P2PCARDS_HOME": home, **(changes or {})}
    return {name: str(value) for name, value in merged.items() if value is not None}


class Process:
    def __init__(self, argv, home, env=None, cwd=None):
        self.home = Path(home)
        self.lines = []
        """All of standard output so far."""
        self.events = []
        """The events that the test has read or passed over."""
        self._unread = queue.SimpleQueue()
        self._errors = []
        self.popen = subprocess.Popen(
            argv,
            env=_environment(home, env),
            cwd=cwd,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="backslashreplace",
        )
        # Both pipes are always drained: a seat that the test ignores must not block the table.
        self._readers = [
            threading.Thread(target=self._read_output, daemon=True),
            threading.Thread(target=self._read_errors, daemon=True),
        ]
        for reader in self._readers:
            reader.start()

    @property
    def stderr(self):
        return "".join(self._errors)

    def next_line(self, seconds=DEADLINE):
        """The next line of standard output, or None at its end."""
        try:
            line = self._unread.get(timeout=max(seconds, 0))
        except queue.Empty:
            raise AssertionError(f"no output in time from {self}") from None
        if line is None:
            self._unread.put(None)
        return line

    def next_event(self, seconds=DEADLINE):
        """The next event, or None at the end of the output."""
        if (line := self.next_line(seconds)) is None:
            return None
        self.events.append(json.loads(line))
        return self.events[-1]

    def expect(self, *names, seconds=DEADLINE, **keys):
        """The next event that has one of these names, and these values for these keys."""
        deadline = time.monotonic() + seconds
        while event := self.next_event(deadline - time.monotonic()):
            if event["event"] in names and keys.items() <= event.items():
                return event
        self.wait()
        raise AssertionError(f"the output ended before {names} {keys or ''} in {self}")

    def all_events(self, name=None):
        """Waits for the process to end, and returns all its events, or those of one name."""
        self.wait()
        while self.next_event():
            pass
        return [event for event in self.events if name in (None, event["event"])]

    def send(self, line):
        try:
            print(line, file=self.popen.stdin, flush=True)
        except OSError:  # A broken pipe, which Windows calls an invalid argument.
            raise AssertionError(f"{line!r} came too late for {self}") from None

    def close_input(self):
        self.popen.stdin.close()

    def send_signal(self, number):
        needs_unix("signals")
        self.popen.send_signal(number)

    def wait(self, seconds=DEADLINE):
        """The exit status. `lines` and `stderr` are complete after this."""
        try:
            status = self.popen.wait(seconds)
        except subprocess.TimeoutExpired:
            raise AssertionError(f"no exit in time from {self}") from None
        for reader in self._readers:
            reader.join(seconds)
        return status

    def kill(self):
        self.popen.kill()
        self.wait()

    def __str__(self):
        output = "".join(f"  {line[:300]}\n" for line in self.lines[-12:])
        return f"{self.popen.args}, exit {self.popen.poll()}\n{output}stderr: {self.stderr}"

    def _read_output(self):
        with self.popen.stdout as output:
            for line in output:
                self.lines.append(line.removesuffix("\n"))
                self._unread.put(self.lines[-1])
        self._unread.put(None)

    def _read_errors(self):
        with self.popen.stderr as errors:
            for line in errors:
                self._errors.append(line)


@pytest.fixture
def spawn(tmp_path_factory):
    started = []

    def start(*arguments, on=None, code=None, home=None, env=None, cwd=None):
        home = home or tmp_path_factory.mktemp("home")
        started.append(Process(command(*arguments, on=on, code=code), home, env, cwd))
        return started[-1]

    yield start
    for process in started:
        print(process)  # pytest shows this only for a failed test.
        process.popen.kill()
    for process in started:
        process.wait()
        with suppress(OSError):
            process.close_input()


@pytest.fixture
def run(tmp_path_factory):
    def run_to_the_end(*arguments, on=None, code=None, home=None, env=None, cwd=None, input=""):
        """With bytes as the input, the output is bytes too."""
        done = subprocess.run(
            command(*arguments, on=on, code=code),
            env=_environment(home or tmp_path_factory.mktemp("home"), env),
            cwd=cwd,
            input=input,
            capture_output=True,
            encoding=None if isinstance(input, bytes) else "utf-8",
            timeout=DEADLINE,
        )
        print(f"{done.args}, exit {done.returncode}\nstderr: {done.stderr}")
        return done

    return run_to_the_end


@pytest.fixture
def run_here(capsys, monkeypatch):
    # As on a machine with one core, or `audit` would start processes after all.
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: {0}, raising=False)

    def call_main(*arguments):
        argv = command(*arguments)
        earlier = capsys.readouterr().out
        try:
            status = main(argv[argv.index("p2pcards") + 1 :])
        except SystemExit as ended:  # argparse exits after --help.
            status = ended.code
        done = subprocess.CompletedProcess(argv, status, *capsys.readouterr())
        print(f"{earlier}{done.args}, exit {done.returncode}\nstderr: {done.stderr}")
        return done

    return call_main
