"""What a comparison did, as paragraphs for a paper. Only what gave results is described."""

from collections.abc import Iterator

import polars as pl

from wordkind.analyses.compare.categories import COMMON, MOR_FORMATS
from wordkind.analyses.compare.scoring.clustering import FEATURES, TARGETS
from wordkind.analyses.compare.scoring.information import PREDICTED_WORDS, SCORED_TOKENS
from wordkind.analyses.compare.scoring.material import FEW_FOLDS, REACH
from wordkind.analyses.compare.scoring.networks import LEAST_UPDATES, MAX_EPOCHS
from wordkind.analyses.compare.settings import CMUDICT, SENSITIVITY, TRANSFER
from wordkind.analyses.compare.sounds import SOUND
from wordkind.analyses.compare.word_cues import ENDING, ENDING_LETTERS
from wordkind.analyses.compare.writeup.view import TREATMENTS, View
from wordkind.counting.context import Context
from wordkind.errors import counted
from wordkind.provenance import VERSION
from wordkind.report import citations
from wordkind.report.study import in_prose

# Each work is cited if the text has these words.
_CITED = {
    "Christophe, 2021": citations.BRUSINI,
    "CMU Pronouncing": citations.CMUDICT,
    "Chater, 1991": citations.FINCH,
    "Holm, 1979": citations.HOLM,
    "MacWhinney, 2000": citations.CHILDES,
    "Mintz, 2003": citations.MINTZ,
    "Christiansen, 2004": citations.MONAGHAN_2004,
    "Christiansen, 2005": citations.MONAGHAN_2005,
    "Bengio, 2003": citations.NADEAU,
    "McDonald, 2012": citations.PETROV,
}
_LEFT_OUT = {"children": "child", "transcripts": "transcript", "stretches": "tenth of a text"}
_VARIED = {
    "size": "smaller samples",
    "boundaries": "other treatments of boundaries",
    "tagset": "other tag sets",
    "basis": "counts of both tokens and types",
    "frames": "other numbers of frames",
}


def methods(view: View) -> tuple[str, list[str]]:
    """The paragraphs, a line each, and the works that they cite."""
    text = "\n".join(" ".join(part(view)) for part in (_data, _analyses, _statistics))
    return text, [work for words, work in _CITED.items() if words in text]


def _data(view: View) -> Iterator[str]:
    design = view.design
    speech, settings = design.speech, design.settings
    corpora = speech.utterances["corpus"].unique(maintain_order=True)
    is_chat = any(file.format in MOR_FORMATS for file in speech.corpus.account.files)
    yield (
        f"We analysed {in_prose(corpora)}{', in CHAT (MacWhinney, 2000),' * is_chat} with "
        f"wordkind {VERSION}: {speech.corpus.describe()}."
    )
    roles = speech.utterances.filter(pl.col("role") != "")["role"].unique().sort()
    if len(roles):
        yield f"The speakers' roles were {in_prose(roles)}."
    for name in ("younger_than", "older_than"):
        if age := getattr(speech.reading, name):
            yield f"Only speech to children {name.replace('_', ' ')} {age} was read."
    groups = counted(len(design.samples), "group")
    yield f"Division by {in_prose(design.by)} gave {groups} large enough to judge."
    is_cumulative = "age" in design.by and settings.ages == "cumulative"
    if "age" in design.by:
        how = "each with all the speech up to its end" if is_cumulative else "each by itself"
        yield f"Ages were in bins of {settings.age_bin} months, {how}."
    oldest = {group: s.corpus.tokens for group, s in design.samples.items() if not group.within}
    if any(tokens < group.tokens for group, tokens in oldest.items()):
        size = round(sum(oldest.values()) / len(oldest), -2)
        which = "The speech up to the oldest age" if is_cumulative else "Each group"
        yield (
            f"{which} was subsampled to about {size:,.0f} {view.unit}, as one unbroken stretch "
            "from every transcript."
        )
    elif len(oldest) > 1 and not settings.equal:
        yield "The groups were not brought to one size, so size is confounded with them."
    labelling = speech.labelling
    if any(labelling.fits(sample.corpus) for sample in design.samples.values()):
        source = "a lexicon" if speech.reading.lexicon else "the corpus's tags"
        tagset = "the universal tag set of Petrov, Das and McDonald, 2012"
        yield (
            f"There were {len(labelling.names)} categories, from {source} "
            f"({tagset if labelling.tagset == COMMON else labelling.tagset}), and each "
            f"{settings.basis} counted once."
        )


