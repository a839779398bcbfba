"""What kernels share. Import this only where one is about to run: numba is slow to load."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys

Function = TypeVar("Function", bound=Callable[..., Any])


class _Cache(FunctionCache):
    """numba's cache on disk, but quicker to load, and no obstacle if it is damaged or full."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba would first import all that it can compile, which takes a fifth of a small run.
        # Machine code needs only the runtime, and the compiler imports the rest for itself.
        with suppress(Exception):
            rtsys.initialize(context)
            return self._load_overload(signature, context)
        with suppress(OSError):
            self.flush()
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            self._save_overload(signature, compiled)


class _Notice(event.Listener):
    """Says once, when the first kernel has to be compiled, why the run is slow."""

    given = False

    def on_start(self, compiling: Any) -> None:
        dispatcher = compiling.data["dispatcher"]
        if self.given or not dispatcher.py_func.__module__.startswith("wordkind."):
            return
        self.given = True
        logging.getLogger("wordkind").info(
            "Compiling for this machine, which takes some seconds. %s",
            "Later runs skip this."
            if dispatcher.stats.cache_path
            else "To do so only once, set NUMBA_CACHE_DIR to a folder that you may write in.",
        )

    def on_end(self, compiling: Any) -> None:
        """The run simply goes on."""


event.register("numba:compile", _Notice())


def kernel(function: Function) -> Function:
    """Compile on first use and cache on disk. Kernels release the GIL, so threads can share them.

    Sums may be reordered, which lets them be vectorised; infinities and NaN keep their meaning.
    """
    compiled = numba.njit(
        function,
        nogil=True,
        error_model="numpy",
        forceinline=True,
        fastmath={"contract", "reassoc"},
    )
    # This is what cache=True does. It raises where neither the package nor home can be written.
    with suppress(RuntimeError):
        compiled._cache = _Cache(function)
    return cast(Function, compiled)


@kernel
def logistic(x: float) -> float:
    """1 / (1 + exp(-x)), within 1e-13. Unlike a call to exp, this vectorises."""
    y = min(max(-x, -32.0), 32.0) / 64
    y2 = y * y
    y4 = y2 * y2
    # exp(y) by its series, summed as a tree to keep the chain of dependent steps short.
    low = (1 + y) + y2 * (1 / 2 + y * (1 / 6))
    middle = (1 / 24 + y * (1 / 120)) + y2 * (1 / 720 + y * (1 / 5040))
    high = (1 / 40320 + y * (1 / 362880)) + y2 * (1 / 3628800 + y * (1 / 39916800))
    power = low + y4 * (middle + y4 * high)
    for _ in range(6):
        power *= power
    return 1 / (1 + power)
