"""Run work that releases the GIL on every core."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol, TypeVar

import polars as pl

MAX_THREADS = 16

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


def in_threads(function: Callable[[Item], Value], items: Iterable[Item]) -> Iterator[Value]:
    """``map`` on every core."""
    # polars knows the cores that a container or a batch system really allows.
    threads = min(pl.thread_pool_size(), MAX_THREADS)
    with ThreadPoolExecutor(threads) as pool:
        yield from in_order(lambda item: pool.submit(function, item), items, lambda: threads + 1)