def _analyses(view: View) -> Iterator[str]:
    settings, results = view.design.settings, view.summary.results
    done, measures = set(results["analysis"].unique()), set(results["measure"].unique())
    meanings = (f"{name} ({Context.parse(name).meaning})" for name in view.contexts)
    yield f"The contexts of a word x were {in_prose(meanings)}."
    if "frames" in done:
        scores = ", and by accuracy and completeness over pairs of a held-out and a training token"
        yield (
            f"The {settings.top} commonest frames of each context were scored by coverage"
            f"{scores * ('frame_accuracy' in measures)} (Mintz, 2003)."
        )
    if "network" in done:
        yield (
            "A network with ten hidden units predicted each token's category from its context "
            "(Monaghan and Christiansen, 2004), after five epochs or, if that was more, about "
            f"{LEAST_UPDATES:,} updates in at most {MAX_EPOCHS} epochs."
        )
    if "clustering" in done:
        yield (
            f"Up to {TARGETS} common words were clustered into {settings.classes} classes by the "
            f"rank correlation of their counts in the {FEATURES} commonest contexts, with average "
            "linkage (Finch and Chater, 1991); rarer words were placed by their contexts, and each "
            "class was named by its commonest training category."
        )
    if measures & {"bits", "word_bits"}:
        yield (
            "Bits are the fall in cross-entropy from the target's frequencies to discounted counts "
            "of the cue; separate cues were combined log-linearly, with weights fitted on other "
            "folds."
        )
    if "word_bits" in measures:
        yield f"Without tags the target was the word, among the {PREDICTED_WORDS} commonest."
    if "incremental" in done:
        known = f"the {settings.known} commonest nouns and as many verbs"
        yield (
            "An incremental learner, after the semantic seed model (Brusini, Seminck, Amsili and "
            "Christophe, 2021), heard each child's speech in each group once, in order of age. "
            "It knew "
            f"{'a given list of nouns and verbs' if settings.known_words else known}, counted the "
            f"contexts of those words, kept the {settings.memory} most recent contexts, and judged "
            "other nouns and verbs by naive Bayes before learning from them. "
            "Auxiliaries, copulas and names were not scored, where the tags tell them apart."
        )
    yield from _cues(view, done)
    if "curves" in done:
        named = results.filter(measure="balanced_accuracy")["category"].unique(maintain_order=True)
        yield (
            f"Learning curves give the balanced accuracy of counts among {in_prose(named[1:])}, "
            "from random utterances of the training folds."
        )
    if TRANSFER in done:
        yield (
            f"Other groups were also tested on what was learned from {settings.train_on}, and "
            "those scores were paired with their own."
        )
    treatments = {settings.boundaries_for(name) for name in done - {SENSITIVITY, TRANSFER}}
    if len(treatments) > 1:
        yield f"Frames were scored {TREATMENTS['stop']}, and all else {TREATMENTS['mark']}."
    else:
        yield f"All was scored {TREATMENTS[treatments.pop()]}."
    varied = set(results.filter(analysis=SENSITIVITY)["condition"].str.extract(r"^(\w+)="))
    choices = {name: how for name, how in _VARIED.items() if name in varied}
    if of_all := [choices.pop(name) for name in ("size", "boundaries") if name in choices]:
        yield f"The main analyses were repeated with {' and '.join(of_all)}."
    if choices:
        yield f"Frames and bits were also scored with {in_prose(choices.values())}."
    if SENSITIVITY in done and any(own.is_one_of_many for own in view.design.samples.values()):
        yield f"Where many children were pooled, those repeats held out {FEW_FOLDS} of the folds."


def _cues(view: View, done: set[str]) -> Iterator[str]:
    design = view.design
    cues = set(view.summary.results["context"].unique())
    if "search" in done:
        others = ", with substitute words (predicted from the surrounding bigrams and trigrams),"
        yield (
            f"Every context within {REACH} words each side{others * ('substitutes' in cues)} was "
            f"ranked by bits, on up to {SCORED_TOKENS:,} held-out tokens a group."
        )
    if ENDING in cues:
        yield (
            f"Endings were the last 1 to {ENDING_LETTERS} letters. Cues in a word's own form "
            "were judged from the other words that share them."
        )
    if SOUND in cues:
        is_cmu = design.settings.pronunciations == CMUDICT
        yield (
            "Cues from sound (compare Monaghan, Chater and Christiansen, 2005) were length in "
            "phonemes, syllables, the stressed syllable, the onset and the final sound, from "
            f"{'the CMU Pronouncing Dictionary' if is_cmu else 'a pronouncing lexicon'}."
        )
    if own := [name for name in design.sources.own if name in cues]:
        yield f"Our own cues were {in_prose(own)}."


def _statistics(view: View) -> Iterator[str]:
    design, summary = view.design, view.summary
    across = [own for own in _LEFT_OUT if own in summary.results["across"]]
    held = "stretches of text" if across == ["stretches"] else "transcripts"
    if set(summary.results["analysis"].unique()) != {"incremental"}:
        yield f"Models were scored on held-out {held}, in up to {design.settings.folds} folds."
    yield (
        "Each score's baseline is the same procedure's score with the words shuffled within those "
        f"{held}."
    )
    if sum(group.within is None for group in design.samples) > 1:
        yield "Pooled scores are means over groups."
    first, *others = (_LEFT_OUT[name] for name in across)
    yield (
        f"Intervals are from the jackknife with Student's t, leaving out one {first} at a time"
        + "".join(f" or, where those were fewer than three, one {name}" for name in others)
        + ". Where those also trained each other's models, the error was the larger of this and "
        "that between folds, and was widened (Nadeau and Bengio, 2003)."
    )
    if "cues" in summary.results["analysis"]:
        yield "For cues in a word's form, the error across word types was added to that error."
    if len(summary.tests):
        yield (
            "Contexts were compared with noise and with each other by paired t tests. One was "
            "taken to be ahead only if it was above noise and above always guessing the commonest "
            "category, and its lead held both as it stood and "
            "net of the baselines, after correction within each measure (Holm, 1979)."
        )
    if len(summary.group_tests):
        yield (
            "Groups were compared likewise: by paired tests where they shared children or "
            "transcripts, and otherwise by Welch's test."
        )
