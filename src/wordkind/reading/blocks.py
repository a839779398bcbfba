"""Turn passages into word ids, a few megabytes at a time. Blocks share nothing with each other."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from operator import attrgetter

import numpy as np
import polars as pl

from wordkind.arrays import Ints, offsets_of, spans
from wordkind.corpus.account import Omission, Origin
from wordkind.corpus.layers import GLOSSES, LEMMAS, MORPHEME_TAGS, MORPHEMES, TAGS, Layer
from wordkind.corpus.vocabulary import lowered
from wordkind.errors import WordkindError, option
from wordkind.formats import spelling
from wordkind.formats.options import ReadOptions
from wordkind.formats.orthography import DOTLESS_I, with_plain_quotes
from wordkind.formats.passages import BLANK, DROPPED, END, GAP, NEXT, SOFT_END, Passage
from wordkind.sources.limits import MAX_WORD

# Prefixes of words with capitals, until the whole corpus decides their case.
INITIAL, MEDIAL = "\n^", "\n~"

_WORD, _NOTHING, _END, _SOFT_END, _NEXT, _GAP, _DROPPED, _BLANK = range(8)
_MARKS = {
    "": _NOTHING,
    END: _END,
    SOFT_END: _SOFT_END,
    NEXT: _NEXT,
    GAP: _GAP,
    DROPPED: _DROPPED,
    BLANK: _BLANK,
}

SPLIT_CHARACTERS = 1 << 19
"""Text is split so much at a time, since its tokens take ten times its memory."""

_JOINT = f" {SOFT_END} "  # No list of tokens has this mark, and a quotation can span it.


@dataclass(frozen=True)
class Block:
    """Part of a corpus, with a vocabulary of its own in which a spelling may stand twice."""

    spellings: pl.Series
    counts: Ints
    ids: Ints
    offsets: Ints
    gaps: Ints
    blanks: Ints
    """The token before which each blank line stood, where those are marked."""
    origins: list[Origin]
    origin_ids: Ints
    layers: dict[str, Layer]
    places: Ints | None
    scheme: str
    omissions: list[Omission]


def encode(passages: Sequence[Passage], options: ReadOptions, *, compiled: bool = False) -> Block:
    """Encode passages of one style. ``compiled`` is quicker on text, once numba has loaded."""
    style, as_text = passages[0].style, bool(passages[0].text)
    by_letter = options.unit == "letter"
    spellings, ids = _raw_tokens(passages, compiled=compiled)
    if not by_letter:
        _check_lengths(spellings, ids, passages)
    layers = {} if as_text or by_letter else _layers(passages)
    places = _places(passages, spellings, ids)
    sources: Ints | None = None
    if layers or places is not None:
        sources = np.arange(len(ids), dtype=np.int32)
    if not style.exact:
        spellings = spelling.normalise(spellings)

    usual = "drop" if style.is_spelled or by_letter else "keep"
    respell = spelling.respeller(
        style,
        split_spaces=as_text,
        punctuation=options.punctuation.replace("auto", usual),
        by_letter=by_letter,
    )
    spellings, ids, sources = _expand(spellings, ids, sources, respell, every=by_letter)
    if options.case == "lower":
        spellings = lowered(spellings, dotless=DOTLESS_I in style.letters)

    kinds = spellings.replace_strict(_MARKS, default=_WORD, return_dtype=pl.Int8).to_numpy()[ids]
    is_word = kinds == _WORD
    marks = np.flatnonzero(~is_word)
    kinds, positions = kinds[marks], marks - np.arange(len(marks))
    ids = ids[is_word]
    if sources is not None:
        sources = sources[is_word]
        layers = {name: layer.take(sources) for name, layer in layers.items()}
        places = None if places is None else places[sources]
        if style.is_spelled:
            _clear_split_punctuation(layers, spellings, ids, sources)
    lower = spellings.str.contains(r"^\p{Ll}").to_numpy()
    soft = np.flatnonzero((kinds == _SOFT_END) & (positions < len(ids)))
    kinds[soft] = np.where(lower[ids[positions[soft]]], _NOTHING, _END)
    offsets, gaps = _utterances(kinds, positions, len(ids))
    if options.case == "usual" or (options.case == "auto" and style.is_spelled):
        spellings = _mark_capitals(spellings, ids, offsets[:-1])

    origins = list(chain.from_iterable(passage.origins for passage in passages))
    dropped = np.bincount(np.cumsum(kinds == _NEXT)[kinds == _DROPPED] - 1)
    return Block(
        spellings=spellings,
        counts=np.bincount(ids, minlength=len(spellings)),
        ids=ids,
        offsets=offsets,
        gaps=gaps,
        blanks=positions[kinds == _BLANK],
        origins=origins,
        origin_ids=np.searchsorted(positions[kinds == _NEXT], offsets[:-1], "right") - 1,
        layers=layers,
        places=places,
        scheme=style.scheme,
        omissions=[
            Omission("punctuation marks", origins[at].file, 0, int(dropped[at]))
            for at in np.flatnonzero(dropped)
        ],
    )


def _raw_tokens(passages: Sequence[Passage], *, compiled: bool) -> tuple[pl.Series, Ints]:
    """The distinct tokens as they stand, and the index of each token among them."""
    style = passages[0].style
    requote = partial(with_plain_quotes, letters=style.letters) if style.is_spelled else str
    if passages[0].text:
        texts = (requote(passage.text) for passage in passages)
        if compiled:
            from wordkind.reading.numbering import number_tokens

            return number_tokens(texts)
        return _factorise(pl.Series([part]).str.split(" ")[0] for part in _parts(texts))
    if style.is_spelled:
        return _factorise(_series([requote(_JOINT.join(p.tokens)).split(_JOINT) for p in passages]))
    return _factorise(_series([passage.tokens for passage in passages]))


def _layers(passages: Sequence[Passage]) -> dict[str, Layer]:
    """The raw tokens' tags and details. The value "" is none."""
    columns = {TAGS: _series([passage.tags for passage in passages])}
    if details := [detail for passage in passages for detail in passage.details]:
        for name in (MORPHEMES, GLOSSES, MORPHEME_TAGS, LEMMAS):
            columns[name] = pl.Series(list(map(attrgetter(name), details)), dtype=pl.String)
    layers = {}
    for name, column in columns.items():
        values, codes = _factorise(column)
        values = values if passages[0].style.exact else values.str.normalize("NFC")
        layers[name] = Layer([*values, ""], codes)
    return layers


