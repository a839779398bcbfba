"""Finch and Chater's method, as `learn` offers it."""

from collections.abc import Mapping
from typing import Any

from wordkind.methods.base import Material, Method
from wordkind.methods.model import Model
from wordkind.methods.spearman.learner import learn_spearman
from wordkind.methods.spearman.settings import Spearman


class SpearmanMethod(Method[Spearman]):
    """Compares words by the measure that its tree was built with."""

    tree_of_words = True

    def learn(self, material: Material, settings: Spearman) -> Model:
        return learn_spearman(material.corpus(), settings)

    def measure(self, model: Model) -> Mapping[str, Any]:
        settings = model.provenance.settings
        own = {name: settings[name] for name in ("metric", "iterations", "rule")}
        return {"targets": model.targets, **own}


METHOD = SpearmanMethod()
