"""Set a finished model beside its corpus's gold tags."""

import numpy as np

from wordkind.arrays import Ints, commonest
from wordkind.corpus.corpus import Corpus
from wordkind.counting.tally import tally
from wordkind.methods.base import method_of
from wordkind.methods.model import Model
from wordkind.metrics.classes import score_classes
from wordkind.survey.class_profiles import MATRIX_CLASSES, commonest_columns, largest_rows
from wordkind.survey.contents import Agreement, Matrix
from wordkind.survey.excerpts import spread

SCORED_TOKENS = 2_000_000
MATRIX_TAGS = 30
CLASS_TAGS = 3
MISFITS = 300


def agreement_with_tags(model: Model, corpus: Corpus, words: Ints, seeds: Ints) -> Agreement | None:
    """Scores, confusions and misfits among the page's ``words``. Seeds are left out."""
    parts = [part for part in spread(corpus, SCORED_TOKENS) if part.tagged_tokens]
    if not parts:
        return None
    ids = np.concatenate([part.ids for part in parts])
    tags = np.concatenate([part.gold() for part in parts])
    word_tags = commonest(ids, tags, len(model.words))[words]
    scored = (tags >= 0) & ~np.isin(ids, seeds)
    if not scored.any():
        return None
    classes = np.concatenate(
        [method_of(model).tag(model, part.without_tags()).classes for part in parts]
    )
    ids, classes, tags = ids[scored], classes[scored], tags[scored]
    scores = score_classes(ids, classes, tags, corpus.tag_names, seed=0)

    width = len(corpus.tag_names)
    table = tally(classes.astype(np.int64) * width + tags, (model.size, width))
    totals, best = table.sum(axis=1), commonest(classes, tags, model.size)
    rows, columns = largest_rows(totals, MATRIX_CLASSES), largest_rows(table.sum(0), MATRIX_TAGS)
    counts = table[rows][:, columns].toarray()
    # Each tag stands under the class that has most of it, so agreement shows as a diagonal.
    order = np.argsort(counts.argmax(axis=0), kind="stable")
    expected = np.append(best, -1)[model.classes[words]]
    misfit = (word_tags >= 0) & (expected >= 0) & (word_tags != expected) & ~np.isin(words, seeds)
    return Agreement(
        tags=corpus.tag_names,
        scores=[score for score in scores if score.category == "all" and np.isfinite(score.value)],
        confusion=Matrix(rows, columns[order], counts[:, order], totals[rows]),
        word_tags=word_tags,
        class_tags=commonest_columns(table, CLASS_TAGS),
        misfits=np.flatnonzero(misfit)[:MISFITS],
    )
