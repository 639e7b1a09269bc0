"""A terminal's bytes on every kind of screen, through the real decoder and with no terminal."""

import random
from contextlib import closing

import pytest

from p2pcards.player import intents
from p2pcards.player.settings import Settings
from p2pcards.ui.model import forms
from p2pcards.ui.model.lobby_model import LobbyModel
from p2pcards.ui.model.table_finder import TableFinder
from p2pcards.ui.model.table_forms import table_form
from p2pcards.ui.report import replay_viewer
from p2pcards.ui.report.fairness_text import own_games_text
from p2pcards.ui.screen.application import ScreenApp
from p2pcards.ui.screen.lobby_screen import LobbyScreen
from p2pcards.ui.screen.window_dialogs import WindowDialogs
from tests.audit.tables import check_each_entry_once, sealed  # noqa: F401
from tests.support.sampling import sampled
from tests.support.terminal import DOWN, END, ESCAPE, HOME, LEFT, RIGHT
from tests.ui.headless_screen import HeadlessScreen
from tests.ui.open_table import OpenTable, stacked
from tests.ui.screen.test_input_stream import FORMS

KINDS = ("lobby", "form", "table", "menu", "page", "replay")
REFUSED = "The pasted text was ignored"


def bracketed(text):
    return f"\x1b[200~{text}\x1b[201~"


def attacking():
    deck = stacked("6C 7H 8C 9S 10H AS", "7C 7D 9C 10S JS QS", trump="6H")
    return HeadlessScreen(OpenTable("podkidnoy", 2, deck=deck, first="left"))


@pytest.fixture
def show(monkeypatch, tmp_path):
    """Makes a screen of some kind. Its `sent` holds whatever would have left that screen."""

    def make(kind):
        screen = attacking()
        app = screen.app
        app.close = lambda: screen.sent.append("closed")
        if kind in ("lobby", "form"):
            lobby.enter(WindowDialogs(app), app.close)
            app.screens = [LobbyScreen(lobby, TableFinder(None, app.post))]
        elif kind == "replay":
            monkeypatch.setattr(replay_viewer, "is_capable", lambda: True)
            app.run = lambda replay: setattr(app, "screens", [replay])
            with monkeypatch.context() as patch:
                patch.setattr(f"{ScreenApp.__module__}.ScreenApp", lambda: app)
                replay_viewer.show_replay(sealed().save(tmp_path / "t"), plain=False)
        screen.send({"form": "n", "menu": ESCAPE, "page": "?"}.get(kind, ""))
        return screen

    with closing(LobbyModel("Anna", Settings(), own_games_text)) as lobby:
        yield make


PASTES = (
    "quit now and go\r",
    "leave\rleave\r",
    "q\nq\n",
    "\r- a list\r\n? what\r\n\r\n",
    "the quick brown fox",
)


@pytest.mark.parametrize("kind", ["lobby", "form", "menu", "page", "replay"])
def test_a_paste_with_no_field_for_it_does_nothing_and_says_so(kind, show):
    screen = show(kind)
    before = screen.lines
    for paste in (*PASTES, *map(bracketed, (*PASTES, "q", "\r"))):
        screen.send(paste)
        assert screen.lines[:-1] == before[:-1] and REFUSED in screen.lines[-1], paste
    assert not screen.sent
    screen.send("\x0c")
    assert screen.lines == before


@pytest.mark.parametrize("wrap", [str, bracketed])
def test_a_paste_at_the_table_is_text_in_the_line_until_enter_is_pressed(wrap):
    screen = attacking()
    screen.send(RIGHT, 1.0, wrap("\r- one\r\nleave\r\tthree\u200e\r"))
    assert screen.lines[-2].rstrip() == " > - one leave  three" and not screen.sent
    screen.send(ESCAPE, 1.0, wrap("/hello\rthere\r"), 1.0, HOME, wrap("oh, "), 1.0, "\r")
    assert screen.sent == [intents.Say("oh, hello there")]


def test_a_sentence_that_begins_with_leave_keeps_the_seat():
    screen = attacking()
    screen.send("leave it to me\r")
    assert not screen.sent
    screen.send("leave\r")
    assert screen.sent == [intents.Leave()]


def test_a_program_can_send_a_line_or_several_keys_in_one_write(show):
    screen = attacking()
    screen.send("att\t6C\r", 0.1, ".привет\r", 0.1, ESCAPE + "\x1b[27u" + "/hi\r")
    assert screen.table.played == ["0 attack 6C"]
    assert screen.sent[1:] == [intents.Say("привет"), intents.Say("hi")]
    screen = show("replay")
    screen.send("02\r")
    assert "Deal 2 of 2" in screen.text


