"""Refuse work that will not fit in memory, before the system kills it without a word."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path

import psutil

from wordkind.errors import WordkindError, option

GIGABYTE = 1e9

# Peak bytes of `learn --method brown`, fitted to 8 and 33 million words and rounded up.
BASE = 400e6
PER_PAIR = 36
PER_WORD = 300
PER_CELL = 25
# The default method holds several tables of words by fine classes.
PER_DESCRIBED_WORD = 1500


def memory_limit(gigabytes: float | None) -> float:
    """The bytes that this process may use: as given, or what the machine and its limits allow."""
    if gigabytes is not None:
        return gigabytes * GIGABYTE
    process = psutil.Process()
    limits = [psutil.virtual_memory().available + process.memory_info().rss]
    with suppress(OSError):
        # Containers and Slurm set their limit on the process's control group, or on one above it.
        group = Path(
            "/sys/fs/cgroup", Path("/proc/self/cgroup").read_text().split(":/")[-1].strip()
        )
        files: Iterable[Path] = (folder / "memory.max" for folder in (group, *group.parents))
        files = chain(files, [Path("/sys/fs/cgroup/memory/memory.limit_in_bytes")])
        texts = (file.read_text().strip() for file in files if file.is_file())
        limits += [int(text) for text in texts if text.isdigit()]
    if sys.platform == "linux" and (cap := process.rlimit(psutil.RLIMIT_AS)[0]) > 0:
        used = process.memory_info()
        limits.append(cap - (used.vms - used.rss))
    return float(min(limits))


def require_memory(limit: float, *, pairs: float, words: float, classes: int) -> None:
    """Refuse to cluster pairs, words and fine classes that would pass the limit."""
    tables, counts = PER_CELL * classes**2, PER_PAIR * pairs + PER_WORD * words
    if (needed := BASE + tables + counts) > limit:
        cause = (
            f"Ask for fewer {option('classes')}."
            if tables > counts
            else f"The corpus has about {pairs:,.0f} distinct pairs of {words:,.0f} words. Pool "
            f"the rare words with {option('min_count', 5)}, or with "
            f"{option('max_vocabulary', 200000)}."
        )
        raise WordkindError(
            f"This needs about {needed / GIGABYTE:.1f} GB of memory, and {limit / GIGABYTE:.1f} "
            f"GB is available. {cause} If more is free, say so with {option('memory')}."
        )


def require_memory_to_describe(*, pairs: int, words: int) -> None:
    """Refuse a corpus, already read and counted, that the default method cannot go on with."""
    held, limit = psutil.Process().memory_info().rss, memory_limit(None)
    if (needed := max(held, PER_PAIR * pairs) + PER_DESCRIBED_WORD * words) > limit:
        raise WordkindError(
            f"The default method needs at least {needed / GIGABYTE:.1f} GB of memory for "
            f"{words:,} distinct words, and {limit / GIGABYTE:.1f} GB is available. Use less of "
            f"the corpus, or {option('method', 'brown')} with {option('min_count', 5)}."
        )
