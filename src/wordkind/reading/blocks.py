"""Turn passages into word ids, a few megabytes at a time. Blocks share nothing with each other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

import numpy as np
import polars as pl

from wordkind.arrays import Ints, offsets_of, spans
from wordkind.corpus.account import Omission, Origin
from wordkind.errors import WordkindError, option
from wordkind.formats import spelling
from wordkind.formats.options import ReadOptions
from wordkind.formats.passages import DROPPED, END, GAP, NEXT, SOFT_END, Passage
from wordkind.sources.limits import MAX_WORD

# Prefixes of words with capitals, until the whole corpus decides their case.
INITIAL, MEDIAL = "\n^", "\n~"

_WORD, _NOTHING, _END, _SOFT_END, _NEXT, _GAP, _DROPPED = range(7)
_MARKS = {"": _NOTHING, END: _END, SOFT_END: _SOFT_END, NEXT: _NEXT, GAP: _GAP, DROPPED: _DROPPED}

_respeller = cache(spelling.respeller)


@dataclass(frozen=True)
class Block:
    """Part of a corpus, with a vocabulary of its own in which a spelling may stand twice."""

    spellings: pl.Series
    counts: Ints
    ids: Ints
    offsets: Ints
    gaps: Ints
    origins: list[Origin]
    origin_ids: Ints
    tag_names: list[str]
    tags: Ints | None
    scheme: str
    omissions: list[Omission]


def encode(passages: Sequence[Passage], options: ReadOptions) -> Block:
    """Encode passages of one style."""
    style, as_text = passages[0].style, bool(passages[0].text)
    if as_text:
        tokens = pl.Series([passage.text for passage in passages]).str.split(" ").explode()
    else:
        tokens = _series([passage.tokens for passage in passages])
    spellings, ids = _factorise(tokens)
    del tokens
    if options.unit != "letter":
        _check_lengths(spellings, ids, passages)
    tag_names: list[str] = []
    tags = None
    if not as_text and options.unit != "letter":
        names, tags = _factorise(_series([passage.tags for passage in passages]))
        tag_names = (names if style.exact else names.str.normalize("NFC")).to_list()

    if not style.exact:
        spellings = spelling.normalise(spellings)
    letters = options.unit == "letter"
    written = style.prose or style.written
    punctuation = options.punctuation.replace("auto", "drop" if written or letters else "keep")
    respell = _respeller(
        prose=style.prose,
        split_spaces=as_text,
        punctuation=punctuation,
        letters=letters,
    )
    spellings, ids, tags = _expand(spellings, ids, tags, respell, every=letters)
    if options.case == "lower":
        spellings = spellings.str.to_lowercase()

    kinds = spellings.replace_strict(_MARKS, default=_WORD, return_dtype=pl.Int8).to_numpy()[ids]
    is_word = kinds == _WORD
    marks = np.flatnonzero(~is_word)
    kinds, positions = kinds[marks], marks - np.arange(len(marks))
    ids, tags = ids[is_word], None if tags is None else tags[is_word]

    lower = spellings.str.contains(r"^\p{Ll}").to_numpy()
    soft = np.flatnonzero((kinds == _SOFT_END) & (positions < len(ids)))
    kinds[soft] = np.where(lower[ids[positions[soft]]], _NOTHING, _END)
    offsets, gaps = _utterances(kinds, positions, len(ids))
    if options.case == "usual" or (options.case == "auto" and written):
        spellings = _mark_capitals(spellings, ids, offsets[:-1])

    origins = list(chain.from_iterable(passage.origins for passage in passages))
    dropped = np.bincount(np.cumsum(kinds == _NEXT)[kinds == _DROPPED] - 1)
    return Block(
        spellings=spellings,
        counts=np.bincount(ids, minlength=len(spellings)),
        ids=ids,
        offsets=offsets,
        gaps=gaps,
        origins=origins,
        origin_ids=np.searchsorted(positions[kinds == _NEXT], offsets[:-1], "right") - 1,
        tag_names=tag_names,
        tags=tags,
        scheme=style.scheme,
        omissions=[
            Omission("punctuation marks", origins[at].file, 0, int(dropped[at]))
            for at in np.flatnonzero(dropped)
        ],
    )


def _check_lengths(spellings: pl.Series, ids: Ints, passages: Sequence[Passage]) -> None:
    too_long = (spellings.str.len_chars() > MAX_WORD).to_numpy()
    # Text is split at the common spaces first, and at the rarer ones later.
    for at in np.flatnonzero(too_long).tolist():
        word = max(spellings[at].split(), key=len, default="")
        if len(word) > MAX_WORD:
            begun = (spellings == NEXT).to_numpy()[ids[: np.argmax(ids == at)]].sum()
            file = [origin.file for passage in passages for origin in passage.origins][begun - 1]
            raise WordkindError(
                f"{file} has a word of over {MAX_WORD:,} characters, which is the limit. It "
                f"begins {word[:30]!r}, and is probably encoded data or text without spaces. "
                f"Remove it, or use {option('unit', 'letter')}."
            )


def _series(lists: list[list[str]]) -> pl.Series:
    return pl.Series(list(chain.from_iterable(lists)), dtype=pl.String)


def _factorise(tokens: pl.Series) -> tuple[pl.Series, Ints]:
    """The distinct tokens, in no fixed order, and the index of each token among them."""
    categories = pl.Categories.random()
    coded = tokens.cast(pl.Categorical(categories))
    ids = coded.to_physical().to_numpy().astype(np.int32)
    return categories.to_series().fill_null(""), ids


def _expand(
    spellings: pl.Series,
    ids: Ints,
    tags: Ints | None,
    respell: Callable[[str], tuple[str, ...]],
    *,
    every: bool,
) -> tuple[pl.Series, Ints, Ints | None]:
    """Replace each token by what ``respell`` makes of it. Plain words need no call."""
    stays = spellings.is_in(list(_MARKS))
    if not every:
        stays |= spellings.str.contains(spelling.PLAIN_WORD)
    changed = np.flatnonzero(~stays.to_numpy())
    replacements = [respell(raw) or ("",) for raw in spellings[changed].to_list()]
    sizes = np.array([len(tokens) for tokens in replacements], np.int32)
    starts = np.arange(len(spellings), dtype=np.int32)
    starts[changed] = len(spellings) + offsets_of(sizes)[:-1]
    added = pl.Series(list(chain.from_iterable(replacements)), dtype=pl.String)
    spellings = pl.concat([spellings, added])
    if (sizes == 1).all():
        return spellings, starts[ids], tags
    lengths = np.ones(len(starts), np.int32)
    lengths[changed] = sizes
    lengths = lengths[ids]
    ids = spans(starts[ids], lengths).astype(np.int32)
    return spellings, ids, None if tags is None else np.repeat(tags, lengths)


def _utterances(kinds: Ints, positions: Ints, tokens: int) -> tuple[Ints, Ints]:
    """The offsets of the utterances that have words, and the gaps in them."""
    is_end = (kinds == _END) | (kinds == _NEXT)
    edges = np.append(positions[is_end], tokens)
    has_words = np.diff(edges) > 0
    owners = np.cumsum(is_end)[kinds == _GAP] - 1
    gaps = np.column_stack([np.cumsum(has_words)[owners] - 1, positions[kinds == _GAP]])
    return np.append(edges[:-1][has_words], tokens), np.unique(gaps[has_words[owners]], axis=0)


def _mark_capitals(spellings: pl.Series, ids: Ints, starts: Ints) -> pl.Series:
    """Prefix the words with capitals, as ``INITIAL`` at ``starts``. Changes ``ids``."""
    has_capital = spellings.str.contains(r"[\p{Lu}\p{Lt}]")
    starts = starts[has_capital.to_numpy()[ids[starts]]]
    initials, numbers = np.unique(ids[starts], return_inverse=True)
    ids[starts] = len(spellings) + numbers
    return pl.concat(
        [(MEDIAL + spellings).zip_with(has_capital, spellings), INITIAL + spellings[initials]]
    )
