"""Naming a bot's file, loading it, and what is said when it goes wrong."""

import os
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from p2pcards.bots.bot_files import BotFile, read_bot, read_bots
from p2pcards.bots.bot_process import BotProcess
from p2pcards.bots.open_play import shuffled_deal
from p2pcards.games.base import Setup
from p2pcards.games.catalogue import find_game
from p2pcards.words import UserError

FAULTY = """\
import os, sys
import helper

def play(turn):
    match turn["setup"]["pot"]:
        case 0: return 1 / 0
        case 1: sys.exit(0)
        case 2: raise KeyboardInterrupt
        case 3: return input()
        case 4: return helper.fail()
        case 5: return turn["legal"]
        case 6: return "leave"
        case 7: return "pass"
        case 8: return " " + turn.pop("legal").pop().upper().replace(" ", "  ") + "\\n"
    os._exit(7)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))


def ask(process, pot=0):
    deal = shuffled_deal(find_game("podkidnoy"), Setup(2, 0, first=False, pot=pot), Random(1))
    deal.make(deal.legal()[0])
    return str(process.move(deal.sight(0), deal.history, 3))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" Easy  STRONG,random,", ["easy", "strong", "random"]),
        ("a.py:play easy a.py:other", ["a.py:play", "easy", "a.py:other"]),
        ("easy, Мой Бот.PY : ход() ,expert", ["easy", "Мой Бот.PY:ход", "expert"]),
        ("easy Мой Бот.PY:f", ["easy", "Мой Бот.PY:f"]),
        ("easy one, two.py:f,easy", ["easy one, two.py:f", "easy"]),
        ("easy,~/a.py:play", ["easy", "~/a.py:play"]),
    ],
)
def test_a_list_is_read_as_people_type_it(typed, meant):
    for name in ("a.py", "Мой Бот.PY", "easy one, two.py"):
        Path(name).touch()
    bots = read_bots(typed)
    assert list(map(str, bots)) == meant
    assert all(bot.path.is_file() for bot in bots if isinstance(bot, BotFile))


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        (r"easy,C:\my bots\bot.py:play", r"C:\my bots\bot.py: no such file"),
        (r"easy,C:\x\bot.py", r"C:\x\bot.py does not name both a file and its function"),
        ("easy gone.py:play", "gone.py: no such file"),
        (".:play", ".: no such file"),
        ("easy,:play", ":play does not name both"),
        ("a.py easy", "a.py does not name both"),
        ("a.py:", "a.py: does not name both"),
        ("hard,a.py:play", "unknown bot level 'hard'"),
    ],
)
def test_a_wrong_entry_is_named(typed, complaint):
    Path("a.py").touch()
    with pytest.raises(UserError) as caught:
        read_bots(typed)
    assert str(caught.value).startswith(complaint)


def test_each_fault_of_a_function_names_the_file_the_line_and_the_position():
    Path("bot.py").write_text(FAULTY)
    Path("helper.py").write_text("def fail():\n    raise ValueError('no')\n")
    said = {
        0: "line 6: play raised ZeroDivisionError: division by zero;",
        1: "line 7: play raised SystemExit: 0;",
        2: "line 8: play raised KeyboardInterrupt;",
        3: "line 9: play raised EOFError",
        4: f"line 10: play raised ValueError: no (in {Path('helper.py').resolve()}, line 2);",
        5: "line 11: play returned ['beat ",
        6: "line 12: play returned 'leave', which is not a legal move",
        7: "line 13: play returned 'pass', which is not a legal move",
        9: "line 4: the bot's process ended with status 7;",
    }
    position = r"deal 3, move 2, seat 0; hand: (\w+ ){5}\w+; trumps: .; table: \w+; legal: .*take$"
    with closing(BotProcess(read_bot("bot.py:play"))) as process:
        assert ask(process, 8) == "take"
        for pot, complaint in said.items():
            with pytest.raises(UserError, match=position) as caught:
                ask(process, pot)
            assert str(caught.value).startswith(f"bot.py, {complaint}")


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("x = 1\ndef play(turn)\n", "bot.py, line 2: play cannot be loaded: SyntaxError"),
        ("import sys\n\nsys.exit()\n", "bot.py, line 3: play cannot be loaded: SystemExit"),
        (
            "play = 1\ndef Play(turn): pass\n",
            "bot.py: it has no function play its functions are Play",
        ),
    ],
)
def test_a_file_that_cannot_be_loaded_is_refused(source, complaint):
    Path("bot.py").write_text(source)
    with pytest.raises(UserError) as caught:
        BotProcess(read_bot("bot.py:play"))
    assert f"{caught.value} {caught.value.hint}".startswith(complaint)


def test_a_file_saved_on_windows_runs_as_a_program_would_and_its_files_are_flushed():
    source = """\
from __future__ import annotations
import dataclasses, random

@dataclasses.dataclass
class Выбор:
    move: str

log = open("log.txt", "w")

def ход(turn):
    log.write("asked")
    return Выбор(random.choice(turn["legal"][-1:])).move

if __name__ == "__main__":
    raise SystemExit
"""
    os.mkdir("Мои боты")
    Path("Мои боты/random.py").write_text(source, "utf-8-sig", newline="\r\n")
    with closing(BotProcess(read_bot("~/Мои боты/random.py:ход"))) as process:
        assert ask(process) == "take"
    assert Path("log.txt").read_text() == "asked"
