"""The tables of a comparison's report."""

from typing import Any

import polars as pl

from wordkind.analyses.compare.cues import ENDING, SUBSTITUTES, WITH
from wordkind.analyses.compare.groups import ALL
from wordkind.analyses.compare.information import FIRST_SIZE
from wordkind.analyses.compare.summary import TESTED
from wordkind.analyses.compare.view import HEADLINES, Scope, View, with_interval
from wordkind.counting.context import Context
from wordkind.errors import listing
from wordkind.results import Cell, Table, format_cell

RANKED = 8
SHOWN_CATEGORIES = 15


def overview(view: View) -> Table:
    """Each context by each main measure."""
    rows: list[list[Cell]] = []
    for scope in view.scopes:
        cells = [_by_context(scope.headline(measure)) for measure in view.measures]
        for context in view.settings.context_names:
            values = (with_interval(of[context]) if context in of else "" for of in cells)
            rows.append([*view.column(scope), context, *values])
        chance = [_baseline(scope, measure) for measure in view.measures]
        if any(chance):
            rows.append([*view.column(scope), "baseline", *chance])
    columns = [*view.column(), "context", *(HEADLINES[measure][1] for measure in view.measures)]
    return Table("Held-out scores", columns, rows, "In brackets, 95% intervals.")


def _baseline(scope: Scope, measure: str) -> str:
    """The range over contexts of what chance, or the commonest category, scores."""
    where = {"analysis": HEADLINES[measure][0], "condition": ""}
    values = scope.rows(measure=f"{measure}_baseline", **where)["value"].sort().to_list()
    return " to ".join(dict.fromkeys(map(format_cell, values[:1] + values[-1:])))


def conclusions(view: View) -> list[str]:
    """For each scope, which context leads by each measure."""
    sentences = []
    for scope in view.scopes if len(view.settings.context_names) > 1 else []:
        leaders: dict[str, list[str]] = {}
        for measure in TESTED:
            if len(scope.headline(measure)):
                analysis, label = HEADLINES[measure]
                leaders.setdefault(_verdict(*scope.lead(analysis, measure)), []).append(label)
        if leaders:
            row = scope.results.row(0, named=True)
            units = f"{scope.results['n'].max()!s} {row['across']}"
            findings = "; ".join(
                f"{best} leads in {listing(labels)}" for best, labels in leaders.items()
            )
            sentences.append(f"For {scope.name} ({units}), {findings}.")
    return sentences


def _verdict(best: str, rivals: list[str]) -> str:
    return f"{best} (not reliably above {listing(rivals)})" if rivals else best


def tests(scope: Scope) -> Table:
    """The paired tests of the main measures."""
    chosen = scope.tests.filter(pl.col("analysis") != "sensitivity", condition="")
    rows: list[list[Cell]] = [
        [
            HEADLINES[row["measure"]][1],
            f"{row['first']} − {row['second']}",
            with_interval(row, "difference"),
            *(None if row[name] is None else f"{row[name]:.2f}" for name in ("dz", "t")),
            row["df"],
            _p_value(row["p_holm"]),
        ]
        for row in chosen.iter_rows(named=True)
    ]
    across = scope.results["across"][0]
    columns = ["measure", "contexts", "difference", "dz", "t", "df", "p (Holm)"]
    return Table(f"Paired tests across {across}: {scope.name}", columns, rows)


def _p_value(p: float | None) -> str:
    return "" if p is None else "< .001" if p < 0.001 else f"{p:.3f}".removeprefix("0")


