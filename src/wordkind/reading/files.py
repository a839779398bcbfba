"""Read the files of one argument, and decide which of them belong to the corpus."""

from collections import Counter
from collections.abc import Iterator

from wordkind.data.account import File, Origin
from wordkind.data.errors import WordkindError
from wordkind.reading.documents import PIECE_BYTES, Document, UnreadableError, decode
from wordkind.reading.formats import FORMATS, Format, choose
from wordkind.reading.job import Job, SkippedError
from wordkind.reading.passages import Passage
from wordkind.reading.sources import open_sources

MAX_STRAYS = 10
MAX_STRAY_SIZE = PIECE_BYTES // 8  # So small that the head is the whole file.

_SOURCE_OF_UNIT = {"morpheme": FORMATS["chat"], "phoneme": FORMATS["phonemes"]}


def read_argument(argument: str, job: Job) -> Iterator[Passage]:
    """The passages of a file, folder, glob or archive.

    A few small plain files among more numerous annotated ones are taken to be notes about the
    corpus, so they are held back until the rest has been seen.
    """
    formats: Counter[Format] = Counter()
    held: list[tuple[Document, Format]] = []
    refusals: list[UnreadableError] = []
    for source in open_sources(argument, job.account):
        try:
            for document in decode(source, job.options.encoding):
                if not document.head.strip():
                    raise UnreadableError(
                        "files that are empty",
                        f"{document.name} is empty. Check that it was saved or copied whole.",
                    )
                form = choose(document, job.options)
                small = len(document.head) < MAX_STRAY_SIZE and not source.named
                if form is FORMATS["text"] and small and formats[form] < MAX_STRAYS:
                    held.append((document, form))
                else:
                    yield from _read_document(document, form, job)
                formats[form] += 1
        except UnreadableError as error:
            if source.named:
                raise
            job.account.omit(error.kind, source.name)
            refusals.append(error)
    if not formats:
        raise WordkindError(
            f"{argument} holds no file that wordkind can read. "
            + (str(refusals[0]) if refusals else "Check the path.")
        )
    strays = formats[FORMATS["text"]] == len(held) < max(formats.values())
    for document, form in held:
        if strays:
            job.account.omit("files of plain text among annotated ones", document.name)
        else:
            yield from _read_document(document, form, job)


def _read_document(document: Document, form: Format, job: Job) -> Iterator[Passage]:
    options, origin = job.options, Origin(document.name)
    needed = _SOURCE_OF_UNIT.get(options.unit, form)
    if form is not needed and not options.tokenized:
        raise UnreadableError(
            f"files without {options.unit}s",
            f"{document.name} is {form.label}, which gives no {options.unit}s: they come from "
            + ("CHAT's %mor tier." if options.unit == "morpheme" else "phoneme transcripts.")
            + " Use --unit word or --unit letter.",
        )
    try:
        if not form.voiced:
            selection = job.selection
            if reason := selection.rejects_recording(origin) or selection.rejects_speaker(origin):
                raise SkippedError(reason)
        yield from form.read(document, job)
    except SkippedError as reason:
        job.account.omit(f"files {reason}", document.name)
    else:
        job.account.files.append(File(document.name, form.label, document.encoding))
