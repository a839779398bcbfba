"""The files that the page's buttons give."""

import io
import zipfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import polars as pl

from wordkind.corpus.layers import CONFIDENCE
from wordkind.formats.options import REMEMBERED
from wordkind.methods.model import Model
from wordkind.models.annotate import annotate
from wordkind.models.saving import report_page, write_model
from wordkind.models.tag import with_predictions
from wordkind.reading.export import export, token_rows
from wordkind.sources.manifest import MANIFEST
from wordkind.sources.opening import short_name
from wordkind.store.workbook import SHEET_ROWS, lexicon_workbook, tokens_workbook
from wordkind.survey.evidence import Evidence


class Download(NamedTuple):
    """A file for the browser to save."""

    name: str
    contents: bytes


@dataclass(frozen=True)
class Result:
    """A model as the page shows it, its corpus, and what that was read from and how.

    ``shortened`` takes the project's folder out of the paths in some text.
    """

    model: Model
    evidence: Evidence
    sources: Sequence[str]
    options: Mapping[str, Any]
    shortened: Callable[[str], str]

    def named(self, ending: str) -> str:
        """A name for a download, after the corpus."""
        return f"{short_name(self.sources[0]) if len(self.sources) == 1 else 'corpus'}-{ending}"


def _annotated(result: Result, *, accept_words: bool = False) -> Download:
    # A model does not remember these, but without them other files would be read, or none.
    options = {name: result.options[name] for name in result.options.keys() - set(REMEMBERED)}
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "copies")
        sources = list(map(Path, result.sources))
        annotate(result.model, sources, output=folder, accept_words=accept_words, **options)
        (folder / MANIFEST).unlink()  # It serves only to guard a folder that is written again.
        return Download(result.named("tagged.zip"), _zipped(folder))


def _table(result: Result) -> Download:
    """This serves any corpus, even one in a format that has no place for tags.

    It is a workbook where that is possible, in which a clitic such as =la stays text.
    """
    assert result.evidence.corpus
    tagged = with_predictions(result.model, result.evidence.corpus)
    if tagged.tokens > SHEET_ROWS:
        table = result.shortened(export(tagged, format="table"))
        return Download(result.named("tagged.tsv"), table.encode())
    rows = pl.concat(token_rows(tagged))
    files = {origin.file: result.shortened(origin.file) for origin in tagged.origins}
    rows = rows.with_columns(pl.col("file").replace(files), pl.col(f"^{CONFIDENCE}$").cast(float))
    filled = (column for column in rows if column.null_count() < len(column))
    return Download(result.named("tagged.xlsx"), tokens_workbook(rows.select(filled)))


def _model(result: Result) -> Download:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "model")
        write_model(result.model, folder, report_page(result.model, result.evidence, False))
        return Download(result.named("model.zip"), _zipped(folder))


def _zipped(folder: Path) -> bytes:
    packed = io.BytesIO()
    # The lowest level packs XML nearly as well, in a third of the time.
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            archive.write(path, path.relative_to(folder))
    return packed.getvalue()


def _lexicon(result: Result) -> Download:
    return Download(result.named("lexicon.xlsx"), lexicon_workbook(result.model))


def _report(result: Result) -> Download:
    # Unlike the others, this one is made for sharing, so its name does not give the corpus's.
    return Download("report.html", report_page(result.model, result.evidence, False))


def _report_with_sentences(result: Result) -> Download:
    return Download("report-with-sentences.html", report_page(result.model, result.evidence, True))


EXPORTS: Mapping[str, Callable[[Result], Download]] = {
    "annotated": _annotated,
    "annotated-accepting-words": partial(_annotated, accept_words=True),
    "table": _table,
    "lexicon": _lexicon,
    "report": _report,
    "report-with-sentences": _report_with_sentences,
    "model": _model,
}
