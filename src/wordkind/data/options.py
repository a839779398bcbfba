"""Settings. Each dataclass gives a step its Python options, its flags and its signature.

This module stays free of heavy imports, so that ``--help`` answers at once.
"""

from dataclasses import asdict, dataclass, fields
from typing import Any, Literal, Self, get_args, get_origin

from wordkind.data.context import Boundaries, Context
from wordkind.data.errors import WordkindError, listing

MAX_TARGETS = 20_000
MAX_CONTEXT_WORDS = 5_000
MAX_POS_CLASSES = 300
BROWN_CLASSES = 100
MAX_BROWN_CLASSES = 10_000
ROLES = {
    "tiers": ("text", "words", "morphemes", "tags", "speaker"),
    "columns": (
        *("text", "words", "tags", "utterance", "transcript", "speaker", "role", "child"),
        *("age", "days", "months", "years"),
    ),
}

Unit = Literal["word", "morpheme", "letter", "phoneme"]
InputFormat = Literal[
    "auto", "text", "lines", "mail", "chat", "talkbank", "conllu", "tagged", "columns", "table",
    "elan", "flex", "toolbox", "phonemes",
]  # fmt: skip
ExportFormat = Literal["tsv", "text", "conllu"]
Method = Literal["pos", "spearman", "brown"]
Metric = Literal["spearman", "pearson", "cosine", "hellinger"]
Linkage = Literal["average", "complete", "single", "weighted"]
Rule = Literal["network", "correlate"]


def flag(name: str) -> str:
    """The command-line spelling of an option."""
    return "--" + name.replace("_", "-")


@dataclass(frozen=True, kw_only=True)
class Options:
    """Checks shared by every group of settings."""

    def __post_init__(self) -> None:
        for field in fields(self):
            value, choices = getattr(self, field.name), get_args(field.type)
            if get_origin(field.type) is Literal and value not in choices:
                raise WordkindError(
                    f"{flag(field.name)} cannot be {value!r}. Choose from {listing(choices)}."
                )

    @classmethod
    def take(cls, options: dict[str, Any]) -> Self:
        """Build the settings from the keywords that are theirs, and remove those keywords."""
        names = [field.name for field in fields(cls) if field.name in options]
        return cls(**{name: options.pop(name) for name in names})

    def to_dict(self) -> dict[str, Any]:
        """The settings as keywords."""
        return asdict(self)

    def given(self) -> dict[str, Any]:
        """The settings that are not at their defaults."""
        defaults = type(self)().to_dict()
        return {name: value for name, value in self.to_dict().items() if value != defaults[name]}

    def _require(self, name: str, low: float, high: float | None = None) -> None:
        value = getattr(self, name)
        if value is not None and not (low <= value and (high is None or value <= high)):
            bounds = f"at least {low:,}" if high is None else f"from {low:,} to {high:,}"
            raise WordkindError(f"{flag(name)} is {value:,}, but must be {bounds}.")

    def _name_context(self) -> None:
        """Replace the context by its one standard name, so that equal settings sign alike."""
        object.__setattr__(self, "context", str(Context.parse(vars(self)["context"])))


