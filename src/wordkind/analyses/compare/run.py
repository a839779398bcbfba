"""`compare`: which contexts tell categories apart, across children, ages and languages.

groups → samples → `scoring` (a ledger of scores for each) → `inference` → `writeup`
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

import polars as pl
from threadpoolctl import threadpool_limits

from wordkind._runtime.cluster import in_cluster
from wordkind._runtime.threads import in_threads
from wordkind.analyses.compare import categories, study_file
from wordkind.analyses.compare.design import Design
from wordkind.analyses.compare.groups import Group, default_grouping
from wordkind.analyses.compare.inference.pools import ScoredGroup
from wordkind.analyses.compare.inference.summary import summarise
from wordkind.analyses.compare.reading import Speech
from wordkind.analyses.compare.result import TABLES, Comparison
from wordkind.analyses.compare.samples import Sample
from wordkind.analyses.compare.scoring import battery
from wordkind.analyses.compare.scoring.ledger import Key, Ledger
from wordkind.analyses.compare.settings import CompareKeywords, CompareOptions
from wordkind.analyses.compare.word_cues import CueSources
from wordkind.analyses.compare.writeup import (
    conclusions,
    cue_tables,
    methods_section,
    sections,
    tables,
)
from wordkind.analyses.compare.writeup.view import View
from wordkind.errors import WordkindError, counted, option
from wordkind.formats.options import ReadOptions
from wordkind.keywords import takes
from wordkind.progress import announce
from wordkind.reading.read import CorpusLike, paths_in
from wordkind.report.study import in_prose
from wordkind.report.study_folder import save_study
from wordkind.settings import PathLike
from wordkind.store.folder import check_folder

KIND = "comparison"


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
    given: dict[str, Any] = dict(options)
    if len(arguments) == 1 and arguments[0].lower().endswith(".toml"):
        arguments, written = study_file.read_study(arguments[0])
        corpus, given = arguments, study_file.overridden(written, given)
    own_cues = given.pop("cues") if isinstance(given.get("cues"), Mapping) else {}
    settings, reading = CompareOptions.among(given), ReadOptions.among(given)
    if output is not None:
        names = ["report.html", study_file.NAME, *(f"{name}.tsv" for name in TABLES)]
        check_folder(Path(output), KIND, names)
    sources = CueSources.load(settings, own_cues)
    speech = Speech.read(corpus, reading)
    settings = replace(settings, by=settings.by or default_grouping(speech.utterances, settings))
    design = Design.of(speech, settings, sources)
    result = _write_up(design, _score(design, scheduler))
    if output is not None:
        files: dict[str, pl.DataFrame | bytes] = {f"{n}.tsv": getattr(result, n) for n in TABLES}
        # A file can repeat neither standard input nor a Python object.
        if arguments and "-" not in arguments and not own_cues:
            every = settings.to_dict() | reading.to_dict()
            files[study_file.NAME] = study_file.write_study(arguments, every)
        save_study(result, Path(output), KIND, files)
    return result


def _score(design: Design, scheduler: str | None) -> list[ScoredGroup]:
    """Run every job on every sample."""
    settings = design.settings
    task_groups: list[Group] = []
    tasks: list[tuple[Sample, battery.Job]] = []
    for group, sample in design.samples.items():
        jobs = list(battery.jobs_for(sample, design.speech.labellings, settings))
        tasks += [(sample, job) for job in jobs]
        if group in design.transfers:
            taught, label = design.transfers[group], str(settings.train_on)
            tasks += [(taught, job) for job in battery.transfer_jobs(jobs, label)]
        task_groups += [group] * (len(tasks) - len(task_groups))
    ledgers: dict[Group, Ledger] = {group: {} for group in design.samples}
    work = battery.run_job
    scores = in_cluster(work, tasks, scheduler) if scheduler else in_threads(work, tasks)
    # Every core has a task already, so BLAS's own threads would only wait in each other's way.
    with threadpool_limits(1, "blas"):
        for done, (ledger, group) in enumerate(zip(scores, task_groups, strict=True), 1):
            announce("Comparing", f"{done} of {len(tasks)}")
            # Dask hands named tuples back as plain ones.
            ledgers[group] |= {Key(*key): score for key, score in ledger.items()}
    if not any(ledgers.values()):
        raise WordkindError(
            f"{option('analyses', settings.analyses)} needs gold tags, and the corpus has too "
            f"few. Add {option('lexicon')} FILE, or leave {option('analyses')} out: the search "
            "works without tags."
        )
    return [
        ScoredGroup(
            group.labels,
            design.samples[group].unit_table,
            battery.with_own_choices(ledger, settings),
            settings.folds,
            is_nested=group.within is not None,
        )
        for group, ledger in ledgers.items()
        if ledger
    ]


def _write_up(design: Design, scored: list[ScoredGroup]) -> Comparison:
    announce("Summarising")
    speech, contexts = design.speech, design.settings.context_names
    summary = summarise(scored, design)
    view = View.of(design, summary, scored)
    tags = categories.tag_map(speech.corpus, speech.labelling, speech.utterances["corpus"])
    found, overview = conclusions.conclusions(view), tables.overview(view)
    printed = [table for table in overview if table.rows] + cue_tables.asked_for(view)
    methods, citations = methods_section.methods(view)
    return Comparison(
        title=f"{counted(len(contexts), 'context')} by {in_prose(design.by)}",
        findings=sections.findings(view, found, overview, tags),
        methods=methods,
        citations=citations,
        signature=design.signature(tags),
        results=summary.results,
        tests=summary.tests,
        contrasts=summary.contrasts,
        group_tests=summary.group_tests,
        units=summary.units,
        groups=design.sizes,
        tags=tags,
        conclusions=list(map(str, found)),
        too_small=design.too_small,
        overview=printed or overview,
    )
