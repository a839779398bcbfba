"""The tables, the figure and the prose of the report on phrases."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import polars as pl

from wordkind.analyses.phrases.brackets import bracketed, class_name
from wordkind.analyses.phrases.levels import Level
from wordkind.analyses.phrases.settings import PhraseOptions
from wordkind.analyses.phrases.spans import Spans
from wordkind.analyses.ranking import by_frequency
from wordkind.corpus.corpus import Corpus
from wordkind.errors import counted
from wordkind.methods.model import Model
from wordkind.report import citations
from wordkind.report.figures import dot_figure
from wordkind.report.study import Figure, Section
from wordkind.results import Cell, Table, format_cell

SHOWN_PATTERNS, SHOWN_EXAMPLES, SHOWN_SENTENCES = 3, 5, 12
MIN_PATTERN_SHARE = 0.005
"""A rarer pattern would be shown as 0% of its class."""
SEARCHED_PHRASES, SEARCHED_TOKENS = 2000, 20_000
"""Examples are chosen from this many phrases of each class, and sentences from this many tokens."""
SENTENCE_TOKENS = (6, 16)
"""Sentences of these lengths show some structure, and still fit on a line."""

CITATIONS = (citations.FINCH, citations.CONLL_2000)


def title(levels: Sequence[Level]) -> str:
    """The size of the result."""
    classes = counted(sum(level.size for level in levels), "class")
    return f"{classes} of phrases on {counted(len(levels), 'level')}"


def pattern_table(model: Model, levels: Sequence[Level]) -> pl.DataFrame:
    """A row a pattern. A class of words is written as its name or its commonest word: <the>."""
    heads = model.names or ["".join(model.typical(label, 1)) for label in range(model.size)]
    names, rows = [f"<{head}>" for head in heads], []
    for number, level in enumerate(levels):
        below, names = names, [class_name(number, label) for label in range(level.size)]
        for label, name in enumerate(names):
            for parts, count in level.patterns(label):
                rows.append((number + 1, name, " ".join(below[part] for part in parts), count))
    return pl.DataFrame(rows, schema=["level", "class", "pattern", "count"], orient="row")


def exhibits(
    model: Model,
    text: Corpus,
    parsed: Sequence[Spans],
    patterns: pl.DataFrame,
    scores: pl.DataFrame,
    *,
    sentences: bool,
) -> tuple[list[Section | Table | Figure], list[Table]]:
    """Everything in the report, and the tables among it that a terminal shows."""
    classes = [
        _classes(at, spans, patterns, text if sentences else None)
        for at, spans in enumerate(parsed)
    ]
    quoting = (
        "This page quotes the corpus." if sentences else "This page has no sentence of the corpus."
    )
    lead = (
        "Level A joins words, level B joins the phrases of A, and so on. In a pattern, <the> is "
        f"any word of the class of that word, and a class may repeat. {quoting}"
    )
    found: list[Section | Table | Figure] = [Section("The classes", lead), *classes]
    if sentences:
        found += [
            Section("Bracketed sentences", "brackets.txt has them all."),
            _sentences(text, parsed),
        ]
    summary = classes[:1]
    if len(scores):
        summary.append(_scores(scores))
        found += [Section("Against gold chunks"), _figure(scores), summary[-1]]
    words = [(label, " ".join(model.typical(at))) for at, label in enumerate(model.labels)]
    found += [
        Section("The classes of words", folded=True),
        Table(model.describe(), ["class", "typical"], words),
    ]
    return found, summary


def _classes(level: int, spans: Spans, patterns: pl.DataFrame, text: Corpus | None) -> Table:
    rows: list[list[Cell]] = []
    sizes = np.bincount(spans.classes)
    for label in by_frequency(sizes).tolist():
        name, size = class_name(level, label), int(sizes[label])
        own = patterns.filter(pl.col("class") == name, pl.col("count") / size > MIN_PATTERN_SHARE)
        shown = [
            f"{pattern} {count / size:.0%}" for pattern, count in own["pattern", "count"].rows()
        ]
        examples = [_examples(text, spans, label)] if text else []
        rows.append([name, size, *examples, " · ".join(shown[:SHOWN_PATTERNS])])
    columns = ["class", "phrases", *(["examples"] if text else []), "commonest patterns"]
    return Table(f"Level {class_name(level, 0)[0]}", columns, rows)


def _examples(text: Corpus, spans: Spans, label: int) -> str:
    """The commonest wordings of each length in turn, for the shortest would crowd the rest out."""
    own = np.flatnonzero(spans.classes == label)
    own = own[:: -(-len(own) // SEARCHED_PHRASES)]
    wordings = Counter(
        tuple(text.ids[start:stop].tolist())
        for start, stop in zip(spans.starts[own], spans.stops[own], strict=True)
    )
    lengths = Counter(len(wording) for wording in wordings.elements())
    taken: Counter[int] = Counter()
    ranked = []
    for wording, _ in wordings.most_common():
        taken[len(wording)] += 1
        ranked.append((taken[len(wording)] / lengths[len(wording)], wording))
    ranked.sort(key=lambda entry: entry[0])
    return " · ".join(
        " ".join(text.words[word] for word in wording) for _, wording in ranked[:SHOWN_EXAMPLES]
    )


def _sentences(text: Corpus, parsed: Sequence[Spans]) -> Table:
    first = next(text.shards(SEARCHED_TOKENS))
    lines, lengths = list(bracketed(first, parsed)), np.diff(first.offsets)
    readable = np.argsort(np.abs(lengths - lengths.clip(*SENTENCE_TOKENS)), kind="stable")
    return Table("Some sentences", ["sentence"], [[lines[at]] for at in readable[:SHOWN_SENTENCES]])


def _scores(scores: pl.DataFrame) -> Table:
    values = {
        (chunker, category, measure): value for chunker, category, measure, value in scores.rows()
    }
    chunkers, categories = (
        scores[name].unique(maintain_order=True) for name in ("chunker", "category")
    )
    rows: list[list[Cell]] = [
        [
            chunker,
            values[chunker, "all", "f1"],
            *(
                " / ".join(
                    format_cell(values[chunker, c, m]) or "-" for m in ("precision", "recall")
                )
                for c in categories
            ),
        ]
        for chunker in chunkers
    ]
    note = "A multiword chunk needs only the right ends; the others also need the right kind."
    return Table("Precision / recall of level A", ["chunker", "F1", *categories], rows, note)


def _figure(scores: pl.DataFrame) -> Figure:
    f1 = scores.filter(measure="f1").pivot("chunker", index="category", values="value").fill_null(0)
    series = {chunker: f1[chunker].to_list() for chunker in f1.columns[1:]}
    return dot_figure("chunks", "F1 of each kind of chunk.", f1["category"].to_list(), series, "F1")


def methods(model: Model, settings: PhraseOptions) -> str:
    """What was done, as a paragraph for a paper."""
    return (
        f"The corpus was tagged with {model.size} induced classes ({model.provenance.method}) and "
        "cut at utterance boundaries and punctuation. It was cut further after each word whose "
        "followers, more than the average, tend to begin utterances, and before each whose "
        "precedents tend to end them, allowing for classes that tend to repeat. A piece was cut "
        "again at its weakest joint until it was a sequence of one to three classes seen at least "
        f"{settings.min_count} times, a repeated class counting once. "
        "These sequences were described by the two on each side, and "
        f"clustered into up to {settings.classes} classes by rank correlation and average linkage "
        "(Finch and Chater, 1991). The process was repeated on the result; there, two phrases "
        "parted if an unseen utterance boundary between them explained their meeting better than "
        "their own association. Gold tags and chunks played no part in the learning."
    )
