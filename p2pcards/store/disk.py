"""Every write to the disk, so that what is durable when can be read in one place."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from p2pcards.words import Phrase, UserError

PRIVATE: Final = 0o600
PUBLIC: Final = 0o644


class CannotWrite(UserError):
    """A full disk, mostly. The seat stops before it sends what it could not store."""


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = Phrase("store.cannot_write", path=path, cause=error.strerror)
        raise CannotWrite(reason, Phrase("store.hint_free_space")) from error


def write_at(path: Path, offset: int, data: bytes) -> None:
    """Replaces all from `offset` on. Not durable before `flush`."""
    with _writing(path), path.open("r+b") as file:
        if file.seek(0, os.SEEK_END) > offset:
            file.truncate(offset)
        file.seek(offset)
        file.write(data)


def flush(path: Path) -> None:
    with _writing(path), path.open("r+b", buffering=0) as file:
        _sync(file.fileno())


def replace(path: Path, data: bytes, mode: int) -> None:
    """Durable, and atomic: a crash leaves the old file or the new one."""
    draft = _draft(path)
    with _writing(path):
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            _sync(file.fileno())
        draft.replace(path)
        if sys.platform != "win32":
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)


def remove(path: Path) -> None:
    with _writing(path):
        _draft(path).unlink(missing_ok=True)
        path.unlink(missing_ok=True)


def _draft(path: Path) -> Path:
    return path.with_name(f".{path.name}.new")


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # On macOS fsync stops at the drive's cache.
        fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    else:
        os.fsync(descriptor)
