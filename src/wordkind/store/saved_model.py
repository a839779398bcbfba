"""The model folder. docs/outputs.md specifies the format."""

from collections.abc import Collection, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any, get_args

import numpy as np
import polars as pl

from wordkind._runtime.allocator import release_memory
from wordkind.arrays import from_words, to_words
from wordkind.corpus.seeds import Seeds
from wordkind.corpus.units import Unit
from wordkind.counting.context import Context
from wordkind.counting.counts import Counts
from wordkind.errors import WordkindError, listing
from wordkind.formats.options import is_remembered
from wordkind.methods.base import method_of
from wordkind.methods.model import Model
from wordkind.methods.registry import METHODS, method_named
from wordkind.methods.tree import Tree
from wordkind.provenance import Provenance
from wordkind.store import array_files
from wordkind.store.folder import check_folder, write_folder

FORMAT = 2
"""Format 1 lacks ``reading``, ``token_labels`` and some optional arrays."""
KIND = "model"
ARRAYS = "model.npz"
FILES = (ARRAYS, "lexicon.tsv", "tree.nwk", "paths", "mkcls.classes")
FIRST_MKCLS_CLASS = 2
_SHARED_ARRAYS = {
    *("words", "counts", "classes", "leaves", "leaf_classes", "merges", "heights", "symbols"),
    *("context_counts", "context_columns", "context_starts", "seeds", "glosses"),
}
_ENTRIES = {
    *("kind", "format", "files", "signature", "provenance"),
    *("unit", "context", "boundaries", "names", "measures", "reading", "token_labels"),
}


def check_model_folder(folder: Path, extra_files: tuple[str, ...]) -> None:
    """Refuse, before any work is done, a folder that `save_model` would refuse."""
    check_folder(folder, KIND, FILES + extra_files)


def holds_model(folder: Path) -> bool:
    """Whether a path is a model's folder, as against one of texts."""
    return (folder / ARRAYS).is_file()


def save_model(model: Model, folder: Path, extra_files: Mapping[str, bytes]) -> None:
    """Write the model, its tables and its tree, with any other files that belong to it."""
    if undeclared := model.details.keys() - set(method_of(model).state):
        raise ValueError(f"The method's `state` lacks {listing(undeclared)}, which could not load.")
    arrays = _pack(model)  # First, since polars is slow to give back what the tables take.
    release_memory()
    # Only the default method learns from corrections, and the others' lexicons can be huge.
    lexicon = model.correctable_lexicon() if "second_leaf" in model.details else model.lexicon()
    plain = lexicon.select("word", "count", number=model.classes).filter(pl.col("number") >= 0)
    # Other tools split their lines at any white space, and take each word once.
    if plain["word"].str.contains(" ", literal=True).any():
        plain = plain.with_columns(pl.col("word").str.replace_all(" ", "_", literal=True))
        plain = plain.unique("word", keep="first", maintain_order=True)
    paths = plain.select(pl.Series("path", model.paths())[plain["number"]], "word", "count")
    contents = (
        arrays,
        _tsv(lexicon, header=True),
        model.newick().encode(),
        _tsv(paths.sort("path", maintain_order=True)),
        _tsv(plain.select("word", pl.col("number") + FIRST_MKCLS_CLASS).sort("word")),
    )
    details = {
        "format": FORMAT,
        "signature": model.signature,
        "provenance": asdict(model.provenance),
        "unit": model.unit,
        "context": str(model.contexts.context),
        "boundaries": model.contexts.boundaries,
        "names": list(model.names),
        "token_labels": list(model.token_labels),
        "measures": dict(model.measures),
        "reading": dict(model.reading),
    }
    write_folder(folder, KIND, dict(zip(FILES, contents, strict=True)) | dict(extra_files), details)


def load_model(folder: Path) -> Model:
    """Open a model folder."""
    with array_files.opened(folder, KIND, FORMAT, ARRAYS) as (found, manifest):
        provenance = Provenance(**manifest["provenance"])
        _refuse_unknown(folder, {provenance.method} - METHODS.keys())
        state = method_named(provenance.method).state
        context = Context.parse(manifest["context"])
        features = tuple(found[f"features_{bank}"] for bank in range(len(context.groups)))
        table = array_files.to_table("context", found, sum(map(len, features)))
        model = Model(
            words=to_words(found["words"]),
            counts=found["counts"],
            classes=found["classes"],
            tree=Tree(found["merges"], found["heights"]),
            leaves=found["leaves"],
            leaf_classes=found["leaf_classes"],
            contexts=Counts(table, context, manifest["boundaries"], found["symbols"], features),
            unit=manifest["unit"],
            provenance=provenance,
            names=manifest.get("names", ()),
            details={name: found[name] for name in state if name in found},
            measures=manifest.get("measures", {}),
            reading=manifest["reading"] if manifest["format"] > 1 else {},
            token_labels=manifest.get("token_labels", ()),
            seeds=Seeds.from_json(found["seeds"].tobytes().decode())
            if "seeds" in found
            else Seeds(),
            glosses=to_words(found["glosses"]) if "glosses" in found else (),
        )
        _check_manifest(model, manifest)
        expected = {*_SHARED_ARRAYS, *state, *(f"features_{n}" for n in range(len(features)))}
        _refuse_unknown(folder, found.keys() - expected | manifest.keys() - _ENTRIES)
        return model


def _refuse_unknown(folder: Path, names: Collection[str]) -> None:
    """Without some part of itself, a model would give other results and not say so."""
    if names:
        raise WordkindError(
            f"The model in {folder} has parts that this wordkind does not know: "
            f"{listing(sorted(names))}. It was probably written by a newer release, so upgrade."
        )


def _check_manifest(model: Model, manifest: Mapping[str, Any]) -> None:
    """The arrays have a hash to vouch for them. The manifest must agree with them and itself."""
    settings, names = model.provenance.settings, model.names
    array_files.require("provenance", model.signature == manifest["signature"])
    array_files.require("unit", model.unit in get_args(Unit))
    array_files.require("context", manifest["context"] == settings.get("context", "A+B"))
    array_files.require("boundaries", manifest["boundaries"] == settings.get("boundaries", "mark"))
    array_files.require("names", isinstance(names, list | tuple) and len(names) in (0, model.size))
    array_files.require("names", all(isinstance(name, str) for name in names))
    scores = model.details.get("tagger_scores", np.empty((0, len(model.labels))))
    array_files.require("token_labels", all(isinstance(name, str) for name in model.labels))
    array_files.require("token_labels", scores.shape[1] == len(model.labels))
    array_files.require("reading", is_remembered(model.reading))
    array_files.require(
        "measures", all(isinstance(v, int | float) for v in model.measures.values())
    )


def _tsv(table: pl.DataFrame, *, header: bool = False) -> bytes:
    return table.write_csv(separator="\t", quote_style="never", include_header=header).encode()


def _pack(model: Model) -> bytes:
    texts = {"seeds": [model.seeds.to_json()] if model.seeds else [], "glosses": model.glosses}
    return array_files.pack(
        words=from_words(model.words),
        counts=model.counts,
        classes=model.classes,
        leaves=model.leaves,
        leaf_classes=model.leaf_classes,
        merges=model.tree.merges,
        heights=model.tree.heights,
        symbols=model.contexts.symbols,
        **model.details,
        **{name: from_words(lines) for name, lines in texts.items() if lines},
        **array_files.from_table("context", model.contexts.table),
        **{f"features_{bank}": rows for bank, rows in enumerate(model.contexts.features)},
    )
