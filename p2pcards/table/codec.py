"""Typed values to msgpack and back, with exactly one accepted form for each value.

A dataclass is an array of its fields, led by its `TAG` if it has one. The types fix the nesting.
"""

import dataclasses
import re
from collections.abc import Callable
from decimal import Decimal
from functools import cache
from types import NoneType, UnionType
from typing import Any, Final, NewType, TypeAlias, TypeVar, Union, get_args, get_origin

import msgpack

from p2pcards.crypto.group import Point, Scalar, decode_point, decode_scalar

Key: TypeAlias = Point
Hash = NewType("Hash", bytes)
Signature = NewType("Signature", bytes)
Money = NewType("Money", int)

LONGEST_ARRAY: Final = 256

T = TypeVar("T")
_Convert: TypeAlias = Callable[[Any], Any]


class Malformed(ValueError):
    """Bytes that are not the one encoding of a value of the expected type."""


def pack(*values: object) -> bytes:
    """An array of plain values."""
    packed: bytes = msgpack.packb(values)
    return packed


def encode(value: object) -> bytes:
    return pack(*_flatten(value))


def decode(kind: type[T], data: bytes) -> T:
    value: T = decode_any(kind, data)
    return value


def decode_any(kinds: object, data: bytes, longest_array: int = LONGEST_ARRAY) -> Any:
    """As `decode`, for a union of tagged dataclasses."""
    try:
        plain = msgpack.unpackb(data, max_array_len=longest_array, max_map_len=0, max_ext_len=0)
        value = _reader(kinds)(plain)
    except ValueError as error:
        raise Malformed(str(error)) from None
    if msgpack.packb(plain) != data:
        raise Malformed("not the shortest form")
    return value


def _flatten(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_flatten(item) for item in value]
    if isinstance(value, bytes | int | str | None):
        return value
    tag, fields = _layout(value.__class__)
    return tag + [
        # Decimal has no limit on digits, and int has.
        str(Decimal(getattr(value, name))) if kind is Money else _flatten(getattr(value, name))
        for name, kind in fields
    ]


@cache
def _layout(kind: Any) -> tuple[list[str], list[tuple[str, Any]]]:
    tag = [kind.TAG] if hasattr(kind, "TAG") else []
    return tag, [(field.name, field.type) for field in dataclasses.fields(kind)]


def _exactly(kind: Any, plain: Any) -> Any:
    if type(plain) is not kind or (kind is int and plain < 0):
        raise ValueError(f"expected {kind.__name__}")
    return plain


def _sized(size: int, plain: Any) -> Any:
    if len(_exactly(bytes, plain)) != size:
        raise ValueError(f"expected {size} bytes")
    return plain


def _money(plain: Any) -> int:
    if not re.fullmatch(r"0|-?[1-9][0-9]{0,9999}", _exactly(str, plain)):
        raise ValueError("expected a decimal number")
    return int(Decimal(plain))


_LEAVES: Final[dict[Any, _Convert]] = {
    Point: lambda plain: decode_point(_exactly(bytes, plain)),
    Scalar: lambda plain: decode_scalar(_exactly(bytes, plain)),
    Hash: lambda plain: _sized(32, plain),
    Signature: lambda plain: _sized(64, plain),
    Money: _money,
}


@cache
def _reader(kind: Any) -> _Convert:
    if kind in _LEAVES:
        return _LEAVES[kind]
    if get_origin(kind) is tuple:
        read = _reader(get_args(kind)[0])
        return lambda plain: tuple(map(read, _exactly(list, plain)))
    if get_origin(kind) in (Union, UnionType):
        return _union_reader(get_args(kind))
    if dataclasses.is_dataclass(kind):
        return _dataclass_reader(kind)
    return lambda plain: _exactly(kind, plain)


def _dataclass_reader(kind: Any) -> _Convert:
    tag, fields = _layout(kind)
    readers = [_reader(field) for _, field in fields]

    def read(plain: Any) -> Any:
        if len(_exactly(list, plain)) != len(tag) + len(readers) or plain[: len(tag)] != tag:
            raise ValueError(f"expected {kind.__name__}")
        return kind(*[read(item) for read, item in zip(readers, plain[len(tag) :], strict=True)])

    return read


def _union_reader(kinds: tuple[Any, ...]) -> _Convert:
    if len(kinds) == 2 and kinds[1] is NoneType:
        present = _reader(kinds[0])
        return lambda plain: None if plain is None else present(plain)
    # Tagged dataclasses are told apart by their tags, and plain values by their types.
    readers = {getattr(kind, "TAG", kind): _reader(kind) for kind in kinds}

    def read(plain: Any) -> Any:
        tagged = type(plain) is list and plain and type(plain[0]) is str
        choice = readers.get(plain[0] if tagged else type(plain))
        if choice is None:
            raise ValueError("unknown kind")
        return choice(plain)

    return read
