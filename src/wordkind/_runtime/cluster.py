"""Send work to a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from wordkind._runtime.threads import in_order
from wordkind.errors import WordkindError, option

CONNECT_SECONDS = 10
WORKER_SECONDS = 600
"""How long to wait for a first worker, which a batch system may have to schedule."""

Item = TypeVar("Item")
Value = TypeVar("Value")


def in_cluster(
    work: Callable[[Item], Value], items: Iterable[Item], address: str
) -> Iterator[Value]:
    """``map`` on the workers. Dask repeats the tasks of a worker that dies."""
    with connected(address) as client:
        yield from on_workers(client, work, items)


def on_workers(
    client: Any, work: Callable[[Item], Value], items: Iterable[Item]
) -> Iterator[Value]:
    """`in_cluster`, for a client that is already `connected`."""
    return in_order(
        lambda item: client.submit(work, item, pure=False),
        items,
        lambda: 2 * max(sum(client.nthreads().values()), 1),
    )


@contextmanager
def connected(address: str) -> Iterator[Any]:
    """A Dask client that has a worker."""
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise WordkindError(
            f"{option('scheduler')} needs Dask, which is not installed. Install wordkind's "
            "[cluster] extra."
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
