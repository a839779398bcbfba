"""The design of a comparison: its groups, and the samples of them that are to be scored."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl

from wordkind.analyses.compare.categories import UNMAPPED
from wordkind.analyses.compare.groups import Group, make_groups, name_some
from wordkind.analyses.compare.reading import Speech
from wordkind.analyses.compare.samples import Sample, draw_groups, size_table
from wordkind.analyses.compare.settings import CMUDICT, FILES, CompareOptions
from wordkind.analyses.compare.sounds import SOUND
from wordkind.analyses.compare.transfer import with_teachers
from wordkind.analyses.compare.word_cues import CueSources
from wordkind.arrays import shares_of
from wordkind.errors import counted
from wordkind.progress import log
from wordkind.provenance import Provenance
from wordkind.store.folder import digest

MANY_CHILDREN = 6
"""Where this many are pooled, each sample `is_one_of_many`."""
MIN_SCORED = 0.95
"""If a smaller share of a group's tokens has a category, the reader is told."""
MIN_CUED = 0.5
"""Bits are a mean over all tokens, so a cue that most of them lack looks weaker than it is."""
MIN_SHARED = 0.8
"""Groups have one tag set if this share of each one's tokens has a tag that all the others use."""
_UNTAGGED = "These have too few gold tags, so they are judged by bits about the word"
_ALL_UNTAGGED = (
    "There are too few gold tags to score categories, so contexts are judged by bits about the "
    "word. A lexicon of each word's tag would give the other measures."
)
_UNLIKE_TAGS = (
    "The groups have different tag sets, so compare scores only within a group: languages, corpora "
    "and children were not tested against each other. A tag set that maps all their tags would "
    "allow that."
)


@dataclass(frozen=True, eq=False)
class Design:
    """Every group, a sample of each that can be judged, and those that learn from another."""

    speech: Speech
    settings: CompareOptions
    sources: CueSources
    groups: list[Group]
    samples: dict[Group, Sample]
    transfers: dict[Group, Sample]

    @classmethod
    def of(cls, speech: Speech, settings: CompareOptions, sources: CueSources) -> "Design":
        """Divide the speech, draw the samples, and say what the user should know of them."""
        groups = make_groups(speech.utterances, str(settings.by).split(","), settings)
        drawn = draw_groups(groups, settings)
        taught = with_teachers(drawn, settings.train_on) if settings.train_on else {}
        samples, transfers = (
            {group: Sample.of(speech.corpus, own) for group, own in chosen.items()}
            for chosen in (drawn, taught)
        )
        many = _among_many_children(list(samples))
        samples = {
            group: replace(own, cues=sources.cues_of(own.corpus), is_one_of_many=group in many)
            for group, own in samples.items()
        }
        sources.require_use([sample.cues for sample in samples.values()])
        design = cls(speech, settings, sources, groups, samples, transfers)
        largest = counted(max(s.corpus.tokens for s in samples.values()), speech.corpus.unit)
        log.info("Comparing %s of up to %s.", counted(len(samples), "group"), largest)
        for caution in design.cautions:
            log.warning("%s", caution)
        return design

    @property
    def by(self) -> list[str]:
        """The names that make a group."""
        return list(self.groups[0].labels)

    @property
    def too_small(self) -> list[str]:
        """The groups that are not scored."""
        return [str(group) for group in self.groups if group not in self.samples]

    @cached_property
    def scored_tokens(self) -> dict[Group, int]:
        """The tokens of each sample that have a category."""
        labelling = self.speech.labelling
        return {
            group: int(np.count_nonzero(labelling.targets(sample.corpus) >= 0))
            for group, sample in self.samples.items()
        }

    @cached_property
    def shares_tags(self) -> bool:
        """Whether the groups' categories are of one set, as tags that stand unmapped may not be."""
        labelling = self.speech.labelling
        tagged = [own.corpus for own in self.samples.values() if labelling.fits(own.corpus)]
        if labelling.tagset != UNMAPPED or len(tagged) < 2:
            return True
        bins = len(labelling.names) + 1
        counts = np.array([np.bincount(labelling.targets(c) + 1, minlength=bins) for c in tagged])
        shares = shares_of(counts[:, 1:].astype(float))
        return bool(shares[:, shares.all(axis=0)].sum(axis=1).min() >= MIN_SHARED)

    @cached_property
    def sizes(self) -> pl.DataFrame:
        """A row a group."""
        sampled = {g: (s.corpus.tokens, self.scored_tokens[g]) for g, s in self.samples.items()}
        return size_table(self.groups, sampled, self.settings)

    @cached_property
    def cautions(self) -> list[str]:
        """The ways in which some groups are not judged as the others are."""
        found: dict[str, list[str]] = {}
        for group, sample in self.samples.items():
            share = self.scored_tokens[group] / sample.corpus.tokens
            if not self.speech.labelling.fits(sample.corpus):
                found.setdefault(_UNTAGGED, []).append(group.name)
            elif share < MIN_SCORED:
                partly = "Only tokens that have a category are scored, and their share is low in"
                found.setdefault(partly, []).append(f"{group.name} ({share:.0%})")
            if self.sources.pronunciations and SOUND not in sample.cues:
                silent = "The pronouncing lexicon has too few tokens for cues from sound in"
                share = self.sources.pronounced(sample.corpus)
                found.setdefault(silent, []).append(f"{group.name} ({share:.0%})")
            for name in self.sources.own:
                if (share := _share_with(sample, name)) < MIN_CUED:
                    sparse = f"Few tokens have a value for the cue {name}, so its bits are low"
                    found.setdefault(sparse, []).append(f"{group.name} ({share:.0%})")
        cautions = []
        if len(found.get(_UNTAGGED, ())) == len(self.samples):
            del found[_UNTAGGED]
            cautions.append(_ALL_UNTAGGED)
        cautions += [f"{caution}: {name_some(names)}." for caution, names in found.items()]
        return cautions if self.shares_tags else [*cautions, _UNLIKE_TAGS]

    def signature(self, tags: pl.DataFrame) -> str:
        """The settings, and a hash of all else that the results and the report show."""
        settings = self.settings.to_dict()
        settings |= {name: "file" for name in FILES if settings[name] not in (None, CMUDICT)}
        tables = [
            tags,
            self.sizes,
            self.speech.left_out(),
            *(s.unit_table for s in self.samples.values()),
        ]
        cues = [
            (name, digest(part.tobytes()))
            for sample in self.samples.values()
            for name, cue in sample.cues.items()
            for part in cue.parts
        ]
        inputs = [self.speech.corpus.tagged_hash, [table.rows() for table in tables], cues]
        return Provenance("compare", settings, digest(repr(inputs).encode())[:12]).signature


def _share_with(sample: Sample, name: str) -> float:
    """The share of a sample's tokens for which a cue has a value."""
    if (cue := sample.cues.get(name)) is None:
        return 0
    return float(
        np.average(cue.parts[0] >= 0, weights=sample.corpus.counts if cue.of_words else None)
    )


def _among_many_children(groups: list[Group]) -> list[Group]:
    """The groups that are pooled with those of many other children."""
    pools = [tuple((group.labels | {"child": "", "age": ""}).values()) for group in groups]
    children: dict[tuple[str, ...], set[str | None]] = {pool: set() for pool in pools}
    for pool, group in zip(pools, groups, strict=True):
        children[pool].add(group.labels.get("child"))
    return [
        g for pool, g in zip(pools, groups, strict=True) if len(children[pool]) >= MANY_CHILDREN
    ]
