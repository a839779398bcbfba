"""`phrases`: classes of word sequences, built up level by level."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any, Unpack

import numpy as np
import polars as pl

from wordkind.analyses.phrases import evaluation, writeup
from wordkind.analyses.phrases.brackets import bracketed
from wordkind.analyses.phrases.joints import word_spans
from wordkind.analyses.phrases.levels import Level, learn_levels, parse
from wordkind.analyses.phrases.settings import PhraseKeywords, PhraseOptions
from wordkind.corpus.corpus import Corpus
from wordkind.errors import option
from wordkind.formats.options import ReadKeywords, ReadOptions
from wordkind.keywords import takes
from wordkind.methods.model import Model
from wordkind.models.saving import ModelLike, load
from wordkind.models.tag import tag
from wordkind.progress import log
from wordkind.provenance import Provenance
from wordkind.reading.read import CorpusLike
from wordkind.report.study import Findings, Study
from wordkind.report.study_folder import save_study
from wordkind.results import Table
from wordkind.settings import PathLike
from wordkind.store.folder import check_folder, digest
from wordkind.survey.privacy import hidden_words

KIND = "set of phrases"
SAMPLE_TOKENS = 2_000_000


@dataclass(frozen=True, repr=False)
class Phrases(Study):
    """Classes of phrases, which can bracket new sentences.

    Attributes
    ----------
    patterns
        A row a pattern: its ``level``, its ``class``, the classes in it, and its ``count``.
    scores
        Precision, recall and F1 beside the baselines'. Empty without gold chunks.
    """

    model: Model
    levels: Sequence[Level]
    patterns: pl.DataFrame
    scores: pl.DataFrame
    summary: Sequence[Table]

    def __repr__(self) -> str:
        return f"<Phrases: {self.title}>"

    @takes(ReadOptions)
    def bracket(self, corpus: CorpusLike, **options: Unpack[ReadKeywords]) -> list[str]:
        """Each utterance of a corpus with its phrases in brackets. Unseen words are welcome."""
        return list(self.lines(tag(self.model, corpus, **options)))

    def lines(self, tagged: Corpus) -> Iterator[str]:
        """As `bracket`, a line at a time, from what `tag` returns."""
        return chain.from_iterable(
            bracketed(shard, list(parse(self.levels, shard, word_spans(shard))))
            for shard in tagged.shards()
        )

    def to_dict(self) -> dict[str, Any]:
        tables = {"scores": self.scores.to_dicts(), "patterns": self.patterns.to_dicts()}
        return {"signature": self.signature, **tables}

    def tables(self) -> list[Table]:
        *others, last = self.summary
        return [*others, replace(last, note=f"{last.note} {self.signature}".strip())]


@takes(PhraseOptions, ReadOptions)
def phrases(
    model: ModelLike,
    corpus: CorpusLike,
    *,
    output: PathLike | None = None,
    chunks: PathLike | None = None,
    sentences: bool | None = None,
    **options: Unpack[PhraseKeywords],
) -> Phrases:
    """Find classes of sequences of a model's classes, and then classes of sequences of those.

    Parameters
    ----------
    model, corpus
        A model, and anything that `read` takes.
    output
        A folder for ``patterns.tsv``, ``brackets.txt``, ``results.tsv`` and the report.
    chunks
        Gold chunks to score against, as in CoNLL-2000. By default the corpus's own, if it has any.
    sentences
        Whether the report may quote the corpus. False also leaves out ``brackets.txt``.
    **options

    Returns
    -------
    Phrases

    References
    ----------
    Finch, S. and Chater, N. (1991). A hybrid approach to the automatic learning of linguistic
    categories, section 5.
    """
    settings, model = PhraseOptions.among(options), load(model)
    if output is not None:
        check_folder(Path(output), KIND, ["patterns.tsv", "results.tsv", "report.html"])
    corpus = list(corpus) if isinstance(corpus, Iterator) else corpus
    text = tag(model, corpus, **ReadOptions.given_in(options))
    gold = evaluation.gold_chunks(chunks, corpus, text, options.get("encoding"))
    text = _sample(text)
    words = word_spans(text)
    levels = learn_levels(text, words, model.size, settings)
    parsed = list(parse(levels, text, words))
    scores = evaluation.score_phrases(model, levels, words, gold, settings.seed)
    shown_model = replace(model, words=hidden_words(model.words, None))
    shown_text = replace(text, words=hidden_words(text.words, text))
    patterns = writeup.pattern_table(shown_model, levels)
    exhibits, summary = writeup.exhibits(
        shown_model, shown_text, parsed, patterns, scores, sentences=bool(sentences)
    )
    inputs = digest(f"{model.signature} {text.text_hash} {gold and gold.tagged_hash}".encode())
    result = Phrases(
        title=writeup.title(levels),
        findings=Findings(exhibits=exhibits),
        methods=writeup.methods(model, settings),
        citations=writeup.CITATIONS,
        signature=Provenance("phrases", settings.to_dict(), inputs[:12]).signature,
        model=model,
        levels=levels,
        patterns=patterns,
        scores=scores,
        summary=summary,
    )
    if output is not None:
        files: dict[str, pl.DataFrame | bytes] = {"patterns.tsv": patterns, "results.tsv": scores}
        if sentences is not False:
            lines = bracketed(text, parsed)
            files["brackets.txt"] = "".join(f"{line}\n" for line in lines).encode()
        save_study(result, Path(output), KIND, files)
    return result


def _sample(text: Corpus) -> Corpus:
    """Utterances from all through a large corpus. Patterns of classes need no more."""
    if (every := -(-text.tokens // SAMPLE_TOKENS)) == 1:
        return text
    log.info(f"Learning from one utterance in %d. {option('bracket')} takes them all.", every)
    return text.select(np.arange(0, len(text), every))
