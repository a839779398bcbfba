"""Finch and Chater (1991): the taxonomy of words, of letters and of phonemes."""

import unicodedata

import numpy as np

from wordkind.analyses.compare.sounds import VOWELS
from wordkind.corpus.corpus import Corpus
from wordkind.metrics.measures import contingency
from wordkind.models.learn import learn
from wordkind.replications.finch1991.letters import spelled_out
from wordkind.replications.finch1991.taxonomy import judge_words
from wordkind.replications.setup import Setup, for_sharing
from wordkind.report import citations
from wordkind.report.dendrogram import word_tree
from wordkind.report.figures import tree_figure
from wordkind.report.study import Claim, Findings, Measurement

METHODS = (
    "Each item was described by how often each of the 150 commonest items, or an utterance "
    "boundary, stood one and two places before and after it. The 1,000 commonest items seen at "
    "least five times were compared by Spearman's rank correlation and clustered by average link. "
    "The paper states no linkage, number of context words or rule of iteration. Here a further "
    "iteration lets a word's ten most active neighbours excite the context layer together. The "
    "paper labelled its nodes by eye; here the tree is cut into a fixed number of classes, with "
    "light branches set aside and placed by their contexts, and a misfit is a tagged target word "
    "whose commonest tag is not the commonest in its class. Letters and phonemes run on across "
    "word boundaries, without punctuation. A semantic group holds together if, for most of its "
    "words, the nearest of all the target words and the group's own is another of the group."
)
CITATIONS = (citations.FINCH,)

# Brent's one-character alphabet, in which L, M and ~ are syllabic consonants.
BRENT_VOWELS = "aeiouAEIOUQR#%&()*3679LM~"
BRENT_SIGNS = {"&", "6", "D"}
"""No other transcription of phonemes has all of these."""
DRAWN_SYMBOLS, MIN_DRAWN_SHARE = 100, 1 / 5000
"""A figure leaves out rarer symbols, which are mostly strays from other scripts."""
MIN_VOWEL_SHARE = 0.2
"""If fewer tokens are known vowels, the script has vowels that are not known, or writes none."""
CLEAN_SPLIT = 0.95
"""The first division counts as vowels against consonants if it sorts this share of the tokens."""


def run(setup: Setup) -> Findings:
    """Words and letters for each corpus of text; phonemes for each phoneme transcript."""
    found = Findings()
    found.terms["misfit"] = "a word whose commonest tag is not the commonest in its class"
    for name, source in setup.corpora().items():
        corpus = setup.read_plainly(name, source)
        formats = {file.format for file in corpus.account.files}
        if corpus.unit in ("word", "morpheme") and formats != {"phonemes"}:
            judge_words(found, name, for_sharing(corpus))
        if corpus.unit in ("letter", "phoneme"):
            _sounds(found, name, corpus)
        elif corpus.unit == "word" and not isinstance(source, Corpus):
            if formats == {"phonemes"}:
                sounds = setup.read(name, source, unit="phoneme", lexicon=None, tagset=None)
            else:
                sounds = spelled_out(corpus)
            if sounds.tokens:
                _sounds(found, name, sounds)
    return found


def _sounds(found: Findings, name: str, corpus: Corpus) -> None:
    unit, model = corpus.unit, learn(corpus, method="spearman", classes=2)
    symbols = model.words[: model.targets]
    brent = unit == "phoneme" and set(symbols) >= BRENT_SIGNS
    vowels = np.array(
        [unicodedata.normalize("NFD", s)[0] in (BRENT_VOWELS if brent else VOWELS) for s in symbols]
    )
    counts = model.counts[: model.targets]
    shown = np.flatnonzero(counts >= MIN_DRAWN_SHARE * counts.sum())[:DRAWN_SYMBOLS]
    number = 3 if unit == "letter" else 4
    caption = f"Figure {number}, {name}: the tree of the {len(shown)} commonest {unit}s."
    panels = {"": word_tree(model, shown)}
    found.exhibits.append(tree_figure(f"{name}-figure{number}-{unit}s", caption, panels))

    text = f"The first division of the {unit}s is into vowels and consonants"
    if counts[vowels].sum() < MIN_VOWEL_SHARE * counts.sum():
        found.claims.append(Claim(name, text, None, "the vowels of this script are not known"))
        return
    table = contingency(model.classes[: model.targets].clip(0), vowels.astype(int), (2, 2), counts)
    share = float(max(table.trace(), table[::-1].trace()) / table.sum())
    found.measurements.append(Measurement(name, f"{unit}s", "all", "vowel_split", share))
    vocalic = model.members[int(table[:, 1].argmax())]
    listed = " ".join(model.words[at] for at in vocalic if at in shown)
    evidence = f"{listed} against the rest; {share:.1%} of tokens on their side"
    found.claims.append(Claim(name, text, share >= CLEAN_SPLIT, evidence))
