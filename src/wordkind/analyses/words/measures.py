"""The measures of each word of one group. Every function gives columns with an item a word."""

import numpy as np
import polars as pl

from wordkind._runtime.allocator import release_memory
from wordkind.analyses.compare.scoring.cues import Predictor
from wordkind.analyses.compare.scoring.material import Material
from wordkind.analyses.compare.scoring.prediction import CONCENTRATION, DISCOUNT, Problem
from wordkind.analyses.ranking import by_frequency
from wordkind.arrays import Bools, Floats, Ints, commonest
from wordkind.counting.counts import OTHER
from wordkind.counting.windows import number_pairs
from wordkind.metrics.measures import contingency, ratio

SHOWN_FRAMES = 3
BLOCK_CELLS = 1 << 24
"""Tokens times categories that are predicted at a time, which bounds the memory."""
Columns = dict[str, Floats | Ints | pl.Series]


def measure_words(material: Material) -> pl.DataFrame:
    """A row a word, commonest first."""
    corpus, can_hold_out = material.sample.corpus, len(material.sample.unit_table) > 1
    columns: Columns = {"word": pl.Series(corpus.words, dtype=pl.String)}
    columns |= _frequency(material) | _position(material)
    for side, offset in ("left", -1), ("right", 1):
        columns |= _neighbours(material, side, material.bank((offset,)).codes)
    columns |= _frames(material)
    if material.categories and can_hold_out and np.any(material.targets >= 0):
        release_memory()
        columns |= _categorisation(material)
    return pl.DataFrame(columns).fill_nan(None)


def _sums(material: Material, values: Floats | Bools) -> Floats:
    corpus = material.sample.corpus
    return np.bincount(corpus.ids, values, len(corpus.words)).astype(float)


def _means(material: Material, values: Floats | Ints | Bools) -> Floats:
    """Each word's mean over those of its tokens whose value is not NaN."""
    numbers: Floats = values.astype(float)
    return ratio(_sums(material, np.nan_to_num(numbers)), _sums(material, np.isfinite(numbers)))


