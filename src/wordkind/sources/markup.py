"""XML, parsed safely: no entities, no other files, and bounded nesting."""

import re
from collections.abc import Iterator
from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from wordkind.errors import WordkindError, option
from wordkind.sources.documents import Document, UnreadableError
from wordkind.sources.limits import MAX_HELD, MAX_XML_DEPTH, MAX_XML_ELEMENTS

_LINE = "line number"  # No attribute can have a space in its name.
_ROOT = re.compile(r"\s*+(?:<!--(?>.*?-->)\s*+|<[?!][^>]*+>\s*+|\]>\s*+)*+<([\w.-]+)", re.DOTALL)


def root_name(sample: str) -> str:
    """The name of the outermost element, or "" if the text does not begin as XML."""
    found = _ROOT.match(sample)
    return found[1] if found else ""


def line_of(element: Element) -> int:
    """The line where an element begins."""
    return int(element.attrib[_LINE])


def parse(document: Document, root: str) -> Iterator[Element]:
    """The root element without its children, and then each child, so that few are held at once."""
    if root_name(document.head) != root:
        raise UnreadableError(
            "files that are not what their names say",
            f"{document.name} is not XML that begins with <{root}>. Leave out "
            f"{option('input_format')} or, if it is plain text, add "
            f"{option('input_format', 'text')}.",
        )
    parser = Parser(document.name)
    # The text is already decoded, so expat ignores the encoding that the file declares.
    yield from parser.feed(document.head.lstrip())
    for piece in document.rest:
        yield from parser.feed(piece)
    yield from parser.feed("", final=True)


class Parser:
    """Builds the root's children one by one, within the limits."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._builder = TreeBuilder()
        self._complete: list[Element] = []
        self._depth = self._elements = self._characters = 0
        self._expat = expat.ParserCreate()
        self._expat.buffer_text = True
        self._expat.StartElementHandler = self._start
        self._expat.EndElementHandler = self._end
        self._expat.CharacterDataHandler = self._builder.data
        self._expat.EntityDeclHandler = self._expat.SkippedEntityHandler = self._refuse_entity

    def feed(self, text: str, *, final: bool = False) -> list[Element]:
        """The elements that this text completes."""
        self._characters += len(text)
        if self._characters > MAX_HELD:
            self._refuse(f"is in an element of over {MAX_HELD:,} characters. Split the file.")
        try:
            self._expat.Parse(text, final)
        except expat.ExpatError as error:
            self._refuse(
                f"is not well-formed XML ({expat.ErrorString(error.code)}). The file may be cut "
                "short or edited by hand. Save or export it again from the program that made it."
            )
        complete, self._complete = self._complete, []
        return complete

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        self._elements += 1
        attributes[_LINE] = str(self._expat.CurrentLineNumber)
        if self._depth == 1:
            self._complete.append(Element(tag, attributes))
            return
        if self._depth == 2:
            self._builder = TreeBuilder()
            self._expat.CharacterDataHandler = self._builder.data
            self._elements = self._characters = 0
        elif self._depth > MAX_XML_DEPTH:
            self._refuse(f"is nested over {MAX_XML_DEPTH} deep, as no corpus is. Check the file.")
        elif self._elements > MAX_XML_ELEMENTS:
            self._refuse(f"is in a tier or text of over {MAX_XML_ELEMENTS:,} elements. Split it.")
        self._builder.start(tag, attributes)

    def _end(self, tag: str) -> Element | None:
        self._depth -= 1
        element = self._builder.end(tag) if self._depth else None
        if element is not None and self._depth == 1:
            self._complete.append(element)
        return element

    def _refuse_entity(self, name: str, *_: object) -> None:
        self._refuse(
            f"has an XML entity of its own, &{name[:40]};. Entities can pull in other files or "
            "grow without bound, so wordkind expands none. Write the text in its place."
        )

    def _refuse(self, reason: str) -> NoReturn:
        raise WordkindError(f"{self._name}, line {self._expat.CurrentLineNumber:,}, {reason}")
