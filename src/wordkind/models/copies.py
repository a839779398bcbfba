"""The names of the copies that `annotate` writes."""

from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from wordkind.errors import WordkindError, option
from wordkind.formats.registry import Format
from wordkind.formats.writers import WRITERS
from wordkind.sources.documents import Document
from wordkind.sources.manifest import stays_inside
from wordkind.sources.opening import unpacked


def copy_names(originals: Sequence[tuple[Document, Format]], arguments: Sequence[str]) -> list[str]:
    """Each document's path below the deepest folder, or archive, that holds every argument."""
    for document, form in originals:
        if form not in WRITERS:
            raise WordkindError(
                f"{document.name} is read as {form.label}, which has no place that wordkind can "
                "add tags to, so nothing was written. Leave it out, or use tag with "
                f"{option('format', 'table')}, which gives each token's file and line."
            )
    paths = [document.path for document, _ in originals]
    given = {unpacked(Path(argument).resolve().as_posix()) for argument in arguments}
    holders = [
        next((above for above in path.parents if above in given), path.parent) for path in paths
    ]
    levels = zip(*(holder.parts for holder in holders), strict=False)
    depth = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    names: dict[str, Document] = {}
    found = []
    for path, (document, form) in zip(paths, originals, strict=True):
        copy = path.with_suffix(".conllu") if form.is_plain else path
        name = "/".join(copy.parts[depth:]).lstrip("/")
        # On Windows and macOS, names that differ only in case are one name.
        other = names.setdefault(name.casefold(), document)
        if not stays_inside(name) or other.source is not document.source:
            fault = "leads out of the folder" if other is document else f"is also {other.name}'s"
            raise WordkindError(
                f"The copy of {document.name} would be {name}, which {fault}, so nothing was "
                "written. Rename the file, or annotate it by itself."
            )
        found.append(name)
    return found
