"""A real program in a real pseudo-terminal, with its screen read back through pyte."""

import codecs
import os
import re
import select
import struct
import subprocess
import sys
import time
from pathlib import Path

import pyte

from tests.support.systems import needs_unix

if sys.platform != "win32":
    import fcntl
    import pty
    import termios

P2PCARDS = (sys.executable, "-m", "p2pcards")
ENTER, ESCAPE, TAB, BACKSPACE, CTRL_C, CTRL_D = "\r", "\x1b", "\t", "\x7f", "\x03", "\x04"
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
HOME, END, PAGE_UP, PAGE_DOWN = "\x1b[H", "\x1b[F", "\x1b[5~", "\x1b[6~"
PATIENCE = 60

_ALTERNATE_SCREEN = re.compile(r"(\x1b\[\?1049[hl])")
_INHERITED = ("NO_COLOR", "COLORFGBG", "COLUMNS", "LINES", "LANGUAGE", "LC_ALL", "LC_MESSAGES")


class Terminal:
    """`with Terminal([*P2PCARDS, "play", "napoleon"], home=tmp_path) as terminal: ...`"""

    def __init__(
        self, command, *, home, columns=80, rows=24, env=None, encoding="utf-8", first_run=False
    ):
        needs_unix("a pseudo-terminal")
        if not first_run:  # Otherwise the program begins by asking for a name.
            Path(home, "players").mkdir(parents=True, exist_ok=True)
        self._master, self._slave = pty.openpty()
        self._encoding = encoding
        self._decoder = codecs.getincrementaldecoder(encoding)("replace")
        # pyte has no alternate screen, so there are two, and the output is split between them.
        self._screens = [pyte.Screen(columns, rows), pyte.Screen(columns, rows)]
        self._streams = [pyte.Stream(screen) for screen in self._screens]
        self._held_back = ""
        self.alternate = False
        self.output = ""
        self.resize(columns, rows)
        self._modes = termios.tcgetattr(self._slave)
        inherited = {key: value for key, value in os.environ.items() if key not in _INHERITED}
        own = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "P2PCARDS_HOME": str(home)}
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env={**inherited, **own, "PYTHONIOENCODING": encoding, **(env or {})},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._slave)
        self.hang_up()

    @property
    def screen(self):
        return self._screens[self.alternate]

    @property
    def lines(self):
        """A wide character is one character here, as it is in a string."""
        if self._lines is None:
            columns = range(self.screen.columns)
            rows = (self.screen.buffer[y] for y in range(self.screen.lines))
            self._lines = ["".join([row[x].data for x in columns]).rstrip() for row in rows]
        return self._lines

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def raw(self):
        """Whether the program reads each key, and not lines that the terminal has edited."""
        return not termios.tcgetattr(self._slave)[3] & termios.ICANON

    @property
    def bells(self):
        return re.sub(r"\x1b\][^\x07]*\x07", "", self.output).count("\x07")

    def send(self, keys):
        os.write(self._master, keys if isinstance(keys, bytes) else keys.encode(self._encoding))

    def enter(self, line):
        self.send(line + ENTER)

    def find(self, text):
        """The column and row of the last place where the text stands."""
        for y, line in reversed(list(enumerate(self.lines))):
            if text in line:
                cells = [x for x in range(self.screen.columns) if self.screen.buffer[y][x].data]
                return cells[line.index(text)], y
        raise AssertionError(f"{text!r} is not on the screen:\n{self.text}")

    def click(self, x, y):
        self.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def resize(self, columns, rows):
        self._lines = None
        for screen in self._screens:
            screen.resize(rows, columns)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def hang_up(self):
        """What closing the window does."""
        if self._master is not None:
            os.close(self._master)
            self._master = None

    def read(self, timeout=0.0):
        """Takes in what the program has written, and tells whether there was anything."""
        got = False
        while self._master is not None and select.select([self._master], [], [], timeout)[0]:
            self._show(self._decoder.decode(os.read(self._master, 65536)))
            # A frame may come in pieces; each begins by hiding the cursor and ends with a reset.
            whole = not self.alternate or self.output.endswith(("\x1b[0m", "\x1b[?25h", "\x07"))
            got, timeout = True, 0.0 if whole else 0.05
        return got

    def wait_until(self, condition, what="the condition"):
        """Returns the condition's first true value."""
        deadline = time.monotonic() + PATIENCE
        self.read()
        while not (value := condition()):
            ended = self.process.poll() is not None
            if (not self.read(0.05) and ended) or time.monotonic() > deadline:
                raise AssertionError(f"waited in vain for {what}:\n{self.text}")
        return value

    def wait_for(self, *texts):
        """Returns whichever of the texts is on the screen first."""
        return self.wait_until(lambda: next((t for t in texts if t in self.text), None), texts)

    def wait_for_exit(self):
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None:
            assert time.monotonic() < deadline, f"the program is still running:\n{self.text}"
            if self._master is None:
                return self.process.wait(PATIENCE)
            self.read(0.02)
        self.read()
        return self.process.returncode

    def assert_restored(self):
        assert termios.tcgetattr(self._slave) == self._modes, "the terminal is left raw"
        modes = dict(re.findall(r"\x1b\[\?(\d+)([hl])", self.output))
        for mode in ("1049", "1000", "1003", "1006", "1015", "2004"):
            assert modes.get(mode, "l") == "l", f"mode {mode} is left on"
        for mode in ("7", "25"):
            assert modes.get(mode, "h") == "h", f"mode {mode} is left off"
        assert self.output.count("\x1b[22;0t") == self.output.count("\x1b[23;0t"), "title is kept"
        assert "Traceback" not in self.output

    def _show(self, text):
        self._lines = None
        self.output += text
        text = self._held_back + text
        cut = re.search(r"\x1b(\[[?\d]*)?\Z", text)
        text, self._held_back = (text[: cut.start()], cut[0]) if cut else (text, "")
        for piece in _ALTERNATE_SCREEN.split(text):
            if _ALTERNATE_SCREEN.fullmatch(piece):
                self.alternate = piece.endswith("h")
                self._screens[True].reset()
            else:
                self._streams[self.alternate].feed(piece)
