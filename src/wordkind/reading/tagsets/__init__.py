"""Maps from a corpus's tags to categories. The built-in ones are the files beside this module."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from wordkind.corpus.account import Account
from wordkind.errors import WordkindError, listing
from wordkind.formats.conventions import fold
from wordkind.sources.documents import decode
from wordkind.sources.opening import exists, open_sources
from wordkind.sources.rows import Row, read_tables

BUILT_IN = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.txt"))}

_TAG_HEADINGS = {"tag", "tags", "pos", "from"}
_CATEGORY_HEADINGS = {"category", "categories", "class", "to"}


@dataclass(frozen=True)
class Tagset:
    """The category of each (scheme, tag). The empty scheme applies to every corpus.

    A scheme such as ``mor:spa`` is MOR for one language.
    """

    categories: Mapping[tuple[str, str], str]

    @classmethod
    def load(cls, name: str | Mapping[str, str]) -> "Tagset":
        """A built-in tag set, a file or a mapping. See docs/reading.md for the file's format."""
        if isinstance(name, Mapping):
            return cls._of({("", tag): str(category or "") for tag, category in name.items()})
        path = str(BUILT_IN.get(name, name))
        if not exists(path):
            raise WordkindError(
                f"There is no tag set {name}. Choose from {listing(BUILT_IN)}, or give the path "
                "of a file with a tag<TAB>category on each line."
            )
        categories: dict[tuple[str, str], str] = {}
        scheme = ""
        for number, cells, _ in _rows(path):
            fields = [fold(cell, lower=False) for cell in cells]
            if section := re.fullmatch(r"\[([\w:]+)\]", " ".join(fields)):
                scheme = section[1].replace("any", "")
            elif len(fields) > 1:
                categories |= {(scheme, tag): fields[-1] for tag in fields[:-1]}
            elif fields and not fields[0].startswith("#"):
                raise WordkindError(
                    f"{name}, line {number}, has a tag but no category. "
                    "Write tag<TAB>category on each line."
                )
        return cls._of(categories)

    @classmethod
    def _of(cls, categories: dict[tuple[str, str], str]) -> "Tagset":
        folded = {(scheme, tag.lower()): value for (scheme, tag), value in categories.items()}
        return cls(folded | categories)

    def category(self, scheme: str, tag: str) -> str:
        """A tag's category, or "". A tag that is not listed loses its last part until it is."""
        family = scheme.partition(":")[0]
        # UD's %mor keeps a few of MOR's tags, such as n:let.
        sections = [scheme, family, "", *["mor"] * (family == "ud")]
        while True:
            for key in product(sections, (tag, tag.lower())):
                if key in self.categories:
                    return self.categories[key]
            if not (shorter := re.fullmatch(r"(.+)[:+\-*$].*", tag)):
                return ""
            tag = shorter[1]


def _rows(path: str) -> Iterator[Row]:
    """The tags and the category on each line, or in each row of a spreadsheet."""
    sheets = read_tables(path, _TAG_HEADINGS, _CATEGORY_HEADINGS)
    for sheet in filter(lambda sheet: sheet.header, sheets):
        tag, category = (
            next(at for at, name in enumerate(sheet.header) if name in names)
            for names in (_TAG_HEADINGS, _CATEGORY_HEADINGS)
        )
        # A tag with an empty cell beside it is left without a category on purpose.
        rows = (Row(row.line, [row.cell(tag), row.cell(category)]) for row in sheet.rows)
        yield from (row for row in rows if all(row.cells))
    if any(sheet.header for sheet in sheets):
        return
    if path.lower().endswith((".csv", ".xlsx")):
        yield from sheets[0].rows
        return
    for source in open_sources(path, Account()):
        for number, line in next(decode(source)).lines():
            if line.strip() and not line.startswith("# "):
                yield Row(number, re.split(_separator(line), line.strip()))


def _separator(line: str) -> str:
    if "\t" in line.strip():
        return "\t+"
    return "[,;]" if re.fullmatch(r"[^\s,;]+[,;][^,;]+", line.strip()) else " +"
