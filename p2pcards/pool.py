"""Worker processes: a pool for `audit`, `fairness` and `simulate`, and single ones."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import resource_tracker
from multiprocessing.process import BaseProcess
from typing import Any, Final, TypeVar, cast

from p2pcards.words import Phrase, UserError

T = TypeVar("T")
R = TypeVar("R")

_BATCHES_AHEAD: Final = 4
"""For each worker: enough to keep it busy while an earlier, slower batch is awaited."""


def core_count() -> int:
    """How many cores this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # Windows cannot wait for more processes at once.


@contextmanager
def worker_pool(workers: int) -> Iterator[Executor]:
    """No worker outlives the block. If one dies, the block ends with a UserError."""
    others = set(multiprocessing.active_children())
    pool = _Pool(workers, multiprocessing.get_context("spawn"), _end_with_parent)
    try:
        yield pool
    except BaseException as failure:
        # `shutdown` would wait for the work in hand, whose results nobody wants any more.
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        if isinstance(failure, BrokenExecutor):
            raise UserError(Phrase("pool.worker_died"), Phrase("pool.try_again")) from None
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def map_on_cores(work: Callable[[T], R], items: Sequence[T], batch: int = 1) -> Iterator[R]:
    """The results in the order of the items. A worker is given `batch` items at a time.

    `Executor.map` would queue every item at once, and there may be a million.
    """
    workers = min(core_count(), len(items) // batch)
    if workers < 2:
        yield from map(work, items)
        return
    with worker_pool(workers) as pool:
        under_way: deque[Future[list[R]]] = deque()
        for start in range(0, len(items), batch):
            under_way.append(pool.submit(_map_batch, work, items[start : start + batch]))
            if len(under_way) > _BATCHES_AHEAD * workers:
                yield from under_way.popleft().result()
        for future in under_way:
            yield from future.result()


def in_another_process(work: Callable[[T], R], item: T) -> R:
    """Waits for the result. Unlike a pool's worker, this one never delays the program's exit."""
    worker, answers = start_worker(_answer, work, item)
    with answers:
        try:
            return cast(R, answers.recv())
        except EOFError:
            raise UserError(Phrase("pool.worker_died"), Phrase("pool.try_again")) from None
        finally:
            worker.join()


def start_worker(work: Callable[..., None], *args: object) -> tuple[BaseProcess, Any]:
    """Runs `work(pipe, *args)` in a process that ends with this one. Gives the pipe's other end."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    worker = context.Process(target=_work_for_parent, args=(work, theirs, *args), daemon=True)
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # Left to `start`, it would let Ctrl-C through again.
    with theirs, _ctrl_c_held():
        worker.start()
    return worker, ours


def _work_for_parent(work: Callable[..., None], *args: object) -> None:
    _end_with_parent()
    work(*args)


def _answer(pipe: Any, work: Callable[[T], R], item: T) -> None:
    pipe.send(work(item))


def _map_batch(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    return list(map(work, items))


class _Pool(ProcessPoolExecutor):
    """A pool whose workers print no traceback if Ctrl-C comes while they are starting."""

    def submit(self, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        # Workers are started by `submit`, and inherit the signal mask that it runs under.
        with _ctrl_c_held():
            return super().submit(work, *args, **kwargs)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    _hold_ctrl_c(held=True)
    try:
        yield
    finally:
        _hold_ctrl_c(held=False)


def _hold_ctrl_c(*, held: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if held else signal.SIG_UNBLOCK, {signal.SIGINT})


def _end_with_parent() -> None:
    """Runs first in each worker: from now on Ctrl-C or the parent's death ends it silently."""
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        parent.join()
        os._exit(0)

    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    _hold_ctrl_c(held=False)
    threading.Thread(target=watch, daemon=True).start()
