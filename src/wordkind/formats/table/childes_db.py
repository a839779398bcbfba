"""childes-db's tables of utterances and of tokens, whose rows come in any order."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from wordkind.corpus.account import Origin
from wordkind.formats.chat.tiers import UNINTELLIGIBLE, tag_scheme
from wordkind.formats.conventions import fold
from wordkind.formats.job import Job
from wordkind.formats.passages import GAP, Detail, Passage, Style, Utterance, gather
from wordkind.formats.table.layout import MISSING, Layout
from wordkind.formats.table.voices import Voices, number_in
from wordkind.sources.rows import Row

OLDEST_IN_MONTHS = 240
"""No child is twenty years old, so a greater age is in days."""

_ORDER = ("transcript_id", "utterance_order", "utterance_id", "token_order", "id")
_IDENTITY = ("corpus_name", "corpus_id", "target_child_id")
_KEPT = (*_ORDER, *_IDENTITY, "language", "num_tokens", "replacement", "stem")


def read(name: str, rows: Iterator[Row], layout: Layout, job: Job) -> Iterator[Passage]:
    """Read the selected utterances, a transcript at a time and in the order that they were said."""
    table = _Table(name, rows, layout, job)
    tags = layout.examples[layout.columns["tags"]] if "tags" in layout.columns else []
    return gather(Style(scheme=tag_scheme(" ".join(tags).split())), table.utterances())


class _Table:
    def __init__(self, name: str, rows: Iterator[Row], layout: Layout, job: Job) -> None:
        self._name, self._job = name, job
        self._places = {own: layout.place(own) for own in _KEPT} | dict(layout.columns)
        # The whole table is held to be sorted, so equal cells are shared and unused ones emptied.
        used, shared = set(self._places.values()), dict[str, str]()
        self._rows = [
            Row(
                line,
                [shared.setdefault(c, c) if at in used else "" for at, c in enumerate(cells)],
                fixed,
            )
            for line, cells, fixed in rows
            if cells
        ]
        for column in reversed(_ORDER):
            if (at := layout.place(column)) is not None:
                self._rows.sort(key=lambda row: number_in(row.cell(at)) or 0)
        self._voices = Voices(name, self._with_age_unit(layout), job)
        self._namesakes: defaultdict[str, set[str]] = defaultdict(set)
        for row in self._rows:
            self._namesakes[self._label(row)].add(self._cell(row, "target_child_id"))

    def utterances(self) -> Iterator[Utterance]:
        """Each row, or each run of rows that are the tokens of one utterance."""
        runs: defaultdict[object, list[Row]] = defaultdict(list)
        for row in self._rows:
            key = (self._cell(row, "transcript"), self._cell(row, "utterance"))
            runs[key if "words" in self._places else row.line].append(row)
        for run in runs.values():
            first = run[0]
            origin, child = self._origin(first), self._cell(first, "child")
            if self._job.selects(origin, self._name, first.line, child):
                found = [self._tokens(row) for row in run]
                places = (
                    Detail(row.line, item)
                    for row, pairs in zip(run, found, strict=True)
                    for item in range(len(pairs))
                )
                pairs = list(chain.from_iterable(found))
                words, tags = [word for word, _ in pairs], [tag for _, tag in pairs]
                yield Utterance(origin, words, tags, list(places) if self._job.layers else None)

    def _cell(self, row: Row, column: str) -> str:
        cell = row.cell(self._places.get(column))
        return "" if cell in MISSING else cell

    def _with_age_unit(self, layout: Layout) -> Layout:
        """The database has ages in days, and childesr turns them into months."""
        columns = dict(layout.columns)
        if "age" in columns:
            ages = (number_in(age) or 0 for age in {self._cell(row, "age") for row in self._rows})
            unit = "days" if max(ages, default=0) > OLDEST_IN_MONTHS else "months"
            columns[unit] = columns.pop("age")
            self._job.account.notes.append(f"The ages in {self._name} are read as {unit}.")
        return replace(layout, columns=columns)

    def _label(self, row: Row) -> str:
        corpus = self._cell(row, "corpus_name") or self._cell(row, "corpus_id")
        child = self._cell(row, "child") or self._cell(row, "target_child_id")
        return fold(f"{corpus}/{child}" if corpus and child else child, lower=False)

    def _origin(self, row: Row) -> Origin:
        child = self._label(row)
        if child and len(self._namesakes[child]) > 1:
            child += f"-{self._cell(row, 'target_child_id')}"
        language = self._cell(row, "language").partition(" ")[0]
        return self._voices.origin(row)._replace(child=child, language=language)

    def _tokens(self, row: Row) -> list[tuple[str, str]]:
        by_word, tags = "words" in self._places, self._cell(row, "tags").split()
        gloss = self._cell(row, "replacement") or row.cell(
            self._places["words" if by_word else "text"]
        )
        # NA is a word where the row shows that something was said.
        said = by_word or tags or number_in(self._cell(row, "num_tokens"))
        if not gloss or (gloss in MISSING and not said):
            self._voices.omit("rows without text", row)
            return []
        words = [GAP if word in UNINTELLIGIBLE else word for word in gloss.split()]
        self._job.account.omit("unintelligible stretches", self._name, row.line, words.count(GAP))
        if len(tags) == len(words) > len(words) - words.count(GAP):
            tags = [tag for word, tag in zip(words, tags, strict=True) if word != GAP]
        # The database may split a word such as gonna for its tags, and then the numbers can
        # agree by chance. The stems show what was tagged.
        shifted = not by_word and _stems_differ(gloss.split(), self._cell(row, "stem").split())
        if tags and (shifted or len(tags) != len(words) - words.count(GAP)):
            self._job.account.omit(
                "tags that do not line up (the words stay)", self._name, row.line
            )
            tags = []
        remaining = iter(tags)
        given = row.corrections if len(row.corrections) == len(words) else [""] * len(words)
        return [
            (word, "" if word == GAP else next(remaining, "") or correction)
            for word, correction in zip(words, given, strict=True)
        ]


def _stems_differ(words: list[str], stems: list[str]) -> bool:
    """Whether as many stems as words are out of step, so that a word meets its neighbour's."""
    if len(stems) != len(words):
        words = [word for word in words if word not in UNINTELLIGIBLE]
    if len(stems) != len(words):
        return False  # Counting the tags shows that.
    for at, (word, stem) in enumerate(zip(words, stems, strict=True)):
        around = slice(max(at - 1, 0), at + 2)
        is_unlike = word[0].lower() != stem[0].lower()
        if is_unlike and (word in UNINTELLIGIBLE or word in stems[around] or stem in words[around]):
            return True
    return False
