"""A measured figure, and the unit that makes figures comparable between machines."""

import os
import secrets
import tempfile
import threading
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
    ms: float | None = None

    @property
    def met(self) -> bool | None:
        if self.at_most is not None:
            return self.value <= self.at_most
        return None if self.at_least is None else self.value >= self.at_least

    def __str__(self) -> str:
        value = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        line = f"{self.name:<50}{value:>8} {self.unit:<8}"
        line += " " * 10 if self.ms is None else f"{self.ms:>6,.0f} ms "
        if self.met is None:
            return line.rstrip()
        bound = f"at most {self.at_most:,}" if self.at_most else f"at least {self.at_least:,}"
        return f"{line}{bound}: {'met' if self.met else 'MISSED'}"


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def multiplication_seconds(count: int) -> float:
    """The processor's time for one variable-base scalar multiplication in libsodium."""
    scalar = bindings.crypto_core_ed25519_scalar_reduce(secrets.token_bytes(64))
    point = bindings.crypto_scalarmult_ed25519_base_noclamp(scalar)
    bindings.crypto_scalarmult_ed25519_noclamp(scalar, point)  # Warms the caches.
    began = time.thread_time()
    for _ in range(count):
        bindings.crypto_scalarmult_ed25519_noclamp(scalar, point)
    return (time.thread_time() - began) / count


class Run:
    """Samples the unit all the time: a shared machine's speed changes from second to second."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._samples = [multiplication_seconds(1000)]
        self._unit = self._samples[0]
        threading.Thread(target=self._sample, daemon=True).start()

    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))

    def units(self, name: str, seconds: float, at_most: float | None = None) -> Figure:
        """By the unit as it has been since the last measurement."""
        if len(self._samples) > 3:
            self._unit, self._samples = median(self._samples), []
        return Figure(name, seconds / self._unit, "units", at_most, ms=round(1e3 * seconds, 2))

    def figures(self, parts: Iterable[Callable[["Run"], Iterator[Figure]]]) -> Iterator[Figure]:
        yield Figure("the unit at the start: one scalar multiplication", self._unit * 1e6, "us")
        yield Figure("processor cores", os.cpu_count() or 1, "")
        for part in parts:
            self._samples = []
            yield from part(self)

    def _sample(self) -> None:
        while True:
            time.sleep(0.2)
            self._samples.append(multiplication_seconds(20))
