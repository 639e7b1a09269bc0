"""The learned evaluation: a network with one hidden layer, computed on Python's long integers.

One integer holds all the hidden units side by side, `_BITS` bits each. So one addition applies an
input to every unit, and a few more operations finish the network. That needs no numerical
library, and gives the same figures on every machine.

The weights from the hidden units to the output are 1 for the first half and -1 for the second.
Their sizes were folded into the units when the network was saved.
"""

import struct
from collections.abc import Iterator, Sequence
from importlib.resources import files
from math import tanh
from typing import Final, TypeAlias

Row: TypeAlias = int
"""What one input adds to each hidden unit. A sum of rows is a row."""

UNITS: Final = 128
ONE: Final = 8192
"""Weights and scores are stored as whole numbers of 1/ONE."""
WON: Final = 1000
"""The value of a deal in which the seat is not the fool. A draw is 0, and a lost deal -WON."""

_BITS: Final = 20
_FULL: Final = (1 << _BITS) - 1
_MIDDLE: Final = 1 << _BITS - 1
_SIGNS: Final = sum(_MIDDLE << _BITS * unit for unit in range(UNITS))
_HALF: Final = _BITS * UNITS // 2
_FIRST_HALF: Final = (1 << _HALF) - 1
_ROW_FORMAT: Final = struct.Struct(f"<{UNITS}h")


def score(inputs: Row) -> int:
    """The network's output for a sum of rows. `value_of` turns it into a value."""
    units = inputs + _SIGNS
    positive = units & _SIGNS
    units &= positive - (positive >> _BITS - 1)
    # A number leaves the same remainder by _FULL as the sum of its _BITS-bit digits does.
    return ((units & _FIRST_HALF) - (units >> _HALF) + _MIDDLE) % _FULL - _MIDDLE


def value_of(network_score: int) -> int:
    return round(WON * tanh(network_score / ONE))


def row_of(weights: Sequence[int]) -> Row:
    return sum(weight << _BITS * unit for unit, weight in enumerate(weights))


def stored_rows(name: str) -> Iterator[Row]:
    """The rows of one of the networks that `scripts/train` writes."""
    data = (files(__package__) / "weights" / f"{name}.bin").read_bytes()
    return map(row_of, _ROW_FORMAT.iter_unpack(data))
