"""A corpus as arrays of word ids."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import polars as pl

from wordkind.data.account import Account, Origin
from wordkind.data.arrays import Bools, Ints, commonest, offsets_of, spans
from wordkind.data.display import Result, Table
from wordkind.data.errors import WordkindError, counted
from wordkind.data.options import Gold

UNTAGGED = -1
SHARD_TOKENS = 1 << 20


@dataclass(frozen=True, eq=False, repr=False)
class Corpus(Result):
    """Utterances of word ids, with where each comes from and, optionally, gold tags.

    Ids are sorted by falling count, then by spelling, so the top N words are ``id < N``.

    Attributes
    ----------
    words, counts
        The spelling and the count of each id.
    ids
        (tokens,) The word of each token.
    offsets
        (utterances + 1,) Utterance ``u`` is ``ids[offsets[u]:offsets[u + 1]]``, never empty.
    gaps
        (gaps, 2) The utterance and the token position of each unintelligible stretch, in order.
    origins, origin_ids
        Utterance ``u`` comes from ``origins[origin_ids[u]]``.
    tag_names, tags
        (tokens,) The index of each token's gold tag, or -1. None where nothing is tagged.
    """

    words: Sequence[str]
    counts: Ints
    ids: Ints
    offsets: Ints
    gaps: Ints
    origins: Sequence[Origin]
    origin_ids: Ints
    tag_names: Sequence[str] = ()
    tags: Ints | None = None
    unit: str = "word"
    account: Account = field(default_factory=Account)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __iter__(self) -> Iterator[list[str]]:
        for start, stop in pairwise(self.offsets.tolist()):
            yield [self.words[word] for word in self.ids[start:stop].tolist()]

    def tagged(self) -> Iterator[list[tuple[str, str | None]]]:
        """Each utterance as (word, tag) pairs."""
        names = [*self.tag_names, None]
        tags = np.full(self.tokens, UNTAGGED) if self.tags is None else self.tags
        for words, start in zip(self, self.offsets.tolist(), strict=False):
            labels = [names[tag] for tag in tags[start : start + len(words)].tolist()]
            yield list(zip(words, labels, strict=True))

    def __repr__(self) -> str:
        return f"<Corpus of {self.describe()}>"

    @property
    def tokens(self) -> int:
        """The number of tokens."""
        return len(self.ids)

    @property
    def tagged_tokens(self) -> int:
        """The number of tokens that have a gold tag."""
        return 0 if self.tags is None else int(np.count_nonzero(self.tags >= 0))

    @cached_property
    def text_hash(self) -> str:
        """A short hash of the tokens and their boundaries. Tags and file names play no part."""
        digest = hashlib.sha256("\n".join(self.words).encode())
        digest.update(np.ascontiguousarray(self.ids, "<i4").data)
        for positions in (self.offsets, self.gaps.ravel(), self.file_starts()):
            digest.update(b"|" + positions.astype("<i8").tobytes())
        return digest.hexdigest()[:12]

    @cached_property
    def tagged_hash(self) -> str:
        """A short hash of the text and its gold tags."""
        digest = hashlib.sha256("\n".join([self.text_hash, *self.tag_names]).encode())
        digest.update(b"" if self.tags is None else self.tags.astype("<i4").tobytes())
        return digest.hexdigest()[:12]

    def file_ids(self) -> Ints:
        """(utterances,) A number for each utterance's file."""
        numbers: dict[str, int] = {}
        files = [numbers.setdefault(origin.file, len(numbers)) for origin in self.origins]
        return np.array(files, np.int32)[self.origin_ids]

    def file_starts(self) -> Ints:
        """The utterances that begin a file."""
        return np.flatnonzero(np.diff(self.file_ids(), prepend=-1))

    def transcripts(self, least: int) -> Ints:
        """(utterances,) The file of each or, with under ``least`` files, its tenth of the text."""
        files = np.unique(self.file_ids(), return_inverse=True)[1]
        if files.max() + 1 >= least:
            return files
        stretches = max(least, 10) * self.offsets[:-1] // self.tokens
        return np.unique(stretches, return_inverse=True)[1]

    def utterances(self) -> pl.DataFrame:
        """A row an utterance: file, speaker, role, child, age in months, language, tokens."""
        schema = {name: pl.Float64 if name == "age" else pl.String for name in Origin._fields}
        origins = pl.DataFrame(list(self.origins), schema=schema, orient="row")
        return origins[self.origin_ids].with_columns(tokens=np.diff(self.offsets))

    def select(self, utterances: Ints | Bools | pl.Series) -> "Corpus":
        """The corpus of some utterances, given as indices or as a mask. Words are renumbered."""
        chosen = np.arange(len(self))[np.asarray(utterances)]
        lengths = np.diff(self.offsets)[chosen]
        tokens, offsets = spans(self.offsets[chosen], lengths), offsets_of(lengths)
        first, last = (np.searchsorted(self.gaps[:, 0], chosen + end) for end in (0, 1))
        owners = np.repeat(np.arange(len(chosen)), last - first)
        moved = (offsets[:-1] - self.offsets[chosen])[owners]
        ids = self.ids[tokens]
        words, counts, renumber = rank_words(
            pl.Series(self.words, dtype=pl.String), np.bincount(ids, minlength=len(self.words))
        )
        return replace(
            self,
            words=words,
            counts=counts,
            ids=renumber[ids],
            offsets=offsets,
            gaps=np.column_stack([owners, self.gaps[spans(first, last - first), 1] + moved]),
            origin_ids=self.origin_ids[chosen],
            tags=None if self.tags is None else self.tags[tokens],
        )

    def keep_tokens(self, kept: Bools) -> "Corpus":
        """The corpus without some tokens. Their neighbours close up."""
        before = offsets_of(kept)
        shorter = replace(
            self,
            ids=self.ids[kept],
            offsets=before[self.offsets],
            gaps=np.column_stack([self.gaps[:, 0], before[self.gaps[:, 1]]]),
            tags=None if self.tags is None else self.tags[kept],
        )
        return shorter.select(np.diff(shorter.offsets) > 0)

    def shards(self, tokens: int = SHARD_TOKENS) -> Iterator["Corpus"]:
        """Views of about so many tokens each, in whole utterances, that keep this vocabulary."""
        cuts = np.union1d(np.searchsorted(self.offsets, range(0, self.tokens, tokens)), [len(self)])
        for first, last in pairwise(cuts.tolist()):
            start, stop = self.offsets[first], self.offsets[last]
            gaps = self.gaps[slice(*np.searchsorted(self.gaps[:, 0], [first, last]))]
            yield replace(
                self,
                ids=self.ids[start:stop],
                offsets=self.offsets[first : last + 1] - start,
                gaps=gaps - np.array([first, start]),
                origin_ids=self.origin_ids[first:last],
                tags=None if self.tags is None else self.tags[start:stop],
            )

    def without_tags(self) -> "Corpus":
        """The corpus as a learner may see it."""
        return replace(self, tag_names=(), tags=None)

    def retag(self, categories: Mapping[str, str]) -> "Corpus":
        """The corpus with some tags renamed, and so perhaps merged."""
        renamed = pl.Series([categories.get(tag, tag) for tag in self.tag_names], dtype=pl.String)
        names, _, numbers = rank_words(renamed, self.tag_counts())
        return replace(self, tag_names=names, tags=np.append(numbers, UNTAGGED)[self.gold()])

    def gold(self, by: Gold = "token") -> Ints:
        """(tokens,) Each token's tag, or its word's commonest. Without tags, an error."""
        if self.tags is None or not self.tagged_tokens:
            raise WordkindError(
                "This needs gold tags, and the corpus has none. Give a tagged corpus (CHAT with "
                "%mor, CoNLL-U or word/TAG), or add --lexicon FILE with a word<TAB>tag on each "
                "line. If you gave --tagset or --lexicon, it matches nothing in this corpus."
            )
        return self.tags if by == "token" else self.type_tags()[self.ids]

    def tag_counts(self) -> Ints:
        """(tags,) The tokens of each gold tag."""
        return np.bincount(self.gold() + 1, minlength=len(self.tag_names) + 1)[1:]

    def type_tags(self) -> Ints:
        """(types,) Each word's commonest gold tag, or -1."""
        return commonest(self.ids, self.gold(), len(self.words))

    def describe(self) -> str:
        """The size of the corpus, in a phrase."""
        # Rounded down, so that 100% means every token.
        share = 1000 * self.tagged_tokens // max(self.tokens, 1) / 10
        tagged = f", {share:g}% tagged" if self.tagged_tokens else ""
        return (
            f"{counted(self.tokens, self.unit)} ({counted(len(self.words), 'type')}{tagged}) "
            f"in {counted(len(self), 'utterance')}"
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "files": len(self.account.files),
            "utterances": len(self),
            "tokens": self.tokens,
            "types": len(self.words),
            "tagged_tokens": self.tagged_tokens,
            "gaps": len(self.gaps),
        }

    def tables(self) -> list[Table]:
        sizes = self.to_dict()
        columns = [name.replace("_", " ") for name in sizes]
        note = f"Commonest {self.unit}s: {' '.join(self.words[:15])}. {self.account.describe()}"
        return [Table("Corpus", columns, [list(sizes.values())], note.strip())]


