"""Spreads an audit over the cores: short files whole, and a long file's proofs in batches."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor, as_completed
from contextlib import contextmanager, suppress
from operator import call
from pathlib import Path
from typing import Any, Final, TypeAlias

from p2pcards.audit.report import Report
from p2pcards.audit.verdict import Reached, audit_file, report_on
from p2pcards.audit.walk import Walk
from p2pcards.table.ledger import Closed
from p2pcards.words import UserError

Audited: TypeAlias = Report | OSError | UserError
_Proof: TypeAlias = Callable[[], bool]

WORTH_SHARING: Final = 256 * 1024
"""Bytes: about five deals. Fewer are checked before other processes could start."""
_BATCH: Final = 32


def audit_files(
    paths: Sequence[Path], progress: Callable[[float], None] = lambda share: None
) -> list[Audited]:
    """Each file's own report, in order, or why it cannot be read."""
    sizes = [_size(path) for path in paths]
    total, cores, done = sum(sizes), core_count(), 0
    audited: dict[int, Audited] = {}

    def reached(offset: int) -> None:
        progress((done + offset) / max(total, 1))

    if cores == 1 or total < WORTH_SHARING:
        for place, path in enumerate(paths):
            audited[place] = _attempt(audit_file, path, reached)
            done += sizes[place]
        return list(audited.values())
    # A file that one core would still be checking when the others are done has to be shared.
    long = max(WORTH_SHARING, total // (2 * cores))
    longest_first = sorted(range(len(paths)), key=sizes.__getitem__, reverse=True)
    with processes(cores) as pool:
        whole = {}
        for place in longest_first:
            if sizes[place] >= long:
                audited[place] = _attempt(audit_shared, paths[place], pool, 2 * cores, reached)
                done += sizes[place]
            else:
                whole[pool.submit(_attempt, audit_file, paths[place])] = place
        for future in as_completed(whole):
            audited[whole[future]] = future.result()
            done += sizes[whole[future]]
            reached(0)
    return [audited[place] for place in range(len(paths))]


def audit_shared(path: Path, pool: Executor, most_batches: int, reached: Reached) -> Report:
    """Takes each proof as true for now. If all then hold, a strict walk would end the same."""
    proofs = _ProofsAside(pool, most_batches)

    def each(closed: Closed) -> None:
        reached(walk.offset)

    # After a false proof the ledger may raise anything. The strict audit raises it again if real.
    with suppress(Exception):
        walk = Walk(path, proofs.promise)
        report = report_on(walk, each)
        proofs.collect()
        return report
    return audit_file(path, reached)


class _FalseProof(Exception):
    pass


class _ProofsAside:
    def __init__(self, pool: Executor, most_batches: int) -> None:
        self._pool, self._most_batches = pool, most_batches
        self._batch: list[_Proof] = []
        self._out: deque[Future[bool]] = deque()

    def promise(self, proof: _Proof) -> bool:
        self._batch.append(proof)
        if len(self._batch) == _BATCH:
            self._send(self._most_batches)
        return True

    def collect(self) -> None:
        self._send(0)

    def _send(self, leave_out: int) -> None:
        self._out.append(self._pool.submit(_all_hold, self._batch))
        self._batch = []
        while len(self._out) > leave_out:
            if not self._out.popleft().result():
                raise _FalseProof


def _all_hold(proofs: Sequence[_Proof]) -> bool:
    return all(map(call, proofs))


def _attempt(audit: Callable[..., Report], *arguments: object) -> Audited:
    try:
        return audit(*arguments)
    except (OSError, UserError) as error:
        return error


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def core_count() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # The most that Windows can wait for.


@contextmanager
def processes(count: int) -> Iterator[Executor]:
    pool = _Pool(count, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


class _Pool(ProcessPoolExecutor):
    def submit(self, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        # A worker that starts here inherits the mask, so Ctrl-C cannot break into its imports.
        _hold_ctrl_c(held=True)
        try:
            return super().submit(work, *args, **kwargs)
        finally:
            _hold_ctrl_c(held=False)


def _hold_ctrl_c(*, held: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if held else signal.SIG_UNBLOCK, {signal.SIGINT})


def _follow_parent() -> None:
    """Ctrl-C ends a worker without a traceback, and a killed audit leaves none behind."""
    parent = multiprocessing.parent_process()
    assert parent is not None

    def end_with_parent() -> None:
        parent.join()
        os._exit(0)

    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    _hold_ctrl_c(held=False)
    threading.Thread(target=end_with_parent, daemon=True).start()
