"""wordkind as a component of a spaCy pipeline. spaCy finds it through the package's entry point."""

import io
import shutil
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self
from zipfile import ZipFile

from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.util import minibatch

from wordkind.errors import WordkindError
from wordkind.methods.model import Model
from wordkind.methods.settings import TokenLabels
from wordkind.models.saving import ModelLike, load, save
from wordkind.models.tag import label_tokens

EXTENSION = "word_class"


@Language.factory(
    "wordkind",
    default_config={"model": None, "labels": "classes", "set_tags": False},
    assigns=[f"token._.{EXTENSION}"],
)
def make_component(
    nlp: Language, name: str, model: str | None, labels: TokenLabels, set_tags: bool
) -> "WordClassTagger":
    """The component, from a pipeline's configuration."""
    return WordClassTagger(model, labels=labels, set_tags=set_tags)


class WordClassTagger:
    """Gives every token its ``._.word_class``. The pipeline's own copy of the model is saved.

    Parameters
    ----------
    model
        A model, or its folder.
    labels
        As in `tag`.
    set_tags
        Whether the label also replaces ``token.tag_`` or, if it is universal, ``token.pos_``.
    """

    def __init__(
        self, model: ModelLike | None, *, labels: TokenLabels = "classes", set_tags: bool = False
    ) -> None:
        # A saved pipeline still names the first folder, which may be gone. So that is opened late.
        self._model, self._labels, self._set_tags = model, labels, set_tags
        if not Token.has_extension(EXTENSION):
            Token.set_extension(EXTENSION, default="")

    @property
    def word_classes(self) -> Model:
        """The model that tags. It can be replaced. spaCy takes any ``model`` for one of its own."""
        if self._model is None:
            raise WordkindError(
                'The component has no model. Add it with config={"model": "FOLDER"}, or set its '
                "attribute word_classes."
            )
        self._model = load(self._model)
        return self._model

    @word_classes.setter
    def word_classes(self, model: ModelLike) -> None:
        self._model = model

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Tag many documents, a batch at a time."""
        for docs in minibatch(stream, batch_size):
            self.set_annotations(docs, self.predict(docs))
            yield from docs

    def predict(self, docs: Sequence[Doc]) -> list[str]:
        """The label of every token. A document that has no sentences is taken for one."""
        spans = (doc.sents if doc.has_annotation("SENT_START") else [doc[:]] for doc in docs)
        sentences = [[token.text for token in span] for of_doc in spans for span in of_doc]
        return [
            label for of in label_tokens(self.word_classes, sentences, self._labels) for label in of
        ]

    def set_annotations(self, docs: Sequence[Doc], labels: Sequence[str]) -> None:
        """Write what `predict` gave."""
        for token, label in zip((token for doc in docs for token in doc), labels, strict=True):
            token._.set(EXTENSION, label)
            if self._set_tags and self._labels == "upos":
                token.pos_ = label or "SPACE"
            elif self._set_tags:
                token.tag_ = label or "_SP"

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Save the model in the pipeline's folder."""
        save(self.word_classes, path, report=False)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        """The inverse of `to_disk`."""
        self._model = load(path)
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """The model's folder, as a zip archive."""
        with TemporaryDirectory() as scratch:
            self.to_disk(folder := Path(scratch, "model"))
            return Path(shutil.make_archive(str(folder), "zip", folder)).read_bytes()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        """The inverse of `to_bytes`."""
        with TemporaryDirectory() as folder, ZipFile(io.BytesIO(data)) as archive:
            archive.extractall(folder)
            return self.from_disk(folder)
