"""Add elements to XML and remove them, leaving every other byte as it was."""

import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element
from xml.sax.saxutils import quoteattr

from wordkind.sources.markup import Parser

_START_TAG = re.compile(rb"""<[^>"']*+(?:(?:"[^"]*+"|'[^']*+')[^>"']*+)*+>""")
_SPACE = b" \t\r\n"


class Splicer(Parser):
    """A parsed document that remembers where each element stands. ``root`` is the whole tree."""

    def __init__(self, name: str, text: str) -> None:
        super().__init__(name)
        self._lead = text[: len(text) - len(text.lstrip())]
        self._data = text.lstrip().encode()
        self._open: list[int] = []
        self._spans: dict[Element, tuple[int, int]] = {}
        self._edits: list[tuple[int, int, bytes]] = []
        self.root, *children = self.feed(text.lstrip(), final=True)
        self.root.extend(children)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._open.append(self._expat.CurrentByteIndex)
        super()._start(tag, attributes)

    def _end(self, tag: str) -> Element | None:
        start, element = self._open.pop(), super()._end(tag)
        if element is not None:
            stop = self._after_start_tag(start)
            if not self._data.endswith(b"/>", 0, stop):
                stop = self._data.index(b">", self._expat.CurrentByteIndex) + 1
            self._spans[element] = start, stop
        return element

    def _after_start_tag(self, start: int) -> int:
        tag = _START_TAG.match(self._data, start)
        assert tag
        return tag.end()

    def space_before(self, element: Element) -> str:
        """The line break and the indentation that an element has."""
        start = stop = self._spans[element][0]
        while self._data[start - 1] in _SPACE:
            start -= 1
        return self._data[start:stop].decode()

    def insert_after(self, element: Element, xml: str) -> None:
        """Add the next sibling of an element, laid out as it is."""
        stop = self._spans[element][1]
        self._edits.append((stop, stop, (self.space_before(element) + xml).encode()))

    def insert_first(self, parent: Element, xml: str) -> None:
        """Add an element's first child."""
        at = self._after_start_tag(self._spans[parent][0])
        if at == self._spans[parent][1]:
            self._edits.append((at - len("/>"), at, f">{xml}</{parent.tag}>".encode()))
        else:
            self._edits.append((at, at, xml.encode()))

    def replace(self, element: Element, xml: str) -> None:
        """Put something else in an element's place."""
        self._edits.append((*self._spans[element], xml.encode()))

    def remove(self, element: Element) -> None:
        """Undo `insert_after`."""
        start, stop = self._spans[element]
        self._edits.append((start - len(self.space_before(element)), stop, b""))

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
