"""The entry point: flags, languages, help, and how each kind of failure is reported."""

import json
import os
import re
import signal
import subprocess
import sys
from importlib.metadata import version

import pytest

from p2pcards.cli.main import COMMANDS
from p2pcards.store.preferences import remember
from tests.support.processes import DEADLINE, Process

# The real entry point, with a command and a lobby whose `run` is the test's own line of Python.
PROBE = """
import json, os, sys, types
from p2pcards.cli.main import main
from p2pcards.words import Phrase, UserError, language

def configure(parser):
    parser.add_argument("files", nargs="*")
    parser.add_argument("--seats", type=int)
    parser.add_argument("--pace", type=float)
    parser.add_argument("--bot", choices=["easy", "strong"])
    exclusive = parser.add_mutually_exclusive_group()
    exclusive.add_argument("--json", action="store_true")
    exclusive.add_argument("--html")

for name in ("lobby", "audit", "referee"):
    def run(args, command=name):
        # Python 3.13 kills itself at exit if Ctrl-C left exec() of a string, even if it was caught.
        exec(compile(sys.argv[1], "<string>", "exec"), globals(), locals())
        return 0
    sys.modules[f"p2pcards.cli.{name}"] = types.SimpleNamespace(configure=configure, run=run)
sys.exit(main(sys.argv[2:]))
"""
SHOW = "print(json.dumps({**vars(args), 'command': command, 'language': language()}))"
REFUSAL = "UserError(Phrase('cli.disk_full'), Phrase('cli.free_some_space'))"
REFUSED = "error: no space left on the disk\nhint: free some space and try again\n"


def probe(body, *arguments, python_flags=(), env=None, **options):
    return subprocess.run(
        [sys.executable, *python_flags, "-c", PROBE, body, *arguments],
        env={**os.environ, **(env or {})},
        stderr=subprocess.PIPE,
        timeout=DEADLINE,
        **{"stdout": subprocess.PIPE, "encoding": "utf-8", **options},
    )


def seen(*arguments, env=None):
    done = probe(SHOW, *arguments, env=env)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("audit --lang RU --plain --name play", "audit"),
        ("--lang ru --plain --name play audit", "audit"),
        ("--name=play --lang=Ru AUDIT --plain", "audit"),
        ("--lang ru --name play --plain", "lobby"),
        ("--seats 2 --lang ru --name play --plain", "lobby"),
    ],
)
def test_common_flags_work_before_after_and_without_a_command(line, command):
    wanted = {"command": command, "lang": "ru", "language": "ru", "plain": True, "name": "play"}
    assert wanted.items() <= seen(*line.split()).items()


def test_flags_may_stand_between_files():
    assert seen("audit", "a", "--json", "b")["files"] == ["a", "b"]


def test_a_file_named_like_a_flag_can_follow_two_dashes():
    assert seen("audit", "--", "--version", "--lang=x")["files"] == ["--version", "--lang=x"]


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({}, "en"),
        ({"LANG": "ru_RU.UTF-8"}, "ru"),
        ({"LANG": "ru_UA.KOI8-U", "LC_ALL": ""}, "ru"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "ru_RU.UTF-8", "LC_MESSAGES": "en_GB.UTF-8"}, "en"),
        ({"LC_MESSAGES": "ru_RU.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LC_ALL": "en_US.UTF-8", "LANGUAGE": "be:ru:en"}, "ru"),
    ],
)
def test_the_language_follows_the_locale(variables, language):
    found = seen(env=variables)
    assert (found["language"], found["lang"]) == (language, None)


def test_a_saved_language_outranks_the_locale_and_the_flag_outranks_both():
    remember(language="ru")
    assert seen("audit", "--json", env={"LANG": "en_US.UTF-8"})["language"] == "ru"
    assert seen("audit", "--lang", "en", env={"LANG": "ru_RU.UTF-8"})["language"] == "en"


@pytest.mark.parametrize(
    ("line", "english", "russian"),
    [
        ("audit --seats", "--seats needs a value", "после --seats нужно значение"),
        ("audit --seats два", "a whole number, not 'два'", "целое число, а не 'два'"),
        ("audit --pace x", "--pace needs a number", "для --pace нужно число"),
        ("audit --bot x", "--bot cannot be 'x'; choose from", "для --bot не подходит 'x'; выб"),
        ("audit --json=1", "--json takes no value", "--json пишется без значения"),
        ("audit --json --html x", "cannot be used with --json", "вместе с --json"),
        ("audit --seat 2", "did you mean --seats?", "может быть, --seats?"),
        ("audit --xyz", "p2pcards audit has no flag --xyz", "нет флага --xyz"),
        ("audti", "did you mean p2pcards audit?", "может быть, p2pcards audit?"),
        ("--jsn audit", "flags come after the command", "флаги пишутся после команды"),
        ("xyz", "the commands are play, host", "есть команды play, host"),
        ("audit --lang de", "there is no language 'de'", "языка «de» нет"),
        ("audit --lang", "--lang needs a value", "после --lang нужно значение"),
        ("replay", "missing: ", "не хватает: "),
        ("whoami extra", "unexpected argument 'extra'", "лишний аргумент «extra»"),
    ],
)
def test_a_wrong_call_is_explained_in_both_languages(line, english, russian):
    for locale, wanted in (("en", english), ("ru", russian)):
        done = probe(SHOW, *line.split(), env={"LANGUAGE": locale})
        assert (done.returncode, done.stdout) == (2, "")
        assert re.fullmatch("error: .+\nhint: .+\n", done.stderr)
        assert wanted in done.stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_in_both_languages(run, run_here, command):
    # A new process also shows that the command loads by itself.
    english, russian = run(command, "--help"), run_here(command, "--help", "--lang", "ru")
    assert (english.returncode, english.stderr, russian.returncode) == (0, "", 0)
    assert english.stdout.startswith(f"usage: p2pcards {command} ")
    assert russian.stdout.startswith(f"вызов: p2pcards {command} ")
    assert not re.search("(usage|options|arguments):|show this", russian.stdout)


