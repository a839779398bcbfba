"""What a comparison did, as a paragraph for a paper."""

import polars as pl

from wordkind.analyses.compare.categories import Labelling
from wordkind.analyses.compare.cues import ENDING_LETTERS, REACH
from wordkind.analyses.compare.information import PREDICTED_WORDS, SCORED_TOKENS
from wordkind.analyses.compare.learners import FEATURES, LEAST_UPDATES, TARGETS
from wordkind.analyses.compare.settings import CompareOptions
from wordkind.errors import counted, listing

CITATIONS = (
    "Finch, S. and Chater, N. (1991). A hybrid approach to the automatic learning of linguistic "
    "categories.",
    "Mintz, T. H. (2003). Frequent frames as a cue for grammatical categories in child directed "
    "speech.",
    "Monaghan, P. and Christiansen, M. H. (2004). What distributional information is useful and "
    "usable for language acquisition?",
    "Nadeau, C. and Bengio, Y. (2003). Inference for the generalization error.",
    "Petrov, S., Das, D. and McDonald, R. (2012), for the universal tag set.",
    "MacWhinney, B. (2000). The CHILDES Project, for any corpus from TalkBank.",
)
_ANALYSES = {
    "frames": (
        "The {top} commonest frames of the training folds were scored by coverage, and by accuracy "
        "and completeness over pairs of a held-out and a training token (Mintz, 2003)."
    ),
    "network": (
        "A network with ten hidden units predicted each token's category from its context "
        "(Monaghan and Christiansen, 2004), after five epochs or, if that is more, about "
        f"{LEAST_UPDATES:,} updates."
    ),
    "clustering": (
        f"Up to {TARGETS} common words were clustered into {{classes}} classes by the rank "
        f"correlation of their counts in the {FEATURES} commonest contexts, with average linkage "
        "(Finch and Chater, 1991); rarer words were placed by their contexts, and each class was "
        "named by its commonest training category."
    ),
    "information": (
        "Bits are the fall in cross-entropy from the categories' frequencies to discounted counts "
        f"of the cue, on up to {SCORED_TOKENS:,} held-out tokens a group; separate words were "
        "combined log-linearly, with weights fitted on other folds. Without tags the target was "
        f"the word, among the {PREDICTED_WORDS} commonest."
    ),
    "search": (
        f"Every context within {REACH} words each side was ranked by bits, with substitute words "
        "(predicted from the surrounding bigrams and trigrams) and with the last one to "
        f"{ENDING_LETTERS} letters, judged from the other words that share them."
    ),
    "curves": (
        "Learning curves give the balanced accuracy of such counts among nouns, verbs and "
        "adjectives, from random utterances of the training folds."
    ),
}
_STATISTICS = (
    "Pooled scores are means over groups. Intervals are from the jackknife with Student's t, "
    "leaving out one child at a time where there are at least three, and otherwise one transcript "
    "(or, with fewer than three of those, a tenth of the text). Where those units also trained "
    "each other's models, errors were widened (Nadeau and Bengio, 2003; for frames, as for pairs). "
    "Contexts were compared by paired tests over the same units, with Holm's correction within "
    "each measure."
)


def methods(settings: CompareOptions, groups: pl.DataFrame, tags: Labelling, unit: str) -> str:
    """The paragraph. ``groups`` has the size of each sample."""
    sizes, by = groups["sampled"].drop_nulls(), str(settings.by).split(",")
    sentences = [
        f"The corpus was divided by {listing(by)}, which gave {counted(len(sizes), 'group')} "
        "large enough to judge."
    ]
    if "age" in by:
        sentences.append(f"Ages were {settings.ages}, in steps of {settings.age_bin} months.")
    sentences.append(
        f"Each group was subsampled to about {round(sizes.to_numpy().mean(), -2):,.0f} {unit}s, "
        "as one unbroken stretch from every transcript."
        if settings.equal
        else "The groups were not brought to one size, so size is confounded with them."
    )
    if tags.names:
        sentences.append(
            f"There were {len(tags.names)} categories ({tags.tagset}), and each {settings.basis} "
            "counted once."
        )
    sentences.append(f"Every score is on held-out transcripts, in up to {settings.folds} folds.")
    sentences.append(
        "No frame crossed an utterance boundary; for the other analyses the boundary was a symbol."
        if settings.boundaries == "auto"
        else f"Utterance boundaries were treated as '{settings.boundaries}'."
    )
    sentences += [
        text.format_map(settings.to_dict())
        for analysis, text in _ANALYSES.items()
        if settings.runs(analysis)
    ]
    return " ".join([*sentences, _STATISTICS])
