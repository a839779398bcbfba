"""The words of a CHAT main tier, and the tags of its %mor tier."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import filterfalse
from typing import Generic, TypeVar

from wordkind.formats.passages import GAP
from wordkind.formats.spelling import is_punctuation

NONWORD = "\nnonword"
EXCLUDED = "\nexcluded"
"""A filled pause or a word marked to be left out. Unlike other non-words, it may be on %mor."""
SWITCHED = "\nswitched "
"""Begins a word that is marked as of another language. Its codes and a space come next."""
PAUSE = "(.)"
UNINTELLIGIBLE = {"xxx", "yyy", "www", "xx", "yy"}

_BULLET = re.compile("\x15[^\x15]*\x15")
_SCOPED = re.compile(r"\[[^\]]*\]?|[<>]|(?<!\S)\+\S*|[^\s<>\[]+")
_RETRACE = re.compile(r"\[(/{1,3}|/[-?]|e)\]")
_PAUSE = re.compile(r"\((?:\.{1,3}|[\d:]*\d\.\d*)\)|^#+[\d_]*$")
_TERMINATOR = re.compile(r'\+[./!?"]*[.?!]')
# Repeated segments, overlap points with their numbers, and the marks of prosody and voice.
_DECORATION = re.compile(
    "↫[^↫]*↫|[⌈⌉⌊⌋]\\d?|[\x01\x02‹›〔〕↑↓≠∙∾↻⁑⤇⤆∆∇⁎°▁▔☺♋⁇∬∮§◉⇗↗→↘⇘∞≋≈≡ˈˌ]|(?<=[a-z])Ἡ|^Ϋ|Ϋ$"
)
_OPENING, _CLOSING = '“"¿¡', '”",;.?!„‡'
_SUFFIXED = re.compile(r"(?<=.)(@[^-]*|\$.*|&=.*)")
_FORM = re.compile(r"(?<=.)@(?:(fp|x)|s(?::([a-z+&-]+))?)(?![\w:])")
_UNSPOKEN = re.compile(r"[():^~]")
_UD_TAGS = {"noun", "verb", "pron", "adp", "intj", "propn", "cconj", "sconj"}
_MOR_TAGS = {"n", "v", "pro", "prep", "co"}
# How likely a part of a word such as l'eau is to be its host. Other tags are less so.
_HOSTS = dict.fromkeys(("n", "noun", "propn", "v", "verb", "adj"), 2) | {"adv": 1, "num": 1}
_ENGLISH_CLITIC = re.compile(r"\|(?:be|have|do)(?!\w)")
_MOR_PUNCTUATION = {"cm", "beg", "end", "bq", "eq", "bq2", "eq2", "tag", "punct"}

Value = TypeVar("Value")


class Memo(dict[str, Value], Generic[Value]):
    """A function of a string as a dictionary, whose look-up is quicker than any call."""

    def __init__(self, function: Callable[[str], Value]) -> None:
        self._function = function

    def __missing__(self, key: str) -> Value:
        value = self[key] = self._function(key)
        return value


def resolve_codes(tier: str) -> tuple[list[str], int]:
    """The raw tokens that are left once bracket codes are applied, and how many were retraced."""
    if "\x15" in tier:
        tier = _BULLET.sub(" ", tier)
    if "[" not in tier and "<" not in tier:
        return tier.split(), 0
    tokens: list[str] = []
    opened: list[int] = []
    scope = retraced = 0  # A code applies to tokens[scope:], the last word or <group>.
    for piece in _SCOPED.findall(tier):
        if piece == "<":
            opened.append(len(tokens))
        elif piece == ">":
            scope = opened.pop() if opened else scope
        elif not piece.startswith("["):
            scope = len(tokens)
            tokens.append(piece)
        elif _RETRACE.fullmatch(piece):
            retraced += len(tokens[scope:])
            del tokens[scope:]
        elif piece.startswith("[:") and not piece.startswith(("[::", "[:=")):
            tokens[scope:] = piece[2:].rstrip("]").split()
    return tokens, retraced


@cache
def clean(raw: str) -> tuple[str, ...]:
    """What a raw token stands for: words, punctuation, ``PAUSE``, ``GAP`` or ``NONWORD``."""
    first, *others = _PAUSE.split(_DECORATION.sub("", raw))
    return (*_clean(first), *(token for other in others for token in (PAUSE, *_clean(other))))


def _clean(token: str) -> tuple[str, ...]:
    if token.startswith("&="):
        return (NONWORD, *token[len(token.rstrip(_CLOSING)) :])
    if token.startswith("+"):
        return (token,) if _TERMINATOR.fullmatch(token) else ()
    if not token or is_punctuation(token):
        return (token,) if token else ()
    word = token.lstrip(_OPENING).rstrip(_CLOSING)
    before, _, after = token.partition(word)
    if word.startswith(("&", "0")):
        return (*before, NONWORD, *after)
    form = _FORM.search(word)
    word = _UNSPOKEN.sub("", _SUFFIXED.sub("", word))
    if word in UNINTELLIGIBLE:
        word = GAP
    elif form:
        word = EXCLUDED if form[1] else f"{SWITCHED}{form[2] or ''} {word}"
    return (*before, *filter(None, [word]), *after)


def tag_scheme(tags: Iterable[str]) -> str:
    """Whether some tags are in the ``ud`` or the ``mor`` scheme."""
    return "mor" if sum(n * vote_for_mor(tag) for tag, n in Counter(tags).items()) > 0 else "ud"


def vote_for_mor(tag: str) -> int:
    """1 for a tag that only the MOR scheme has, -1 for one that only UD has, and otherwise 0."""
    return (tag.partition(":")[0] in _MOR_TAGS) - (tag.lower() in _UD_TAGS)


@cache
def mor_tag(item: str) -> str:
    """The tag of a %mor item's host, or "" if the item has no word on the main tier.

    MOR writes ``$`` after a proclitic, but UD has ``~`` on either side of the host. So the host is
    the first of the parts with the most content.
    """
    first, *clitics = item.split("~")
    parts = [re.split(r"\$(?=[^$]*\|)", first)[-1], *filterfalse(_ENGLISH_CLITIC.search, clitics)]
    host = max(parts, key=lambda part: _HOSTS.get(re.split("[|:]", part.rpartition("#")[2])[0], 0))
    tag, bar, stem = host.partition("|")
    tag = tag.rpartition("#")[2]
    is_mark = tag in _MOR_PUNCTUATION or (tag, stem) == ("lp", "cm") or stem in (",", "„", "‡")
    return "" if not bar or tag.startswith("0") or is_mark else tag or "?"


def morphemes(item: str, *, affixes: bool) -> list[tuple[str, str]]:
    """The (morpheme, tag) pairs of a %mor item: clitics, stems and, in MOR, affixes.

    What follows a stem in the UD scheme is a list of features, which are not morphemes.
    """
    found = []
    for part in re.split(r"~|\$(?=[^$]*\|)", item.rstrip(".?!") if item[-2:-1] != "|" else item):
        head, _, body = part.partition("|")
        *prefixes, tag = head.split("#")
        body = re.sub(r"\+[^+|]*\|", "+", re.sub(r"=[^+]*", "", body)).lstrip("+")
        stem, *suffixes = re.split(r"(?<=.)(?=[-&])", body)
        found += [(f"{prefix}#", "affix") for prefix in prefixes]
        found.append((stem, tag))
        found += [(suffix, "affix") for suffix in suffixes if affixes and suffix[0] == "-"]
    return found


def glosses(item: str, parts: Sequence[tuple[str, str]]) -> list[str]:
    """A gloss for each of an item's `morphemes`. MOR has a stem's after ``=``."""
    found = iter(re.findall(r"\|[^=~$]*(?:=([^~$]*))?", item.replace("+", "")))
    return ["" if tag == "affix" else next(found, "") for _, tag in parts]
