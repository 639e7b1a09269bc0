"""The form of private files: a heading, then records, of which the last may be torn."""

import struct
import zlib
from dataclasses import dataclass
from pathlib import Path
from types import NoneType
from typing import Any, Final

from p2pcards.store import disk
from p2pcards.table.codec import Malformed, decode_any, encode
from p2pcards.words import Phrase, UserError

_MARK: Final = b"\xc1rec"
_HEADER: Final = struct.Struct(">4sII")


class DamagedFile(UserError):
    def __init__(self, path: Path) -> None:
        super().__init__(Phrase("store.damaged", path=path), Phrase("store.hint_damaged"))


@dataclass(frozen=True)
class Format:
    """The first record is written with the file, at once; later ones are appended."""

    heading: bytes
    first: object
    later: object = NoneType

    def create(self, path: Path, value: object) -> int:
        """Returns where the file ends."""
        data = self.heading + _framed(value)
        disk.replace(path, data, disk.PRIVATE)
        return len(data)

    def append(self, path: Path, end: int, value: object) -> int:
        data = _framed(value)
        disk.write_at(path, end, data)
        disk.flush(path)
        return end + len(data)

    def read(self, path: Path) -> tuple[list[Any], int]:
        """The records, and where the last whole one ends."""
        data, end = path.read_bytes(), len(self.heading)
        values: list[Any] = []
        while data.startswith(self.heading) and (payload := _payload(data, end)):
            kind = self.later if values else self.first
            try:
                # Whatever was written must be read back, so a peer's limit does not apply.
                values.append(decode_any(kind, payload, longest_array=len(payload)))
            except Malformed:
                raise DamagedFile(path) from None
            end += _HEADER.size + len(payload)
        # A crash tears only the last record: a whole one after a broken one is damage.
        later = end
        while (later := data.find(_MARK, later + 1)) != -1:
            if _payload(data, later):
                raise DamagedFile(path)
        if not values:
            raise DamagedFile(path)
        return values, end


def _framed(value: object) -> bytes:
    payload = encode(value)
    return _HEADER.pack(_MARK, len(payload), zlib.crc32(payload)) + payload


def _payload(data: bytes, offset: int) -> bytes | None:
    start = offset + _HEADER.size
    if start > len(data):
        return None
    mark, size, checksum = _HEADER.unpack_from(data, offset)
    payload = data[start : start + size]
    return payload if (mark, len(payload), zlib.crc32(payload)) == (_MARK, size, checksum) else None
