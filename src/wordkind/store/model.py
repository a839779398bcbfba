"""The model folder. docs/outputs.md specifies the format."""

import io
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from wordkind.data.arrays import Ints
from wordkind.data.context import Context
from wordkind.data.counts import Counts
from wordkind.data.errors import WordkindError
from wordkind.data.model import Model
from wordkind.data.provenance import Provenance
from wordkind.data.tree import Tree
from wordkind.store.folder import MANIFEST, check_folder, digest, read_manifest, write_folder

FORMAT = 1
KIND = "model"
ARRAYS = "model.npz"
FILES = (ARRAYS, "lexicon.tsv", "tree.nwk")


def check_model_folder(folder: Path, extra_files: tuple[str, ...]) -> None:
    """Refuse, before any work is done, a folder that `save_model` would refuse."""
    check_folder(folder, KIND, FILES + extra_files)


def save_model(model: Model, folder: Path, extra_files: Mapping[str, bytes]) -> None:
    """Write the model, its lexicon and its tree, with any other files that belong to it."""
    lexicon = model.lexicon().write_csv(separator="\t", quote_style="never")
    contents = _pack(model), lexicon.encode(), model.newick().encode()
    details = {
        "format": FORMAT,
        "signature": model.signature,
        "provenance": asdict(model.provenance),
        "unit": model.unit,
        "context": str(model.contexts.context),
        "boundaries": model.contexts.boundaries,
    }
    write_folder(folder, KIND, dict(zip(FILES, contents, strict=True)) | dict(extra_files), details)


def load_model(folder: Path) -> Model:
    """Open a model folder."""
    try:
        manifest = read_manifest(folder)
        if manifest is None or manifest["kind"] != KIND:
            raise WordkindError(
                f"{folder} is not a model: it has no valid {MANIFEST} for one. Give the folder "
                "that `wordkind learn CORPUS -o FOLDER` wrote."
            )
        if manifest["format"] > FORMAT:
            raise WordkindError(
                f"{folder} is in model format {manifest['format']}, and this wordkind reads up to "
                f"format {FORMAT}. It was written by a newer release, so upgrade wordkind."
            )
        data = (folder / ARRAYS).read_bytes()
        if digest(data) != manifest["files"][ARRAYS]:
            raise OSError(f"{ARRAYS} has changed")
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            return _unpack(dict(arrays), manifest)
    except (OSError, KeyError, TypeError) as error:
        raise WordkindError(
            f"The model in {folder} is damaged or incomplete ({error}). "
            "Copy it again, or learn it again."
        ) from error


def _pack(model: Model) -> bytes:
    table = model.contexts.table
    arrays: dict[str, Any] = {
        "words": np.frombuffer("\n".join(model.words).encode(), np.uint8),
        "counts": model.counts,
        "classes": model.classes,
        "leaves": model.leaves,
        "leaf_classes": model.leaf_classes,
        "merges": model.tree.merges,
        "heights": model.tree.heights,
        "symbols": model.contexts.symbols,
        "context_counts": _narrow(table.data),
        "context_columns": _narrow(table.indices),
        "context_starts": _narrow(table.indptr),
        **{f"features_{bank}": rows for bank, rows in enumerate(model.contexts.features)},
    }
    buffer = io.BytesIO()
    np.savez(buffer, **arrays)
    return buffer.getvalue()


def _narrow(values: Ints) -> Ints:
    return values.astype(np.min_scalar_type(int(values.max(initial=0))))


def _unpack(arrays: dict[str, Any], manifest: dict[str, Any]) -> Model:
    context = Context.parse(manifest["context"])
    features = tuple(arrays[f"features_{bank}"] for bank in range(len(context.groups)))
    table = csr_array(
        (
            arrays["context_counts"].astype(np.int64),
            arrays["context_columns"].astype(np.int32),
            arrays["context_starts"].astype(np.int32),
        ),
        shape=(len(arrays["counts"]), sum(map(len, features))),
    )
    return Model(
        words=arrays["words"].tobytes().decode().split("\n"),
        counts=arrays["counts"],
        classes=arrays["classes"],
        tree=Tree(arrays["merges"], arrays["heights"]),
        leaves=arrays["leaves"],
        leaf_classes=arrays["leaf_classes"],
        contexts=Counts(table, context, manifest["boundaries"], arrays["symbols"], features),
        unit=manifest["unit"],
        provenance=Provenance(**manifest["provenance"]),
    )
