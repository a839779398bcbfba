"""What a study's recipe is given."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from wordkind.analyses.compare.categories import FITTING_SHARE
from wordkind.corpus.corpus import Corpus
from wordkind.errors import WordkindError, counted, listing
from wordkind.formats.options import ReadOptions
from wordkind.progress import log
from wordkind.provenance import VERSION
from wordkind.reading.read import CorpusLike, paths_in, read
from wordkind.report.study import Findings, in_prose
from wordkind.sources.opening import short_name
from wordkind.survey.privacy import hidden_words

MAX_CORPORA = 12
"""More arguments than this are probably the files of one corpus, from a glob."""
MAX_JOINED_NAMES = 3


@dataclass(frozen=True)
class Setup:
    """The user's corpus and options.

    ``inputs`` and ``roles`` collect what was read, for the signature and the methods.
    """

    study: str
    corpus: CorpusLike
    reading: ReadOptions
    seed: int
    inputs: list[str] = field(default_factory=list)
    roles: set[str] = field(default_factory=set)

    def _arguments(self) -> list[str]:
        if isinstance(self.corpus, Sequence) and not self.corpus:
            raise WordkindError(
                f"{self.study} needs a corpus. `wordkind replicate` says what kind."
            )
        return paths_in(self.corpus)

    @property
    def selects(self) -> bool:
        """Whether the user chose children or ages, which a study must then not choose for them."""
        options = self.reading
        chosen = options.child, options.younger_than, options.older_than
        return isinstance(self.corpus, Corpus) or any(chosen)

    @property
    def name(self) -> str:
        """What to call all the arguments together."""
        names = list(dict.fromkeys(map(short_name, self._arguments())))
        parts = [*names, self.reading.child or ""] if len(names) <= MAX_JOINED_NAMES else []
        return _safe_name("-".join(parts), ())

    def opening(self, found: Findings) -> list[str]:
        """The first sentences of the methods, if the corpora have names."""
        names = list(dict.fromkeys(map(short_name, paths_in(self.corpus))))
        if not names:
            return []
        named = {_safe_name(name, ()) for name in names} | {self.name}
        parts = dict.fromkeys(own.corpus for own in found.claims if own.corpus not in named)
        within = f" ({listing(parts)})" if parts else ""
        corpora = in_prose(names) if len(names) <= MAX_CORPORA else counted(len(names), "file")
        speakers = (
            f" The speakers' roles were {in_prose(sorted(self.roles))}." if self.roles else ""
        )
        return [f"We analysed {corpora}{within} with wordkind {VERSION}.{speakers}"]

    def read_tagged(self, tagset: str, **changes: Any) -> Corpus:
        """Read all the arguments as one corpus, in the paper's categories where its tags allow.

        The user's own tag set or lexicon comes first. Without any tags, an error.
        """
        own = self.reading.tagset or self.reading.lexicon or isinstance(self.corpus, Corpus)
        corpus = self.read(self.name, self.corpus, **changes, **({} if own else {"tagset": tagset}))
        if not own and corpus.tagged_tokens < FITTING_SHARE * corpus.tokens:
            unmapped = self.read(self.name, self.corpus, **changes)
            if corpus.tagged_tokens < FITTING_SHARE * unmapped.tagged_tokens:
                log.warning(
                    "The tag set %s does not fit these tags, so they stand as they are.", tagset
                )
                corpus = unmapped
        corpus.gold()  # Raises if there are no tags.
        return corpus

    def corpora(self) -> dict[str, CorpusLike]:
        """Each argument as a corpus of its own, by name. CHAT transcripts together make one."""
        arguments = self._arguments()
        if not arguments:
            return {"corpus": self.corpus}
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
            corpora[_safe_name(folder, corpora)] = [Path(path) for path in transcripts]
        for name, path in groups:
            corpora[_safe_name(name, corpora)] = path
        return corpora

    def read(self, name: str, source: CorpusLike, **changes: Any) -> Corpus:
        """Read with the user's options, but for ``changes``."""
        return for_sharing(self.read_plainly(name, source, **changes))

    def read_plainly(self, name: str, source: CorpusLike, **changes: Any) -> Corpus:
        """As `read`, but with every word as it stands."""
        options = {} if isinstance(source, Corpus) else replace(self.reading, **changes).to_dict()
        corpus = read(source, **options)
        self.inputs.append(f"{name}:{corpus.tagged_hash}")
        self.roles.update(origin.role for origin in corpus.origins if origin.role)
        return corpus


def for_sharing(corpus: Corpus) -> Corpus:
    """Hide addresses and phone numbers, since words reach the report's tables and figures."""
    return replace(corpus, words=hidden_words(corpus.words, corpus))


def _safe_name(name: str, taken: Iterable[str]) -> str:
    """A name that is safe in a file name and in a spreadsheet, and that is not taken."""
    stem = re.sub(r"[^\w-]+", "-", name).strip("-") or "corpus"
    names = (stem, *(f"{stem}-{number}" for number in range(2, MAX_CORPORA + 2)))
    return next(name for name in names if name.lower() not in map(str.lower, taken))
