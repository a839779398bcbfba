"""What a comparison found, in short sentences that claim no more than its tests allow."""

from collections.abc import Iterator

import polars as pl

from wordkind.analyses.compare.inference.group_tests import TRAINING
from wordkind.analyses.compare.writeup.view import HEADLINES, TREATMENTS, Lead, Scope, View
from wordkind.counting.context import Boundaries
from wordkind.errors import counted
from wordkind.report.study import Points, in_prose


def conclusions(view: View) -> list[Points]:
    """For each scope, which context leads by each measure, and which contrasts are not stable."""
    found: list[Points] = []
    for scope in view.scopes:
        units = f"{scope.results['n'].max()!s} {scope.across}"
        for treatment in view.treatments:
            heading = f"For {scope.name} ({units}), {TREATMENTS[treatment]}"
            found.append(Points(heading, _leads(view, scope, treatment)))
        heading = f"For {scope.name}, under other choices such as the size or the boundaries"
        found.append(Points(heading, list(_stability(scope))))
    found.append(Points("Between groups", list(_between_groups(view))))
    found.append(Points("What this leaves out", list(_omissions(view))))
    return [points for points in found if points.sentences]


def verdict(lead: Lead, where: str = "") -> str:
    """Only a context that is reliably above noise and above every other is said to lead."""
    if not lead.best:
        return f"No context is reliably above noise{where}"
    if lead.is_alone:
        return f"{lead.best} is above noise{where}"
    if lead.rivals:
        rivals = in_prose(lead.rivals, "or")
        return f"{lead.best} is highest{where}, but not reliably above {rivals}"
    return f"{lead.best} leads{where}"


def _leads(view: View, scope: Scope, treatment: Boundaries) -> list[str]:
    """A sentence for all the measures that have the same outcome. Clear leads come first."""
    measures: dict[Lead, list[str]] = {}
    for measure in view.tested:
        if scope.scores(*view.under(treatment, measure)):
            lead = scope.lead(*view.under(treatment, measure))
            measures.setdefault(lead, []).append(HEADLINES[measure].label)
    return [
        verdict(lead, f" in {in_prose(measures[lead], 'and' if lead.best else 'or')}") + "."
        for lead in sorted(measures, key=lambda lead: (not lead.best, bool(lead.rivals)))
    ]


def _stability(scope: Scope) -> Iterator[str]:
    reliable = scope.contrasts.filter(pl.col("first_ahead") + pl.col("second_ahead") != "")
    if reliable.is_empty():
        return
    reversing, steady = reliable.filter("reverses"), reliable.filter(~pl.col("reverses"))
    always = len(steady.filter(unclear=""))
    yield (
        f"Of {counted(len(scope.contrasts), 'contrast')}, {always} held under every choice, "
        f"{len(steady) - always} under only some, and {len(scope.contrasts) - len(reliable)} "
        "under none."
    )
    if reversing.is_empty():
        yield "None reversed."
        return
    yield f"The other {len(reversing)} reversed, so report their conditions with them."
    for part in reversing.partition_by("measure"):
        pairs = (f"{first} against {second}" for first, second in part["first", "second"].rows())
        yield f"Reversed in {HEADLINES[part['measure'][0]].label}: {', '.join(pairs)}."
    for row in reversing.drop_nulls("crossing").iter_rows(named=True):
        yield (
            f"In {HEADLINES[row['measure']].label}, the curves of {row['first']} and "
            f"{row['second']} cross at about {row['crossing']:,.0f} tokens."
        )


def _between_groups(view: View) -> Iterator[str]:
    tests = view.summary.group_tests.group_by("factor", maintain_order=True)
    for factor, reliable, tried in tests.agg((pl.col("ahead") != "").sum(), pl.len()).rows():
        verb = "was" if reliable == 1 else "were"
        teacher = view.design.settings.train_on
        where = f"Trained on itself or on {teacher}" if factor == TRAINING else f"By {factor}"
        yield f"{where}, {reliable:,} of {counted(tried, 'difference')} {verb} reliable."


def _omissions(view: View) -> Iterator[str]:
    """What the reader may look for, and will not find."""
    settings = view.design.settings
    if view.unshown:
        yield (
            f"Only the first {len(view.scopes)} values of {view.scope_name} are shown. "
            f"The TSV files also have {in_prose(view.unshown)}."
        )
    unscored = [
        s.name for s in view.scopes if not s.conditions("incremental", "incremental_accuracy")
    ]
    if unscored and settings.runs("incremental") and view.design.speech.labelling.names:
        yield (
            f"The incremental learner has no score for {in_prose(unscored)}. It needs tags called "
            "noun and verb, or n and v, and enough such words besides those that it knows."
        )
    if view.tested and len(view.contexts) > 1 and not settings.runs("sensitivity"):
        yield (
            "Other sizes and boundaries were not tried, and they can reverse a contrast. "
            "The analysis sensitivity tries them."
        )
