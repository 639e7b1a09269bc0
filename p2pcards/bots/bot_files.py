"""Reads `FILE.py:FUNCTION` where the command line takes a bot, and nowhere else."""

import os
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from p2pcards.bots.levels import LEVELS, read_level
from p2pcards.words import Phrase, UserError

# The colon of a Windows drive is followed by more of the path, so it never matches.
_FUNCTION: Final = re.compile(r":\s*([^\W\d]\w*)(?:\(\))?(?=[\s,]|$)")
_WORD: Final = re.compile(r"[\s,]*([^\s,]+)[\s,]*")


@dataclass(frozen=True)
class BotFile:
    """A function in a Python file."""

    name: str
    """The file as it was typed."""
    path: Path
    function: str

    def __str__(self) -> str:
        return f"{self.name}:{self.function}"


def read_bot(text: str) -> str | BotFile:
    """A level, or a function in a file that exists."""
    typed = unicodedata.normalize("NFC", text).strip()
    if not re.search(r"[:/\\]|\.py$", typed, re.IGNORECASE):
        return read_level(typed)
    found = _FUNCTION.fullmatch(typed, max(0, typed.rfind(":")))
    name = text.rpartition(":")[0].strip()
    if not (found and name):
        raise UserError(Phrase("ownbots.no_function_named", text=typed), Phrase("ownbots.form"))
    if not _is_file(name):
        raise UserError(Phrase("ownbots.no_file", file=name), Phrase("ownbots.form"))
    # Python reads the names in a source file in this form.
    function = unicodedata.normalize("NFKC", found[1])
    return BotFile(name, Path(os.path.expanduser(name)).absolute(), function)


def read_bots(text: str) -> list[str | BotFile]:
    """Commas or spaces part the bots, though a file's name may have both."""
    bots: list[str | BotFile] = []
    start = 0
    for function in _FUNCTION.finditer(text):
        before = text[start : function.start()].lstrip(", \t")
        # The file's name is the longest that exists. What stands before it are levels.
        while not _is_file(before.strip()) and (word := _WORD.match(before)):
            is_level = word[1].casefold() in LEVELS and word.end() < len(before)
            if not (is_level or "," in word[0]):
                break
            bots.append(read_bot(word[1]))
            before = before[word.end() :]
        bots.append(read_bot(before + function[0]))
        start = function.end()
    return [*bots, *map(read_bot, text[start:].replace(",", " ").split())]


def _is_file(name: str) -> bool:
    return os.path.isfile(os.path.expanduser(name))
