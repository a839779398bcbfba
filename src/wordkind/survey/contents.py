"""Everything that a model's report shows, as plain data.

A word is its place in `Lexicon.words`, which for the commonest words is also its id in the model.
A class is its number in a `Numbering`.
A context is ``2 * neighbour + side``: side 0 is before the word and 1 after it, and the neighbour
is 0 for the edge of the utterance, or else a word plus 1.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from wordkind.arrays import Floats, Ints
from wordkind.corpus.layers import Layer
from wordkind.methods.tree import Tree
from wordkind.metrics.scores import Score


@dataclass(frozen=True)
class Lists:
    """A short list for each word or class, one after another. Each item has a whole number."""

    sizes: Ints
    items: Ints
    values: Ints

    @classmethod
    def best_of(cls, table: csr_array, merits: Floats | Ints, number: int) -> Self:
        """The best cells of each row, by their ``merits``. A cell without merit is left out."""
        cells = np.flatnonzero(merits > 0)
        rows = np.repeat(np.arange(table.shape[0]), np.diff(table.indptr))[cells]
        cells = cells[np.lexsort((-merits[cells], rows))]
        kept = np.arange(len(rows)) - np.searchsorted(rows, rows) < number
        sizes = np.bincount(rows[kept], minlength=table.shape[0])
        return cls(sizes, table.indices[cells[kept]], table.data[cells[kept]])

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        """The lists of each part in turn."""
        columns = zip(*((of.sizes, of.items, of.values) for of in parts), strict=True)
        return cls(*map(np.concatenate, columns))


@dataclass(frozen=True)
class Lexicon:
    """The words that the page holds. ``seeds`` pairs the user's words with their classes.

    ``confidence`` and ``second_shares`` are percentages, where the method gives them. ``glosses``
    is empty if the corpus has none, and the ``hidden`` words have placeholders for spellings.
    """

    words: Sequence[str]
    glosses: Sequence[str]
    hidden: Ints
    counts: Ints
    classes: Ints
    leaves: Ints
    confidence: Ints | None
    second_classes: Ints | None
    second_shares: Ints | None
    seeds: Sequence[tuple[int, Sequence[int]]]


@dataclass(frozen=True)
class Classes:
    """Each class's name ("" if it has none), its size, and its affixes, written as ``-ing``.

    ``learned`` has the numbers that the model uses.
    """

    names: Sequence[str]
    learned: Ints
    types: Ints
    tokens: Ints
    affixes: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Suggested:
    """The prior's tags for the words and the classes, each with its percentage.

    A tag is an index into ``tags``, or -1 where it is withheld.
    """

    tags: Sequence[str]
    of_words: Ints
    word_percentages: Ints
    of_classes: Ints
    class_percentages: Ints


@dataclass(frozen=True)
class Contexts:
    """The contexts that tell most for each class and each word, with their counts in ``tokens``."""

    of_classes: Lists
    of_words: Lists
    tokens: int


@dataclass(frozen=True)
class Matrix:
    """Some rows and columns of a table of counts, and the whole of each of those rows."""

    rows: Ints
    columns: Ints
    counts: Ints
    totals: Ints


@dataclass(frozen=True)
class Order:
    """Which classes follow which. ``edge`` stands for the edge of the utterance.

    ``before`` and ``after`` count each class's commonest neighbours, out of its ``totals``, in so
    many ``tokens`` of the corpus.
    """

    matrix: Matrix
    before: Lists
    after: Lists
    totals: Ints
    edge: int
    tokens: int


@dataclass(frozen=True)
class Text:
    """Sentences, or parts of them. The first ``running`` follow each other in the corpus.

    ``gaps`` holds the sentence and the position of whatever is missing, and ``layers`` any
    morphemes and glosses.
    """

    words: Ints
    lengths: Ints
    gaps: Ints
    running: int
    layers: Mapping[str, Layer]


@dataclass(frozen=True)
class TokenClasses:
    """The tokens of a `Text` that are ``switched`` from their word's class, and their ``classes``.

    ``confidence`` has a byte for every token, or none if the method cannot tell.
    """

    switched: Ints
    classes: Ints
    confidence: bytes


@dataclass(frozen=True)
class Command:
    """What `learn` needs besides the corpus and the page's own seeds.

    ``options`` pairs each flag with its value or None. The user has to give the values of those
    that are ``withheld``, and if the page cannot carry all of the model's seeds, it
    ``needs_folder``.
    """

    options: Sequence[tuple[str, str | None]]
    withheld: Sequence[str]
    needs_folder: bool


@dataclass(frozen=True)
class Agreement:
    """How the classes agree with the corpus's own tags.

    ``word_tags`` is each word's commonest tag or -1, and ``class_tags`` counts each class's
    commonest tags out of its ``class_totals``. ``misfits`` are words whose tag is not their
    class's. Each row of ``examples`` has a class, a tag, a word and the number of such tokens.
    ``given`` counts the tagged tokens that are left out because a person labelled them.
    """

    tags: Sequence[str]
    scores: Sequence[Score]
    given: int
    confusion: Matrix
    word_tags: Ints
    class_tags: Lists
    class_totals: Ints
    misfits: Ints
    examples: Ints


@dataclass(frozen=True)
class Survey:
    """A model and what its corpus adds. Parts for which there is no evidence are None.

    Attributes
    ----------
    weighted
        Whether a cut of the tree weighs its leaves by their counts, and sets outliers aside.
    neighbours
        For the commonest words, the most similar ones, with similarities in hundredths.
    places
        (words, 2) Where the commonest words lie on a map 1,000 wide.
    doubtful
        The words most worth checking.
    tagged
        Whether the corpus has tags. If only seed words have them, there is still no ``agreement``.
    withheld
        Whether the page has no sentences because the user did not ask for them.
    """

    title: str
    signature: str
    method: str
    unit: str
    types: int
    tokens: int
    lexicon: Lexicon
    classes: Classes
    suggested: Suggested | None
    tree: Tree
    leaf_classes: Ints
    leaf_sizes: Ints
    weighted: bool
    neighbours: Lists
    places: Ints
    doubtful: Ints
    contexts: Contexts | None
    order: Order | None
    text: Text | None
    tagging: TokenClasses | None
    agreement: Agreement | None
    tagged: bool
    withheld: bool
    command: Command
