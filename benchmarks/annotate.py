"""Annotate the real corpora, and check that each copy is its original with only additions."""

import json
import lzma
import sys
import tempfile
import zipfile
from pathlib import Path

from harness import CORPORA, ROOT, header, row, wordkind

import wordkind as library

sys.path.append(str(ROOT / "tests"))
from copies import is_original

NAMES = [
    *sorted(path.relative_to(CORPORA) for path in CORPORA.glob("fieldwork/*.[zx][iz]*")),
    Path("treebanks/en_ewt.conllu.xz"),
    Path("childes/Manchester.zip"),
]


def unpack(packed: Path, folder: Path) -> None:
    if packed.suffix == ".xz":
        folder.mkdir()
        (folder / packed.stem).write_bytes(lzma.decompress(packed.read_bytes()))
        return
    with zipfile.ZipFile(packed) as archive:
        is_childes = packed.parent.name == "childes"
        archive.extractall(
            folder, [n for n in archive.namelist() if not is_childes or "/Anne/" in n]
        )


header("Corpus", "Tokens", "Files", "Only additions", "Read back alike", "Seconds", "Peak MB")
for name in NAMES:
    with tempfile.TemporaryDirectory() as scratch:
        corpus, model, out = (Path(scratch, part) for part in ("corpus", "model", "out"))
        unpack(CORPORA / name, corpus)
        wordkind("learn", corpus, "-o", model, "--no-report")
        run = wordkind("annotate", model, corpus, "-o", out, "--json")
        copies = json.loads(run.output)["copies"]
        whole = sum(is_original(Path(copy["path"]), Path(copy["source"])) for copy in copies)
        before, after = (library.read(folder, speakers="all") for folder in (corpus, out))
        alike = "yes" if before.tagged_hash == after.tagged_hash else "no"
        sizes = f"{before.tokens:,}", len(copies), whole
        row(name.name, *sizes, alike, f"{run.seconds:.1f}", f"{run.megabytes:.0f}")
