"""`annotate`: copies of the user's files, with tags added."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Unpack

from wordkind.corpus.account import Account
from wordkind.errors import WordkindError, counted, option
from wordkind.formats.job import Job
from wordkind.formats.options import ReadKeywords, ReadOptions
from wordkind.formats.registry import Format
from wordkind.formats.selection import Selection
from wordkind.formats.spelling import is_punctuation
from wordkind.formats.writers import WRITERS
from wordkind.formats.writing import Original
from wordkind.keywords import takes
from wordkind.methods.model import Model
from wordkind.methods.settings import TokenLabels
from wordkind.models.copies import copy_names
from wordkind.models.reading import options_for
from wordkind.models.saving import ModelLike, load
from wordkind.models.suggestions import SuggestionTable, accepted_tokens
from wordkind.models.tag import with_predictions
from wordkind.progress import announce
from wordkind.reading.arguments import Sources
from wordkind.reading.read import paths_in, report_reading
from wordkind.reading.reader import read_corpus
from wordkind.results import Result, Table
from wordkind.settings import PathLike
from wordkind.sources.documents import Document
from wordkind.sources.manifest import COPIES
from wordkind.store.folder import check_folder, write_folder

SHOWN_FILES = 20
PUNCTUATION_RANK = 100
"""If a corpus has punctuation at all, some mark is among so many of its commonest tokens."""


class Copy(NamedTuple):
    """An annotated file, the file that it is a copy of, and how many tokens the model tagged."""

    path: Path
    source: str
    format: str
    tokens: int


@dataclass(frozen=True, repr=False)
class Annotations(Result):
    """The copies that `annotate` wrote."""

    copies: Sequence[Copy]
    signature: str

    def __repr__(self) -> str:
        return f"<Annotations: {counted(len(self.copies), 'file')}>"

    def to_dict(self) -> dict[str, Any]:
        copies = [copy._asdict() | {"path": str(copy.path)} for copy in self.copies]
        return {"signature": self.signature, "copies": copies}

    def tables(self) -> list[Table]:
        rows = [(str(copy.path), copy.format, copy.tokens) for copy in self.copies[:SHOWN_FILES]]
        more = len(self.copies) - len(rows)
        title = f"{counted(len(self.copies), 'file')} annotated"
        note = (f"And {more:,} more. " if more else "") + self.signature
        return [Table(title, ["copy", "from", "tokens"], rows, note)]


@takes(ReadOptions)
def annotate(
    model: ModelLike,
    corpus: Sources,
    *,
    output: PathLike,
    labels: TokenLabels = "classes",
    accept_words: bool = False,
    **options: Unpack[ReadKeywords],
) -> Annotations:
    """Write copies of a corpus's files with the model's tags added, and all else as it was.

    No original is changed, and no tag that a person gave is replaced. Either every copy is written
    or none is. docs/annotate.md says what each format gains.

    Parameters
    ----------
    model
        A model, or its folder.
    corpus
        Files, folders, globs or archives. They are read as the model's own corpus was, but with
        every speaker, unless the options here say otherwise.
    output
        The folder for the copies.
    labels
        ``upos`` writes universal tags in place of classes, as in `tag`.
    accept_words
        Write the label that the seeds give a word as a tag of all its tokens, and not as a
        suggestion. A label that they give one token is always written so.
    **options

    Returns
    -------
    Annotations
    """
    model, folder = load(model), Path(output)
    arguments = paths_in(corpus)
    if not arguments or "-" in arguments:
        raise WordkindError(
            "annotate writes copies of files, so give their paths. For text that is in Python or "
            "on standard input, use tag."
        )
    check_folder(folder, COPIES, [])
    reading = _reading_for(model, options)
    originals: list[tuple[Document, Format]] = []
    text = read_corpus(corpus, reading, layers=True, originals=originals)
    report_reading(text.describe(), text.account)
    names = copy_names(originals, arguments)
    _refuse_originals(folder, names, originals)
    check_folder(folder, COPIES, names)

    tagged = with_predictions(model, text, labels)
    suggestions = SuggestionTable(
        tagged, accepted_tokens(tagged, model.seeds, by_word=accept_words)
    )
    reading = replace(reading, letters=text.reading.get("letters"))
    job = Job(reading, Selection(reading), Account())
    files: dict[str, bytes] = {}
    copies = []
    for name, (document, form) in zip(names, originals, strict=True):
        announce("Annotating", document.name)
        assert document.source
        # Each sheet of a workbook is added to the copy that has the sheets before it.
        original = Original(document, files.get(name) or bytes(document.source.kept or b""))
        own = suggestions.of(document.name)
        files[name] = WRITERS[form](original, own, job)
        copies.append(Copy(folder / name, document.name, form.label, len(own.lines)))
    write_folder(folder, COPIES, files, {}, adding=True)
    return Annotations(copies, model.signature)


def _reading_for(model: Model, given: Mapping[str, Any]) -> ReadOptions:
    if model.unit != "word":
        raise WordkindError(
            f"annotate adds tags to words, and this model's classes are of {model.unit}s. Learn "
            f"one with {option('unit', 'word')}, or use tag."
        )
    defaults = {"speakers": "all"}
    # A model that has never seen a comma would give it some word's class.
    if not any(map(is_punctuation, model.words[:PUNCTUATION_RANK])):
        defaults["punctuation"] = model.reading.get("punctuation", "drop")
    return options_for(model, {**defaults, **given})


def _refuse_originals(
    folder: Path, names: Sequence[str], originals: Sequence[tuple[Document, Format]]
) -> None:
    sources = {
        Path(document.source.location).resolve() for document, _ in originals if document.source
    }
    if same := next((name for name in names if (folder / name).resolve() in sources), None):
        raise WordkindError(
            f"The copy of {same} would replace the original, which annotate never changes. Choose "
            f"another folder with {option('output')}."
        )
