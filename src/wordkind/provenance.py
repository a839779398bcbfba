"""What produced a result."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

VERSION = "0.3.0"


@dataclass(frozen=True)
class Provenance:
    """The version, settings and input that fix a result's every byte."""

    method: str
    settings: Mapping[str, Any]
    input_hash: str
    version: str = VERSION

    @property
    def signature(self) -> str:
        """The provenance on one line."""
        settings = [f"{name}={value}" for name, value in self.settings.items() if value is not None]
        return "|".join(
            [f"wordkind {self.version}", self.method, *settings, f"input={self.input_hash}"]
        )
