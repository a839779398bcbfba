"""The reports: single HTML files that load nothing from anywhere."""

from base64 import b64encode
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from wordkind.data.model import Model
from wordkind.data.study import Figure, Replication
from wordkind.report.dendrogram import Dendrogram, class_tree, word_tree

LISTED_WORDS = 15_000


@dataclass(frozen=True)
class ClassView:
    """What the page shows of one class. ``placed`` words got their class from their contexts."""

    label: int
    name: str
    types: int
    tokens: int
    typical: list[str]
    tree: Dendrogram | None
    placed: list[str]
    unlisted: int


def model_page(model: Model) -> bytes:
    """The tree of a model's classes, and each class's words."""
    views = []
    for label, members in enumerate(model.members):
        # Where a leaf is a class of words, the tree says nothing more about them.
        in_tree = (model.tree_classes[members] >= 0) & (model.provenance.method == "spearman")
        placed = members[~in_tree]
        shown = max(int(np.count_nonzero(placed < LISTED_WORDS)), 10)
        listed = [model.words[word] for word in placed[:shown]]
        views.append(
            ClassView(
                label=label,
                name=model.labels[label],
                types=len(members),
                tokens=int(model.counts[members].sum()),
                typical=model.typical(label, 14),
                tree=word_tree(model, members[in_tree], trim=True) if in_tree.any() else None,
                placed=listed,
                unlisted=len(placed) - len(listed),
            )
        )
    return render(
        "model.html",
        title=model.describe(),
        signature=model.signature,
        model=model,
        tokens=int(model.counts.sum()),
        unplaced=int((model.classes < 0).sum()),
        classes=views,
        largest=max(view.tokens for view in views),
        overview=class_tree(model, [str(view.label) for view in views]),
    )


def study_page(study: Replication) -> bytes:
    """A study's claims, tables and figures."""
    return render("study.html", title=study.title, signature=study.signature, study=study)


def render(template: str, **values: Any) -> bytes:
    """Fill in one of the templates in ``assets``."""
    return _environment().get_template(template).render(values).encode()


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("wordkind.report", "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["number"] = "{:,}".format
    environment.filters["base64"] = lambda data: b64encode(data).decode()
    environment.tests["figure"] = lambda exhibit: isinstance(exhibit, Figure)
    return environment
