"""Every file of the data folder, broken in every way, against every command.

A command meets all the files that it can do without broken at once, and each that it needs alone.
"""

import json
import os
import shutil
import threading
from concurrent.futures import Future
from contextlib import contextmanager, nullcontext
from pathlib import Path

import pytest
import trio

from p2pcards.cli.main import main
from p2pcards.driver.bot_player import BotPlayer
from p2pcards.driver.resources import Resources
from p2pcards.games.catalogue import find_game
from p2pcards.player import events, intents
from p2pcards.player.settings import NewTable, Settings
from p2pcards.sitting.as_host import host
from p2pcards.sitting.practice import practise
from p2pcards.store.preferences import CHOICES, remember
from p2pcards.store.profile import Profile
from p2pcards.table.charter import Member
from p2pcards.ui.programs.bot_mode import ReportedBot
from tests.audit.tables import check_each_entry_once  # noqa: F401
from tests.support.permissions import permissions_enforced
from tests.support.processes import DEADLINE
from tests.support.sampling import sampled

TABLE = NewTable(find_game("napoleon"), 2, ("random",), deals=1)
SETTINGS = Settings(pace=0, interface="127.0.0.1", port=0)
SEAT = ("--bot", "random", "--json", "--interface", "127.0.0.1", "--port", "0")
TERMS = ("napoleon", "--bots", "1", "--deals", "1")
WAYS = [
    "empty",
    "garbage",
    "truncated",
    "later",
    pytest.param("unreadable", marks=pytest.mark.unix("file modes")),
    "folder",
    pytest.param("dangling link", marks=pytest.mark.unix("symbolic links")),
]


class QuitsAtItsTurn:
    person = False

    def __init__(self):
        self._turn = trio.Event()

    def tell(self, event):
        if isinstance(event, events.YourTurn):
            self._turn.set()

    async def next_intent(self):
        await self._turn.wait()
        self._turn = trio.Event()
        return intents.Quit()


def bot(report=lambda event: None):
    return ReportedBot(BotPlayer("random", 0, Resources()), report)


@pytest.fixture(scope="module")
def sound_folder(tmp_path_factory):
    """Anna has a finished table and two unfinished ones. Returns it, and its files by role."""
    home, files = tmp_path_factory.mktemp("sound"), {}

    def play(role, profile, player):
        known = set(profile.transcripts())
        trio.run(practise, profile, TABLE, player, SETTINGS)
        (transcript,) = set(profile.transcripts()) - known
        for suffix in ("transcript", "journal", "hands"):
            files[f"{role} {suffix}"] = transcript.with_suffix(f".{suffix}")

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("P2PCARDS_HOME", str(home))
        remember(name="Anna")
        anna, boris, vera = map(Profile.named, ("Anna", "Boris", "Вера"))
        for profile in (anna, vera):
            profile.meet([Member("Boris", boris.identity.key, bytes(32))])
        play("finished", anna, bot())
        play("older", anna, QuitsAtItsTurn())
        play("newest", anna, QuitsAtItsTurn())
        play("another's", vera, QuitsAtItsTurn())
    os.utime(files["older journal"], (1, 1))
    own_bot = anna.bot("Bot 1").folder
    for table in ("older", "newest"):
        for suffix in ("transcript", "journal"):
            files[f"bot's {table} {suffix}"] = own_bot / "tables" / files[f"{table} {suffix}"].name
    files |= {
        "preferences": home / "preferences.json",
        "identity": anna.folder / "identity",
        "acquaintances": anna.folder / "acquaintances",
        "bot's identity": own_bot / "identity",
        "another's identity": boris.folder / "identity",
        "another's acquaintances": vera.folder / "acquaintances",
    }
    return home, {role: path.relative_to(home) for role, path in files.items() if path.exists()}


class Folder:
    """This test's copy of the sound folder."""

    def __init__(self, files, capsys):
        self.files, self._capsys, self._broken = files, capsys, {}

    def spoil(self, way, *roles):
        for path in (self.files[role] for role in roles):
            data = path.read_bytes()
            later = data.replace(b"\n\x01", b"\n\x02", 1)
            if path.suffix == ".json":
                later = b'{"name": {"given": "Anna"}}'
            changed = {"empty": b"", "garbage": data[::-1], "truncated": data[:35], "later": later}
            path.unlink()
            if way == "folder":
                path.mkdir()
            elif way == "dangling link":
                path.symlink_to("unplugged/disk")
            else:
                path.write_bytes(changed.get(way, data))
                path.chmod(0 if way == "unreadable" else 0o600)
            self._broken[path] = trace_of(path)

    def spoil_all_but(self, way, *needed):
        self.spoil(way, *(role for role in self.files if role not in needed))

    def run(self, *words, mended=None):
        """Returns the status, the output and the errors. No broken file may have changed."""
        with permissions_enforced():
            status = main([str(word) for word in words])
        out, err = self._capsys.readouterr()
        self._broken.pop(mended, None)
        assert {path: trace_of(path) for path in self._broken} == self._broken
        assert "bug" not in err
        if "--json" in words:
            out = "\n".join(
                str(one) for line in out.splitlines() for one in json.loads(line).values()
            )
        return status, out, err

    def named_in(self, text):
        return {role for role, path in self.files.items() if squeezed(str(path)) in squeezed(text)}


