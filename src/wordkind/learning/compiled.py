"""What kernels share. Import this only where one is about to run: numba is slow to load."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use and cache on disk. Kernels release the GIL, so threads can share them.

    Sums may be reordered, which lets them be vectorised; infinities and NaN keep their meaning.
    """
    compiled = numba.njit(
        function,
        cache=True,
        nogil=True,
        error_model="numpy",
        forceinline=True,
        fastmath={"contract", "reassoc"},
    )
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
