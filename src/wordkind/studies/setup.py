"""What a study's recipe is given."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from wordkind.commands.corpora import CorpusLike, read
from wordkind.data.corpus import Corpus
from wordkind.data.errors import WordkindError
from wordkind.data.options import ReadOptions
from wordkind.reading.reader import split_sources
from wordkind.reading.sources import short_name

MAX_CORPORA = 12


@dataclass(frozen=True)
class Setup:
    """The user's corpus and options. ``inputs`` collects what was read, for the signature."""

    study: str
    corpus: CorpusLike
    reading: ReadOptions
    seed: int
    inputs: list[str] = field(default_factory=list)

    def corpora(self) -> dict[str, CorpusLike]:
        """Each argument as a corpus of its own, by name. CHAT transcripts together make one."""
        if isinstance(self.corpus, Corpus):
            return {"corpus": self.corpus}
        arguments, sentences = split_sources(self.corpus)
        if not arguments:
            if given := list(sentences):
                return {"sentences": given}
            raise WordkindError(
                f"{self.study} needs a corpus. `wordkind replicate` says what kind."
            )
        transcripts = [path for path in arguments if path.lower().endswith(".cha")]
        groups = [(short_name(path), path) for path in arguments if path not in transcripts]
        if len(groups) > MAX_CORPORA:
            raise WordkindError(
                f"{self.study} takes each argument as a corpus of its own, and {len(groups):,} "
                "are too many. To pool files, name their folder, or put the glob in quotes."
            )
        corpora: dict[str, CorpusLike] = {}
        if transcripts:
            folder = short_name(os.fspath(Path(transcripts[0]).parent))
            corpora[_unused(folder, corpora)] = [Path(path) for path in transcripts]
        for name, path in groups:
            corpora[_unused(name, corpora)] = path
        return corpora

    def read(self, name: str, source: CorpusLike, **changes: Any) -> Corpus:
        """Read with the user's options, but for ``changes``."""
        options = {} if isinstance(source, Corpus) else replace(self.reading, **changes).to_dict()
        corpus = read(source, **options)
        self.inputs.append(f"{name}:{corpus.tagged_hash}")
        return corpus


def _unused(name: str, taken: Iterable[str]) -> str:
    """A name that is safe in a file name and in a spreadsheet, and that is not taken."""
    stem = re.sub(r"[^\w-]+", "-", name).strip("-") or "corpus"
    names = (stem, *(f"{stem}-{number}" for number in range(2, MAX_CORPORA + 2)))
    return next(name for name in names if name.lower() not in map(str.lower, taken))
