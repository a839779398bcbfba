"""The sections of a comparison's report, in order."""

from collections.abc import Iterator, Sequence

from wordkind.analyses.compare import figures, tables
from wordkind.analyses.compare.view import Scope, View
from wordkind.report.study import Figure, Section
from wordkind.results import Table

_NOTATION = (
    "x is the word, and A and B are its neighbours. AxB takes both as one frame, and A+B takes "
    "each by itself. In offsets, & joins and a comma separates."
)
_FEW_CHILDREN = (
    "With fewer than three children, intervals and tests are over transcripts or stretches of "
    "text. They then speak of those speakers alone, not of a language."
)


def exhibits(
    view: View, categories: list[str], too_small: Sequence[str]
) -> Iterator[Section | Table | Figure]:
    """Each section that has something to show."""
    scopes = view.scopes
    lead = [*tables.conclusions(view), _NOTATION]
    lead += [_FEW_CHILDREN] if any(s.results["across"][0] != "children" for s in scopes) else []
    lead += [f"Too small to judge, and not scored: {'; '.join(too_small)}."] if too_small else []
    yield Section("What came out", "\n".join(lead))
    yield from figures.contexts(view)
    if view.measures:
        yield tables.overview(view)

    def measured(analysis: str, measures: Sequence[str]) -> list[tuple[View, Scope, str]]:
        return [
            (view, s, m)
            for s in scopes
            for m in measures
            if len(s.rows(analysis=analysis, measure=m))
        ]

    sections: dict[Section, list[Table | Figure]] = {
        Section(
            "Accuracy and coverage",
            "A frame can be accurate because it is narrow, so read the two together.",
        ): [*figures.accuracy_against_coverage(view)],
        Section("By age"): [*figures.by_age(view)],
        Section(
            "The most informative cue",
            "Substitutes are the words that could fill the slot. An ending is judged by the other "
            "words that have it, as for a word never heard before.",
            folded=True,
        ): [
            *figures.context_by_category(view, categories),
            *(tables.ranking(*case) for case in measured("search", ("bits", "word_bits"))),
            tables.best_by_category(view, categories),
        ],
        Section("How much speech each cue needs"): [
            *figures.learning_curves(view),
            tables.speech_needed(view),
        ],
        Section(
            "Sensitivity",
            "Each row changes one choice, and keeps the rest. " + tables.stability(view),
            folded=True,
        ): [
            tables.sensitivity(*case)
            for case in measured("sensitivity", ("frame_accuracy", "bits", "word_bits"))
        ],
        Section("Tests", "dz is the mean difference over its standard deviation.", folded=True): [
            tables.tests(scope) for scope in scopes
        ],
    }
    for section, contents in sections.items():
        if contents := [item for item in contents if isinstance(item, Figure) or item.rows]:
            yield section
            yield from contents