@dataclass(frozen=True, kw_only=True)
class ReadOptions(Options):
    """How a corpus is read."""

    speakers: str | None = None
    """Codes or roles (MOT,Father), or all. By default, everyone but the target child."""
    child: str | None = None
    """Children by name or folder, with commas."""
    younger_than: str | None = None
    """Only recordings made before this age, written '2;6' or 30m."""
    older_than: str | None = None
    """Only recordings made at or after this age."""
    unit: Unit = "word"
    """What a token is."""
    tagset: str | None = None
    """Map the gold tags: universal, mintz, mintz-expanded, monaghan, or a file of your own."""
    lexicon: str | None = None
    """Take each word's gold tag from this tagged corpus or word<TAB>tag file."""
    encoding: str | None = None
    """The files' character encoding. By default it is detected."""
    input_format: InputFormat = "auto"
    """The files' format. By default it is recognised from name and content."""
    tiers: str | None = None
    """ELAN, FLEx, Toolbox: the tiers to read, as in words=wd,morphemes=mb,tags=ps."""
    columns: str | None = None
    """CSV, TSV, xlsx: the columns to read, as in text=Sentence,speaker=Who."""
    tokenized: bool = False
    """One sentence a line, split at white space, tokens exactly as they stand."""
    punctuation: Literal["auto", "keep", "drop", "boundary"] = "auto"
    """What becomes of punctuation and pauses. auto keeps them where the file gives tokens."""
    case: Literal["auto", "keep", "usual", "lower"] = "auto"
    """usual undoes capitals that only begin a sentence or add emphasis; auto does so in prose."""

    def __post_init__(self) -> None:
        super().__post_init__()
        # From Python, lists and paths are as natural as the strings of the command line.
        for name in ("speakers", "child", "younger_than", "older_than", "tagset", "lexicon"):
            if (value := getattr(self, name)) is not None:
                several = isinstance(value, list | tuple | set)
                object.__setattr__(self, name, ",".join(value) if several else str(value))
        for name in ROLES:
            if isinstance(value := getattr(self, name), dict):
                object.__setattr__(self, name, ",".join(f"{k}={v or ''}" for k, v in value.items()))
            self.roles(name)
        if self.tokenized and self.input_format != "auto":
            raise WordkindError("--tokenized names a format itself. Leave out --input-format.")

    def roles(self, option: str) -> dict[str, list[str]]:
        """The names that ``tiers`` or ``columns`` gives for each role. The first role is text."""
        names: dict[str, list[str]] = {}
        role = "text"
        for entry in filter(str.strip, (getattr(self, option) or "").split(",")):
            if "=" in entry:
                role, entry = (part.strip() for part in entry.split("=", 1))
            if role not in ROLES[option]:
                raise WordkindError(
                    f"{flag(option)} has no role {role!r}. Write ROLE=NAME with commas between "
                    f"them, and choose the roles from {listing(ROLES[option])}."
                )
            names.setdefault(role, []).extend(filter(None, [entry.strip()]))
        return names


@dataclass(frozen=True, kw_only=True)
class Learning(Options):
    """What every method of learning takes."""

    classes: int | None = None
    """How many classes. By default, a number that suits the method and the corpus."""
    seed: int = 0
    """Seed of the method's random draws; spearman makes none."""
    min_count: int | None = None
    """Rarer words stay out of spearman's tree (default 5), or share a class in brown (1)."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._require("seed", 0)
        self._require("min_count", 1)


@dataclass(frozen=True, kw_only=True)
class PartsOfSpeech(Learning):
    """The default method: classes like a linguist's, from contexts and spelling."""

    seeds: str | None = None
    """pos: word<TAB>label lines, a corrected lexicon or a partly tagged corpus, to follow."""
    spelling: bool = True
    """pos: use affixes, capitals and digits as well as the contexts."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.min_count is not None or (self.classes or 0) > MAX_POS_CLASSES:
            raise WordkindError(
                f"The default method classifies every word, into at most {MAX_POS_CLASSES} "
                "classes. "
                "For more classes, or for --min-count, add --method brown."
            )
        self._require("classes", 2)


@dataclass(frozen=True, kw_only=True)
class Spearman(Learning):
    """Finch and Chater's method: rank-correlate the words' context counts, then cluster."""

    height: float | None = None
    """spearman: cut the tree at this distance (1 - similarity), and not by --classes."""
    targets: int = 1000
    """spearman: how many of the commonest words form the tree."""
    context: str = "-2,-1,1,2"
    """spearman: which neighbours count: offsets, or a name such as Ax, AxB or A+B."""
    context_words: int = 150
    """spearman: how many of the commonest words count as context."""
    boundaries: Boundaries = "mark"
    """spearman: what a context sees at the edge of an utterance."""
    metric: Metric = "spearman"
    """spearman: how two words' context counts are compared."""
    iterations: int = 1
    """spearman: rounds of the network's recall."""
    rule: Rule = "network"
    """spearman: whether later rounds go back through the network, or correlate again."""
    linkage: Linkage = "average"
    """spearman: the distance between two clusters."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._name_context()
        self._require("classes", 2, MAX_TARGETS)
        self._require("height", 0, 2)
        self._require("targets", 2, MAX_TARGETS)
        object.__setattr__(self, "min_count", self.min_count or 5)
        self._require("context_words", 1, MAX_CONTEXT_WORDS)
        self._require("iterations", 1, 100)
        if self.classes is not None and self.height is not None:
            raise WordkindError("--classes and --height both say where to cut. Give one of them.")


@dataclass(frozen=True, kw_only=True)
class Brown(Learning):
    """Class bigrams: the classes under which adjacent words tell most about each other."""

    max_vocabulary: int | None = None
    """brown: words past so many of the commonest share one class."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._require("classes", 2, MAX_BROWN_CLASSES)
        self._require("max_vocabulary", 1)
        object.__setattr__(self, "min_count", self.min_count or 1)

    @property
    def pools(self) -> bool:
        """Whether rare words may be pooled."""
        return self.min_count != 1 or self.max_vocabulary is not None

    @property
    def fine_classes(self) -> int:
        """How many classes the search starts from."""
        classes = self.classes or BROWN_CLASSES
        return classes + min(max(4 * classes, 60), 1000)


