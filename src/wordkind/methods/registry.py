"""The methods that `learn` offers. This imports only their settings, so ``--help`` stays quick."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wordkind.errors import WordkindError, listing
from wordkind.methods.brown.settings import Brown, BrownKeywords
from wordkind.methods.pos.settings import PartsOfSpeech, PosKeywords
from wordkind.methods.settings import Learning
from wordkind.methods.spearman.settings import Spearman, SpearmanKeywords

if TYPE_CHECKING:
    from wordkind.methods.base import Method

METHODS: dict[str, type[Learning]] = {
    "pos": PartsOfSpeech,
    "spearman": Spearman,
    "brown": Brown,
}
"""Each method's settings. The module ``method`` beside them has the rest, as ``METHOD``."""


class MethodKeywords(PosKeywords, SpearmanKeywords, BrownKeywords):
    """What editors offer as the keywords of `learn`. Nothing reads this when wordkind runs."""


def method_named(name: str) -> "Method[Any]":
    """A method, loaded on first use."""
    if name not in METHODS:
        raise WordkindError(f"There is no method {name!r}. Use {listing(METHODS)}.")
    package = METHODS[name].__module__.rpartition(".")[0]
    method: Method[Any] = import_module(f"{package}.method").METHOD
    return method
