"""The default method, as `learn` offers it."""

from wordkind._runtime.memory import require_memory_to_describe
from wordkind.corpus.corpus import Corpus
from wordkind.corpus.seeds import UNNAMED, Seeds
from wordkind.corpus.vocabulary import match_words
from wordkind.errors import counted, listing, option
from wordkind.methods.base import Material, Method, Tagging
from wordkind.methods.model import Model
from wordkind.methods.pos.learner import learn_parts_of_speech
from wordkind.methods.pos.settings import PartsOfSpeech
from wordkind.methods.pos.tokens import classify_in_context
from wordkind.progress import log


class PosMethod(Method[PartsOfSpeech]):
    """Follows the user's seeds, and lets a token take its word's second class."""

    state = ("confidence", "second_leaf", "second_share")

    def learn(self, material: Material, settings: PartsOfSpeech) -> Model:
        seeds = material.seeds(settings.seeds)
        text, pairs = material.corpus(), material.pairs()
        require_memory_to_describe(pairs=pairs.table.nnz, words=len(text.words))
        model = learn_parts_of_speech(text, pairs, settings, seeds)
        if seeds:
            _report_seeds(seeds, text)
        elif settings.classes is None:
            log.info(
                "Chose %d classes for this corpus; %s changes that.", model.size, option("classes")
            )
        return model

    def tag(self, model: Model, corpus: Corpus) -> Tagging:
        return classify_in_context(model, corpus)


def _report_seeds(seeds: Seeds, text: Corpus) -> None:
    labels = {**seeds.soft, **seeds.certain}
    names = sorted({label for label in labels.values() if not label.startswith(UNNAMED)})
    softly = f", and {len(seeds.soft):,} that only stand in a class" if seeds.soft else ""
    log.info("Seeds: %s%s.", counted(len(seeds.certain), f"certain {text.unit}"), softly)
    if names:
        log.info("Labels: %s.", listing(names, 30))
    elif not seeds.certain:
        log.warning("The seeds name no class and move no word. Were the corrections saved?")
    found = match_words(list(labels), text.words)
    if absent := [word for word, at in zip(labels, found, strict=True) if at < 0]:
        log.warning("These seed words are not in the corpus: %s.", listing(absent))


METHOD = PosMethod()
