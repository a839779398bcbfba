"""`inspect`: a corpus described for someone who wants to check how it was read."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any, Unpack

import polars as pl

from wordkind.corpus.account import Omission, format_age
from wordkind.corpus.corpus import Corpus
from wordkind.formats.options import ReadKeywords, ReadOptions
from wordkind.keywords import takes
from wordkind.reading.read import CorpusLike, read
from wordkind.results import Cell, Result, Table

SHOWN_ROWS = 20
SHOWN_PLACES = 3
EXAMPLE_LENGTH = 50


@dataclass(frozen=True, repr=False)
class Inspection(Result):
    """What was read, selected and left out. ``everything`` shortens none of the lists."""

    corpus: Corpus
    everything: bool = False

    def __repr__(self) -> str:
        return f"<Inspection of {self.corpus.describe()}>"

    def to_dict(self) -> dict[str, Any]:
        corpus, account = self.corpus, self.corpus.account
        formats = Counter((file.format, file.encoding) for file in account.files)
        utterances = corpus.utterances()
        sizes = {"utterances": pl.len(), "tokens": pl.col("tokens").sum()}
        speakers = (
            utterances.filter(pl.col("speaker") != "").group_by("speaker", "role").agg(**sizes)
        )
        ages = {"youngest": pl.col("age").min(), "oldest": pl.col("age").max()}
        children = utterances.filter(pl.col("child") != "").group_by("child")
        tags = corpus.tag_counts().tolist()
        places: defaultdict[str, list[Omission]] = defaultdict(list)
        for omission in account.omissions:
            places[omission.what].append(omission)
        shown = None if self.everything else SHOWN_PLACES
        return corpus.to_dict() | {
            "unit": corpus.unit,
            "formats": [
                {"format": name, "encoding": encoding, "files": files}
                for (name, encoding), files in formats.most_common()
            ],
            "tiers": self._uses("tiers", "tier"),
            "columns": self._uses("columns", "column"),
            "speakers": speakers.sort(
                -pl.col("utterances").cast(int), "speaker", "role"
            ).to_dicts(),
            "children": children.agg(files=pl.col("file").n_unique(), **ages, **sizes)
            .sort("child")
            .to_dicts(),
            "tags": dict(zip(corpus.tag_names, tags, strict=False)),
            "left_out": [
                {
                    "what": what,
                    "amount": amount,
                    "places": [
                        {"file": o.file, "line": o.line or None} for o in places[what][:shown]
                    ],
                }
                for what, amount in account.totals()
            ],
            "notes": account.notes,
        }

    def _uses(self, option: str, noun: str) -> list[dict[str, Any]]:
        """Each tier or column with its role, those that were read first."""
        found: dict[tuple[str, str], dict[str, Any]] = {}
        for use in sorted(self.corpus.account.uses, key=lambda use: not use.role):
            if use.option == option:
                example = " ".join(use.example.split())[:EXAMPLE_LENGTH]
                first = {noun: use.name, "role": use.role or "not read", "files": 0}
                found.setdefault((use.name, use.role), first | {"begins": example})["files"] += 1
        return list(found.values())

    def tables(self) -> list[Table]:
        found = self.to_dict()
        for child in found["children"]:
            for end in ("youngest", "oldest"):
                child[end] = None if child[end] is None else format_age(child[end])
        found["tags"] = [{"tag": tag, "tokens": tokens} for tag, tokens in found["tags"].items()]
        tables = self.corpus.tables()
        for name in ("formats", "tiers", "columns", "speakers", "children", "tags"):
            if rows := found[name]:
                shown = rows if self.everything else rows[:SHOWN_ROWS]
                more = f"and {len(rows) - len(shown):,} more" if len(shown) < len(rows) else ""
                cells = [list(row.values()) for row in shown]
                tables.append(Table(name.capitalize(), list(rows[0]), cells, more))
        omitted: list[list[Cell]] = [
            [kind["what"], kind["amount"], _place(**place)]
            if first
            else ["", None, _place(**place)]
            for kind in found["left_out"]
            for first, place in ((at == 0, place) for at, place in enumerate(kind["places"]))
        ]
        if omitted:
            note = "" if self.everything else "--everything lists each file and line."
            tables.append(Table("Left out", ["what", "amount", "where"], omitted, note))
        return tables


def _place(file: str, line: int | None) -> str:
    return f"{file}:{line}" if line else file


@takes(ReadOptions)
def inspect(
    corpus: CorpusLike, *, everything: bool = False, **options: Unpack[ReadKeywords]
) -> Inspection:
    """Say what was read, selected and left out.

    Parameters
    ----------
    corpus
        Anything that `read` takes.
    everything
        List every file and line that something was left out of.
    **options

    Returns
    -------
    Inspection
    """
    return Inspection(read(corpus, **options), everything)