def _places(passages: Sequence[Passage], spellings: pl.Series, ids: Ints) -> Ints | None:
    """(raw tokens, 2) The line and the item of each, if the passages have them."""
    if passages[0].details:
        return np.array([detail[:2] for p in passages for detail in p.details], np.int32)
    pieces = [
        np.column_stack([p.lines, p.first_item + np.arange(len(p.lines))])
        for p in passages
        if p.lines is not None
    ]
    if not pieces:
        return None
    is_chunk = np.array([bool(raw.strip()) and raw not in _MARKS for raw in spellings])
    places = np.zeros((len(ids), 2), np.int32)
    places[is_chunk[ids]] = np.concatenate(pieces)
    return places


def _clear_split_punctuation(
    layers: dict[str, Layer], spellings: pl.Series, ids: Ints, sources: Ints
) -> None:
    """The tag and the gloss of ``dog,`` are those of the word, not of the comma."""
    is_mark = ~spellings.str.contains(r"[\p{L}\p{N}]").to_numpy()[ids]
    has_word = np.bincount(sources, ~is_mark)[sources] > 0
    for layer in layers.values():
        layer.codes[is_mark & has_word] = len(layer.values) - 1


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


def _parts(texts: Iterable[str]) -> Iterator[str]:
    """The same tokens in texts of a like size: short ones are joined, and long ones cut."""
    held: list[str] = []
    room = SPLIT_CHARACTERS
    for text in texts:
        start = 0
        while (stop := text.find(" ", start + max(room, 0))) >= 0:
            yield " ".join([*held, text[start:stop]])
            held, room, start = [], SPLIT_CHARACTERS, stop + 1
        held.append(text[start:])
        room -= len(text) - start
    yield " ".join(held)


def _factorise(tokens: pl.Series | Iterator[pl.Series]) -> tuple[pl.Series, Ints]:
    """The distinct tokens, in no fixed order, and the index of each token among them."""
    categories = pl.Categories.random()
    parts = [tokens] if isinstance(tokens, pl.Series) else tokens
    # The categories last only as long as a series has them.
    coded = [part.cast(pl.Categorical(categories)) for part in parts]
    ids = np.concatenate([part.to_physical().to_numpy() for part in coded], dtype=np.int32)
    return categories.to_series().fill_null(""), ids


def _expand(
    spellings: pl.Series,
    ids: Ints,
    sources: Ints | None,
    respell: Callable[[str], tuple[str, ...]],
    *,
    every: bool,
) -> tuple[pl.Series, Ints, Ints | None]:
    """Replace each token by what ``respell`` makes of it. Plain words need no call.

    ``sources`` has the raw token that each token comes from, and is kept in step.
    """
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
        return spellings, starts[ids], sources
    lengths = np.ones(len(starts), np.int32)
    lengths[changed] = sizes
    lengths = lengths[ids]
    ids = spans(starts[ids], lengths).astype(np.int32)
    return spellings, ids, None if sources is None else np.repeat(sources, lengths)


def _utterances(kinds: Ints, positions: Ints, tokens: int) -> tuple[Ints, Ints]:
    """The offsets of the utterances that have words, and the gaps in them."""
    is_end = (kinds == _END) | (kinds == _NEXT) | (kinds == _BLANK)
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
