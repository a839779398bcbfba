"""Map the tags of every scheme to one common set."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from wordkind.analyses.ranking import by_frequency
from wordkind.arrays import Floats, Ints
from wordkind.corpus.corpus import UNTAGGED, Corpus
from wordkind.corpus.vocabulary import find
from wordkind.errors import WordkindError, counted, listing, option
from wordkind.formats.chat.tiers import vote_for_mor
from wordkind.metrics.measures import contingency
from wordkind.progress import log
from wordkind.reading.tagsets import BUILT_IN, Tagset

COMMON = "universal"
UNMAPPED = "tags as they stand"
FITTING_SHARE = 0.8
"""A tag set fits a corpus if it has a category for this share of the tagged tokens."""
MAX_CATEGORIES = 100
"""Tables have a column for each, so rarer tags than these are left without a category."""
MIN_TAGGED = 500
"""A group with fewer tagged tokens is judged as an untagged one is."""
NOUN, VERB, ADJECTIVE = ("noun", "n"), ("verb", "v"), ("adj", "adjective")
MOR_FORMATS = ("CHAT", "TalkBank XML")
AFFIX = "affix"
"""The tag of an affix in %mor. Tag sets are of words, so under any of them it stays a category."""


@dataclass(frozen=True)
class Labelling:
    """Tag ``t`` has category ``names[of_tag[t]]``, or -1. Categories go by falling count."""

    tagset: str
    names: list[str]
    of_tag: Ints

    @classmethod
    def of(cls, tagset: str, categories: Sequence[str], counts: Ints) -> "Labelling":
        """The labelling that gives each tag its category, or none for ""."""
        totals = dict.fromkeys(sorted(set(categories) - {""}), 0)
        for category, count in zip(categories, counts.tolist(), strict=True):
            if category:
                totals[category] += count
        names = sorted(totals, key=lambda name: -totals[name])[:MAX_CATEGORIES]
        of_tag = [names.index(name) if name in names else UNTAGGED for name in categories]
        return cls(tagset, names, np.array(of_tag, np.int32))

    def targets(self, corpus: Corpus) -> Ints:
        """(tokens,) Each token's category, or -1."""
        if corpus.tags is None or not self.names:
            return np.full(corpus.tokens, UNTAGGED, np.int32)
        return np.append(self.of_tag, np.int32(UNTAGGED))[corpus.tags]

    def named(self, *names: str) -> int | None:
        """The category that has one of these names, in any case."""
        lower = [name.lower() for name in self.names]
        return next((lower.index(name) for name in names if name in lower), None)

    def fits(self, corpus: Corpus) -> bool:
        """Whether enough tokens have a category to judge by."""
        return bool(np.count_nonzero(self.targets(corpus) >= 0) >= MIN_TAGGED)


UNTAGGED_CORPUS = Labelling(UNMAPPED, [], np.empty(0, np.int32))
"""The labelling of a corpus that has too few tags to judge by."""


def with_schemes(corpus: Corpus) -> Corpus:
    """The corpus with each tag as ``scheme<TAB>tag``, for ``part`` differs between MOR and UD."""
    if corpus.tags is None:
        return corpus
    names, lengths, files = corpus.tag_names, np.diff(corpus.offsets), corpus.file_ids()
    is_mor = _votes_for_mor(corpus) > 0
    languages, of_origin = np.unique([o.language for o in corpus.origins], return_inverse=True)
    schemes = ["ud", *(f"mor:{language}" for language in languages)]
    of_utterance = np.where(is_mor[files], of_origin[corpus.origin_ids] + 1, 0)
    tags = corpus.tags + len(names) * np.repeat(of_utterance, lengths)
    both = [f"{scheme}\t{tag}" for scheme in schemes for tag in names]
    return corpus.with_tags(both, np.where(corpus.tags >= 0, tags, UNTAGGED).astype(np.int32))


def _votes_for_mor(corpus: Corpus) -> Floats:
    """(files,) Positive where a file's tags are MOR's, and negative where they are UD's."""
    votes = np.array([*map(vote_for_mor, corpus.tag_names), 0])[corpus.tags]
    return np.bincount(np.repeat(corpus.file_ids(), np.diff(corpus.offsets)), votes).astype(float)


def require_morphemes(corpus: Corpus, utterances: pl.DataFrame) -> None:
    """Refuse to take lemmas for morphemes, which is all that a %mor tier in UD's style has."""
    if corpus.unit != "morpheme" or corpus.tags is None:
        return
    with_mor = [file.name for file in corpus.account.files if file.format in MOR_FORMATS]
    is_ud = pl.Series(_votes_for_mor(corpus)[corpus.file_ids()] < 0)
    if len(lemmas := utterances.filter(is_ud, pl.col("file").is_in(with_mor))):
        raise WordkindError(
            f"In {listing(lemmas['corpus'].unique(maintain_order=True))}, the %mor tier of "
            f"{counted(lemmas['file'].n_unique(), 'file')} has lemmas and features in the style of "
            f"Universal Dependencies, and no affixes. {option('unit', 'morpheme')} would take "
            f"those lemmas for morphemes. Use {option('unit', 'word')}, or give only corpora whose "
            "%mor marks affixes, as in n|dog-PL."
        )


def labellings(corpus: Corpus, asked: str | Mapping[str, str] | None) -> list[Labelling]:
    """The labelling to use, and after it the others that fit these tags."""
    if corpus.tags is None:
        return [UNTAGGED_CORPUS]
    counts = corpus.tag_counts()
    tags = [name.split("\t", 1) for name in corpus.tag_names]
    fitting = []
    first = asked or COMMON
    for name in [first, *(name for name in dict.fromkeys([COMMON, *BUILT_IN]) if name != first)]:
        tagset = Tagset.load(name)
        categories = [
            (tagset.category(scheme, tag) or (AFFIX.upper() if tag == AFFIX else "")) if n else ""
            for (scheme, tag), n in zip(tags, counts, strict=True)
        ]
        # A file's name would tie the results to where the file is kept.
        labelling = Labelling.of(
            str(name) if str(name) in BUILT_IN else "your tag set", categories, counts
        )
        if name == asked or counts[labelling.of_tag >= 0].sum() >= FITTING_SHARE * counts.sum():
            fitting.append(labelling)
    own = [tag if n else "" for (_, tag), n in zip(tags, counts, strict=True)]
    unmapped = Labelling.of(UNMAPPED, own, counts)
    if asked or (fitting and fitting[0].tagset == COMMON):
        return [*fitting, unmapped]
    log.warning("The tag set %s does not fit these tags, so they stand as they are.", COMMON)
    return [unmapped, *fitting]


def tag_map(corpus: Corpus, labelling: Labelling, corpora: pl.Series) -> pl.DataFrame:
    """The category and the tokens of each tag in each corpus. ``corpora`` has each utterance's."""
    rows = []
    if corpus.tags is not None:
        names = corpora.unique(maintain_order=True)
        owners = np.repeat(find(corpora, names), np.diff(corpus.offsets))
        shape = len(names), len(corpus.tag_names) + 1
        counts = contingency(owners, corpus.tags + 1, shape)[:, 1:]
        tags = [name.split("\t", 1)[1] for name in corpus.tag_names]
        categories = [*labelling.names, ""]
        for name, row in zip(names, counts, strict=True):
            used = by_frequency(row)
            rows += [(name, tags[t], categories[labelling.of_tag[t]], int(row[t])) for t in used]
    schema = {"corpus": str, "tag": str, "category": str, "tokens": int}
    return pl.DataFrame(rows, schema=schema, orient="row")