@dataclass(frozen=True, kw_only=True)
class Resources(Options):
    """Where `learn --method brown` counts. These change no result, so no signature has them."""

    scheduler: str | None = None
    """brown: read and count on the Dask cluster at this address."""
    save_counts: str | None = None
    """brown: save the counts in this folder, which can then be given as the corpus."""
    memory: float | None = None
    """brown: gigabytes that may be used. By default, what is available."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._require("memory", 0.1)


METHODS: dict[str, type[Learning]] = {"pos": PartsOfSpeech, "spearman": Spearman, "brown": Brown}


@dataclass(frozen=True, kw_only=True)
class AnyMethod(Resources, Brown, Spearman, PartsOfSpeech):
    """The settings of every method together, as the command line offers them."""

    def __post_init__(self) -> None:
        """The chosen method checks its own."""


Gold = Literal["token", "type"]


@dataclass(frozen=True, kw_only=True)
class FrameOptions(Options):
    """Which frames are frequent, and how they are scored."""

    context: str = "AxB"
    """The shape of a frame: Ax, xB, AxB, ABx, xAB, or offsets such as -2&-1&1."""
    frame: str | None = None
    """Show this one frame instead, such as 'the _ is'. # is a boundary and * any word."""
    top: int = 45
    """How many of the commonest frames."""
    threshold: float | None = None
    """Instead, every frame seen this often; below 1, this share of all frame tokens."""
    rank: Literal["frames", "words"] = "frames"
    """Rank frames by their own count, or one-word frames by their word's."""
    boundaries: Boundaries = "stop"
    """stop allows no frame across an utterance boundary; mark makes it a frame element."""
    gold: Gold = "token"
    """Each token's own tag, or its word's commonest."""
    merge: float | None = None
    """Join two frames when each has at least this share of its words in the other."""
    shuffles: int = 200
    """How many permutations give the baseline and its interval."""
    seed: int = 0
    """Seed of the permutations."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._name_context()
        self._require("top", 1)
        self._require("threshold", 0)
        self._require("merge", 0.001, 1)
        self._require("shuffles", 1, 100_000)
        self._require("seed", 0)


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
    """Each run also trains without one of so many folds of the transcripts; 0 for none."""
    control: bool = True
    """Also train a network on the shuffled corpus."""
    seed: int = 0
    """Seed of the first run."""

    def __post_init__(self) -> None:
        super().__post_init__()
        # The paper's ABx network has a bank for each word. Its one-bank form keeps its offsets.
        context = Context.parse({"ABx": "A+Bx", "xAB": "xA+B"}.get(self.context, self.context))
        name = context.written if str(context) in ("ABx", "xAB") else str(context)
        object.__setattr__(self, "context", name)
        self._require("hidden", 1, 1000)
        self._require("rate", 0, 100)
        self._require("momentum", 0, 0.999)
        self._require("deviation", 0, 100)
        self._require("tolerance", 0, 1)
        self._require("epochs", 1, 10_000)
        self._require("runs", 1, 1000)
        self._require("folds", 2 if self.folds else 0, 1000)
        self._require("seed", 0)
