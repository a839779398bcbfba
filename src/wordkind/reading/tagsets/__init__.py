"""Maps from a corpus's tags to categories. The built-in ones are the files beside this module."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from wordkind.data.account import Account
from wordkind.data.errors import WordkindError, listing
from wordkind.reading.documents import decode
from wordkind.reading.sources import exists, open_sources

BUILT_IN = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.txt"))}


@dataclass(frozen=True)
class Tagset:
    """The category of each (scheme, tag). The empty scheme applies to every corpus."""

    categories: Mapping[tuple[str, str], str]

    @classmethod
    def load(cls, name: str) -> "Tagset":
        """Load a built-in tag set or a file. See docs/reading.md for the format."""
        path = str(BUILT_IN.get(name, name))
        if not exists(path):
            raise WordkindError(
                f"There is no tag set {name}. Choose from {listing(BUILT_IN)}, or give the path "
                "of a file with a tag<TAB>category on each line."
            )
        categories: dict[tuple[str, str], str] = {}
        for source in open_sources(path, Account()):
            scheme = ""
            for number, line in next(decode(source, None)).lines():
                fields = [field.strip() for field in re.split(_separator(line), line.strip())]
                if section := re.fullmatch(r"\[(\w+)\]", line.strip()):
                    scheme = section[1].replace("any", "")
                elif len(fields) > 1 and not line.startswith("# "):
                    categories |= {(scheme, tag): fields[-1] for tag in fields[:-1]}
                elif fields[0] and not line.startswith("#"):
                    raise WordkindError(
                        f"{name}, line {number}, has a tag but no category. "
                        "Write tag<TAB>category on each line."
                    )
        folded = {(scheme, tag.lower()): value for (scheme, tag), value in categories.items()}
        return cls(folded | categories)

    def category(self, scheme: str, tag: str) -> str:
        """A tag's category, or "". A tag that is not listed loses its last part until it is."""
        while True:
            for key in ((scheme, tag), (scheme, tag.lower()), ("", tag), ("", tag.lower())):
                if key in self.categories:
                    return self.categories[key]
            if not (shorter := re.fullmatch(r"(.+)[:+\-*$].*", tag)):
                return ""
            tag = shorter[1]


def _separator(line: str) -> str:
    if "\t" in line.strip():
        return "\t+"
    return "[,;]" if re.fullmatch(r"[^\s,;]+[,;][^,;]+", line.strip()) else " +"
