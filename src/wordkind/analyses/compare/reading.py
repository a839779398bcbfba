"""Read a corpus so that it can be divided into groups, and scored under any tag set."""

from dataclasses import dataclass, replace

import polars as pl

from wordkind.analyses.compare import categories
from wordkind.analyses.compare.utterances import describe_utterances
from wordkind.corpus.corpus import Corpus
from wordkind.errors import option
from wordkind.formats.options import ReadOptions
from wordkind.reading.read import CorpusLike, read_as, report_reading
from wordkind.reading.reader import read_corpus


@dataclass(frozen=True, eq=False)
class Speech:
    """A corpus with its tags as they stand, a row for each utterance, and the tag sets that fit."""

    corpus: Corpus
    utterances: pl.DataFrame
    labellings: list[categories.Labelling]
    reading: ReadOptions

    @classmethod
    def read(cls, source: CorpusLike, reading: ReadOptions) -> "Speech":
        """Read once for every tag set."""
        corpus = _read_unmapped(source, replace(reading, tagset=None))
        utterances = describe_utterances(corpus)
        categories.require_morphemes(corpus, utterances)
        corpus = categories.with_schemes(corpus)
        return cls(corpus, utterances, categories.labellings(corpus, reading.tagset), reading)

    @property
    def labelling(self) -> categories.Labelling:
        """The labelling that was asked for. The others serve the sensitivity analysis."""
        return self.labellings[0]

    def left_out(self) -> pl.DataFrame:
        """How much of each kind the reading left out of each corpus."""
        corpus_of = dict(self.utterances["file", "corpus"].unique().rows())
        only = self.utterances["corpus"].unique()
        unread = only[0] if len(only) == 1 else "files not read"
        rows = [
            (corpus_of.get(omission.file, unread), omission.what, omission.amount)
            for omission in self.corpus.account.omissions
        ]
        omissions = pl.DataFrame(rows, {"corpus": str, "what": str, "amount": int}, orient="row")
        totals = omissions.group_by("corpus", "what").agg(pl.sum("amount"))
        return totals.sort("corpus", "amount", "what", descending=[False, True, False])


def _read_unmapped(source: CorpusLike, reading: ReadOptions) -> Corpus:
    if isinstance(source, Corpus):
        return read_as(source, reading)
    corpus = read_corpus(source, reading)
    # The advice to map the tags does not apply, since that comes next.
    notes = [note for note in corpus.account.notes if option("tagset").strip("`") not in note]
    report_reading(corpus.describe(), replace(corpus.account, notes=notes))
    return corpus
