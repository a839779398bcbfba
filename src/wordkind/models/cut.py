"""`cut`: other classes from the same tree."""

from dataclasses import replace

from wordkind.errors import WordkindError, option
from wordkind.methods.base import method_of
from wordkind.methods.cutting import cut_classes
from wordkind.methods.model import Model
from wordkind.methods.spearman.settings import Spearman
from wordkind.models.saving import ModelLike, load, save
from wordkind.settings import PathLike


def cut(
    model: ModelLike,
    *,
    classes: int | None = None,
    height: float | None = None,
    depth: int | None = None,
    output: PathLike | None = None,
    report: bool = True,
) -> Model:
    """Cut a model's tree again: into so many classes, at a height, or at a depth.

    Parameters
    ----------
    model
        A model, or its folder.
    classes, height, depth
        Where to cut. Give one of them; ``depth`` counts the bits of each path.
    output, report
        As in `learn`.

    Returns
    -------
    Model
    """
    model = load(model)
    where = {"classes": classes, "height": height, "depth": depth}
    if sum(value is not None for value in where.values()) != 1 or (depth is not None and depth < 1):
        raise WordkindError(
            f"Give one of {option('classes')}, {option('height')} and {option('depth')} (at least "
            "1)."
        )
    Spearman(classes=classes, height=height)  # Refuses values that are out of range.
    of_words = method_of(model).tree_of_words
    leaf_classes, word_classes = cut_classes(
        model.tree,
        model.leaves,
        model.counts,
        model.contexts.table,
        classes=classes,
        height=height,
        depth=depth,
        outliers=of_words,
    )
    # A tree of words is the same for any cut, but the other trees depend on the number of classes.
    prefix = "" if of_words else "cut_"
    changes = {prefix + name: value for name, value in where.items()}
    provenance = replace(model.provenance, settings={**model.provenance.settings, **changes})
    model = model.recut(leaf_classes, word_classes, provenance)
    if output is not None:
        save(model, output, report=report)
    return model
