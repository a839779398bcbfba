"""Run work that releases the GIL on every core."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

import numpy as np
import polars as pl

from wordkind.arrays import Ints

MAX_THREADS = 16
BLOCK_ROWS = 4096
THREADED_BLOCKS = 3
"""With no more than so many, starting threads takes longer than they save."""
_unwanted: ContextVar[threading.Event | None] = ContextVar("unwanted", default=None)

Item = TypeVar("Item")
Value = TypeVar("Value")
Value_co = TypeVar("Value_co", covariant=True)


class Pending(Protocol[Value_co]):
    """A future, of threads or of a cluster."""

    def result(self) -> Value_co:
        """Wait for the value."""


def in_order(
    submit: Callable[[Item], Pending[Value]], items: Iterable[Item], window: Callable[[], int]
) -> Iterator[Value]:
    """Each item's result, in order. Unlike ``Executor.map``, it draws only a few items ahead."""
    running: deque[Pending[Value]] = deque()
    for item in items:
        running.append(submit(item))
        while len(running) > window():
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


@dataclass(frozen=True)
class _Interruptible(Generic[Value]):
    """polars handles Ctrl-C in a way that lets a wait go on, so the wait is made in short steps."""

    future: Future[Value]

    def result(self) -> Value:
        while not wait([self.future], timeout=0.2).done:
            pass
        return self.future.result()


def in_threads(
    function: Callable[[Item], Value],
    items: Iterable[Item],
    most: int = MAX_THREADS,
    *,
    may_wait: Callable[[], bool] = lambda: False,
) -> Iterator[Value]:
    """``map`` on every core, up to ``most``.

    Whenever it ``may_wait`` long for the next item, it first gives all the results so far.
    After an error or Ctrl-C, it does not wait for the other threads.
    """
    threads = min(cores(), most)
    with _pool(threads) as pool:
        yield from in_order(
            lambda item: _Interruptible(pool.submit(function, item)),
            items,
            lambda: 0 if may_wait() else threads + 1,
        )


@contextmanager
def in_background(function: Callable[[], Value]) -> Iterator[Pending[Value]]:
    """Start some work on another thread, to fill the cores that the work at hand leaves idle."""
    with _pool(1) as pool:
        yield _Interruptible(pool.submit(function))


@contextmanager
def _pool(threads: int) -> Iterator[ThreadPoolExecutor]:
    unwanted = threading.Event()
    pool = ThreadPoolExecutor(threads, initializer=_unwanted.set, initargs=(unwanted,))
    try:
        yield pool
    finally:
        unwanted.set()
        pool.shutdown(wait=False, cancel_futures=True)


def cores() -> int:
    """How many threads can run at once. polars knows what a container or a batch system allows."""
    return pl.thread_pool_size()


def in_blocks(function: Callable[[Ints], Value], rows: Ints) -> list[Value]:
    """The function of each block of some rows, so that its tables stay in the cache."""
    blocks = np.split(rows, range(BLOCK_ROWS, len(rows), BLOCK_ROWS))
    return list((in_threads if len(blocks) > THREADED_BLOCKS else map)(function, blocks))


def stop_if_unwanted() -> None:
    """In a long task of `in_threads`, give up if nobody is waiting for the result any more."""
    if (unwanted := _unwanted.get()) and unwanted.is_set():
        raise CancelledError
