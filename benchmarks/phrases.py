"""`phrases` against the chunks of CoNLL-2000, from the classes of each method."""

import tempfile
from pathlib import Path

from harness import CORPORA, header, row

import wordkind
from wordkind.reading.chunks import read_chunks

PATH = CORPORA / "treebanks/conll2000-chunks.txt.gz"
MODELS = {
    "Default, seed 0": {},
    "Default, seed 1": {"seed": 1},
    "Default, seed 2": {"seed": 2},
    "`spearman`": {"method": "spearman"},
    "`brown`": {"method": "brown"},
}

with tempfile.TemporaryDirectory() as folder:
    # Variants of the method were compared on the first half, so only the second is scored.
    sentences, gold = read_chunks([str(PATH)], None)[0], Path(folder, "chunks")
    gold.write_text(
        "\n\n".join("\n".join(map(" ".join, s)) for s in sentences[len(sentences) // 2 :])
    )
    found = {
        name: wordkind.phrases(wordkind.learn(PATH, **options), PATH, chunks=gold, levels=1)
        for name, options in MODELS.items()
    }

table = next(iter(found.values())).tables()[-1]
header(*table.columns)
for cells in table.cells():
    row(*cells)
f1 = {name: result.scores.filter(category="all", measure="f1") for name, result in found.items()}
header("Classes of words", *next(iter(f1.values()))["chunker"])
for name, scores in f1.items():
    row(name, *(f"{value:.3f}" for value in scores["value"]))