def test_the_main_help_lists_the_commands(run):
    listed = re.findall(r"^  ([a-z]+)  ", run("--help").stdout, re.MULTILINE)
    assert listed == list(COMMANDS)


def test_the_version_is_the_installed_one(run):
    assert run("--version").stdout == f"p2pcards {version('p2pcards')}\n"


def test_nothing_heavy_is_imported_before_the_chosen_command():
    imported = set(probe("print(*sys.modules)").stdout.split())
    assert "p2pcards.cli.main" in imported
    assert not imported & {"trio", "prompt_toolkit", "nacl", "cryptography", "p2pcards.cli.play"}


@pytest.mark.parametrize(
    "raised",
    [REFUSAL, f"ExceptionGroup('', [OSError(), ExceptionGroup('', [KeyError(), {REFUSAL}])])"],
)
def test_a_refusal_is_an_error_and_a_hint_however_it_is_wrapped(raised):
    done = probe(f"raise {raised}")
    assert (done.returncode, done.stdout, done.stderr) == (2, "", REFUSED)


def test_a_system_error_names_the_file_and_keeps_the_name_harmless():
    done = probe("open(args.files[0])", "audit", "а\x1b[2J\nhint: \u202eб", "--lang", "ru")
    assert done.returncode == 2
    assert done.stderr == "error: а\\x1b[2J\\nhint: \\u202eб: нет такого файла или папки\n"


def test_a_bug_is_one_line_that_says_whose_it_is():
    done = probe("raise ValueError('two\\nlines')")
    assert done.returncode == 2
    assert re.fullmatch(r"error: this is a bug in p2pcards.*ValueError: two.*\n", done.stderr)


def test_developers_get_the_traceback():
    done = probe("1 / 0", python_flags=["-X", "dev"])
    assert done.returncode == 2
    assert "Traceback" in done.stderr


@pytest.mark.parametrize(
    "body",
    [
        "print(flush=True); input()",
        "import trio\n"
        "async def wait(trio=trio):\n"
        "    async with trio.open_nursery():\n"
        "        print(flush=True)\n"
        "        await trio.sleep_forever()\n"
        "trio.run(wait)",
    ],
    ids=["plain", "in a nursery"],
)
@pytest.mark.unix("signals")
def test_ctrl_c_ends_quietly(data_folder, body):
    process = Process([sys.executable, "-c", PROBE, body], data_folder)
    with process.popen:
        process.next_line()
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr) == (130, "")


@pytest.mark.parametrize(
    "call", [["print('a line')"], ["print('a line' * 100_000)"], ["", "--help"]]
)
def test_a_closed_pipe_ends_quietly(call):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        done = probe(*call, stdout=pipe, env={"PYTHONUNBUFFERED": ""})
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.unix("/dev/full")
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_output_to_a_full_disk_is_an_error():
    with open("/dev/full", "wb") as full:
        done = probe("print('a line')", stdout=full)
    assert (done.returncode, done.stderr) == (2, REFUSED)


@pytest.mark.parametrize(
    ("encoding", "shown"), [("cp1251", "Я \\u2660\n"), ("ascii", "\\u042f \\u2660\n")]
)
@pytest.mark.unix("locales; on Windows the streams are always UTF-8")
def test_output_survives_a_poor_encoding(encoding, shown):
    done = probe("print('Я ♠')", env={"PYTHONIOENCODING": encoding}, encoding=encoding)
    assert (done.returncode, done.stdout) == (0, shown)


@pytest.mark.parametrize("arguments", [["referee"], ["audit", "--json"]])
def test_programs_read_and_write_utf8_in_any_locale(arguments):
    done = probe(
        "line = input(); print(len(line), line); print(line, file=sys.stderr)",
        *arguments,
        env={"PYTHONIOENCODING": "cp1251"},
        encoding=None,
        input="\ufeffЯ♠".encode() + b"\xff\n",
    )
    assert (done.stdout.decode(), done.stderr.decode()) == ("3 Я♠\ufffd\n", "Я♠\ufffd\n")


def test_a_sum_of_any_size_is_printed():
    assert probe("print(10**5000)").stdout == "1" + "0" * 5000 + "\n"
