"""A game with verbs that no screen has heard of needs only its rules and its words."""

import ast
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

import pytest

from p2pcards import ui, words
from p2pcards.games.base import Setup
from p2pcards.games.catalogue import NAMES, find_game
from p2pcards.games.move_kinds import MoveKind, MoveKinds
from p2pcards.games.open_deal import OpenDeal
from p2pcards.games.view import Tricks
from p2pcards.ui.lines.line_io import LineIO
from p2pcards.ui.lines.line_table import LineTable
from p2pcards.ui.model import typed
from tests.games.dealing import some_move
from tests.ui.headless_screen import HeadlessScreen
from tests.ui.open_table import OpenTable, stacked

VERBS = {verb for name in NAMES for verb in find_game(name).kinds}
GAMES = ("vnavalku", "napoleon", "durak-pairs", "perevodnoy")
KEYS = ("right", "right", "left", "down", "enter", "enter", " ", " ", "-")


class CapitalGame:
    """A real game with its verbs in capitals. To the screens they are all new verbs."""

    def __init__(self, game):
        self._game = game
        self.kinds = MoveKinds({verb.upper(): game.kinds.of(verb) for verb in game.kinds})

    def __getattr__(self, name):
        return getattr(self._game, name)

    def begin(self, setup):
        return CapitalState(self._game.begin(setup))


@dataclass(frozen=True)
class CapitalState:
    state: object

    def __getattr__(self, name):
        return getattr(self.state, name)

    @property
    def verbs(self):
        return [verb.upper() for verb in self.state.verbs]

    def legal(self, faces):
        return list(map(in_capitals, self.state.legal(faces)))

    def after(self, act, faces):
        return CapitalState(self.state.after(self._own(act), faces))

    def voids(self, act, faces):
        return self.state.voids(self._own(act), faces)

    def view(self, faces):
        view = self.state.view(faces)
        if isinstance(view.table, Tricks):
            auction = tuple(map(in_capitals, view.table.auction))
            return replace(view, table=replace(view.table, auction=auction))
        return view

    def _own(self, act):
        """A verb in small letters stays one that the game does not have."""
        return replace(act, verb=act.verb.swapcase())


def in_capitals(move):
    return replace(move, verb=move.verb.upper())


@pytest.fixture(autouse=True)
def words_for_the_new_verbs(monkeypatch):
    """Each new verb gets the words of the verb that it stands for."""
    catalogue = words._catalogue

    def renamed(key):
        return "_".join(part.upper() if part in VERBS else part for part in key.split("_"))

    @cache
    def with_new_verbs(area):
        return catalogue(area) | {renamed(key): text for key, text in catalogue(area).items()}

    monkeypatch.setattr(words, "_catalogue", with_new_verbs)


def open_table(name, *, new_verbs, **arguments):
    table = OpenTable(name, 3, cut=True, **arguments)
    if new_verbs:
        table.game = CapitalGame(table.game)
        table.deal = OpenDeal(table.game, Setup(3, 2, cut=True), list(table.deal.faces.values()))
    return table


def on_the_full_screen(table):
    """Every screen of a deal in which the player presses keys at random."""
    screen, rng, seen = HeadlessScreen(table), Random(1), []
    while table.deal.state.to_move is not None and len(table.played) < 50:
        if table.deal.state.to_move == 0 or rng.random() < 0.5:
            screen.press(rng.choice(KEYS))
        else:
            screen.others(some_move(table.deal.legal(), rng))
        seen.append(screen.text.lower())
    return seen, [move.lower() for move in table.played]


def in_line_mode(table, capsys):
    """All that is said in a deal in which the player types moves, with and without their verbs."""
    line_io, rng = LineIO(), Random(1)
    lines = LineTable(line_io, practice=False)
    lines.model.send = table.obey
    table.begin(lines.player.tell)
    while table.deal.state.to_move is not None and len(table.played) < 150:
        line_io.run_posted()
        move = some_move(table.deal.legal(), rng)
        if table.deal.state.to_move:
            table.make(move)
        elif len(move.cards) == 2:
            lines.model.play_typed(f"{move.cards[1]} {move.cards[0]}")
        else:
            lines.model.play_typed(typed.typed_form(move, typed.LETTERS))
        assert table.played[-1].endswith(str(move))
    line_io.run_posted()
    return capsys.readouterr().out


def test_the_games_tried_here_have_every_kind_of_move():
    kinds = [find_game(name).kinds for name in GAMES]
    assert {each.of(verb) for each in kinds for verb in each} == set(MoveKind)


@pytest.mark.parametrize("name", GAMES)
def test_new_verbs_are_picked_and_drawn_as_their_kinds_are(name):
    screens, moves = on_the_full_screen(open_table(name, new_verbs=True))
    assert (screens, moves) == on_the_full_screen(open_table(name, new_verbs=False))
    assert sum(move.startswith("0 ") for move in moves) >= 3


@pytest.mark.parametrize("language", words.LANGUAGES)
@pytest.mark.parametrize("name", GAMES)
def test_new_verbs_are_typed_and_told_as_their_kinds_are(name, language, capsys):
    words.set_language(language)
    said = in_line_mode(open_table(name, new_verbs=True), capsys)
    assert said == in_line_mode(open_table(name, new_verbs=False), capsys)
    assert words.say("console.your_turn") in said


def test_new_verbs_for_throwing_in_and_for_passing_can_be_chosen_ahead():
    deck = stacked("6C 6D 9H QD KD AD", "7C 9C 9D 10H 7H 6H", "8C 8D 8H JC JD JH", trump="6S")
    screen = HeadlessScreen(open_table("podkidnoy", new_verbs=True, deck=deck, first="left"))
    for line in ("6C", "add 6D", "done"):
        screen.enter(line)
    screen.others("take")
    assert screen.table.played == ["0 ATTACK 6C", "1 TAKE", "0 ADD 6D", "0 PASS"]


def test_no_verb_of_any_game_is_written_in_the_screens_code():
    folder = Path(ui.__file__).parent
    found = {
        (file.name, node.value)
        for file in folder.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Constant) and node.value in VERBS
    }
    # This is spelt like a verb, but is the label of the Enter key.
    assert found == {("table_screen.py", "play")}