def _frequency(material: Material) -> Columns:
    corpus, words = material.sample.corpus, len(material.sample.corpus.words)
    categories = commonest(corpus.ids, material.targets, words)
    files = np.repeat(corpus.file_ids(), np.diff(corpus.offsets))
    number = int(files.max()) + 1
    transcripts = np.bincount(number_pairs(corpus.ids, files, number)[1] // number)
    return {
        "count": corpus.counts,
        "per_million": 1e6 * corpus.counts / corpus.tokens,
        "category": pl.Series([*material.labelling.names, None], dtype=pl.String)[categories],
        "letters": pl.Series(corpus.words, dtype=pl.String).str.len_chars(),
        "transcripts": transcripts,
        "transcript_share": transcripts / number,
    }


def _position(material: Material) -> Columns:
    corpus = material.sample.corpus
    lengths = np.diff(corpus.offsets)
    firsts, lasts = corpus.ids[corpus.offsets[:-1]], corpus.ids[corpus.offsets[1:] - 1]
    shares = {"initial_share": firsts, "final_share": lasts, "alone_share": firsts[lengths == 1]}
    return {
        "utterance_length": _means(material, np.repeat(lengths, lengths)),
        **{
            name: np.bincount(ids, minlength=len(corpus.words)) / corpus.counts
            for name, ids in shares.items()
        },
    }


def _neighbours(material: Material, side: str, codes: Ints) -> Columns:
    """How varied a word's neighbours on one side are, and how well they predict it."""
    corpus, words = material.sample.corpus, len(material.sample.corpus.words)
    numbers, pairs = number_pairs(codes, corpus.ids, words)
    counts, owners = np.bincount(numbers[numbers >= 0]), pairs % words
    shares = counts / np.bincount(owners, counts, words)[owners]
    diversity = np.bincount(owners, minlength=words)
    entropy = np.bincount(owners, -shares * np.log2(shares), words) + 0.0  # Never -0.0.
    probabilities = held_out_probabilities(corpus.ids, numbers, pairs // words, material.folds)
    return {
        f"{side}_diversity": diversity,
        f"{side}_entropy": np.where(diversity > 0, entropy, np.nan),
        f"{side}_predictability": _means(material, probabilities),
        f"{side}_surprisal": _means(material, -np.log2(probabilities)),
    }


def held_out_probabilities(ids: Ints, pairs: Ints, neighbours: Ints, folds: Ints) -> Floats:
    """(tokens,) The probability of each word given its neighbour, from the other folds, or NaN.

    ``pairs`` numbers each token's neighbour and word, and ``neighbours`` has each pair's neighbour.
    Counts are discounted toward the words' frequencies, as those of categories are.
    """
    probabilities, words = np.full(len(ids), np.nan), int(ids.max()) + 1
    shape = int(folds.max()) + 1, len(neighbours) + 1
    by_pair = contingency(folds, pairs + 1, shape)[:, 1:]
    by_word = contingency(folds, ids, (shape[0], words))
    for fold in range(shape[0]) if shape[0] > 1 else ():
        together, alone = (table.sum(axis=0) - table[fold] for table in (by_pair, by_word))
        tokens = np.flatnonzero((folds == fold) & (pairs >= 0))
        neighbour, counts = neighbours[pairs[tokens]], together[pairs[tokens]]
        prior = (alone[ids[tokens]] + 0.5) / (alone.sum() + 0.5 * words)
        unspent = CONCENTRATION + DISCOUNT * np.bincount(neighbours, together > 0)[neighbour]
        total = CONCENTRATION + np.bincount(neighbours, together)[neighbour]
        probabilities[tokens] = ((counts - DISCOUNT).clip(0) + unspent * prior) / total
    return probabilities


def _frames(material: Material) -> Columns:
    """Mintz's frames, of the words before and after, none across an utterance boundary."""
    corpus, words = material.sample.corpus, len(material.sample.corpus.words)
    within = Material(material.sample, material.labelling, material.settings, "stop")
    bank, width = within.bank((-1, 1)), len(within.bank((1,)).features)
    counts = np.bincount(bank.codes[bank.codes >= 0], minlength=len(bank.features))
    is_frequent = np.zeros(len(counts) + 1, bool)
    is_frequent[by_frequency(counts, material.settings.top)] = True
    numbers, pairs = number_pairs(bank.codes, corpus.ids, words)
    frames, owners = np.divmod(pairs, words)

    spelled = pl.Series(corpus.words, dtype=pl.String)
    fillings = pl.DataFrame(
        {
            "owner": owners,
            "frame": bank.features[frames],
            "count": np.bincount(numbers[numbers >= 0]),
        }
    )
    fillings = fillings.sort("owner", "count", "frame", descending=[False, True, False])
    fillings = fillings.filter(pl.int_range(pl.len()).over("owner") < SHOWN_FRAMES)
    before, after = (
        spelled[code + OTHER] for code in np.divmod(fillings["frame"].to_numpy(), width)
    )
    names = fillings.select("owner", name=before + " _ " + after)
    listed = names.group_by("owner").agg(pl.col("name").str.join("; "))
    return {
        "frames": np.bincount(owners, minlength=words),
        "frequent_frames": np.bincount(owners[is_frequent[frames]], minlength=words),
        "frequent_frame_share": _means(material, is_frequent[bank.codes]),
        "commonest_frames": pl.repeat(None, words, dtype=pl.String, eager=True).scatter(
            listed["owner"], listed["name"]
        ),
    }


def _categorisation(material: Material) -> Columns:
    """How well each context tells a word's category, in transcripts that were held out."""
    tokens, totals = np.flatnonzero(material.targets >= 0), _sums(material, material.targets >= 0)
    blocks = 1 + len(tokens) * material.categories // BLOCK_CELLS
    # Each block is spread over the whole corpus, since the cues are weighed within it.
    sums = [_block_sums(material, tokens[at::blocks]) for at in range(blocks)]
    return {name: ratio(np.sum([own[name] for own in sums], axis=0), totals) for name in sums[0]}


def _block_sums(material: Material, scored: Ints) -> dict[str, Floats]:
    problem = Problem(
        material.targets, material.categories, material.folds, material.weights, scored
    )
    sums = {}
    for suffix, as_new in ("", False), ("_as_new", True):
        predictor = Predictor(material, problem, as_new)
        for context in material.settings.context_names:
            for measure, values in _context_sums(predictor, context).items():
                sums[f"{measure}{suffix}_{context}"] = values
    return sums


def _context_sums(predictor: Predictor, context: str) -> dict[str, Floats]:
    corpus, expected = predictor.material.sample.corpus, predictor.predict(context)
    is_right = expected.T.take(predictor.truth) == expected.max(axis=1)
    ids = corpus.ids[predictor.problem.scored]
    return {
        measure: np.bincount(ids, values, len(corpus.words)).astype(float)
        for measure, values in [("accuracy", is_right), ("bits", predictor.gains(expected))]
    }
