"""The short code of a private table, and the brake on guessing it."""

import secrets
import unicodedata
from typing import Final

import trio

from p2pcards.table import names
from p2pcards.words import Phrase, UserError

LONGEST_CODE: Final = 64
BURST: Final = 8
SECONDS_A_GUESS: Final = 3.0


def new_code() -> str:
    """Digits, which read the same in every language and on every keyboard."""
    return "-".join(f"{secrets.randbelow(10_000):04}" for _ in range(2))


def plain_code(code: str) -> str:
    """Letter case, spaces and dashes do not count."""
    kept = (c for c in names.folded(code) if unicodedata.category(c)[0] not in "ZC")
    plain = "".join(c for c in kept if unicodedata.category(c) != "Pd")
    if not 0 < len(plain) <= LONGEST_CODE:
        raise UserError(Phrase("net.bad_code", limit=LONGEST_CODE))
    return plain


class Guesses:
    """One allowance for all addresses, since on a local network addresses cost nothing."""

    def __init__(self) -> None:
        self._left = float(BURST)
        self._counted = trio.current_time()

    def take(self) -> bool:
        now = trio.current_time()
        self._left = min(BURST, self._left + (now - self._counted) / SECONDS_A_GUESS)
        self._counted = now
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def was_right(self) -> None:
        self._left += 1
