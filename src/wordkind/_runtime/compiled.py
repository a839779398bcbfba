"""What kernels share. Import this only where one is about to run: numba is slow to load."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from wordkind.progress import log

Function = TypeVar("Function", bound=Callable[..., Any])

# Sums may be reordered, which lets them be vectorised; infinities and NaN keep their meaning.
_COMPILER: dict[str, Any] = {"error_model": "numpy", "fastmath": {"contract", "reassoc"}}


def inlined(function: Function) -> Function:
    """A part of a kernel, compiled into each kernel that calls it."""
    return register_jitable(forceinline=True, **_COMPILER)(function)


def kernel(function: Function) -> Function:
    """Compile on first use and cache on disk. A kernel releases the GIL, for threads to share."""
    return cast(Function, _Kernel(function))


class _Kernel:
    """A compiled function that works even where its cache is read-only, full or damaged."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._is_loaded = False
        self._plain = numba.njit(function, nogil=True, **_COMPILER)
        try:
            self._compiled = numba.njit(function, nogil=True, cache=True, **_COMPILER)
        except RuntimeError:  # Neither the package nor the home folder can be written.
            self._compiled = self._plain

    def __call__(self, *arguments: Any) -> Any:
        if not self._is_loaded:
            self._load(tuple(map(numba.typeof, arguments)))
            self._is_loaded = True
        return self._compiled(*arguments)

    def _load(self, signature: tuple[Any, ...]) -> None:
        try:
            self._compiled.compile(signature)
        except Exception:  # Unpickling a damaged cache can raise anything.
            with suppress(Exception):
                self._compiled.recompile()  # This empties the cache, for the next run to fill.
            self._compiled = self._plain
        if not self._compiled.stats.cache_hits:
            _say_compiling(cached=self._compiled is not self._plain)


@cache
def _say_compiling(*, cached: bool) -> None:
    log.info(
        "Compiling for this machine, which takes some seconds. %s",
        "Later runs skip this."
        if cached
        else "If that recurs, set NUMBA_CACHE_DIR to a folder that you may write in.",
    )


@inlined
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
