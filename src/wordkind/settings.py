"""What all settings share. Like every module of settings, this imports no numerical library."""

import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any, Literal, Self, TypeAlias, get_args, get_origin

from wordkind.errors import WordkindError, listing, option

PathLike: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True, kw_only=True)
class Options:
    """A group of settings. Its fields give a function its keywords, and a command its flags."""

    def __post_init__(self) -> None:
        for field in fields(self):
            value, choices = getattr(self, field.name), get_args(field.type)
            if get_origin(field.type) is Literal and value not in choices:
                raise WordkindError(
                    f"{option(field.name)} cannot be {value!r}. Choose from {listing(choices)}."
                )

    @classmethod
    def names(cls) -> list[str]:
        """The names of the settings."""
        return [field.name for field in fields(cls)]

    @classmethod
    def given_in(cls, keywords: Mapping[str, Any]) -> dict[str, Any]:
        """Those of a function's keywords that belong to this group."""
        return {name: keywords[name] for name in cls.names() if name in keywords}

    @classmethod
    def among(cls, keywords: Mapping[str, Any]) -> Self:
        """The settings that some of a function's keywords give."""
        return cls(**cls.given_in(keywords))

    def to_dict(self) -> dict[str, Any]:
        """The settings as keywords."""
        return asdict(self)

    def _require(self, name: str, low: float, high: float | None = None) -> None:
        value = getattr(self, name)
        if value is not None and not (low <= value and (high is None or value <= high)):
            bounds = f"at least {low:,}" if high is None else f"from {low:,} to {high:,}"
            raise WordkindError(f"{option(name)} is {value:,}, but must be {bounds}.")

    def _set(self, name: str, value: object) -> None:
        """Put a setting in its one standard form, so that equal settings sign alike."""
        object.__setattr__(self, name, value)
