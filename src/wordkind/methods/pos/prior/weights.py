"""The trained networks, a file each, as the package ships them."""

import hashlib
import io
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wordkind.errors import WordkindError, option
from wordkind.methods.pos.prior.network import Network

FOLDER = Path(__file__).with_name("networks")


class Ensemble(NamedTuple):
    """Networks whose answers are averaged, and a short hash of their weights."""

    networks: Sequence[Network]
    digest: str


def ensemble() -> Ensemble:
    """The networks of the prior."""
    return _read(FOLDER)


@cache
def _read(folder: Path) -> Ensemble:
    files = [path.read_bytes() for path in sorted(folder.glob("*.npz"))]
    if not files:
        raise WordkindError(
            f"The prior's weights are missing from {folder}, so the installation is incomplete. "
            f"Install wordkind again, or add {option('prior', False)}."
        )
    networks = []
    for content in files:
        with np.load(io.BytesIO(content)) as arrays:
            networks.append(Network({name: arrays[name].astype(np.float32) for name in arrays}))
    return Ensemble(networks, hashlib.sha256(b"".join(files)).hexdigest()[:12])
