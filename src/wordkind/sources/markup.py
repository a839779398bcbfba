"""XML, parsed safely: no entities, no other files, and bounded nesting."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from wordkind.errors import WordkindError, option
from wordkind.sources.documents import Document, UnreadableError
from wordkind.sources.limits import MAX_HELD, MAX_XML_DEPTH, MAX_XML_ELEMENTS

FED_CHARACTERS = 1 << 16
"""So much is parsed at a time, so that elements are used and freed while still in the cache."""

# These are kept among an element's attributes, where no real name can have a space.
_LINE, _START_BYTE, _END_BYTE = "line number", "start byte", "end byte"
_ROOT = re.compile(r"\s*+(?:<!--(?>.*?-->)\s*+|<[?!][^>]*+>\s*+|\]>\s*+)*+<([\w.-]+)", re.DOTALL)


def root_name(sample: str) -> str:
    """The name of the outermost element, or "" if the text does not begin as XML."""
    found = _ROOT.match(sample)
    return found[1] if found else ""


def line_of(element: Element) -> int:
    """The line where an element begins."""
    return int(element.attrib[_LINE])


def tags_of(element: Element) -> tuple[int, int]:
    """The bytes where an element's start tag and end tag begin, if its `Parser` kept offsets."""
    return int(element.attrib[_START_BYTE]), int(element.attrib[_END_BYTE])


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
    for piece in chain([document.head.lstrip()], document.rest):
        for start in range(0, len(piece), FED_CHARACTERS):
            yield from parser.feed(piece[start : start + FED_CHARACTERS])
    yield from parser.feed("", final=True)


class Parser:
    """Builds the root's children one by one, within the limits."""

    def __init__(self, name: str, *, keep_offsets: bool = False) -> None:
        self._name = name
        self._complete: list[Element] = []
        self._characters = 0
        self._expat = expat.ParserCreate()
        self._expat.buffer_text = True
        self._expat.EntityDeclHandler = self._expat.SkippedEntityHandler = self._refuse_entity
        self._handle_elements(keep_offsets)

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
        complete = self._complete.copy()
        self._complete.clear()
        return complete

    def _handle_elements(self, keep_offsets: bool) -> None:
        """These run millions of times, and are a quarter quicker as closures than as methods."""
        parser, complete, builder = self._expat, self._complete, TreeBuilder()
        depth = elements = 0

        def start(tag: str, attributes: dict[str, Any]) -> None:
            nonlocal builder, depth, elements
            depth += 1
            elements += 1
            attributes[_LINE] = parser.CurrentLineNumber
            if keep_offsets:
                attributes[_START_BYTE] = parser.CurrentByteIndex
            if depth > 2:
                if depth > MAX_XML_DEPTH or elements > MAX_XML_ELEMENTS:
                    self._refuse_size(depth)
                builder.start(tag, attributes)
            elif depth == 2:
                builder = TreeBuilder()
                parser.CharacterDataHandler = builder.data
                elements = self._characters = 0
                builder.start(tag, attributes)
            else:
                complete.append(Element(tag, attributes))

        def end(tag: str) -> None:
            nonlocal depth
            depth -= 1
            if depth:
                element: Any = builder.end(tag)
                if keep_offsets:
                    element.set(_END_BYTE, parser.CurrentByteIndex)
                if depth == 1:
                    complete.append(element)

        parser.StartElementHandler, parser.EndElementHandler = start, end

    def _refuse_size(self, depth: int) -> NoReturn:
        if depth > MAX_XML_DEPTH:
            self._refuse(f"is nested over {MAX_XML_DEPTH} deep, as no corpus is. Check the file.")
        self._refuse(f"is in a tier or text of over {MAX_XML_ELEMENTS:,} elements. Split it.")

    def _refuse_entity(self, name: str, *_: object) -> None:
        self._refuse(
            f"has an XML entity of its own, &{name[:40]};. Entities can pull in other files or "
            "grow without bound, so wordkind expands none. Write the text in its place."
        )

    def _refuse(self, reason: str) -> NoReturn:
        raise WordkindError(f"{self._name}, line {self._expat.CurrentLineNumber:,}, {reason}")
