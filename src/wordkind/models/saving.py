"""`save` and `load`."""

from pathlib import Path
from typing import TypeAlias

from wordkind._runtime.allocator import release_memory
from wordkind.errors import WordkindError, option
from wordkind.methods.model import Model
from wordkind.models.reading import read_for
from wordkind.progress import announce, log
from wordkind.reading.read import CorpusLike
from wordkind.settings import PathLike
from wordkind.store.folder import edited_files
from wordkind.store.saved_model import check_model_folder, load_model, save_model
from wordkind.survey.evidence import Evidence, in_words_of
from wordkind.survey.gather import survey

ModelLike: TypeAlias = Model | PathLike
_FOR_PEOPLE = ("report.html", "lexicon.xlsx")


def save(
    model: Model,
    output: PathLike,
    *,
    corpus: CorpusLike | None = None,
    report: bool = True,
    sentences: bool = False,
) -> None:
    """Write a model folder, whole or not at all. Files that are not wordkind's are never lost.

    With the ``corpus`` that the model was learned from, the report also has contexts, scores and,
    if ``sentences`` is true, sentences.
    """
    evidence = Evidence()
    if corpus is not None and report:
        text = read_for(model, corpus, {})
        evidence = Evidence(in_words_of(model, text))
        if evidence.corpus is None:
            raise WordkindError(
                f"Every utterance of this corpus has {model.unit}s that the model lacks. Give the "
                "corpus that it was learned from, read with the same options."
            )
    write_model(model, output, report_page(model, evidence, sentences) if report else None)


def report_page(model: Model, evidence: Evidence, sentences: bool) -> bytes:
    """The bytes of report.html."""
    from wordkind.report.pages import model_page  # Slow to import, and nothing else needs it.

    announce("Making the report")
    release_memory()
    return model_page(survey(model, evidence, sentences=sentences))


def write_model(model: Model, output: PathLike, page: bytes | None) -> None:
    """Write a model folder, with the files for people if there is a page."""
    announce("Writing")
    release_memory()
    for_people = {}
    if page:
        from wordkind.store.workbook import lexicon_workbook  # Also slow to import.

        for_people = dict(zip(_FOR_PEOPLE, (page, lexicon_workbook(model)), strict=True))
    save_model(model, Path(output), for_people)
    log.info("Wrote %s.", Path(output, "report.html" if page else "lexicon.tsv"))


def check_output(output: PathLike, *, report: bool) -> None:
    """Refuse, before any work is done, a folder that `save` would refuse."""
    check_model_folder(Path(output), _FOR_PEOPLE if report else ())


def load(model: ModelLike) -> Model:
    """Open a model folder. A `Model` is returned as it is."""
    if isinstance(model, Model):
        return model
    loaded = load_model(folder := Path(model))
    for name in edited_files(folder, ("lexicon.tsv", "lexicon.xlsx")):
        log.warning(
            "%s has been edited, but the model has not changed with it. To use the corrections, "
            "learn again into another folder with %s.",
            name,
            option("seeds", str(folder / name)),
        )
    return loaded
