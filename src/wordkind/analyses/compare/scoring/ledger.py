"""How scores are recorded: each under a key, as a part and a whole for every unit."""

from typing import NamedTuple, TypeAlias

from wordkind.arrays import Floats

BASELINE = "_baseline"
"""Ends the name of a measure that was taken on noise."""
MAJORITY = "_majority"
"""Ends the name of what always guessing the commonest category scores."""
WORD_ERROR = "_word_error"
"""Ends the name of a measure's standard error across words."""
BANDS = {"unseen": 0, "1-9": 1, "10-99": 10, "100+": 100}
"""The least number of times that a word of each frequency band was met in training."""


class Key(NamedTuple):
    """What a number measures. ``condition`` is a setting that differs from the study's own."""

    analysis: str
    condition: str
    context: str
    category: str
    measure: str

    @property
    def on_noise(self) -> "Key":
        """The key of the same score's baseline."""
        return self._replace(measure=self.measure + BASELINE)

    @property
    def by_guessing(self) -> "Key":
        """The key of what always answering the commonest category scores."""
        return self._replace(measure=self.measure + MAJORITY)

    @property
    def across_words(self) -> "Key":
        """The key of the standard error that comes from which words the language has."""
        return self._replace(measure=self.measure + WORD_ERROR)

    @property
    def in_bands(self) -> dict[int, "Key"]:
        """The key of the same score in each frequency band, by the band's number."""
        return {at: self._replace(condition=f"frequency={band}") for at, band in enumerate(BANDS)}


Ledger: TypeAlias = dict[Key, tuple[Floats, Floats]]
"""Every score as a part and a whole for each unit, so that units can be resampled."""
