"""The file by which a folder is known as wordkind's output."""

import json
from pathlib import Path
from typing import Any

MANIFEST = "wordkind.json"


def parse_manifest(folder: Path) -> dict[str, Any] | None:
    """A folder's manifest, or None if it has no valid one."""
    path = folder / MANIFEST
    try:
        manifest = json.loads(path.read_bytes()) if path.is_file() else {}
    except (ValueError, RecursionError):
        return None
    match manifest:
        # Names are joined to the folder's path, so they must not lead out of it.
        case {"kind": str(), "files": dict(files)} if all(map(_is_plain_name, files)):
            return dict(manifest)
    return None


def _is_plain_name(name: str) -> bool:
    return Path(name).name == name and name not in ("", "..")
