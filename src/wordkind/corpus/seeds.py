"""Labels that the user gives to the learner."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field

UNNAMED = "unnamed-"
"""How the label of a class begins if the user has not named it."""


@dataclass(frozen=True)
class Seeds:
    """Words with their labels.

    Attributes
    ----------
    certain
        The words that the user labelled, moved or confirmed. They keep their labels.
    soft
        The words that only stand in a class that the user named. The learner may move them.
    also
        The other label of each certain word that was given two. Its tokens may take either.
    """

    certain: Mapping[str, str] = field(default_factory=dict)
    soft: Mapping[str, str] = field(default_factory=dict)
    also: Mapping[str, str] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.certain) + len(self.soft)

    @property
    def digest(self) -> str | None:
        """A short hash for the signature, or None without seeds."""
        listed = repr(
            [sorted(self.certain.items()), sorted(self.soft.items()), *sorted(self.also.items())]
        )
        return hashlib.sha256(listed.encode()).hexdigest()[:12] if self else None