def squeezed(text):
    """`fairness` wraps its paragraphs."""
    return "".join(text.split())


def trace_of(path):
    status = path.lstat()
    return status.st_ino, status.st_mode, status.st_size, status.st_mtime_ns


@pytest.fixture
def folder(sound_folder, data_folder, capsys, monkeypatch):
    home, files = sound_folder
    shutil.copytree(home, data_folder, dirs_exist_ok=True)
    monkeypatch.setenv("LOGNAME", "Anna")
    # Windows refuses a folder as it does a file in use, and is then waited for.
    monkeypatch.setattr("p2pcards.store.disk.HELD_SECONDS", 0)
    return Folder({role: data_folder / path for role, path in files.items()}, capsys)


@contextmanager
def open_table(parent):
    """Gleb hosts from another data folder. Gives his address."""
    port = Future()

    def report(event):
        if isinstance(event, events.Listening) and not port.done():
            port.set_result(event.port)

    arguments = (host, Profile.named("Gleb", parent), NewTable(TABLE.game, 2, deals=1), bot(report))
    thread = threading.Thread(target=trio.run, args=(*arguments, SETTINGS), daemon=True)
    thread.start()
    yield f"127.0.0.1:{port.result(DEADLINE)}"
    thread.join(DEADLINE)


@pytest.fixture
def lobby(folder, tmp_path, monkeypatch):
    # What the search for tables says depends on the time that passes, and on other tests' tables.
    monkeypatch.setattr("p2pcards.ui.lines.line_lobby.LineLobby._announce", lambda _: None)

    def type_in(*lines):
        (tmp_path / "typed").write_text("\n".join([*lines, "quit\n"]), "utf-8")
        with (tmp_path / "typed").open() as typed, monkeypatch.context() as patch:
            patch.setattr("sys.stdin", typed)
            return folder.run("--plain", "--interface", "127.0.0.1")

    return type_in


def test_the_matrix_has_every_file_of_the_folder(folder, data_folder):
    kept = {path for path in data_folder.rglob("*") if path.is_file() and path.suffix != ".lock"}
    # Вера's key stays sound, or her other files would never be read.
    vera = folder.files["another's acquaintances"].parent
    assert kept - {vera / "identity", *vera.glob("bots/*/**/*")} == set(folder.files.values())


def assert_plays_without(folder, missed, *words):
    status, out, err = folder.run(*words, *SEAT)
    assert status == 0 and "finished" in out and folder.named_in(err) == {"preferences"}
    assert folder.named_in(out) == missed
    assert out.count(str(folder.files["acquaintances"])) <= 1


@pytest.mark.parametrize("way", WAYS)
def test_a_host_needs_only_the_players_own_key(folder, way):
    folder.spoil_all_but(way, "identity")
    assert_plays_without(folder, {"bot's identity", "acquaintances"}, "host", *TERMS, "--seats", 2)


# Practice and a guest read no file that a host does not, so one way each is enough.
@pytest.mark.parametrize("way", sampled(WAYS, ["garbage"]))
def test_practice_needs_only_the_players_own_key(folder, way):
    folder.spoil_all_but(way, "identity")
    assert_plays_without(folder, {"bot's identity"}, "play", *TERMS)


@pytest.mark.parametrize("way", sampled(WAYS, ["folder"]))
def test_a_guest_needs_only_the_players_own_key(folder, tmp_path, way):
    folder.spoil_all_but(way, "identity")
    with open_table(tmp_path) as address:
        assert_plays_without(folder, {"acquaintances"}, "join", address)


@pytest.mark.parametrize("way", WAYS)
def test_resume_needs_only_the_keys_journals_and_transcripts_of_its_table(folder, way):
    needed = ["identity", "newest journal", "newest transcript"]
    folder.spoil_all_but(way, *needed, *(f"bot's {role}" for role in needed))
    status, out, err = folder.run("resume", *SEAT)
    assert status == 0 and "finished" in out and "newest hands" in folder.named_in(out)
    missed = {"preferences", "another's identity", "older journal", "another's journal"}
    assert folder.named_in(err) == missed and err.count("warning:") == len(missed)


@pytest.mark.parametrize("way", WAYS)
def test_the_commands_that_only_read_go_on_and_say_what_they_miss(folder, lobby, way):
    transcript = folder.files["finished transcript"]
    folder.spoil_all_but(way, "identity", "finished transcript")
    for words, shown, missed in [
        (["whoami", "--json"], "Вера", {"another's identity"}),
        (["audit", transcript, "--json"], "valid", set()),
        (["replay", transcript], "valid", {"another's identity", "finished hands"}),
    ]:
        status, out, err = folder.run(*words)
        assert (status, folder.named_in(err)) == (0, {"preferences", *missed})
        assert shown in out and "error:" not in err

    status, out, err = folder.run("fairness")
    missed = {"preferences", "finished hands", "older transcript", "newest transcript"}
    assert (status, folder.named_in(out + err)) == (0, missed) and "error:" not in err

    os.utime(transcript)
    status, out, err = lobby("past", "1", "1", "past", "2", "1", "past", "2", "2")
    assert (status, err) == (0, "") and "valid:" in out
    missed = {"preferences", "older journal", "newest journal", "finished hands"}
    assert missed < folder.named_in(out) and out.count("preferences.json") == 1


