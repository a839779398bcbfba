"""Saved counts of adjacent words, so that another number of classes need not read the corpus."""

from pathlib import Path
from typing import get_args

from wordkind.data.options import Unit
from wordkind.data.pairs import Pairs
from wordkind.store import arrays
from wordkind.store.folder import check_folder, read_manifest, write_folder

FORMAT = 1
KIND = "set of counts"
ARRAYS = "pairs.npz"


def check_pairs_folder(folder: Path) -> None:
    """Refuse, before any work is done, a folder that `save_pairs` would refuse."""
    check_folder(folder, KIND, [ARRAYS])


def holds_pairs(folder: Path) -> bool:
    """Whether a path is a folder of saved counts."""
    try:
        return folder.is_dir() and (read_manifest(folder) or {}).get("kind") == KIND
    except OSError:
        return False


def save_pairs(pairs: Pairs, folder: Path) -> None:
    """Write the counts."""
    contents = arrays.pack(
        words=arrays.from_words(pairs.words),
        counts=pairs.counts,
        **arrays.from_table("pair", pairs.table),
        **arrays.from_table("held", pairs.held),
    )
    write_folder(folder, KIND, {ARRAYS: contents}, {"format": FORMAT, "unit": pairs.unit})


def load_pairs(folder: Path) -> Pairs:
    """Open saved counts."""
    with arrays.opened(folder, KIND, FORMAT, ARRAYS) as (found, manifest):
        arrays.require("unit", manifest["unit"] in get_args(Unit))
        size = len(found["pair_starts"]) - 1
        table, held = (arrays.to_table(name, found, size) for name in ("pair", "held"))
        return Pairs(
            arrays.to_words(found["words"]), found["counts"], table, held, manifest["unit"]
        )
