"""Read the files of one argument, and decide which of them belong to the corpus."""

from collections import Counter
from collections.abc import Iterator

from wordkind.corpus.account import File, Origin
from wordkind.errors import WordkindError, option
from wordkind.formats.job import Job, SkippedError
from wordkind.formats.passages import Passage
from wordkind.formats.registry import FORMATS, UNLABELLED_TABLE, WORD_LIST, Format, choose
from wordkind.sources.documents import PIECE_BYTES, Document, UnreadableError, decode
from wordkind.sources.opening import open_sources

MAX_STRAYS = 10
MAX_STRAY_SIZE = PIECE_BYTES // 8  # So small that the head is the whole file.

_STRAYS = {
    FORMATS["text"]: "files of plain text among annotated ones",
    UNLABELLED_TABLE: "files that are tables without a column of text",
    WORD_LIST: "files that are lists of words",
}
_SOURCE_OF_UNIT = {
    "morpheme": "CHAT's %mor tier, TalkBank XML, or a tier of morphemes in ELAN, FLEx or Toolbox",
    "phoneme": "phoneme transcripts",
}


def read_argument(argument: str, job: Job) -> Iterator[Passage]:
    """The passages of a file, folder, glob or archive.

    A few small plain files among more numerous annotated ones are taken to be notes about the
    corpus, as are a word list and a table that names no text. They are held back until the rest
    has been seen.
    """
    formats: Counter[Format] = Counter()
    held: list[tuple[Document, Format]] = []
    refusals: list[UnreadableError] = []

    def refuse(error: UnreadableError, name: str) -> None:
        job.account.omit(error.kind, name)
        refusals.append(error)

    def read(document: Document, form: Format) -> Iterator[Passage]:
        try:
            yield from _read_document(document, form, job)
        except UnreadableError as error:
            formats[form] -= 1
            refuse(error, document.name)

    named = False
    for source in open_sources(argument, job.account):
        named = source.named
        try:
            for document in decode(source, job.options.encoding):
                form = choose(document, job.options)
                formats[form] += 1
                small = len(document.head) < MAX_STRAY_SIZE and (document.sheet or not named)
                if form in _STRAYS and small and formats[form] <= MAX_STRAYS:
                    held.append((document, form))
                else:
                    yield from read(document, form)
        except UnreadableError as error:
            refuse(error, source.name)
    waiting = Counter(form for _, form in held)
    strays = {form for form in waiting if waiting[form] == formats[form] and _stray(form, formats)}
    for document, form in held:
        if form in strays:
            job.account.omit(_STRAYS[form], document.name)
        else:
            yield from read(document, form)
    if not formats.total():
        reason = str(refusals[0]) if refusals else "Check the path."
        raise WordkindError(
            reason if named else f"{argument} holds no file that wordkind can read. {reason}"
        )


def _stray(form: Format, formats: Counter[Format]) -> bool:
    others = [n for other, n in formats.items() if other not in (form, UNLABELLED_TABLE, WORD_LIST)]
    if form is WORD_LIST and formats[FORMATS["table"]]:
        return False  # Among tables of words, it is only a short text.
    return max(others, default=0) > (formats[form] if form is FORMATS["text"] else 0)


def _read_document(document: Document, form: Format, job: Job) -> Iterator[Passage]:
    options = job.options
    if options.unit in _SOURCE_OF_UNIT and options.unit != form.unit and not options.tokenized:
        raise UnreadableError(
            f"files without {options.unit}s",
            f"{document.name} is read as {form.label}, which gives no {options.unit}s: they come "
            f"from {_SOURCE_OF_UNIT[options.unit]}. Use {option('unit', 'word')} or "
            f"{option('unit', 'letter')}.",
        )
    try:
        if not form.voiced and (reason := job.selection.rejects(Origin(document.name))):
            raise SkippedError(reason)
        yield from form.read(document, job)
    except SkippedError as reason:
        job.account.omit(f"files {reason}", document.name)
    else:
        job.account.files.append(File(document.name, form.label, document.encoding))
