"""argparse with the flags that every command has, and with its help and errors translated."""

import argparse
import re
import textwrap
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, Final, NoReturn

from p2pcards.words import LANGUAGES, Phrase, UserError, say

# argparse hands over its complaints only as English sentences. The first that matches is used.
_COMPLAINTS: Final = (
    (r"the following arguments are required: (?P<names>.*)", "cli.missing"),
    (r"argument (?P<name>.+?): expected (?:at least )?one argument", "cli.needs_value"),
    (r"argument (?P<name>.+?): ignored explicit argument .*", "cli.takes_no_value"),
    (r"argument (?P<name>.+?): not allowed with argument (?P<other>.*)", "cli.not_together"),
    (r"argument (?P<name>.+?): invalid int value: (?P<value>.*)", "cli.not_whole"),
    (r"argument (?P<name>.+?): invalid float value: (?P<value>.*)", "cli.not_number"),
    (
        r"argument (?P<name>.+?): invalid choice: (?P<value>.*) \(choose from (?P<choices>.*)\)",
        "cli.not_a_choice",
    ),
    (r"argument (?P<name>.+?): invalid \S+ value: (?P<value>.*)", "cli.bad_value"),
    (r"argument (?P<name>.+?): (?P<reason>.*)", "cli.bad_argument"),
    (r"(?P<reason>.*)", "cli.bad_call"),
)
_HEADINGS: Final = {"positional arguments": "cli.heading_arguments", "options": "cli.heading_flags"}


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str, epilog: str | None = None) -> None:
        # No abbreviations: a script that used one would break when a flag is added.
        super().__init__(
            prog,
            description=description,
            epilog=epilog,
            formatter_class=_Help,
            add_help=False,
            allow_abbrev=False,
        )
        common = self.add_argument_group(say("cli.heading_common"))
        common.add_argument("--name", help=say("cli.help_name"))
        common.add_argument("--lang", type=_language, metavar="en|ru", help=say("cli.help_lang"))
        common.add_argument("--plain", action="store_true", help=say("cli.help_plain"))
        common.add_argument("--version", action="store_true", help=say("cli.help_version"))
        common.add_argument("-h", "--help", action="help", help=say("cli.help_help"))

    def read(self, arguments: list[str]) -> argparse.Namespace:
        args, extra = self.parse_known_args(arguments)
        if extra:
            # For `audit a --json b`. Only a second try: in 3.11 it garbles --help and drops `--`.
            args, extra = self.parse_known_intermixed_args(arguments)
        if extra:
            raise self._unexpected(extra[0])
        return args

    def print_help(self, file: Any = None) -> None:
        """argparse exits straight after this, so a closed pipe has to be noticed now."""
        print(self.format_help(), end="", file=file, flush=True)

    def error(self, message: str) -> NoReturn:
        reason = next(
            Phrase(key, **found.groupdict())
            for pattern, key in _COMPLAINTS
            if (found := re.fullmatch(pattern, message, re.DOTALL))
        )
        raise UserError(reason, Phrase("cli.see_help", command=self.prog))

    def _unexpected(self, argument: str) -> UserError:
        hint = Phrase("cli.see_help", command=self.prog)
        if not argument.startswith("-"):
            return UserError(Phrase("cli.extra_argument", argument=argument), hint)
        flag = argument.partition("=")[0]
        flags = re.findall(r"--[\w-]+", self.format_usage())
        if nearest := get_close_matches(flag.lower(), [*flags, "--help"], n=1, cutoff=0.75):
            hint = Phrase("cli.did_you_mean", nearest=nearest[0])
        return UserError(Phrase("cli.unknown_flag", flag=flag, command=self.prog), hint)


def split_command(argv: list[str]) -> tuple[str | None, list[str]]:
    """Takes out the command, before which only the common flags may stand."""
    position = 0
    while position < len(argv):
        word = argv[position]
        if not word.startswith("-"):
            return word.strip().lower(), argv[:position] + argv[position + 1 :]
        if word in ("--lang", "--name"):
            position += 2
        elif word in ("--plain", "--help", "-h") or word.startswith(("--lang=", "--name=")):
            position += 1
        else:
            break
    return None, argv


def chosen_language(arguments: list[str]) -> str | None:
    """Reads --lang alone, since a parser's help texts are said while it is being built."""
    scout = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    scout.add_argument("--lang", nargs="?", type=_language)
    language: str | None = scout.parse_known_args(arguments)[0].lang
    return language


def _language(typed: str) -> str:
    language = typed.strip().lower()
    if language not in LANGUAGES:
        raise UserError(
            Phrase("cli.unknown_language", language=typed),
            Phrase("cli.languages_are", languages=LANGUAGES),
        )
    return language


class _Help(argparse.HelpFormatter):
    def add_usage(
        self,
        usage: str | None,
        actions: Iterable[argparse.Action],
        groups: Iterable[Any],
        prefix: str | None = None,
    ) -> None:
        super().add_usage(usage, actions, groups, say("cli.usage") if prefix is None else prefix)

    def start_section(self, heading: str | None) -> None:
        super().start_section(say(_HEADINGS[heading]) if heading in _HEADINGS else heading)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        """Wraps long lines, but keeps the line breaks of lists and examples."""
        return "\n".join(
            textwrap.fill(line, width, initial_indent=indent, subsequent_indent=indent)
            for line in text.splitlines()
        )
