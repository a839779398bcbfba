"""The settings of `network`."""

from dataclasses import dataclass

from wordkind.corpus.units import Gold
from wordkind.counting.context import Boundaries, Context
from wordkind.formats.options import ReadKeywords
from wordkind.settings import Options


@dataclass(frozen=True, kw_only=True)
class NetworkOptions(Options):
    """Monaghan and Christiansen's network. The defaults are the paper's."""

    context: str = "Ax"
    """The input: Ax, AxB (a unit a frame), A+B (a bank a word), ABx (as A+Bx), or offsets."""
    boundaries: Boundaries = "cross"
    """cross makes an utterance boundary one more item, as input and as target."""
    gold: Gold = "type"
    """Each token's own tag, or its word's commonest."""
    hidden: int = 10
    """Hidden units."""
    rate: float = 0.01
    """The learning rate."""
    momentum: float = 0.95
    """The share of the last change in a weight that carries over."""
    deviation: float = 0.1
    """The standard deviation of the first weights."""
    tolerance: float = 0.1
    """An output this close to its target has no error to learn from."""
    epochs: int = 5
    """Passes through the corpus."""
    runs: int = 5
    """How many networks, each from its own seed."""
    folds: int = 5
    """Folds of the transcripts. Each run is repeated with one fold held out; 0 holds none out."""
    control: bool = True
    """Also train a network on the shuffled corpus."""
    seed: int = 0
    """Seed of the first run."""

    def __post_init__(self) -> None:
        super().__post_init__()
        # The paper's ABx network has a bank for each word. Its one-bank form keeps its offsets.
        context = Context.parse({"ABx": "A+Bx", "xAB": "xA+B"}.get(self.context, self.context))
        name = context.written if str(context) in ("ABx", "xAB") else str(context)
        self._set("context", name)
        self._require("hidden", 1, 1000)
        self._require("rate", 0, 100)
        self._require("momentum", 0, 0.999)
        self._require("deviation", 0, 100)
        self._require("tolerance", 0, 1)
        self._require("epochs", 1, 10_000)
        self._require("runs", 1, 1000)
        self._require("folds", 2 if self.folds else 0, 1000)
        self._require("seed", 0)


class NetworkKeywords(ReadKeywords, total=False):
    """`NetworkOptions`, as Python functions take them."""

    context: str
    boundaries: Boundaries
    gold: Gold
    hidden: int
    rate: float
    momentum: float
    deviation: float
    tolerance: float
    epochs: int
    runs: int
    folds: int
    control: bool
    seed: int
