"""What is not prose, although no format claims it."""

import re

import regex

from wordkind.errors import WordkindError, option
from wordkind.formats.job import Job

SAMPLE = 1 << 18
UNSPACED_SHARE, LONGEST_QUOTATION = 0.2, 200
"""So many characters of such a script, for each word or in all, may be only quotations."""
MARKED_SHARE = 0.25
"""The share of its lines that markup takes up, and that a mention of markup does not."""
FIGURES_SHARE, LEAST_FIGURES = 0.1, 10
"""Even in financial news, fewer of the words are decimals or times."""
CHECKED_LINES, CHECKED_WIDTH = 200, 500
"""Markup shows within so many lines and characters of each."""
LONGEST_WORD, LONGEST_LONE_WORD = 12, 3
"""In such a script, longer stretches between spaces are clauses; alone on a line, sentences."""

_UNSPACED = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
)
_MARKUP = {
    "HTML or XML": r"</[a-z]\w*>|<[a-z]\w* [\w:-]+=[\"']|<br ?/?>|&(?:nbsp|amp|quot|lt|gt);",
    "wiki markup": r"\[\[[^\[\]]+\]\]|\{\{\w",
    "LaTeX": r"\\[a-z]{2,}\*?[{\[]",
    "a file of bracketed trees": r"\([A-Z][A-Z$-]+ (?:\(|[^()\s]+\))",
    "parallel text, or a table with bars between its columns": r"\s\|(?:\|\|)?\s|\d\||\|\d",
    "YAML": r"^- \w+: ",
    "glossed text without markers": r"[a-z][-=][123]?[A-Z]{2,}\b|\b[123](?:SG|PL)\b",
    "JSON, or a list of settings": r'^\s*(?:"[\w .-]+"\s*:\s*["\[{\dtfn]|\w+ ?= ?["\'\d])',
    "Python's dictionaries": r"^\s*\{'\w+':",
    "text with fastText's labels": r"^__label__",
}
_FIGURES = re.compile(r"\d+(?:[:.,]\d+)+")
_COUNTED = re.compile(r"\s*+(?:(?:\S+\s+)?[\d.,]*\d|\d+\s+\S+)\s*")


def markup_in(sample: str) -> str:
    """The kind of markup or records that the text is, or ""."""
    lines = [line[:CHECKED_WIDTH] for line in sample.split("\n") if line.strip()][:CHECKED_LINES]
    for kind, pattern in _MARKUP.items():
        marked = sum(map(bool, map(re.compile(pattern).search, lines)))
        if marked > MARKED_SHARE * len(lines):
            return kind
    is_list = len(lines) > 2 and all(map(_COUNTED.fullmatch, lines[1:]))
    return "a list of numbers, or of words with their counts" if is_list else ""


def is_mostly_figures(sample: str) -> bool:
    """Whether times and other numbers are too much of the text for it to be prose."""
    tokens = sample.split()
    figures = sum(bool(_FIGURES.fullmatch(token)) for token in tokens)
    return figures > max(FIGURES_SHARE * len(tokens), LEAST_FIGURES)


def require_spaces(name: str, text: str, job: Job) -> None:
    """Refuse text in a script without spaces, unless its letters are what is studied."""
    sample = text[:SAMPLE].replace("\u200b", " ")
    if job.options.unit == "letter" or sample.isascii() or not _UNSPACED.search(sample):
        return
    lines = [line for line in sample.split("\n") if _UNSPACED.search(line)]
    chunks, characters = sum(len(line.split()) for line in lines), len(_UNSPACED.findall(sample))
    longest_word = LONGEST_LONE_WORD if chunks == len(lines) else LONGEST_WORD
    words = len(sample.split())
    is_quoted = characters <= max(UNSPACED_SHARE * words, min(words, LONGEST_QUOTATION))
    if characters > longest_word * chunks and not is_quoted:
        raise WordkindError(
            f"{name} has no spaces between its words, as is usual in Chinese, Japanese "
            "and Thai, and wordkind does not segment text. Run a word segmenter first, or study "
            f"the characters with {option('unit', 'letter')}."
        )
