"""The model folder. docs/outputs.md specifies the format."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any, get_args

import polars as pl

from wordkind.data.context import Context
from wordkind.data.counts import Counts
from wordkind.data.model import Model
from wordkind.data.options import Unit
from wordkind.data.provenance import Provenance
from wordkind.data.tree import Tree
from wordkind.store import arrays
from wordkind.store.folder import check_folder, write_folder

FORMAT = 1
KIND = "model"
ARRAYS = "model.npz"
FILES = (ARRAYS, "lexicon.tsv", "tree.nwk", "paths", "mkcls.classes")
FIRST_MKCLS_CLASS = 2
DETAILS = ("confidence", "second_leaf", "second_share")


def check_model_folder(folder: Path, extra_files: tuple[str, ...]) -> None:
    """Refuse, before any work is done, a folder that `save_model` would refuse."""
    check_folder(folder, KIND, FILES + extra_files)


def save_model(model: Model, folder: Path, extra_files: Mapping[str, bytes]) -> None:
    """Write the model, its tables and its tree, with any other files that belong to it."""
    # Only the default method learns from corrections, and the others' lexicons can be huge.
    lexicon = model.correctable_lexicon() if model.details else model.lexicon()
    # Other tools split their lines at any white space, and take each word once.
    plain = (
        lexicon.select(
            pl.col("word").str.replace_all(" ", "_", literal=True), "count", number=model.classes
        )
        .filter(pl.col("number") >= 0)
        .unique("word", keep="first", maintain_order=True)
    )
    paths = plain.select(pl.Series("path", model.paths())[plain["number"]], "word", "count")
    contents = (
        _pack(model),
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
        "measures": dict(model.measures),
    }
    write_folder(folder, KIND, dict(zip(FILES, contents, strict=True)) | dict(extra_files), details)


def load_model(folder: Path) -> Model:
    """Open a model folder."""
    with arrays.opened(folder, KIND, FORMAT, ARRAYS) as (found, manifest):
        context = Context.parse(manifest["context"])
        features = tuple(found[f"features_{bank}"] for bank in range(len(context.groups)))
        table = arrays.to_table("context", found, sum(map(len, features)))
        model = Model(
            words=arrays.to_words(found["words"]),
            counts=found["counts"],
            classes=found["classes"],
            tree=Tree(found["merges"], found["heights"]),
            leaves=found["leaves"],
            leaf_classes=found["leaf_classes"],
            contexts=Counts(table, context, manifest["boundaries"], found["symbols"], features),
            unit=manifest["unit"],
            provenance=Provenance(**manifest["provenance"]),
            names=manifest.get("names", ()),
            details={name: found[name] for name in DETAILS if name in found},
            measures=manifest.get("measures", {}),
        )
        _check_manifest(model, manifest)
        return model


def _check_manifest(model: Model, manifest: Mapping[str, Any]) -> None:
    """The arrays have a hash to vouch for them. The manifest must agree with them and itself."""
    settings, names = model.provenance.settings, model.names
    arrays.require("provenance", model.signature == manifest["signature"])
    arrays.require("unit", model.unit in get_args(Unit))
    arrays.require("context", manifest["context"] == settings.get("context", "A+B"))
    arrays.require("boundaries", manifest["boundaries"] == settings.get("boundaries", "mark"))
    arrays.require("names", isinstance(names, list | tuple) and len(names) in (0, model.size))
    arrays.require("names", all(isinstance(name, str) for name in names))
    arrays.require("measures", all(isinstance(v, int | float) for v in model.measures.values()))


def _tsv(table: pl.DataFrame, *, header: bool = False) -> bytes:
    return table.write_csv(separator="\t", quote_style="never", include_header=header).encode()


def _pack(model: Model) -> bytes:
    return arrays.pack(
        words=arrays.from_words(model.words),
        counts=model.counts,
        classes=model.classes,
        leaves=model.leaves,
        leaf_classes=model.leaf_classes,
        merges=model.tree.merges,
        heights=model.tree.heights,
        symbols=model.contexts.symbols,
        **model.details,
        **arrays.from_table("context", model.contexts.table),
        **{f"features_{bank}": rows for bank, rows in enumerate(model.contexts.features)},
    )
