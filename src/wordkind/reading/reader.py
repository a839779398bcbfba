"""Read any mix of sources into a corpus."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice
from typing import Any, TypeAlias

import numpy as np

from wordkind._runtime.threads import in_threads
from wordkind.corpus.account import Account, Origin
from wordkind.corpus.corpus import UNTAGGED, Corpus
from wordkind.corpus.vocabulary import match_words
from wordkind.errors import WordkindError, counted, listing, option
from wordkind.formats import sentences
from wordkind.formats.job import Job
from wordkind.formats.options import ReadOptions
from wordkind.formats.passages import Passage
from wordkind.formats.selection import Selection
from wordkind.progress import announce
from wordkind.reading.assemble import assemble
from wordkind.reading.blocks import Block, encode
from wordkind.reading.files import read_argument
from wordkind.reading.tagsets import Tagset
from wordkind.reading.uses import describe_uses
from wordkind.sources.documents import PIECE_BYTES

Sources: TypeAlias = str | os.PathLike[str] | Iterable[Any]
"""A path or glob, several of them, or sentences."""

_SUFFIXES = (".txt", ".cha", ".conllu", ".eaf", ".xml", ".csv", ".xlsx", ".zip", ".gz", ".xz")


class Reading:
    """One pass over some sources."""

    def __init__(self, sources: Sources, options: ReadOptions) -> None:
        self.options, self.account = options, Account()
        self.job = Job(options, Selection(options), self.account)
        self.arguments, self._sentences = split_sources(sources)
        self._size = sum(os.path.getsize(a) for a in self.arguments if os.path.isfile(a))  # noqa: PTH113, PTH202

    def passages(self) -> Iterator[Passage]:
        """Everything that is selected."""
        for argument in self.arguments:
            for passage in read_argument(argument, self.job):
                if passage.origins:
                    self.account.arguments.setdefault(passage.origins[0].file, argument)
                yield passage
        if not (self.arguments or self.job.selection.rejects(Origin(sentences.NAME))):
            yield from sentences.read(self._sentences, self.job)

    def progress(self) -> float:
        """The share of the input that has been read, or more where its size is not known."""
        return min(max(self.account.bytes_read, 1) / max(self._size, 1), 1)

    def finish(self, *, empty: bool) -> None:
        """Complete the account, and explain a reading that found nothing."""
        selection, account = self.job.selection, self.account
        account.notes.extend(selection.check())
        account.notes.extend(describe_uses(account.uses, self.options))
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


def read_corpus(sources: Sources, options: ReadOptions, *, layers: bool = False) -> Corpus:
    """Read, select and number everything in ``sources``."""
    reading = Reading(sources, options)
    tagset = Tagset.load(options.tagset) if options.tagset and not options.lexicon else None
    corpus = assemble(
        read_blocks(reading.passages(), options), tagset, options.unit, reading.account
    )
    reading.finish(empty=corpus is None)
    assert corpus is not None
    corpus = replace(_in_name_order(corpus), reading=options.remembered())
    return _tag_from_lexicon(corpus, options) if options.lexicon else corpus


def read_blocks(passages: Iterable[Passage], options: ReadOptions) -> Iterator[Block]:
    """Encode passages on every core, in order, holding only a few blocks at a time."""
    tokens = 0
    announce("Reading")
    for block in in_threads(lambda batch: encode(batch, options), batches(passages)):
        tokens += len(block.ids)
        announce("Reading", f"{tokens:,} {options.unit}s")
        yield block


def split_sources(sources: Sources) -> tuple[list[str], Iterable[Any]]:
    """Tell paths from sentences. Strings are sentences if they have spaces and name no file."""
    if isinstance(sources, str | os.PathLike):
        return [os.fspath(sources)], ()
    items = iter(sources)
    start = list(islice(items, 20))
    texts = [item for item in start if isinstance(item, str)]
    paths = [text for text in texts if _looks_like_path(text)]
    spaced = sum(" " in text for text in texts if text not in paths)
    if spaced > len(paths) or not all(isinstance(item, str | os.PathLike) for item in start):
        return [], chain(start, items)
    return [os.fspath(item) for item in chain(start, items)], ()


def _looks_like_path(text: str) -> bool:
    if text.lower().endswith(_SUFFIXES):
        return True
    return any(map(str.isalnum, text)) and os.path.exists(text)  # noqa: PTH110 (never raises)


def batches(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    """Passages of one style, a few megabytes at a time."""
    batch: list[Passage] = []
    size = 0
    for passage in filter(lambda passage: passage.origins, passages):
        if batch and (passage.style, not passage.text) != (batch[0].style, not batch[0].text):
            yield batch
            batch, size = [], 0
        batch.append(passage)
        size += passage.size
        if size >= PIECE_BYTES // 2:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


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
