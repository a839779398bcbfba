"""`count`: the first step of Finch and Chater's method."""

from typing import Unpack

from wordkind.counting.context import Boundaries, Context
from wordkind.counting.counts import Counts
from wordkind.counting.tally import count_contexts
from wordkind.counting.windows import top_words
from wordkind.formats.options import ReadKeywords, ReadOptions
from wordkind.keywords import takes
from wordkind.methods.spearman.settings import Spearman
from wordkind.reading.read import CorpusLike, read


@takes(ReadOptions)
def count(
    corpus: CorpusLike,
    *,
    context: str | Context = Spearman.context,
    context_words: int | None = Spearman.context_words,
    boundaries: Boundaries = Spearman.boundaries,
    **options: Unpack[ReadKeywords],
) -> Counts:
    """The Hebbian table: how often each word occurs in each context.

    Parameters
    ----------
    corpus
        Anything that `read` takes.
    context, boundaries
        Which neighbours count, and what they are at the edge of an utterance.
    context_words
        How many of the commonest words count as context; None for all.
    **options

    Returns
    -------
    Counts
        Its rows are the corpus's word ids.
    """
    checked = Spearman(context=str(context), boundaries=boundaries)
    text = read(corpus, **options)
    symbols = top_words(len(text.words), context_words)
    return count_contexts(text, Context.parse(checked.context), boundaries, symbols)
