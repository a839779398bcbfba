"""`replicate`: list the studies, or run the recipe of one."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, Unpack

from threadpoolctl import threadpool_limits

from wordkind.errors import WordkindError, listing, option
from wordkind.formats.options import ReadKeywords, ReadOptions
from wordkind.keywords import takes
from wordkind.provenance import Provenance
from wordkind.reading.read import CorpusLike
from wordkind.replications.result import Replication
from wordkind.replications.setup import Setup
from wordkind.report.study_folder import save_study
from wordkind.results import Result, Table
from wordkind.settings import PathLike
from wordkind.store.folder import check_folder, digest

KIND = "replication"

STUDIES = {
    "finch1991": (
        "Finch and Chater (1991): a taxonomy of words, letters and phonemes",
        "Running text, and phoneme transcripts if you have them. Tags or --lexicon give misfits.",
    ),
    "monaghan2004": (
        "Monaghan and Christiansen (2004): frames against bigrams",
        "Manchester, from which it takes Anne before 2;6; or any tagged corpus.",
    ),
    "mintz2003": (
        "Mintz (2003): frequent frames",
        "Tagged speech to children. His were Anne, Aran, Eve, Naomi, Nina and Peter.",
    ),
    "redington1998": (
        "Redington, Chater and Finch (1998): distributional classes in speech to children",
        "Tagged speech to children, a million words or more if you have them.",
    ),
    "monaghan-cues": (
        "Monaghan, Chater and Christiansen: the 20 commonest preceding words as cues",
        "Tagged speech to children.",
    ),
    "elman1990": (
        "Elman (1990): a recurrent network against plain bigrams",
        "No corpus: it generates its own.",
    ),
}


@dataclass(frozen=True)
class Catalogue(Result):
    """The studies that can be replicated, with the data that each needs."""

    studies: Mapping[str, tuple[str, str]]

    def to_dict(self) -> dict[str, Any]:
        return {
            name: {"title": title, "needs": needs} for name, (title, needs) in self.studies.items()
        }

    def tables(self) -> list[Table]:
        rows = [(name, *about) for name, about in self.studies.items()]
        note = "Run one with: wordkind replicate STUDY CORPUS -o FOLDER"
        return [Table("Studies", ["study", "paper", "needs"], rows, note)]


@takes(ReadOptions)
def replicate(
    study: str | None = None,
    corpus: CorpusLike = (),
    *,
    output: PathLike | None = None,
    seed: int = 0,
    **options: Unpack[ReadKeywords],
) -> Replication | Catalogue:
    """Rerun a published study beside its published numbers. Without a name, list the studies.

    Parameters
    ----------
    corpus
        Anything that `read` takes.
    output
        A folder for ``results.tsv``, ``report.html`` and the figures.
    **options

    Returns
    -------
    Replication or Catalogue
    """
    if study is None:
        return Catalogue(STUDIES)
    if study not in STUDIES:
        raise WordkindError(f"There is no study {study!r}. Choose from {listing(STUDIES)}.")
    if seed < 0:
        raise WordkindError(f"{option('seed')} is {seed}, but must be at least 0.")
    # A study may read its corpus more than once.
    corpus = list(corpus) if isinstance(corpus, Iterator) else corpus
    setup = Setup(study, corpus, ReadOptions.among(options), seed)
    if output is not None:
        check_folder(Path(output), KIND, ["results.tsv", "report.html"])
    recipe = import_module(f"wordkind.replications.{study.replace('-', '_')}")
    # The matrices are small, so BLAS's own threads would spend longer waiting than working.
    with threadpool_limits(1, "blas"):
        findings = recipe.run(setup)
    inputs = digest(" ".join(setup.inputs).encode())[:12]
    signature = Provenance(study, {"seed": seed}, inputs).signature
    methods = " ".join([*setup.opening(findings), recipe.METHODS])
    result = Replication(STUDIES[study][0], findings, methods, recipe.CITATIONS, signature)
    if output is not None:
        save_study(result, Path(output), KIND, {"results.tsv": result.frame()})
    return result