def rank_words(spellings: pl.Series, counts: Ints) -> tuple[list[str], Ints, Ints]:
    """Pool equal spellings and number them by falling count, then by spelling.

    Returns the words, their counts, and the new id of each spelling (-1 if it never occurs).
    """
    ranked = (
        pl.DataFrame({"word": spellings, "count": counts.astype(np.int64)})
        .group_by("word")
        .agg(pl.col("count").sum())
        .filter(pl.col("count") > 0)
        .sort("count", "word", descending=[True, False])
    )
    return ranked["word"].to_list(), ranked["count"].to_numpy(), find(spellings, ranked["word"])


def find(spellings: pl.Series, words: pl.Series) -> Ints:
    """The index of each spelling among distinct ``words``, or -1."""
    numbered = words.to_frame("word").with_row_index()
    found = spellings.to_frame("word").join(numbered, "word", "left", maintain_order="left")
    return found["index"].cast(pl.Int32).fill_null(-1).to_numpy(writable=True)


def match_words(spellings: Sequence[str], words: Sequence[str]) -> Ints:
    """The index of each spelling in another vocabulary, or -1.

    A spelling that is missing takes the first word that differs from it only in case, in the
    composition of its accents or in the shape of its apostrophes.
    """
    wanted, known = (pl.Series(names, dtype=pl.String) for names in (spellings, words))
    found = find(wanted, known)
    if (missing := found < 0).any():
        loose = _loosen(known)
        firsts = loose.arg_unique()
        near = find(_loosen(wanted.filter(missing)), loose[firsts])
        found[missing] = np.append(firsts.to_numpy().astype(np.int32), -1)[near]
    return found


def _loosen(words: pl.Series) -> pl.Series:
    return words.str.normalize("NFC").str.to_lowercase().str.replace_all("[’‘]", "'")