def ranking(view: View, scope: Scope, measure: str) -> Table:
    """The best cues, the best of each width, and those that the study is about."""
    ranked = scope.rows(analysis="search", measure=measure).sort(
        "value", descending=True, maintain_order=True
    )
    named, widths = {*view.settings.context_names, SUBSTITUTES, ENDING}, set()
    rows: list[list[Cell]] = []
    for rank, row in enumerate(ranked.iter_rows(named=True), 1):
        form = _form(row["context"])
        if rank <= RANKED or row["context"] in named or form not in widths:
            rows.append([rank, row["context"], form, with_interval(row)])
        widths.add(form)
    title = f"{len(ranked)} cues by {HEADLINES[measure][1]}: {scope.name}"
    note = f"The best {RANKED}, the best of each form, and the contexts compared above."
    return Table(title, ["rank", "cue", "form", "bits"], rows, note)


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
            ranked = scope.rows(measure="explained", category=category).sort(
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
    note = "In brackets, the share of the doubt about that category that the cue removes."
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
    note = "Until balanced accuracy is halfway from chance to perfect."
    return Table("Words of speech needed", columns, rows, note)


def _about(words: float) -> str:
    return f"{FIRST_SIZE} or fewer" if words <= FIRST_SIZE else f"{float(f'{words:.2g}'):,.0f}"


def sensitivity(view: View, scope: Scope, measure: str) -> Table:
    """One measure of each context under each other choice."""
    results, contexts = (
        scope.rows(analysis="sensitivity", measure=measure),
        view.settings.context_names,
    )
    usual = scope.lead("sensitivity", measure)[0]
    rows: list[list[Cell]] = []
    for (condition,), part in results.group_by("condition", maintain_order=True):
        best, rivals = scope.lead("sensitivity", measure, condition)
        values = dict(part["context", "value"].rows())
        change = "as analysed" if not condition else condition.replace("=", ": ")
        rows.append(
            [
                change,
                *map(values.get, contexts),
                _verdict(best, rivals),
                "changes" if best != usual else "stands",
            ]
        )
    title = f"{HEADLINES[measure][1].capitalize()} under other choices: {scope.name}"
    return Table(title, ["choice", *contexts, "best", "conclusion"], rows)


def stability(view: View) -> str:
    """The choices under which another context leads, in a sentence."""
    changes = [
        f"{HEADLINES[measure][1]} for {scope.name} with {condition.replace('=', ' ')}"
        for scope in view.scopes
        for condition, measure in scope.rows(analysis="sensitivity")["condition", "measure"]
        .unique(maintain_order=True)
        .rows()
        if measure in TESTED
        and scope.lead("sensitivity", measure, condition)[0]
        != scope.lead("sensitivity", measure)[0]
    ]
    if not changes:
        return "The same contexts lead under every choice."
    return f"Another context leads in {'; '.join(changes)}."


def groups(table: pl.DataFrame, results: pl.DataFrame, by: list[str], view: View) -> list[Table]:
    """Each group's size and, by one measure, its scores."""
    sizes = table.drop("months")
    found = [
        Table(
            "Groups",
            sizes.columns,
            sizes.rows(),
            "A group without a sample is too small to judge."
            if sizes["sampled"].has_nulls()
            else "",
        )
    ]
    for measure in [measure for measure in view.measures if measure in TESTED]:
        scores = results.filter(
            analysis=HEADLINES[measure][0], measure=measure, category=ALL, condition=""
        )
        wide = scores.join(table.select(by), by, maintain_order="left").pivot(
            "context", index=by, values="value"
        )
        found.append(
            Table(f"{HEADLINES[measure][1].capitalize()} in each group", wide.columns, wide.rows())
        )
    return found


def tag_map(tags: pl.DataFrame, tagset: str) -> Table:
    """Which of each corpus's tags went to each category."""
    merged = tags.group_by("corpus", "category", maintain_order=True).agg(
        pl.col("tag").str.join(" "), pl.sum("tokens")
    )
    rows = [
        (corpus, category or "(none)", tokens, names)
        for corpus, category, names, tokens in merged.rows()
    ]
    return Table(f"The map of tags: {tagset}", ["corpus", "category", "tokens", "tags"], rows)


def _by_context(results: pl.DataFrame) -> dict[str, dict[str, Any]]:
    return {row["context"]: row for row in results.iter_rows(named=True)}
