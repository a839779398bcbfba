"""Add elements to XML and remove them, leaving every other byte as it was."""

import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element
from xml.sax.saxutils import quoteattr

from wordkind.sources.markup import Parser, tags_of

_START_TAG = re.compile(rb"""<[^>"']*+(?:(?:"[^"]*+"|'[^']*+')[^>"']*+)*+>""")
_SPACE = b" \t\r\n"


class Splicer:
    """A parsed document, with the edits to be made to it. ``root`` is the whole tree."""

    def __init__(self, name: str, text: str) -> None:
        body = text.lstrip()
        self._lead, self._data = text[: len(text) - len(body)], body.encode()
        self._edits: list[tuple[int, int, bytes]] = []
        self.root, *children = Parser(name, keep_offsets=True).feed(body, final=True)
        self.root.extend(children)

    def _span(self, element: Element) -> tuple[int, int]:
        """The bytes that an element takes up."""
        start, end_tag = tags_of(element)
        stop = self._after_start_tag(start)
        is_empty = self._data.endswith(b"/>", 0, stop)
        return start, stop if is_empty else self._data.index(b">", end_tag) + 1

    def _after_start_tag(self, start: int) -> int:
        tag = _START_TAG.match(self._data, start)
        assert tag
        return tag.end()

    def _space_before(self, element: Element) -> str:
        """The line break and the indentation that an element has."""
        start = stop = tags_of(element)[0]
        while self._data[start - 1] in _SPACE:
            start -= 1
        return self._data[start:stop].decode()

    def insert_after(self, element: Element, xml: str) -> None:
        """Add the next sibling of an element, laid out as it is."""
        stop = self._span(element)[1]
        self._edits.append((stop, stop, (self._space_before(element) + xml).encode()))

    def insert_first(self, parent: Element, xml: str) -> None:
        """Add an element's first child."""
        start, stop = self._span(parent)
        if (at := self._after_start_tag(start)) == stop:
            self._edits.append((at - len("/>"), at, f">{xml}</{parent.tag}>".encode()))
        else:
            self._edits.append((at, at, xml.encode()))

    def replace(self, element: Element, xml: str) -> None:
        """Put something else in an element's place."""
        self._edits.append((*self._span(element), xml.encode()))

    def remove(self, element: Element) -> None:
        """Undo `insert_after`."""
        start, stop = self._span(element)
        self._edits.append((start - len(self._space_before(element)), stop, b""))

    def text(self) -> str:
        """The document with every edit made."""
        parts, done = [], 0
        for start, stop, new in sorted(self._edits, key=lambda edit: edit[:2]):
            parts += [self._data[done:start], new]
            done = stop
        return self._lead + b"".join([*parts, self._data[done:]]).decode()


def xml_element(tag: str, attributes: Mapping[str, str | None], content: str = "") -> str:
    """An element around some XML. Attributes without a value are left out."""
    written = "".join(f" {name}={quoteattr(value)}" for name, value in attributes.items() if value)
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"
