"""Write an output folder whole or not at all, and never over a file that is not ours.

A manifest lists the files that wordkind wrote, with their hashes. New files are written aside
and committed by one rename: of the folder itself if it is new, and otherwise to ``PENDING``
inside it, from where they move into place. Whoever next opens the folder finishes that move if
it was interrupted.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from wordkind.errors import WordkindError, listing, option
from wordkind.sources.manifest import MANIFEST, parse_manifest
from wordkind.store.staging import new_stage, sweep

PENDING = ".wordkind-pending"


def digest(data: bytes) -> str:
    """The hash by which a manifest knows a file."""
    return hashlib.sha256(data).hexdigest()


def read_manifest(folder: Path) -> dict[str, Any] | None:
    """The folder's manifest, or None if it has no valid one."""
    with suppress(OSError):  # A folder that we may only read is read as it lies.
        _finish(folder)
    return parse_manifest(folder / PENDING) or parse_manifest(folder)


def read_file(folder: Path, name: str) -> bytes:
    """One of the files that `read_manifest` lists, even if it has yet to move into place."""
    pending = folder / PENDING / name
    return (pending if pending.exists() else folder / name).read_bytes()


def check_folder(folder: Path, kind: str, names: Iterable[str]) -> None:
    """Refuse a folder in which writing these files would lose something, or would fail."""
    with _explaining(folder):
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        if not nearest.is_dir():
            raise WordkindError(
                f"{nearest} is a file, not a folder. Choose another folder with {option('output')}."
            )
        if not os.access(nearest, os.W_OK):
            raise WordkindError(
                f"You may not write in {nearest}. Choose another folder with {option('output')}."
            )
        _finish(folder)
        manifest = parse_manifest(folder)
        if manifest and manifest["kind"] != kind:
            raise WordkindError(
                f"{folder} holds a {manifest['kind']}, which a {kind} would replace. Choose "
                f"another folder with {option('output')}."
            )
        ours = manifest["files"] if manifest else {}
        taken = [
            name
            for name in [*names, *([] if manifest else [MANIFEST])]
            if os.path.lexists(folder / name) and not _unchanged(folder / name, ours.get(name))
        ]
    if taken:
        edited = all(name in ours for name in taken)
        cause = "changed after wordkind wrote it" if edited else "wordkind did not write"
        raise WordkindError(
            f"{folder} already has {listing(taken)}, which {cause}, so nothing was overwritten. "
            f"Move that away, or choose another folder, such as -o {_unused_beside(folder)}"
        )


def _unused_beside(folder: Path) -> Path:
    named = folder if folder.name not in ("", "..") else folder / "out"
    return next(path for n in count(2) if not (path := Path(f"{named}-{n}")).exists())


def write_folder(
    folder: Path, kind: str, files: Mapping[str, bytes], details: Mapping[str, Any]
) -> None:
    """Write the files and a manifest with ``details``, in place of an earlier output."""
    check_folder(folder, kind, files)
    hashes = {name: digest(data) for name, data in files.items()}
    manifest = json.dumps({"kind": kind, **details, "files": hashes}, indent=2) + "\n"
    is_new = not folder.exists()
    stage = new_stage(folder.parent if is_new else folder)
    for place in (folder, folder.parent):
        sweep(place)
    with _explaining(folder):
        try:
            stage.mkdir(parents=True)
            for name, data in {**files, MANIFEST: manifest.encode()}.items():
                with (stage / name).open("wb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
            stage.rename(folder if is_new else folder / PENDING)
        finally:
            shutil.rmtree(stage, ignore_errors=True)
            _finish(folder)


def _finish(folder: Path) -> None:
    """Move any committed files into place. This can be repeated, and interrupted, at any point."""
    pending = folder / PENDING
    if not pending.is_dir():
        return
    if new := parse_manifest(pending):
        old = (parse_manifest(folder) or {"files": {}})["files"]
        for name, expected in old.items():
            if name not in new["files"] and _unchanged(folder / name, expected):
                (folder / name).unlink(missing_ok=True)
        for name in new["files"]:
            # After an interruption, someone may have edited the earlier file.
            if not os.path.lexists(folder / name) or _unchanged(folder / name, old.get(name)):
                _move(name, pending, folder)
        _move(MANIFEST, pending, folder)
    shutil.rmtree(pending, ignore_errors=True)


def _move(name: str, source: Path, target: Path) -> None:
    with suppress(FileNotFoundError):  # An earlier attempt, or another process, has moved it.
        (source / name).replace(target / name)


def _unchanged(path: Path, expected: str | None) -> bool:
    return path.is_file() and digest(path.read_bytes()) == expected


@contextmanager
def _explaining(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WordkindError(
            f"{folder} cannot be written: {error.strerror}. Free some disk space, close its files "
            f"in other programs, or choose another folder with {option('output')}. No earlier "
            "output is lost."
        ) from error
