"""`p2pcards learn` as a program: in pseudo-terminals and in pipes."""

import json
import sys
from dataclasses import replace

import pytest
import trio

from p2pcards.lessons.syllabus import LESSONS
from p2pcards.lessons.tutor import teach
from p2pcards.player import events, intents
from p2pcards.store.newcomer import is_newcomer
from p2pcards.store.profile import open_profile
from p2pcards.ui.model import typed
from p2pcards.ui.model.lesson_model import taught_text
from p2pcards.ui.model.look import Look
from p2pcards.words import say, set_language
from tests.lessons.test_syllabus import Pupil
from tests.support.processes import command
from tests.support.sampling import sampled
from tests.support.terminal import CTRL_C, CTRL_D, DOWN, ENTER, ESCAPE, P2PCARDS, Terminal


class Rehearsal(Pupil):
    """Notes each text of a lesson with the line that answers it."""

    def __init__(self, game, look):
        super().__init__(strays=False)
        self.script, self.sentences, self._look = [], [], look
        trio.run(teach, game, self)

    async def next_intent(self):
        intent = await super().next_intent()
        line = "" if isinstance(intent, intents.ReadOn) else typed.typed_form(intent.move, Look())
        taught = self.last(events.Taught)
        self.script.append((taught_text(taught, self._look), line))
        apart = [taught_text(replace(taught, text=(one,)), self._look) for one in taught.text]
        self.sentences.append((apart, line))
        return intent


def learn(home, *arguments):
    return Terminal([*P2PCARDS, "learn", *arguments], home=home)


def files_in(home):
    return sorted(path.name for path in home.rglob("*") if path.is_file())


def answer_page(terminal, text, line):
    """Two pages in a row may read the same, so the line is seen to come and to go."""

    def shown():
        flowing = " ".join(terminal.text.replace("│", " ").split())
        return f"│ {text[:10]}" in terminal.text and text in flowing

    terminal.wait_until(shown, text)
    if line:
        terminal.send(line)
        terminal.wait_for(f" > {line}")
    terminal.send(ENTER)
    terminal.wait_until(lambda: not line or f" > {line}" not in terminal.text, "an empty line")


def follow_on_screen(terminal, game):
    for text, line in Rehearsal(game, Look()).script:
        answer_page(terminal, text, line)


# A lesson has one language on the screen, and the other in line mode.
@pytest.mark.parametrize(("place", "game"), sampled(enumerate(LESSONS), [*enumerate(LESSONS)][1:3]))
def test_a_lesson_is_followed_to_its_end_on_the_screen(place, game, tmp_path):
    set_language(language := ("en", "ru")[place % 2])
    with learn(tmp_path, game, "--lang", language) as terminal:
        follow_on_screen(terminal, game)
        assert terminal.wait_for_exit() == 0
        terminal.assert_restored()
        assert f"p2pcards play {game}" in terminal.text
        assert f"p2pcards rules {game}" in terminal.text
    assert files_in(tmp_path) in (["preferences.json"], ["preferences.json", "preferences.lock"])
    assert json.loads((tmp_path / "preferences.json").read_text())["learned"] == "yes"


@pytest.mark.parametrize(("place", "game"), [*enumerate(LESSONS)])
def test_a_lesson_is_followed_to_its_end_in_line_mode(place, game, tmp_path):
    set_language(language := ("ru", "en")[place % 2])
    with learn(tmp_path, game, "--lang", language, "--plain") as terminal:
        read = 0
        for texts, line in Rehearsal(game, Look(suits="words")).sentences:
            for text in texts:
                terminal.wait_until(lambda text=text, at=read: text in terminal.output[at:], text)
                found = terminal.output.index(text, read)
                assert text[:-1] not in terminal.output[read:found], "a move is told twice"
                read = found + len(text)
            terminal.enter(line)
        assert terminal.wait_for_exit() == 0
        assert f"p2pcards play {game}" in terminal.output[read:]
        assert say("lessons.mark") in terminal.output
        assert say("console.deal_was_fair") not in terminal.output


