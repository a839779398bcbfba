"""Read any mix of sources into a corpus."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from wordkind._runtime.allocator import release_memory
from wordkind._runtime.threads import in_threads
from wordkind.arrays import Ints
from wordkind.corpus.account import Account
from wordkind.corpus.corpus import UNTAGGED, Corpus
from wordkind.corpus.layers import GLOSSES, MORPHEMES, TAGS
from wordkind.corpus.vocabulary import match_words
from wordkind.errors import WordkindError, counted, listing, option
from wordkind.formats import sentences
from wordkind.formats.chat.utterance import OTHER_LANGUAGES
from wordkind.formats.job import Job
from wordkind.formats.options import ReadOptions
from wordkind.formats.orthography import DOTLESS_I, find_letters
from wordkind.formats.passages import Passage
from wordkind.formats.registry import Format
from wordkind.formats.selection import Selection
from wordkind.progress import announce
from wordkind.reading.arguments import Sources, is_stream, split_sources
from wordkind.reading.assemble import assemble
from wordkind.reading.blocks import Block, encode
from wordkind.reading.files import read_argument, read_files_again
from wordkind.reading.tagsets import Tagset
from wordkind.reading.uses import describe_uses
from wordkind.sources.documents import Document

ORTHOGRAPHY_SAMPLE = 4_000_000
"""The characters from which the letters are decided: the whole of most corpora, and no more than
a stream can hold back."""
BATCH_CHARACTERS = 4_000_000
"""The work on each distinct word is done once a batch, and memory grows with the batch."""
LIST_WEIGHT = 2
"""A list of tokens takes more memory than their text, and so counts more toward a batch."""
COMPILED_CHARACTERS = 40_000_000
"""A text so long repays loading numba."""


class Reading:
    """One pass over some sources."""

    def __init__(
        self,
        sources: Sources,
        options: ReadOptions,
        *,
        layers: bool = False,
        originals: list[tuple[Document, Format]] | None = None,
        follows: bool = False,
    ) -> None:
        self.options, self.account = options, Account()
        self.job = Job(options, Selection(options), self.account, layers, originals, follows)
        self.arguments, self._in_memory = split_sources(sources)
        self._letters = options.letters
        self.is_live = follows and any(map(is_stream, self.arguments))
        self.size = sum(os.path.getsize(a) for a in self.arguments if os.path.isfile(a))  # noqa: PTH113, PTH202

    def may_wait(self) -> bool:
        """Whether the writer of a pipe may now be waiting for an answer to what it has sent."""
        return self.is_live and not self.account.is_mid_line

    def passages(self) -> Iterator[Passage]:
        """Everything that is selected, in one orthography."""
        remaining = self._as_found()
        for passage in remaining:
            held = [passage]
            if self._letters is None and passage.style.is_spelled:
                sample = 0 if self.is_live else ORTHOGRAPHY_SAMPLE
                held = list(opening(chain(held, remaining), sample))
                self._decide_letters(held)
            for ready in held:
                if ready.style.is_spelled:
                    ready.style = ready.style._replace(letters=self._letters or "")
                yield ready

    def _as_found(self) -> Iterator[Passage]:
        if not self.arguments:
            yield from sentences.read(self._in_memory, self.job)
        for argument in self.arguments:
            yield from self._noting(argument, read_argument(argument, self.job))
        if late := self.job.selection.recognised_late():
            self.account.omissions[:] = [o for o in self.account.omissions if o.file not in late]
            for argument in self.arguments:
                yield from self._noting(argument, read_files_again(argument, late, self.job))

    def _noting(self, argument: str, passages: Iterable[Passage]) -> Iterator[Passage]:
        for passage in passages:
            if passage.origins:
                self.account.arguments.setdefault(passage.origins[0].file, argument)
            yield passage

    def _decide_letters(self, passages: list[Passage]) -> None:
        texts = (p.text or " ".join(p.tokens) for p in passages if p.style.is_spelled)
        self._letters = "".join(sorted(find_letters(" ".join(texts))))
        if marks := self._letters.replace(DOTLESS_I, ""):
            self.account.notes.append(
                f"Taken for letters, since they stand within words: {' '.join(marks)} ("
                f"{option('letters')} lets you state them; {option('letters', '')} is for none)."
            )

    def remembered(self) -> dict[str, Any]:
        """How the text has been read, for a model to keep."""
        return replace(self.options, letters=self._letters).remembered()

    def progress(self) -> float:
        """The share of the input that has been read, or more where its size is not known."""
        return min(max(self.account.bytes_read, 1) / max(self.size, 1), 1)

    def finish(self, *, empty: bool) -> None:
        """Complete the account, and explain a reading that found nothing."""
        selection, account = self.job.selection, self.account
        account.notes.extend(selection.check())
        account.notes.extend(describe_uses(account.uses, self.options))
        if foreign := dict(account.totals()).get(OTHER_LANGUAGES):
            advice = (
                f"{option('language', 'all')} reads every language, and a code such as "
                f"{option('language', 'spa')} reads one."
            )
            account.notes.append(
                f"Of another language, so not read: {counted(foreign, 'word')}. {advice}"
            )
            if empty:
                raise WordkindError(f"There are no words of the language that is read. {advice}")
        if empty and selection.rejected:
            raise WordkindError(f"The selection is empty. {selection.choices()}")
        if empty:
            raise WordkindError(
                f"There are no {self.options.unit}s in "
                f"{', '.join(self.arguments[:3]) or 'the sentences'}. "
                "Check that it is the right input, and that it holds more than headers or "
                "punctuation."
            )
        guesses = Counter(f.encoding for f in account.files if not f.encoding.startswith("utf"))
        if guesses and not self.options.encoding:
            account.notes.append(
                f"Not Unicode, so the encoding is a guess: {counted(guesses.total(), 'file')} "
                f"({listing(guesses, 3)}). If accents look wrong, name it with "
                f"{option('encoding')}."
            )


def read_corpus(
    sources: Sources,
    options: ReadOptions,
    *,
    layers: bool = False,
    originals: list[tuple[Document, Format]] | None = None,
) -> Corpus:
    """Read, select and number everything in ``sources``. `Job` explains the other arguments."""
    reading = Reading(sources, options, layers=layers, originals=originals)
    tagset = Tagset.load(options.tagset) if options.tagset and not options.lexicon else None
    corpus = assemble(
        read_blocks(reading.passages(), options, reading.size), tagset, options, reading.account
    )
    reading.finish(empty=corpus is None)
    assert corpus is not None
    release_memory()
    if not layers:
        kept = {
            name: of for name, of in corpus.layers.items() if name in (TAGS, MORPHEMES, GLOSSES)
        }
        corpus = replace(corpus, layers=kept, places=None)
    labels = {folder: label for folder, (_, label) in reading.job.selection.namesakes().items()}
    origins = [
        o._replace(child=labels[o.child]) if o.child in labels else o for o in corpus.origins
    ]
    corpus = _in_name_order(replace(corpus, origins=origins, reading=reading.remembered()))
    return _tag_from_lexicon(corpus, options) if options.lexicon else corpus


class Part(NamedTuple):
    """Some of a text as a corpus of its own, or None if it has no words; and its `Block.blanks`."""

    corpus: Corpus | None
    blanks: Ints


def read_parts(reading: Reading) -> Iterator[Part]:
    """Each few megabytes by itself."""
    options, may_wait = reading.options, reading.may_wait
    texts = batches(reading.passages(), may_wait)
    # One thread keeps ahead of whatever takes the parts, and each more would only hold memory.
    blocks = in_threads(partial(encode, options=options), texts, most=1, may_wait=may_wait)
    for block in blocks if reading.is_live else _announced(blocks, options.unit):
        untagged = replace(block, layers={n: of for n, of in block.layers.items() if n != TAGS})
        yield Part(assemble([untagged], None, options, reading.account), block.blanks)


def opening(passages: Iterable[Passage], characters: int) -> Iterator[Passage]:
    """The first passages, until they hold so many characters."""
    for passage in passages:
        yield passage
        if (characters := characters - passage.size) <= 0:
            return


def read_blocks(
    passages: Iterable[Passage], options: ReadOptions, size: int = 0
) -> Iterator[Block]:
    """Encode passages on every core, in order, holding only a few blocks at a time.

    ``size`` is the bytes that are known to come.
    """

    def work(numbered: tuple[int, list[Passage]]) -> Block:
        number, batch = numbered
        at_least = max(number * BATCH_CHARACTERS, size)
        return encode(batch, options, compiled=at_least >= COMPILED_CHARACTERS)

    return _announced(in_threads(work, enumerate(batches(passages))), options.unit)


def _announced(blocks: Iterable[Block], unit: str) -> Iterator[Block]:
    tokens = 0
    announce("Reading")
    for block in blocks:
        tokens += len(block.ids)
        announce("Reading", f"{tokens:,} {unit}s")
        yield block


def batches(
    passages: Iterable[Passage], may_wait: Callable[[], bool] = lambda: False
) -> Iterator[list[Passage]]:
    """Passages of one style, a few megabytes at a time; or fewer, if it ``may_wait`` for more."""
    batch: list[Passage] = []
    size = 0
    for passage in filter(lambda passage: passage.origins, passages):
        if batch and _kind(passage) != _kind(batch[0]):
            yield batch
            batch, size = [], 0
        batch.append(passage)
        size += passage.size * (1 if passage.text else LIST_WEIGHT)
        if size >= BATCH_CHARACTERS or may_wait():
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _kind(passage: Passage) -> object:
    return passage.style, not passage.text, not passage.details


def _in_name_order(corpus: Corpus) -> Corpus:
    """Sort each argument's files by name, so that a folder and its archives read alike."""
    arguments = corpus.account.arguments
    ranks = {argument: rank for rank, argument in enumerate(dict.fromkeys(arguments.values()))}
    keys = [
        (ranks.get(arguments.get(origin.file, ""), 0), origin.file) for origin in corpus.origins
    ]
    places = {key: place for place, key in enumerate(sorted(set(keys)))}
    order = np.array([places[key] for key in keys])[corpus.origin_ids]
    return corpus if (np.diff(order) >= 0).all() else corpus.select(order.argsort(kind="stable"))


def _tag_from_lexicon(corpus: Corpus, options: ReadOptions) -> Corpus:
    given = options.lexicon
    listed = isinstance(given, Mapping)
    source = [[entry] for entry in given.items()] if isinstance(given, Mapping) else str(given)
    lexicon = read_corpus(source, ReadOptions(speakers="all", tagset=options.tagset))
    if not lexicon.tagged_tokens:
        raise WordkindError(
            f"The lexicon{'' if listed else f' {given}'} has no tags, or none that the tag set "
            "maps. Give a tagged corpus, or a file with a word<TAB>tag on each line."
        )
    entries = match_words(corpus.words, lexicon.words)
    tags = np.append(lexicon.type_tags(), np.int32(UNTAGGED))[entries]
    return corpus.with_tags(lexicon.tag_names, tags[corpus.ids])
