"""Folders in which output is written aside, and what becomes of them if a run is killed."""

import os
import platform
import re
import shutil
import time
import uuid
import zlib
from contextlib import suppress
from pathlib import Path

ABANDONED_SECONDS = 24 * 3600

_HOST = f"{zlib.crc32(platform.node().encode()):08x}"
_STAGE = re.compile(r"\.wordkind-(?P<host>[0-9a-f]{8})-(?P<process>\d{1,9})-[0-9a-f]{32}")


def new_stage(place: Path) -> Path:
    """An unused path in a folder, with a name that says which process is writing there."""
    return place / f".wordkind-{_HOST}-{os.getpid()}-{uuid.uuid4().hex}"


def sweep(place: Path) -> None:
    """Remove the stages whose writers have died. Those of other machines are given a day."""
    with suppress(OSError):
        for stage in list(place.glob(".wordkind-*")):
            if (owner := _STAGE.fullmatch(stage.name)) and _is_abandoned(stage, owner):
                # Renamed first: should its writer live after all, it cannot commit a part of it.
                shutil.rmtree(stage.rename(new_stage(place)), ignore_errors=True)


def _is_abandoned(stage: Path, owner: re.Match[str]) -> bool:
    import psutil  # Slow to import, and seldom needed here.

    died = owner["host"] == _HOST and not psutil.pid_exists(int(owner["process"]))
    return died or time.time() - stage.stat().st_mtime > ABANDONED_SECONDS
