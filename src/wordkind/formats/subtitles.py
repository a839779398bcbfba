"""Subtitles: SubRip, WebVTT and SubStation Alpha."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace

from wordkind.formats.job import Job
from wordkind.formats.passages import Passage
from wordkind.formats.text.reader import read_prose
from wordkind.sources.documents import Document

_CUE = re.compile(r"\d+:\d\d[.,]\d+ +--> +[\d:]+")


def recognise(sample: str) -> bool:
    """Whether the text begins as subtitles do."""
    return bool(_CUE.search(sample[:500]) or re.match(r"\s*(WEBVTT|\[Script Info\])", sample))


def read(document: Document, job: Job) -> Iterator[Passage]:
    """Each subtitle is a line of prose. Its number stands for its line."""
    import pysubs2  # Only these files need it.

    try:
        events = pysubs2.SSAFile.from_string(document.text()).get_text_events()
    except (pysubs2.Pysubs2Error, ValueError) as error:
        raise document.damaged("subtitles") from error
    text = "\n".join(" ".join(html.unescape(event.plaintext).split()) for event in events)
    return read_prose(replace(document, head=text, rest=iter(())), job)
