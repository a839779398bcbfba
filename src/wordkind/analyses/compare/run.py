"""`compare`: which contexts tell categories apart, across children, ages and languages.

groups → samples → `battery` (a ledger of scores for each) → `summary` → `writeup`
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, Unpack

import polars as pl
from threadpoolctl import threadpool_limits

from wordkind._runtime.cluster import in_cluster
from wordkind._runtime.threads import in_threads
from wordkind.analyses.compare import categories, study_file, summary, tables, writeup
from wordkind.analyses.compare.battery import run_analysis
from wordkind.analyses.compare.groups import (
    Group,
    default_grouping,
    describe_utterances,
    large_enough,
    make_groups,
)
from wordkind.analyses.compare.material import Key
from wordkind.analyses.compare.methods_section import CITATIONS, methods
from wordkind.analyses.compare.result import Comparison
from wordkind.analyses.compare.samples import Sample, draw_samples, size_table
from wordkind.analyses.compare.settings import CompareKeywords, CompareOptions
from wordkind.analyses.compare.view import View
from wordkind.corpus.corpus import Corpus
from wordkind.errors import WordkindError, counted, listing, option
from wordkind.formats.options import ReadOptions
from wordkind.keywords import takes
from wordkind.progress import announce, log
from wordkind.provenance import Provenance
from wordkind.reading.read import CorpusLike, paths_in, read_as, report_reading
from wordkind.reading.reader import read_corpus
from wordkind.report.study import Findings, Section
from wordkind.report.study_folder import save_study
from wordkind.settings import PathLike
from wordkind.store.folder import check_folder, digest

KIND = "comparison"
LARGEST_SAMPLE = 500_000
TABLES = ("results", "tests", "groups", "tags")


@takes(CompareOptions, ReadOptions)
def compare(
    corpus: CorpusLike,
    *,
    output: PathLike | None = None,
    scheduler: str | None = None,
    **options: Unpack[CompareKeywords],
) -> Comparison:
    """Compare contexts as cues to category, in groups of equal size, on held-out transcripts.

    Parameters
    ----------
    corpus
        Anything that `read` takes, or a study's TOML file, whose settings ``options`` override.
    output
        A folder for the results, the figures, the tables, the report and ``study.toml``.
    scheduler
        The address of a Dask cluster to work on. By default, every core of this machine.
    **options

    Returns
    -------
    Comparison
    """
    corpus = list(corpus) if isinstance(corpus, Iterator) else corpus
    arguments = paths_in(corpus)
    written: dict[str, Any] = {}
    if len(arguments) == 1 and arguments[0].lower().endswith(".toml"):
        arguments, written = study_file.read_study(arguments[0])
        corpus = arguments
    given = {**written, **options}
    settings, reading = CompareOptions.among(given), ReadOptions.among(given)
    if output is not None:
        names = ["report.html", study_file.NAME, *(f"{name}.tsv" for name in TABLES)]
        check_folder(Path(output), KIND, names)
    text = categories.with_schemes(_read_unmapped(corpus, reading))
    labellings = categories.labellings(text, reading.tagset)
    utterances = describe_utterances(text)
    settings = replace(settings, by=settings.by or default_grouping(utterances))
    result = _compare(text, utterances, labellings, settings, scheduler)
    if output is not None:
        files = {f"{name}.tsv": getattr(result, name) for name in TABLES}
        if arguments and "-" not in arguments:
            files[study_file.NAME] = study_file.write_study(
                arguments, settings.to_dict() | reading.to_dict()
            )
        save_study(result, Path(output), KIND, files)
    return result


def _read_unmapped(corpus: CorpusLike, reading: ReadOptions) -> Corpus:
    """The corpus with its tags as they stand, so that one reading serves every tag set."""
    if isinstance(corpus, Corpus):
        return read_as(corpus, replace(reading, tagset=None))
    text = read_corpus(corpus, replace(reading, tagset=None))
    # The advice to map the tags does not apply, since that comes next.
    notes = [note for note in text.account.notes if option("tagset").strip("`") not in note]
    report_reading(text.describe(), replace(text.account, notes=notes))
    return text


def _compare(
    text: Corpus,
    utterances: pl.DataFrame,
    labellings: list[categories.Labelling],
    settings: CompareOptions,
    scheduler: str | None,
) -> Comparison:
    by, labelling = str(settings.by).split(","), labellings[0]
    groups = make_groups(utterances, by, settings)
    judged = large_enough(groups, settings)
    too_small = [str(group) for group in groups if group not in judged]
    smallest = min(LARGEST_SAMPLE, *(group.tokens for group in judged))
    size = (settings.size or smallest) if settings.equal else None
    samples = list(draw_samples(text, judged, size, settings.seed))
    each = f" of {counted(size, text.unit)}" if size else ""
    log.info("Comparing %s%s.", counted(len(judged), "group"), each)
    scored = _score(judged, samples, labellings, settings, scheduler)

    announce("Summarising")
    sizes = size_table(groups, dict(zip(judged, samples, strict=True)))
    results, tests = summary.summarise(scored, settings.context_names)
    if "age" in by:
        results = summary.with_months(results, sizes.drop_nulls("sampled"), by)
    view = View.of(results, tests, by, summary.scope_name(scored), settings)
    tags = categories.tag_map(text, labelling, utterances["corpus"])
    announce("Drawing")
    exhibits = [
        *writeup.exhibits(view, labelling.names, too_small),
        Section("The data", folded=True),
    ]
    exhibits += tables.groups(sizes, results, by, view)
    exhibits += [tables.tag_map(tags, labelling.tagset)] if len(tags) else []
    inputs = digest(repr([text.tagged_hash, tags.rows(), sizes.rows()]).encode())
    return Comparison(
        title=f"{counted(len(settings.context_names), 'context')} by {listing(by)}",
        findings=Findings(exhibits=exhibits),
        methods=methods(settings, sizes, labelling, text.unit),
        citations=CITATIONS,
        signature=Provenance("compare", settings.to_dict(), inputs[:12]).signature,
        results=results,
        tests=tests,
        groups=sizes,
        tags=tags,
        conclusions=tables.conclusions(view),
        too_small=too_small,
        overview=tables.overview(view),
    )


def _score(
    groups: Sequence[Group],
    samples: Sequence[Sample],
    labellings: list[categories.Labelling],
    settings: CompareOptions,
    scheduler: str | None,
) -> list[summary.Scored]:
    """Run every analysis on every sample."""
    scored = {
        s: summary.Scored(g.labels, s.owners, {}, settings.folds)
        for g, s in zip(groups, samples, strict=True)
    }
    tasks = list(product(samples, settings.analyses.split(",")))
    work = partial(run_analysis, labellings=labellings, settings=settings)
    if untagged := [
        group.name
        for group, s in zip(groups, samples, strict=True)
        if not labellings[0].fits(s.corpus)
    ]:
        log.warning("Without gold tags, so judged by bits about the word: %s.", listing(untagged))
    ledgers = in_cluster(work, tasks, scheduler) if scheduler else in_threads(work, tasks)
    # Every core has a task already, so BLAS's own threads would only wait in each other's way.
    with threadpool_limits(1, "blas"):
        for done, ledger in enumerate(ledgers):
            announce("Comparing", f"{done + 1} of {len(tasks)}")
            # Dask hands named tuples back as plain ones.
            scored[tasks[done][0]].ledger.update({Key(*key): of for key, of in ledger.items()})
    if not any(group.ledger for group in scored.values()):
        raise WordkindError(
            f"{option('analyses', settings.analyses)} needs gold tags, and the corpus has too "
            f"few. Add {option('lexicon')} FILE, or leave {option('analyses')} out: the search "
            "works without tags."
        )
    return [group for group in scored.values() if group.ledger]
