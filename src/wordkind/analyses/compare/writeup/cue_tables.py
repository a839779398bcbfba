"""The tables of the search, of the cues beyond neighbours, and of the learning curves."""

import polars as pl

from wordkind.analyses.compare.groups import ALL
from wordkind.analyses.compare.scoring.cues import SUBSTITUTES, WITH
from wordkind.analyses.compare.scoring.curves import FIRST_SIZE
from wordkind.analyses.compare.word_cues import ENDING
from wordkind.analyses.compare.writeup.view import HEADLINES, Scope, View, rounded, with_interval
from wordkind.counting.context import Context
from wordkind.results import Cell, Table

SHOWN_RANKS = 8
SHOWN_CATEGORIES = 15
_OFFSETS = (
    "A cue such as -2,-1 or -1&1 gives positions: -1 is the word before, & joins words into one "
    "frame, and a comma takes each by itself."
)


def asked_for(view: View) -> list[Table]:
    """The tables to print beside the main scores: of the user's cues, or all if no learner ran."""
    sources, shown = view.design.sources, []
    if sources.own or sources.pronunciations or not view.measures:
        shown += [cues_alone(view), cues_added(view)]
    if not view.measures:
        shown += [*rankings(view), speech_needed(view)]
    return [table for table in shown if table.rows]


def rankings(view: View) -> list[Table]:
    """The search's ranking in each scope."""
    return [_ranking(view, scope, name) for scope in view.scopes for name in ("bits", "word_bits")]


def cues_alone(view: View) -> Table:
    """The bits of each cue that is not a context."""
    rows: list[list[Cell]] = []
    for scope in view.scopes:
        noise = scope.on_noise("cues", "", "bits")
        unseen = scope.scores("cues", "frequency=unseen", "bits")
        rows += [
            [
                *view.column(scope),
                cue,
                with_interval(row),
                rounded(noise.get(cue)),
                with_interval(unseen.get(cue)),
            ]
            for cue, row in scope.scores("cues", "", "bits").items()
            if cue.partition(WITH)[0] not in view.contexts
        ]
    columns = [*view.column(), "cue", "bits", "bits on noise", "bits for unseen words"]
    return Table("Cues by themselves", columns, rows, "In brackets, 95% intervals.")


def cues_added(view: View) -> Table:
    """What each of them adds to each context."""
    rows: list[list[Cell]] = []
    for scope in view.scopes:
        for words, condition in ("all", ""), ("unseen", "frequency=unseen"):
            added = scope.scores("cues", condition, "added_bits")
            for cue in dict.fromkeys(name.partition(WITH)[2] for name in added):
                cells = (with_interval(added.get(name + WITH + cue)) for name in view.contexts)
                rows.append([*view.column(scope), words, cue, *cells])
    columns = [*view.column(), "words", "cue", *(f"added to {name}" for name in view.contexts)]
    note = "Bits with the cue less bits without it. In brackets, 95% intervals."
    return Table("Bits that each cue adds to a context", columns, rows, note)


def _ranking(view: View, scope: Scope, measure: str) -> Table:
    """The best cues, the best of each width, and those that the study is about."""
    ranked = sorted(scope.scores("search", "", measure).values(), key=lambda row: -row["value"])
    noise = scope.on_noise("search", "", measure)
    named, widths = {*view.contexts, SUBSTITUTES, ENDING}, set()
    rows: list[list[Cell]] = []
    for rank, row in enumerate(ranked, 1):
        form = _form(row["context"])
        if rank <= SHOWN_RANKS or row["context"] in named or form not in widths:
            rows.append(
                [rank, row["context"], form, with_interval(row), rounded(noise.get(row["context"]))]
            )
        widths.add(form)
    title = f"{len(ranked)} cues by {HEADLINES[measure].label}: {scope.name}"
    note = f"The best {SHOWN_RANKS}, the best of each form, and those compared above. {_OFFSETS}"
    return Table(title, ["rank", "cue", "form", "bits [95% interval]", "bits on noise"], rows, note)


def _form(cue: str) -> str:
    if WITH in cue:
        return "context and ending"
    if cue in (SUBSTITUTES, ENDING):
        return cue
    context = Context.parse(cue)
    if len(context.offsets) == 1:
        return "one word"
    return f"{len(context.offsets)} words, " + ("joint" if len(context.groups) == 1 else "separate")


def best_by_category(view: View, categories: list[str]) -> Table:
    """For each category, the best cue of all, and the best of one word and of a frame."""
    rows: list[list[Cell]] = []
    for scope in view.scopes:
        for category in categories[:SHOWN_CATEGORIES]:
            ranked = scope.results.filter(measure="explained", category=category).sort(
                "value", descending=True, maintain_order=True
            )
            cues = [
                (cue, _form(cue), value) for cue, value in ranked.select("context", "value").rows()
            ]
            if cues and cues[0][2] > 0:
                firsts = (
                    next((c for c in cues if part in c[1]), None)
                    for part in ("", "one word", "joint")
                )
                cells = (f"{c[0]} ({c[2]:.0%})" if c else "" for c in firsts)
                rows.append([*view.column(scope), category, *cells])
    columns = [*view.column(), "category", "best cue", "best single word", "best frame"]
    note = "In brackets, the share of the uncertainty about that category that the cue removes."
    return Table("The best cue to each category", columns, rows, note)


def speech_needed(view: View) -> Table:
    """The words that each cue needs."""
    curves = [scope.results.filter(measure="balanced_accuracy") for scope in view.scopes]
    categories = pl.concat(curves)["category"].unique(maintain_order=True).to_list()
    rows: list[list[Cell]] = []
    for scope, curve in zip(view.scopes, curves, strict=True):
        needed = scope.results.filter(measure="words_needed")["context", "category", "value"]
        reached = {(cue, name): _about(words) for cue, name, words in needed.rows()}
        most = (
            curve["condition"].str.strip_prefix("words=").cast(pl.Int64).to_numpy().max(initial=0)
        )
        for cue in curve["context"].unique(maintain_order=True):
            cells = (
                reached.get((cue, name), f"over {most:,}") if name in curve["category"] else ""
                for name in categories
            )
            rows.append([*view.column(scope), cue, *cells])
    columns = [*view.column(), "cue", *("all together" if c == ALL else c for c in categories)]
    note = f"In {view.unit}, until balanced accuracy is halfway from chance to perfect."
    return Table("Speech needed", columns, rows, note)


def _about(words: float) -> str:
    return f"{FIRST_SIZE} or fewer" if words <= FIRST_SIZE else f"{float(f'{words:.2g}'):,.0f}"
