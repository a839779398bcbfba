"""`words`: the measures of each word, in each group."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Unpack

import polars as pl

from wordkind._runtime.threads import in_threads
from wordkind.analyses.compare.groups import Group, make_groups
from wordkind.analyses.compare.reading import Speech
from wordkind.analyses.compare.samples import Sample, draw, size_table
from wordkind.analyses.compare.scoring.material import Material
from wordkind.analyses.compare.settings import CompareOptions
from wordkind.analyses.words.measures import measure_words
from wordkind.analyses.words.settings import WordKeywords, WordOptions
from wordkind.errors import counted, option
from wordkind.formats.options import ReadOptions
from wordkind.keywords import takes
from wordkind.progress import announce, log
from wordkind.provenance import Provenance
from wordkind.reading.read import CorpusLike
from wordkind.report.study_folder import tsv
from wordkind.results import Result, Table
from wordkind.settings import PathLike
from wordkind.store.folder import check_folder, digest, write_folder

KIND = "table of words"
SHOWN_WORDS = 15
_SHOWN = ("count", "category", "transcripts", "left_entropy", "right_entropy", "frames")


@dataclass(frozen=True, repr=False)
class Words(Result):
    """The measures of each word in each group.

    Attributes
    ----------
    words, groups
        The tables that are written as ``words.tsv`` and ``groups.tsv``.
    """

    words: pl.DataFrame
    groups: pl.DataFrame
    signature: str

    def __repr__(self) -> str:
        return f"<Words: {self._size()}>"

    def _size(self) -> str:
        words = counted(self.words["word"].n_unique(), "word")
        return f"{words} in {counted(len(self.groups), 'group')}"

    def frame(self) -> pl.DataFrame:
        """A row for each word in each group."""
        return self.words

    def to_dict(self) -> dict[str, Any]:
        tables = {"groups": self.groups.to_dicts(), "words": self.words.to_dicts()}
        return {"signature": self.signature, **tables}

    def tables(self) -> list[Table]:
        first = self.words.columns[: self.words.columns.index("count")]
        filled = [name for name in _SHOWN if self.words[name].is_not_null().any()]
        shown = self.words.head(SHOWN_WORDS).select(*first, *filled)
        note = (
            f"The first {len(shown)} of {len(self.words):,} rows, and {shown.width} of "
            f"{self.words.width} columns. With {option('output')}, words.tsv has them all.\n"
            f"{self.signature}"
        )
        return [Table(self._size(), shown.columns, shown.rows(), note)]


@takes(WordOptions, ReadOptions)
def words(
    corpus: CorpusLike, *, output: PathLike | None = None, **options: Unpack[WordKeywords]
) -> Words:
    """Measure each word's frequency, contexts and predictability, and how well it is categorised.

    Parameters
    ----------
    corpus
        Anything that `read` takes.
    output
        A folder for ``words.tsv`` and ``groups.tsv``.
    **options

    Returns
    -------
    Words
    """
    own = WordOptions.among(options)
    if output is not None:
        check_folder(Path(output), KIND, ["words.tsv", "groups.tsv"])
    speech = Speech.read(corpus, ReadOptions.among(options))
    own = replace(own, by=own.by or _default_grouping(speech, own))
    settings = own.as_comparison()
    by = own.by.split(",") if own.by else []
    groups = make_groups(speech.utterances, by, settings) if by else [Group({}, speech.utterances)]
    parts = []
    for part in in_threads(lambda group: _measured(speech, group, settings), groups):
        parts.append(part)
        announce("Measuring", f"{len(parts)} of {counted(len(groups), 'group')}")
    sizes = size_table(groups, {}, settings).drop("sampled", "scored")
    labelling = speech.labelling
    inputs = [speech.corpus.tagged_hash, labelling.names, labelling.of_tag.tolist(), sizes.rows()]
    signature = Provenance("words", own.to_dict(), digest(repr(inputs).encode())[:12]).signature
    result = Words(pl.concat(parts, how="diagonal_relaxed"), sizes, signature)
    if output is not None:
        files = {"words.tsv": tsv(result.words), "groups.tsv": tsv(sizes)}
        write_folder(Path(output), KIND, files, {"signature": signature})
        log.info("Wrote %s.", Path(output) / "words.tsv")
    return result


def _default_grouping(speech: Speech, options: WordOptions) -> str | None:
    """Languages are never pooled, since the same spelling is another word in each."""
    named = {origin.language for origin in speech.corpus.origins} - {""}
    by = ["language"] * (len(named) > 1) + ["age"] * (options.ages == "cumulative")
    return ",".join(by) or None


def _measured(speech: Speech, group: Group, settings: CompareOptions) -> pl.DataFrame:
    sample = Sample.of(speech.corpus, draw(group.utterances, None, settings))
    material = Material(sample, speech.labelling, settings, settings.boundaries_for("words"))
    labels = {name: pl.lit(label) for name, label in group.labels.items()}
    months = {"months": pl.lit(group.months(settings), pl.Float64)} if "age" in labels else {}
    measured = measure_words(material).with_columns(**labels, **months)
    first = ["word", *labels, "count", *months]
    return measured.select(*first, pl.exclude(first))
