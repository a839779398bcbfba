"""The sections of a comparison's report, in order."""

from collections.abc import Iterator, Sequence

import polars as pl

from wordkind.analyses.compare.sounds import SOUND
from wordkind.analyses.compare.writeup import cue_tables, figures, sensitivity, tables
from wordkind.analyses.compare.writeup.view import HEADLINES, TREATMENTS, View
from wordkind.report.study import Figure, Findings, Points, Section
from wordkind.results import Table

_TERMS = {
    "held out": "scored on transcripts that were not learned from",
    "noise": "the same speech, with the words of each transcript shuffled",
    "guessing": "always answering the commonest category",
    "contrast": "two contexts, compared by one measure",
    "reliable": (
        "p < .05 after Holm's correction. The higher context must also be above noise and "
        "guessing, and stay higher once each one's score on noise is taken off"
    ),
    "leads": "is reliably above every other context",
}
_FEW_CHILDREN = (
    "With fewer than three children, intervals and tests are over transcripts or stretches of "
    "text. They then speak of those speakers alone, not of a language."
)
_TESTS = (
    "A difference is the first less the second. The effect size dz is t over the square root of "
    "the number of children or transcripts.\n"
    "“p beyond noise” tests two things: that the difference remains once each side's score on "
    "noise is taken off, and that the higher context is above noise and guessing. “p (Holm)” "
    "corrects the larger of the two p values for the other contrasts of its measure."
)
_GROUP_TESTS = (
    "Groups are compared within the children or transcripts that they share, and otherwise by "
    "Welch's test. A test across transcripts speaks of these speakers alone, not of a language or "
    "of children in general."
)
_SOUNDS = (
    " Sound is five cues together: length in phonemes, syllables, the stressed syllable, the "
    "onset (the sounds before the first vowel) and the final sound."
)


def findings(
    view: View, conclusions: Sequence[Points], overview: Sequence[Table], tags: pl.DataFrame
) -> Findings:
    """The terms, and each section that has something to show."""
    found, design = Findings(), view.design
    found.define(*view.contexts)
    found.terms |= {HEADLINES[name].label: HEADLINES[name].meaning for name in view.measures}
    varied = ["mark", "stop", "ignore"] if design.settings.runs("sensitivity") else []
    for name, meaning in TREATMENTS.items():
        if name in (*view.treatments, *varied):
            found.terms[f"boundaries {name}"] = meaning
    found.terms |= _TERMS

    lead = list(design.cautions)
    if any(scope.across != "children" for scope in view.scopes):
        lead.append(_FEW_CHILDREN)
    if design.too_small:
        lead.append(f"Too small to judge, and not scored: {'; '.join(design.too_small)}.")
    found.exhibits.append(Section("What came out", "\n".join(lead), points=conclusions))
    found.exhibits += figures.contexts(view)
    found.exhibits += [table for table in overview if table.rows]
    for section, contents in _sections(view, tags):
        if shown := [item for item in contents if isinstance(item, Figure) or item.rows]:
            found.exhibits += [section, *shown]
    return found


def _sections(view: View, tags: pl.DataFrame) -> Iterator[tuple[Section, list[Table | Figure]]]:
    design, scopes = view.design, view.scopes
    labelling = design.speech.labelling
    lead = (
        "Every contrast was tested again, with one choice at a time made differently: the size of "
        "the sample, or the boundaries. Frames and bits were also scored under other tag sets, and "
        "by both tokens and types. The number of frames was varied too."
    )
    yield Section("Sensitivity", lead), [*figures.by_size(view), sensitivity.reversals(view)]
    yield (
        Section("The scores under each choice", folded=True),
        [sensitivity.under_choices(view, scope, name) for scope in scopes for name in view.tested],
    )
    lead = "A frame can be accurate because it is narrow, so read the two together."
    yield Section("Accuracy and coverage", lead), [*figures.accuracy_against_coverage(view)]
    yield Section("By age"), [*figures.by_age(view)]
    lead = "An unseen word is one that the training transcripts do not have."
    yield (
        Section("By the frequency of the word", lead, folded=True),
        [tables.by_frequency(view, name) for name in view.measures],
    )
    lead = (
        "It hears the speech once, in order, remembers few contexts, and knows the category of "
        "only a few nouns and verbs. Each word is scored before it is learned from."
    )
    yield Section("A learner with a child's limits", lead), [*figures.incremental(view)]
    lead = (
        "A cue in the word itself, such as its ending, is judged by the other words that have it, "
        "as for a word never heard before. On noise each word has another's form. These intervals "
        "also allow for the luck of which words the language has."
    ) + _SOUNDS * any(SOUND in sample.cues for sample in design.samples.values())
    yield (
        Section("Cues beyond neighbours", lead),
        [cue_tables.cues_alone(view), cue_tables.cues_added(view)],
    )
    lead = (
        "Substitutes are the words that could fill the slot. The map of tags, under The data, says "
        "what each category holds. The ranking is by estimates, and is not a test."
    )
    yield (
        Section("The most informative cue", lead if labelling.names else "", folded=True),
        [
            *figures.context_by_category(view, labelling.names),
            *cue_tables.rankings(view),
            cue_tables.best_by_category(view, labelling.names),
        ],
    )
    lead = "Balanced accuracy counts each category as much as the others."
    yield (
        Section("How much speech each cue needs", lead),
        [*figures.learning_curves(view), cue_tables.speech_needed(view)],
    )
    yield (
        Section("Tests between contexts", _TESTS, folded=True),
        [*map(tables.context_tests, scopes)],
    )
    yield Section("Tests between groups", _GROUP_TESTS, folded=True), [*tables.group_tests(view)]
    teacher = design.settings.train_on
    yield (
        Section(
            f"Each group, trained on itself and on {teacher}" if teacher else "Each group",
            folded=True,
        ),
        [tables.each_group(view, name) for name in view.tested if len(design.samples) > 1],
    )
    corpus = design.speech.corpus
    lead = f"The reading gave {corpus.describe()}. {corpus.account.describe()}".strip()
    yield (
        Section("The data", lead, folded=True),
        [tables.sizes(view), tables.left_out(view), tables.tag_map(tags, labelling.tagset)],
    )