def test_piped_lines_wait_for_the_lesson_which_opens_no_socket(run, tmp_path):
    script = Rehearsal("navalka", Look(suits="words")).sentences
    (tmp_path / "sitecustomize.py").write_text(
        "import socket, sys\n"
        "def note(event, args):\n"
        "    if event in ('socket.bind', 'socket.connect', 'socket.sendto'):\n"
        "        print('socket used', file=sys.stderr)\n"
        "sys.addaudithook(note)\n"
        "print('watching', file=sys.stderr)\n"
    )
    lines = "".join(f"{line}\r\n" for _, line in script)
    done = run("learn", "НАВАЛКА", input=lines, env={"PYTHONPATH": str(tmp_path)})
    assert done.returncode == 0
    unread = done.stdout
    for text in (text for texts, _ in script for text in texts):
        assert text in unread
        unread = unread.partition(text)[2]
    assert "Boris holds clubs 6, 8, 9, 10, jack" in done.stdout.replace(":", "")
    # On Windows, trio wakes itself through a pair of loopback sockets.
    assert done.stderr == "watching\n" or sys.platform == "win32"


def test_the_end_of_input_leaves_a_lesson_cleanly_and_nothing_behind(run, tmp_path):
    done = run("learn", home=tmp_path, input="3\n\n\n\nbid 9\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert "A bid is from 1 to 5 tricks" in done.stdout
    assert "p2pcards learn napoleon" in done.stdout
    assert files_in(tmp_path) == []


def test_an_unknown_game_is_refused_with_the_list(run):
    done = run("learn", "bridge")
    assert done.returncode == 2
    assert "error: unknown game 'bridge'" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "steps"),
    [
        ((), [("Choose a game", ESCAPE)]),
        ((), [("Choose a game", DOWN + ENTER), ("Duraki vnavalku   ", ""), ("stacked", CTRL_C)]),
        (("дураки", "с", "пар", "--plain"), [("Durak with pairs", CTRL_D)]),
    ],
)
def test_quitting_is_clean(arguments, steps, tmp_path):
    with learn(tmp_path, *arguments) as terminal:
        for text, keys in steps:
            terminal.wait_for(text)
            terminal.send(keys)
        assert terminal.wait_for_exit() == 0
        terminal.assert_restored()
    assert files_in(tmp_path) == []


def test_a_newcomer_goes_from_the_lobby_through_a_lesson_and_back(loopback, tmp_path):
    with Terminal(command("--name", "Anna", on=loopback), home=tmp_path) as terminal:
        terminal.wait_for("Anna")
        assert terminal.find("Learn a game")[1] < terminal.find("Practise against bots")[1]
        terminal.send(ENTER)
        terminal.wait_for("Choose a game")
        terminal.send(DOWN * 4 + ENTER)
        follow_on_screen(terminal, "durak-pairs")
        terminal.wait_for("that is p in the lobby")
        terminal.send(ESCAPE)
        terminal.wait_until(lambda: "that is p" not in terminal.text and "Learn a" in terminal.text)
        assert terminal.find("Learn a game")[1] > terminal.find("Practise against bots")[1]
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        terminal.assert_restored()
    assert not [name for name in files_in(tmp_path) if name.endswith((".transcript", ".journal"))]


def test_line_modes_lobby_comes_back_from_a_lesson_that_is_left(run, loopback, tmp_path):
    done = run("--lang", "ru", on=loopback, home=tmp_path, input="урок\n2\n\nвыйти\n")
    before, _, after = done.stdout.partition("Это урок.")
    assert done.returncode == 0
    for lobby in (before, after):
        assert lobby.index("урок: Научиться") < lobby.index("тренировка:")


def test_one_who_has_begun_a_game_is_no_newcomer():
    with open_profile("Anna") as profile:
        assert is_newcomer()
        (path := profile.transcript_path(bytes(32))).parent.mkdir(exist_ok=True)
        path.touch()
    assert not is_newcomer()
