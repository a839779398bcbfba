"""Send work to a Dask cluster."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from wordkind.data.errors import WordkindError
from wordkind.data.parallel import in_order
from wordkind.reading.reader import Reading
from wordkind.reading.shares import Share, split_into_shares

CONNECT_SECONDS = 10
WORKER_SECONDS = 600
BATCHES_A_TASK = 8

Item = TypeVar("Item")
Value = TypeVar("Value")


def in_cluster(
    work: Callable[[Item], Value], items: Iterable[Item], address: str
) -> Iterator[Value]:
    """``map`` on the workers. Dask repeats the tasks of a worker that dies."""
    with _connected(address) as client:
        yield from _mapped(client, work, items)


def read_in_cluster(
    work: Callable[[Share], Value], reading: Reading, address: str
) -> Iterator[Value]:
    """Do the work on each share of a corpus. Workers read the files that they can see."""
    with _connected(address) as client:

        def workers_see(path: str) -> bool:
            return set(client.run(_size, path).values()) == {_size(path)}

        yield from _mapped(client, work, split_into_shares(reading, BATCHES_A_TASK, workers_see))


def _mapped(client: Any, work: Callable[[Item], Value], items: Iterable[Item]) -> Iterator[Value]:
    return in_order(
        lambda item: client.submit(work, item, pure=False),
        items,
        lambda: 2 * max(sum(client.nthreads().values()), 1),
    )


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise WordkindError(
            "--scheduler needs Dask, which is not installed. Install wordkind's [cluster] extra."
        ) from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WordkindError(
            f"No Dask scheduler answers at {address} ({error}). Start one with `dask scheduler`, "
            "and give the address that it prints."
        ) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
            yield client
        except (TimeoutError, KilledWorker) as error:
            raise WordkindError(
                f"The cluster at {address} has no worker that lasts ({error}). Check the workers' "
                "logs, and that each has wordkind installed and 1 GB of memory for every thread."
            ) from error


def _size(path: str) -> int | None:
    return os.path.getsize(path) if os.path.exists(path) else None  # noqa: PTH110, PTH202
