"""Read the files of one argument, and decide which of them belong to the corpus."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace

from wordkind.corpus.account import Account, File, Origin
from wordkind.errors import WordkindError, option
from wordkind.formats.job import Job, SkippedError
from wordkind.formats.passages import Passage
from wordkind.formats.registry import FORMATS, UNLABELLED_TABLE, WORD_LIST, Format, choose
from wordkind.sources.documents import HEAD_BYTES, Decoding, Document, UnreadableError, decode
from wordkind.sources.opening import NAMED_TWICE, Source, open_sources

MAX_STRAYS = 10
MAX_STRAY_SIZE = HEAD_BYTES // 8  # So small that the head is the whole file.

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

    A few plain files are taken to be notes about the corpus if its annotated files are more and
    larger. So are a word list and a table that names no text. They are held back until the rest
    has been seen.
    """
    formats: Counter[Format] = Counter()
    sizes: Counter[Format] = Counter()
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

    named, omitted = False, len(job.account.omissions)
    for source in open_sources(argument, job.account, live=job.follows):
        named = source.named
        try:
            for document in _documents(source, job):
                form = choose(document, job.options)
                formats[form] += 1
                sizes[form] += len(document.head)
                small = len(document.head) < MAX_STRAY_SIZE and (document.sheet or not named)
                if form in _STRAYS and small and formats[form] <= MAX_STRAYS:
                    held.append((document, form))
                    continue
                # This format is part of the corpus after all, and its files keep their order.
                for earlier in [*(of for of, kind in held if kind is form), document]:
                    yield from read(earlier, form)
                held = [(of, kind) for of, kind in held if kind is not form]
        except UnreadableError as error:
            refuse(error, source.name)
    waiting = Counter(form for _, form in held)
    strays = {
        form for form in waiting if waiting[form] == formats[form] and _stray(form, formats, sizes)
    }
    for document, form in held:
        if form in strays:
            job.account.omit(_STRAYS[form], document.name)
        else:
            yield from read(document, form)
    read_before = any(o.what == NAMED_TWICE for o in job.account.omissions[omitted:])
    if not formats.total() and not read_before:
        reason = str(refusals[0]) if refusals else "Check the path."
        raise WordkindError(
            reason if named else f"{argument} holds no file that wordkind can read. {reason}"
        )


def read_files_again(argument: str, names: Collection[str], job: Job) -> Iterator[Passage]:
    """The passages of some files of an argument, which the selection now wants after all."""
    for source in open_sources(argument, Account()):
        for document in _documents(source, job) if source.name in names else ():
            yield from _read_document(document, choose(document, job.options), job)


def _documents(source: Source, job: Job) -> Iterator[Document]:
    options = job.options
    encoding = options.encoding if options.insists_on("encoding") else None
    if job.originals is not None:
        source = replace(source, kept=bytearray())
    return decode(source, Decoding(encoding, options.encoding, options.skip_bad_bytes))


def _stray(form: Format, formats: Counter[Format], sizes: Counter[Format]) -> bool:
    others = [other for other in +formats if other not in (form, UNLABELLED_TABLE, WORD_LIST)]
    if form is FORMATS["text"]:
        is_small = sizes[form] < sum(sizes[other] for other in others)
        return is_small and any(formats[other] > formats[form] for other in others)
    # Among tables of words, a word list is only a short text.
    return bool(others) and not (form is WORD_LIST and formats[FORMATS["table"]])


def _read_document(document: Document, form: Format, job: Job) -> Iterator[Passage]:
    options = job.options
    if (
        options.unit in _SOURCE_OF_UNIT
        and options.unit != form.unit
        and form is not FORMATS["tokenized"]
    ):
        raise UnreadableError(
            f"files without {options.unit}s",
            f"{document.name} is read as {form.label}, which gives no {options.unit}s: they come "
            f"from {_SOURCE_OF_UNIT[options.unit]}. Use {option('unit', 'word')} or "
            f"{option('unit', 'letter')}.",
        )
    try:
        if not form.voiced and (reason := job.selection.rejects(Origin(document.name))):
            raise SkippedError(reason)
        for passage in form.read(document, job):
            if job.layers:
                files = {origin.file for origin in passage.origins} - {document.name}
                job.account.documents |= dict.fromkeys(files, document.name)
            yield passage
    except SkippedError as reason:
        job.account.omit(f"files {reason}", document.name)
    else:
        job.account.files.append(File(document.name, form.label, document.encoding))
        if job.originals is not None:
            job.originals.append((replace(document, head=""), form))