@pytest.mark.parametrize("way", WAYS)
def test_a_broken_key_stops_its_own_name_alone_and_never_becomes_a_new_one(folder, lobby, way):
    folder.spoil(way, "identity")
    commands = [("play", *TERMS), ("host", *TERMS), ("join", "127.0.0.1:1"), ("resume",)]
    commands = [(*words, *SEAT) for words in commands]
    commands += [("whoami",), ("fairness",), ("replay", folder.files["finished transcript"])]
    results = [folder.run(*words, "--name", "Anna") for words in commands]
    for status, out, err in (*results, folder.run(*commands[0]), lobby()):
        assert (status, out, folder.named_in(err)) == (2, "", {"identity"})
        assert err.startswith("error:") and "\nhint: that name cannot play" in err
    for words in (["whoami"], commands[-1]):
        status, _, err = folder.run(*words)
        assert (status, folder.named_in(err)) == (0, {"identity"})


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("role", ["newest journal", "bot's newest journal", "bot's identity"])
def test_resume_names_the_file_that_its_table_cannot_do_without(folder, role, way):
    folder.files["older journal"].unlink()
    folder.spoil(way, role)
    status, _, err = folder.run("resume", "--name", "Anna", *SEAT)
    assert (status, folder.named_in(err)) == (2, {role}) and err.startswith("error:")
    assert folder.files["newest journal"].is_symlink() or folder.files["newest journal"].exists()


@pytest.mark.parametrize("way", WAYS)
def test_resume_keeps_a_damaged_transcript_aside_and_stops_at_one_that_it_cannot_judge(folder, way):
    path = folder.files["newest transcript"]
    folder.spoil(way, "newest transcript")
    if way not in ("empty", "garbage", "truncated"):
        status, _, err = folder.run("resume", *SEAT)
        assert (status, folder.named_in(err)) == (2, {"newest transcript"})
        return
    found, aside = path.read_bytes(), Path(f"{path}.damaged")
    status, out, _ = folder.run("resume", *SEAT, mended=path)
    assert (status, aside.read_bytes()) == (0, found) and aside.name in out
    assert folder.run("audit", path)[0] == 0


@pytest.mark.parametrize("name", ["x" * 33, "a\x1bb", " ", 5])
def test_a_name_in_the_preferences_that_cannot_be_used_costs_only_itself(folder, name):
    saved = json.dumps({"name": name, "language": "ru"})
    folder.files["preferences"].write_text(saved)
    status, out, err = folder.run("fairness", "--json")
    assert (status, folder.named_in(err)) == (0, {"preferences"})
    assert "Anna" in out and "не подходит" in err
    assert folder.files["preferences"].read_text() == saved


def test_the_settings_are_not_saved_over_broken_preferences(folder, lobby):
    folder.spoil("truncated", "preferences")
    status, out, _ = lobby("settings", *[""] * (1 + len(CHOICES)), "cancel")
    assert status == 0 and "settings cannot be saved" in out


def test_a_lock_that_cannot_be_taken_stops_only_its_own_name(folder):
    lock = folder.files["identity"].with_name("name.lock")
    lock.mkdir()
    status, _, err = folder.run("play", *TERMS, *SEAT)
    assert status == 2 and str(lock) in err and "remove it" in err
    assert folder.run("whoami")[::2] == folder.run("whoami", "--name", "Boris")[::2] == (0, "")


def test_a_macs_and_a_sync_tools_files_are_no_games_and_no_seats(folder, lobby, data_folder):
    before = folder.run("fairness"), lobby("resume", "cancel", "past", "cancel")
    journal = folder.files["newest journal"]
    shutil.copy(journal, journal.with_stem(f"{journal.stem} (conflicted copy)"))
    for path in list(data_folder.rglob("*")):
        path.with_name(f"._{path.name}").write_bytes(b"\0\5\x16\7")
        path.with_name(".DS_Store").write_bytes(b"Bud1")
    assert (folder.run("fairness"), lobby("resume", "cancel", "past", "cancel")) == before


@pytest.mark.unix("file modes")
@pytest.mark.parametrize("role", ["newest hands", "acquaintances"])
def test_a_game_goes_on_with_a_warning_when_a_side_file_is_read_only(folder, tmp_path, role):
    folder.files[role].chmod(0o400)
    with open_table(tmp_path) if role == "acquaintances" else nullcontext() as address:
        status, out, _ = folder.run(*(("join", address) if address else ("resume",)), *SEAT)
    assert status == 0 and "finished" in out and out.count(str(folder.files[role])) == 1
