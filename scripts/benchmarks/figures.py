"""A measured figure, and the unit that makes figures comparable between machines."""

import os
import secrets
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from nacl import bindings


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def met(self) -> bool | None:
        if self.at_most is not None:
            return self.value <= self.at_most
        return None if self.at_least is None else self.value >= self.at_least

    def __str__(self) -> str:
        value = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        line = f"{self.name:<52}{value:>8} {self.unit:<8}"
        if self.met is None:
            return line.rstrip()
        bound = f"at most {self.at_most:,}" if self.at_most else f"at least {self.at_least:,}"
        return f"{line}{bound}: {'met' if self.met else 'MISSED'}"


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def multiplication_seconds(batches: int = 50) -> float:
    """One variable-base scalar multiplication. The median batch of 100."""
    scalar = bindings.crypto_core_ed25519_scalar_reduce(secrets.token_bytes(64))
    point = bindings.crypto_scalarmult_ed25519_base_noclamp(scalar)

    def batch() -> None:
        for _ in range(100):
            bindings.crypto_scalarmult_ed25519_noclamp(scalar, point)

    return median(seconds(batch) for _ in range(batches)) / 100


class Run:
    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._unit = multiplication_seconds()

    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))

    def units(self, name: str, seconds: float, at_most: float | None = None) -> Figure:
        """By the smaller of the units measured before and after, since a machine's speed drifts."""
        return Figure(name, seconds / min(self._unit, multiplication_seconds()), "units", at_most)

    def figures(self, parts: Iterable[Callable[["Run"], Iterator[Figure]]]) -> Iterator[Figure]:
        yield Figure("the unit: one scalar multiplication", self._unit * 1e6, "us")
        yield Figure("processor cores", os.cpu_count() or 1, "")
        for part in parts:
            self._unit = multiplication_seconds()
            yield from part(self)
