"""The entry point: chooses the language and the command, and runs it."""

import gc
import locale
import os
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from itertools import takewhile
from types import ModuleType
from typing import Final

from p2pcards.cli.failures import report, warn
from p2pcards.cli.parser import Parser, chosen_language, split_command
from p2pcards.cli.streams import prepare_streams
from p2pcards.store.broken_files import BrokenFile
from p2pcards.store.preferences import load_preferences
from p2pcards.words import LANGUAGES, Phrase, UserError, say, set_language

COMMANDS: Final = (
    "play",
    "host",
    "join",
    "resume",
    "whoami",
    "tables",
    "audit",
    "replay",
    "fairness",
    "standings",
    "learn",
    "rules",
    "referee",
    "simulate",
)


def main(argv: Sequence[str] | None = None) -> int:
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        # A full disk or a closed pipe must show up here, not while Python shuts down.
        print(end="", flush=True)
    except (Exception, KeyboardInterrupt, BaseExceptionGroup) as failure:
        return report(failure)
    return status


def _run(argv: list[str]) -> int:
    # Napoleon's stakes double without a bound.
    sys.set_int_max_str_digits(0)
    command, arguments = split_command(argv)
    flags = list(takewhile(lambda word: word != "--", arguments))
    prepare_streams(for_programs=command == "referee" or "--json" in flags)
    # First, so that a complaint about --lang has a language too.
    set_language(_locale_language())
    broken: list[BrokenFile] = []
    preferred = load_preferences(broken.append).language
    set_language(chosen_language(arguments) or preferred or _locale_language())
    # The lobby says it on its own screen.
    if broken and command is not None:
        warn(broken[0])
    if command is not None and command not in COMMANDS:
        raise _unknown_command(command)
    if "--version" in flags:
        print("p2pcards", import_module("importlib.metadata").version("p2pcards"))
        return 0

    if command is None:
        parser = Parser("p2pcards", say("cli.about"), epilog=_command_list())
    else:
        parser = Parser(f"p2pcards {command}", say(f"cli.about_{command}"))
    module = _load(command or "lobby")
    module.configure(parser)
    try:
        args = parser.read(arguments)
    except UserError as error:
        if command is None and (late := [word for word in flags if word in COMMANDS]):
            error.hint = Phrase("cli.command_first", command=late[0])
        raise
    status: int = module.run(args)
    return status


def _load(command: str) -> ModuleType:
    """Only the chosen command is imported: the lobby should not wait for the audit's imports."""
    # What the imports make lasts as long as the program. Searching it for garbage, again and again
    # while it loads and once more at exit, would take a quarter of a short command's time.
    gc.disable()
    try:
        return import_module(f"p2pcards.cli.{command}")
    finally:
        gc.freeze()
        gc.enable()


def _locale_language() -> str:
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    setting = next(filter(None, map(os.environ.get, variables)), "")
    if sys.platform == "win32" and not setting:
        import ctypes

        setting = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    # LANGUAGE is a list, in order of preference.
    wanted = (locale.normalize(name).split("_")[0] for name in setting.split(":"))
    return next((language for language in wanted if language in LANGUAGES), "en")


def _unknown_command(command: str) -> UserError:
    reason = Phrase("cli.unknown_command", command=command)
    if nearest := get_close_matches(command, COMMANDS, n=1):
        return UserError(reason, Phrase("cli.did_you_mean", nearest=f"p2pcards {nearest[0]}"))
    return UserError(reason, Phrase("cli.commands_are", commands=COMMANDS))


def _command_list() -> str:
    rows = (f"  {command:<11}{say(f'cli.about_{command}')}" for command in COMMANDS)
    return "\n".join([say("cli.heading_commands"), *rows, "", say("cli.more_help")])
