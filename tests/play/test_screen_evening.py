"""Three people play a whole evening on full screens, in pseudo-terminals."""

import json
import re
import time
from contextlib import ExitStack

import pytest

from tests.support.terminal import ENTER, P2PCARDS, PATIENCE, Terminal

DEALS = 500
"""More than are ever played, so that no match runs its length."""
STAND_IN_AT_A_SEAT = re.compile("  stand-in")


class People:
    """Moves are made only in `play_until`, so a line typed otherwise comes within a deal."""

    def __init__(self, terminals):
        self.terminals = terminals

    def wait_until(self, done, *, pressing=None):
        """Presses Enter, which takes the first choice, on each screen that matches `pressing`."""
        deadline, pressed_on = time.monotonic() + PATIENCE, {}
        while True:
            for terminal in self.terminals:
                terminal.read()
            if done():
                return
            assert time.monotonic() < deadline, "\n".join(one.text for one in self.terminals)
            for terminal in self.terminals if pressing else ():
                if re.search(pressing, terminal.text) and pressed_on.get(terminal) != terminal.text:
                    pressed_on[terminal] = terminal.text
                    terminal.send(ENTER)
                    deadline = time.monotonic() + PATIENCE
            time.sleep(0.02)

    def see(self, text, *terminals, pressing=None):
        them = terminals or self.terminals
        self.wait_until(lambda: all(re.search(text, one.text) for one in them), pressing=pressing)

    def play_until(self, text, *terminals):
        self.see(text, *terminals, pressing="─ Your turn|▶Next deal◀")

    def type(self, terminal, line):
        """It waits before Enter and after, since an Enter that is read with text is a paste."""
        terminal.send(line)
        self.see(f"> {line}", terminal)
        terminal.send(ENTER)
        self.wait_until(lambda: f"> {line}" not in terminal.text)


@pytest.fixture
def people(tmp_path, loopback):
    commands = {
        "Anna": ["host", "podkidnoy", "--set", "pack=24", "--seats", 3, "--deals", DEALS],
        "Boris": ["join"],
        "Вера": ["join"],
    }
    with ExitStack() as stack:
        terminals = []
        for name, command in commands.items():
            flags = ["--name", name, "--pace", 0, "--patience", 3600]
            seat = [*loopback.prefix, *P2PCARDS, *command, *flags]
            terminals.append(stack.enter_context(Terminal(seat, home=tmp_path / name)))
        yield People(terminals)


def test_three_people_play_an_evening_and_every_file_is_valid(people, run_here, tmp_path):
    anna, boris, vera = people.terminals
    people.see(f"Podkidnoy.*Deal 1 of {DEALS}")

    people.type(boris, f"propose napoleon stake=10 deals={DEALS}")
    people.see("Boris proposes: Napoleon.*Agree", anna, vera)
    for one in anna, vera:
        people.type(one, "yes")
    people.see("Agreed, from the next deal")

    # Anna has no stand-in, so that her turn holds the table while the others come back.
    for one in boris, vera:
        people.type(one, "standin")
    # An Enter meant for a turn that is still on a screen would press its button to come back.
    people.see("A stand-in plays for you", boris, vera)
    people.wait_until(lambda: len(STAND_IN_AT_A_SEAT.findall(anna.text)) == 2)
    people.play_until(f"Napoleon.*Deal 1 of {DEALS}")
    for one in boris, vera:
        people.type(one, "back")
    people.wait_until(lambda: not STAND_IN_AT_A_SEAT.search(anna.text))

    people.type(vera, "sit out")
    people.see("sits out next")
    people.play_until("Вера: sits out")
    people.type(vera, "sit in")
    people.play_until(r"● Вера|Вера \(you\)")

    people.type(boris, "last")
    people.see("last deal")
    people.play_until("Boris: left", anna, vera)
    assert boris.wait_for_exit() == 0
    assert "the others play on" in boris.output and "Deal 1. In kopecks:" in boris.output

    people.type(anna, "stop")
    people.play_until("The match is over", anna, vera)
    (total,) = {line.strip() for one in (anna, vera) for line in one.lines if "Total" in line}
    sums = [int(figure) for figure in re.findall(r"[-+]?\d+", total)]
    assert len(sums) == 4 and sum(sums) == 0
    for one in anna, vera:
        people.type(one, "quit")
    for one in people.terminals:
        assert one.wait_for_exit() == 0
        one.assert_restored()

    audit = run_here("audit", *(tmp_path / name for name in ("Anna", "Boris", "Вера")), "--json")
    reports = [json.loads(line) for line in audit.stdout.splitlines()]
    assert audit.returncode == 0 and {report["verdict"] for report in reports} == {"valid"}
    tables = {report["table"]: report for report in reports}.values()
    assert sorted((one["game"], len(one["players"])) for one in tables) == [
        *[("napoleon", players) for players in (2, 2, 3, 3)],
        ("podkidnoy", 3),
    ]
    (last,) = [one for one in tables if one["table"] not in {t["continues"] for t in tables}]
    assert sorted(last["score"].values()) == sorted(sums[:3])
