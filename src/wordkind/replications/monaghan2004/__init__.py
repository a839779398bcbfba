"""Monaghan and Christiansen (2004): frames against bigrams, counted and learned."""

from contextlib import suppress

from wordkind.analyses.frames.run import frames
from wordkind.analyses.network.result import Networks
from wordkind.analyses.network.run import network
from wordkind.corpus.corpus import Corpus
from wordkind.counting.context import Context
from wordkind.errors import WordkindError
from wordkind.progress import log
from wordkind.replications.monaghan2004 import (
    explanations,
    frame_tables,
    network_categories,
    network_claims,
    network_totals,
)
from wordkind.replications.setup import Setup
from wordkind.report import citations
from wordkind.report.study import PAIR_TERMS, Findings, Measurement
from wordkind.results import Table

METHODS = (
    "The speech was read with pauses and commas as utterance boundaries. Each word type "
    "had one category, its commonest; the paper took these from CELEX, and here they come from the "
    "corpus's tags or the given lexicon. Experiment 1 took the 45 commonest AxB frames and the Ax "
    "frames of the 45 commonest words, none across a boundary, and scored pairs of word types, "
    "pooled over frames, against 200 shuffles of the words over the frames. The networks had 10 "
    "logistic hidden units and logistic outputs, with biases, and were updated after each pattern, "
    "in the order of the corpus, for five epochs (squared error, rate .01, momentum .95, first "
    "weights of deviation .1, tolerance .1). A boundary was an input and a target. Scores are "
    "means over five seeds. As in the paper they are on the training data; each seed also trained "
    "without a different fifth of the transcripts and was tested on that fifth. Intervals come "
    "from resampling transcripts. The t and chi-square tests use the first seed and, like the "
    "paper's, treat tokens as independent. The control shuffled words and boundaries together. To "
    "look for the cause of the paper's failed AxB network, the Ax and AxB networks were trained "
    "again with other learning rates, with less speech, and with no frame across a boundary."
)
CITATIONS = (citations.CHILDES, citations.MINTZ, citations.MONAGHAN_2004, citations.MANCHESTER)

ANNE_FILES = 46
"""Manchester has this many transcripts of Anne before 2;6. Another Anne is not the paper's."""
NETWORKS = {"Ax": "Ax", "AxB": "AxB", "AxB-c": "A+B", "ABx": "A+Bx"}


def run(setup: Setup) -> Findings:
    """Experiments 1 to 3, the checks of the General Discussion, and why AxB does not fail."""
    name, corpus = _read(setup)
    seed = setup.seed
    groups = {
        "AxB": frames(corpus, context="AxB", gold="type", seed=seed),
        "Ax": frames(corpus, context="Ax", rank="words", gold="type", seed=seed),
    }
    nets = {key: network(corpus, context=context, seed=seed) for key, context in NETWORKS.items()}

    found = Findings()
    found.define("Ax", "AxB", "AxB-c")
    found.terms |= {"ABx": Context.parse(NETWORKS["ABx"]).meaning} | PAIR_TERMS
    found.terms |= {
        "correct": "the share of the patterns whose category is a network's most active output",
        "error": "a network's squared error, summed over its outputs and averaged over patterns",
        "held out": "scored on transcripts that were not learned from, unlike the paper's scores",
    }
    frame_tables.experiment_1(found, name, groups)
    network_totals.beside_the_paper(found, name, nets)
    network_totals.beyond_the_paper(found, name, nets)
    network_claims.rankings(found, name, nets)
    for title, pair in ("Table 3", ("Ax", "AxB")), ("Table 4", ("AxB-c", "ABx")):
        network_categories.table(found, name, title, {key: nets[key] for key in pair})
    network_claims.general_discussion(found, name, corpus, groups, nets)
    explanations.step_sizes(found, name, corpus, seed)
    explanations.sizes_and_boundaries(found, name, corpus, seed)
    _sizes(found, name, corpus, nets["AxB"])
    return found


def _read(setup: Setup) -> tuple[str, Corpus]:
    pauses = setup.reading.punctuation.replace("auto", "boundary")
    if not setup.selects:
        with suppress(WordkindError):
            anne = setup.read_tagged(
                "monaghan", punctuation=pauses, child="Anne", younger_than="2;6"
            )
            if len(anne.account.files) == ANNE_FILES:
                log.info("These are the paper's files: Anne, younger than 2;6.")
                return "Anne", anne
    return setup.name, setup.read_tagged("monaghan", punctuation=pauses)


def _sizes(found: Findings, name: str, corpus: Corpus, whole_frames: Networks) -> None:
    sizes = {
        "tokens": (corpus.tokens, 93_269),
        "utterances": (len(corpus), 30_365),
        "word_types": (len(corpus.words), 2_760),
        "frame_units": (whole_frames.patterns.units, 36_607),
    }
    found.measurements += [
        Measurement(name, "corpus", "all", key, *pair) for key, pair in sizes.items()
    ]
    rows = [(key.replace("_", " "), *pair) for key, pair in sizes.items()]
    note = "Every published number on this page is for Manchester's Anne, younger than 2;6."
    found.exhibits.insert(
        0, Table(f"The corpus: {name}", ["number of", "here", "published"], rows, note)
    )
