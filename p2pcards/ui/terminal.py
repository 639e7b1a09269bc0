"""What both the full screen and line mode need to know of the terminal and its keyboard."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final

_LATIN: Final = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`"
_RUSSIAN: Final = "йцукенгшщзхъфывапролджэячсмитьбюё"
_TO_LATIN: Final = str.maketrans(_RUSSIAN, _LATIN)
_TO_OTHER: Final = str.maketrans(_RUSSIAN + _LATIN, _LATIN + _RUSSIAN)


def is_capable() -> bool:
    """False in a pipe, an IDE's console and Git Bash, where the streams are not a terminal."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    return sys.platform == "win32" or os.environ.get("TERM", "") not in ("", "dumb", "unknown")


def hot_key(key: str) -> str:
    """The key as a US layout has it, whichever layout is on and whatever Caps Lock says."""
    return {",": "?", ".": "/"}.get(key) or key.lower().translate(_TO_LATIN)


def in_other_layout(text: str) -> str:
    """What the same keys would have typed in the other layout."""
    return text.lower().translate(_TO_OTHER)


@contextmanager
def on_signals(react: Callable[[], None]) -> Iterator[None]:
    """Ctrl-C, a kill and a closed window all end a sitting in good order."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32":
        numbers.append(signal.SIGHUP)
    # Under nohup, a hang-up stays ignored.
    heeded = [number for number in numbers if signal.getsignal(number) is not signal.SIG_IGN]
    before = {number: signal.signal(number, lambda *_: react()) for number in heeded}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
