"""Write an output folder whole or not at all, and never over a file that is not ours.

A manifest lists the files that wordkind wrote, with their hashes. New files are written aside
and committed by one rename: of the folder itself if it is new, and otherwise to ``PENDING``
inside it, from where they move into place. Whoever next opens the folder finishes that move if
it was interrupted. If a file cannot be replaced, as when Excel has it open, the move is undone.
"""

import errno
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
_EARLIER = ".wordkind-earlier"
"""Inside ``PENDING``: copies of the files that are about to be replaced."""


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
            "Move that away, or choose another folder, such as "
            + option("output", str(_unused_beside(folder)))
        )


def _unused_beside(folder: Path) -> Path:
    named = folder if folder.name not in ("", "..") else folder / "out"
    return next(path for n in count(2) if not (path := Path(f"{named}-{n}")).exists())


def write_folder(
    folder: Path,
    kind: str,
    files: Mapping[str, bytes],
    details: Mapping[str, Any],
    *,
    adding: bool = False,
) -> None:
    """Write the files and a manifest with ``details``, in place of an earlier output.

    When ``adding``, earlier files of other names stay.
    """
    check_folder(folder, kind, files)
    with _explaining(folder):
        earlier = (parse_manifest(folder) or {"files": {}})["files"]
    hashes = (earlier if adding else {}) | {name: digest(data) for name, data in files.items()}
    manifest = json.dumps({"kind": kind, **details, "files": hashes}, indent=2) + "\n"
    is_new = not folder.exists()
    stage = new_stage(folder.parent if is_new else folder)
    for place in (folder, folder.parent):
        sweep(place)
    with _explaining(folder):
        try:
            for name, data in {**files, MANIFEST: manifest.encode()}.items():
                _write(stage / name, data)
            replaced = [name for name in earlier if name in files or not adding]
            for name in replaced:
                if _unchanged(folder / name, earlier[name]):
                    (stage / _EARLIER / name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copy2(folder / name, stage / _EARLIER / name)
            stage.rename(folder if is_new else folder / PENDING)
        finally:
            shutil.rmtree(stage, ignore_errors=True)
        try:
            _finish(folder)
        except OSError:
            _undo(folder, files, replaced)
            raise


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _undo(folder: Path, new: Iterable[str], replaced: Iterable[str]) -> None:
    """Take back a move that cannot be finished. Up to the last step, a crash loses nothing."""
    pending = folder / PENDING
    for name in new:
        if not (pending / name).exists():
            _move(name, folder, pending)
    for name in replaced:
        if not (folder / name).exists():
            _move(name, pending / _EARLIER, folder)
    shutil.rmtree(pending.rename(new_stage(folder)), ignore_errors=True)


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
        if (source / name).exists():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            (source / name).replace(target / name)


def _unchanged(path: Path, expected: str | None) -> bool:
    return path.is_file() and digest(path.read_bytes()) == expected


@contextmanager
def _explaining(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause, step = error.strerror, "Check the folder"
        if error.errno in (errno.ENOTEMPTY, errno.EEXIST):
            cause, step = "another run has just written there", "Run this one again"
        elif error.errno in (errno.ENOSPC, errno.EDQUOT):
            step = "Free some disk space"
        elif isinstance(error, PermissionError) or error.errno == errno.EBUSY:
            name = Path(error.filename2 or error.filename or folder).name
            step = f"If {name} is open in another program, close it"
        raise WordkindError(
            f"{folder} cannot be written: {cause}. {step}, or choose another folder with "
            f"{option('output')}. Nothing in it was changed."
        ) from error


def edited_files(folder: Path, names: Iterable[str]) -> list[str]:
    """Those of some files that someone has changed since wordkind wrote them."""
    hashes = (read_manifest(folder) or {"files": {}})["files"]
    with suppress(OSError):  # One that may not be read cannot be judged.
        present = (name for name in names if name in hashes and (folder / name).exists())
        return [name for name in present if digest(read_file(folder, name)) != hashes[name]]
    return []