def field_of(kind):
    """A screen whose cursor is in an empty field of this kind."""
    screen = attacking()
    dialogs = WindowDialogs(screen.app)
    form, keys = {
        "move": (None, ""),
        "chat": (None, "/"),
        "address": (forms.address_form(print), ""),
        "code": (forms.code_form(print, ""), ""),
        "name": (forms.settings_form(dialogs, "", print), ""),
        "deals": (table_form(print, practice=False), DOWN * 3),
        "title": (table_form(print, practice=False), DOWN * 4),
    }[kind]
    if form:
        dialogs.ask(form)
    screen.send(keys)
    return screen


def at_cursor(screen):
    canvas = screen.app.paint(*screen.size)
    x, y = canvas.cursor
    cells = canvas.row(y)[0]
    return "".join([*cells[:x], "|", *cells[x:]]).replace("_", " ")


@pytest.mark.parametrize("kind", ["move", "chat", "address", "code", "name", "deals", "title"])
def test_every_field_is_edited_with_the_usual_keys_and_shows_its_cursor(kind):
    screen = field_of(kind)
    for reads, expected in [
        (["\x1bx", bracketed("one два\nthree\n")], " one два three| "),
        (["\x1bx\x1b.\x1b\r\x1bOP"], " one два three| "),
        (["\x1bB", "\x1b", 0.05, "и"], " one |два three "),
        (["\x1b[1;5C\x1b[1;2D\x1bOC"], " one два| three "),
        (["\x17\x08"], " one| three "),
        ([HOME, "\x1b[3~"], " |ne three "),
        (["\x1b\x1b[C", "\x0b"], " ne|   "),
        (["\x01X", END, "Y"], " XneY| "),
        ([LEFT, "\x15\x05\x19"], " YXne| "),
        (["\x1b\x7f", "z"], " z| "),
    ]:
        screen.send(*reads)
        assert expected in at_cursor(screen), reads
    assert not screen.sent


def test_outside_a_field_alt_with_a_letter_does_nothing_and_arrows_ignore_ctrl(show):
    screen = show("form")
    before = screen.lines
    screen.send("\x1bq", "\x1b[1;5C", "\x1b[1;3D")
    assert screen.lines == before
    screen.send(DOWN, "\x1b\t")
    assert screen.lines == before
    screen.send("\x1b", 0.01, "Й")
    assert screen.sent == ["closed"]


def test_only_the_left_button_plays_a_card_and_the_wheel_scrolls():
    screen = attacking()
    y, x = next((y, row.index("A")) for y, row in enumerate(screen.lines) if "│A" in row)
    screen.send(*(f"\x1b[<{button};{x + 1};{y + 1}M" for button in (1, 2, 16, 32, 66, 128)))
    assert not screen.sent
    screen.send(f"\x1b[<0;{x + 1};{y + 1}M")
    assert screen.table.played == ["0 attack AS"]
    screen.send("?")
    before = screen.lines
    screen.send("\x1b[Ma%#")
    assert screen.lines[1:5] == before[2:6] != before[1:5]


def noise(rng):
    """Real sequences, whole and maimed, among random bytes, text, clicks and pauses."""
    forms = " ".join(FORMS.values()).replace("^", "\x1b").encode().split(b" ")
    number = str(rng.choice([0, 1, 27, 200, 0xD800, 0x110000, 10**30])).encode()
    form = rng.choice(forms)
    return rng.choice(
        [
            *(form, form, form[: rng.randrange(6)], form.replace(b"1", number)),
            *(rng.randbytes(rng.randrange(1, 9)), b"\x1b[M" + rng.randbytes(3)),
            f"\x1b[<0;{rng.randrange(85)};{rng.randrange(27)}M",
            rng.choice(["\x1b[200~", "\x1b[201~", "漢\u0301🙂", "²", "٣", "hand\r", "\r", DOWN]),
            rng.choice([0.02, 0.3, 2.0]),
        ]
    )


@pytest.mark.parametrize("kind", KINDS)
def test_no_bytes_break_a_screen_or_leave_the_keyboard_dead(kind, show):
    rng, screen = random.Random(kind), show(kind)
    stack = list(screen.app.screens)
    for _ in sampled(range(30), range(12)):
        screen.app.screens = list(stack)  # The noise may have closed the screen under test.
        assert screen.send(*(noise(rng) for _ in range(20)), 2.5, "@")[-1] == "@"
