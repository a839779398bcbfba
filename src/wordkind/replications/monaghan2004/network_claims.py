"""The paper's claims about its networks."""

import numpy as np

from wordkind.analyses.frames.result import Frames
from wordkind.analyses.network.result import Networks
from wordkind.arrays import Bools
from wordkind.corpus.corpus import Corpus
from wordkind.metrics.measures import mean_of_defined
from wordkind.report.study import Claim, Findings


def rankings(found: Findings, name: str, nets: dict[str, Networks]) -> None:
    """Which networks learn, and which beats which."""
    for key, text, learns in [
        ("Ax", "learns", True),
        ("AxB", "stays at the shuffled baseline", False),
    ]:
        scores = nets[key].scores
        beats = scores["training"]["low"] > scores["shuffled"]["high"]
        evidence = (
            f"{scores['training']['correct']:.3f} correct and {scores['held_out']['correct']:.3f} "
            f"held out, against {scores['shuffled']['correct']:.3f} shuffled"
        )
        found.claims.append(Claim(name, f"The {key} network {text}", beats == learns, evidence))
    for better, worse in [("Ax", "AxB"), ("AxB-c", "AxB"), ("AxB-c", "ABx"), ("ABx", "Ax")]:
        everything = np.ones(len(nets[better].patterns.targets), bool)
        _claim_better(
            found, name, nets, f"{better} beats {worse}", {better: everything, worse: everything}
        )


def general_discussion(
    found: Findings, name: str, corpus: Corpus, groups: dict[str, Frames], nets: dict[str, Networks]
) -> None:
    """Ax against AxB on the commonest words, and on the words of the frequent frames."""
    words = nets["Ax"].patterns.words
    ids = {word: at for at, word in enumerate(corpus.words)}
    is_common = (words >= 0) & (words < 100)  # Ids go by falling count.
    checks = {
        "the 100 commonest words": dict.fromkeys(("Ax", "AxB"), is_common),
        "the words of the 45 frames": {
            key: np.isin(words, [ids[word] for frame in groups[key].frames for word in frame.words])
            for key in ("Ax", "AxB")
        },
    }
    for check, chosen in checks.items():
        scores = _claim_better(found, name, nets, f"Ax beats AxB for {check}", chosen)
        for key, training, held in zip(chosen, *scores.values(), strict=True):
            found.measure(name, f"{key}, {check}", correct=training, held_out_correct=held)


def _claim_better(
    found: Findings, name: str, nets: dict[str, Networks], text: str, chosen: dict[str, Bools]
) -> dict[str, list[float]]:
    """Claim that the first network does better on its ``chosen`` patterns than the second."""
    scores = {
        part: [
            float(mean_of_defined(nets[key].conditions[part].correct[on]))
            for key, on in chosen.items()
        ]
        for part in ("training", "held_out")
    }
    (first, second), (first_held, second_held) = scores.values()
    evidence = f"{first:.3f} correct against {second:.3f}"
    evidence += f"; held out, {first_held:.3f} against {second_held:.3f}"
    found.claims.append(Claim(name, f"{text}, on the training data", first > second, evidence))
    return scores
