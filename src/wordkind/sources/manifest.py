"""The file by which a folder is known as wordkind's output."""

import json
from pathlib import Path
from typing import Any

MANIFEST = "wordkind.json"
COPIES = "set of annotated copies"
"""The one kind of output that is itself a corpus."""


def parse_manifest(folder: Path) -> dict[str, Any] | None:
    """A folder's manifest, or None if it has no valid one."""
    path = folder / MANIFEST
    try:
        manifest = json.loads(path.read_bytes()) if path.is_file() else {}
    except (ValueError, RecursionError):
        return None
    match manifest:
        # Names are joined to the folder's path, so they must not lead out of it.
        case {"kind": str(), "files": dict(files)} if all(map(stays_inside, files)):
            return dict(manifest)
    return None


def stays_inside(name: str) -> bool:
    """Whether a name, with / between its parts, is that of a file somewhere inside a folder."""
    return all(Path(part).name == part and part not in ("", "..") for part in name.split("/"))
