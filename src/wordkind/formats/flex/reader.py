"""Read flextext, and FLEx's generic XML, in which a phrase is a <word>."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from xml.etree.ElementTree import Element

from wordkind.corpus.account import Account
from wordkind.errors import counted, option
from wordkind.formats.interlinear.tiers import NONE, Tier, check_number
from wordkind.formats.interlinear.tokens import BOUNDARIES
from wordkind.formats.interlinear.utterances import read_tiers
from wordkind.formats.job import Job
from wordkind.formats.passages import Passage
from wordkind.sources import markup
from wordkind.sources.documents import Document

ROOT = "document"
OUR_STATUS = "guessByStatisticalAnalysis"
"""Marks what `annotate` adds. FLEx itself exports its guesses as ``guess``."""
MISSING_FORM = "***"

_TEXT, _CATEGORIES = ("txt", "punct"), ("pos", "msa")


def recognise(sample: str) -> bool:
    """Whether the text is XML of interlinear texts."""
    return markup.root_name(sample) == ROOT and "<interlinear-text" in sample


def read(document: Document, job: Job) -> Iterator[Passage]:
    """Read the texts."""
    tiers = FlexTiers(document.name, job.account)
    for text in markup.parse(document, ROOT):
        tiers.add_text(text)
    if tiers.lacking:
        job.account.notes.append(
            f"{document.name} lacks {counted(tiers.lacking, 'form')} in the writing system that "
            f"is read, {tiers.system}; each is a gap. {option('tiers')} can name another."
        )
    return read_tiers(document.name, list(tiers.by_name.values()), job)


def is_our_category(element: Element) -> bool:
    """Whether a word's child is a category that `annotate` suggested."""
    return element.get("type") == "pos" and element.get("analysisStatus") == OUR_STATUS


def are_ours(words: list[Element]) -> bool:
    """Whether `annotate` divided a phrase into these words. One accepted tag adopts them all."""
    return all(
        len(word) and all(child.get("analysisStatus") == OUR_STATUS for child in word)
        for word in words
    )


def words_in(phrase: Element) -> list[Element]:
    """The words of a phrase, whoever made them."""
    return _within(phrase, "words", "word")


def phrases_in(text: Element) -> list[Element]:
    """The phrases under an element."""
    return [phrase for holder in text.iter("phrases") for phrase in holder]


def _is_guess(element: Element) -> bool:
    return element.get("analysisStatus", "").startswith("guess")


def _within(element: Element, group: str, tag: str) -> list[Element]:
    """As ``findall(f"{group}/{tag}")``, which Python would follow several times more slowly."""
    return [child for holder in element.findall(group) for child in holder.findall(tag)]


class FlexTiers:
    """The tiers phrase, word and morph have the text. Other items are named as word-pos-en is.

    Attributes
    ----------
    system
        The writing system that the latest text is read in.
    lacking
        How many words have no form in that system.
    """

    def __init__(self, name: str, account: Account, *, keep_elements: bool = False) -> None:
        self.by_name: dict[str, Tier] = {}
        self.system, self.lacking = "", 0
        self._name, self._account, self._keep_elements = name, account, keep_elements
        self._by_item: dict[tuple[Tier, str, str], Tier] = {}

    def add_text(self, text: Element) -> None:
        """Add an interlinear text. It is read in the writing system that most words have first."""
        phrases = phrases_in(text)
        words = list(map(words_in, phrases))
        firsts = map(_first_system, chain.from_iterable(words))
        systems = Counter(system for system in firsts if system is not None)
        self.system = max(systems, key=systems.__getitem__, default=self.system)
        for phrase, own in zip(phrases, words, strict=True):
            tier = self._tier("phrase", None)
            number = self._add(tier, phrase, NONE, attribute="speaker")
            for word in () if are_ours(own) else own:
                self._add_word(self._tier("word", tier), word, number)

    def _add_word(self, tier: Tier, word: Element, phrase: int) -> None:
        number = self._add(tier, word, phrase)
        if morphs := _within(word, "morphemes", "morph"):
            below = self._tier("morph", tier)
            is_guessed = any(map(_is_guess, word.findall("morphemes")))
            for morph in morphs:
                self._add(below, morph, number, attribute="type", is_guessed=is_guessed)
        if not tier.texts[number]:
            # An export has only the lines that were on show, which may leave out the words.
            forms = (morph.findtext("item[@type='txt']", "") for morph in morphs)
            tier.texts[number] = "".join(form.strip().strip(BOUNDARIES) for form in forms)

    def _add(
        self,
        tier: Tier,
        element: Element,
        parent: int,
        attribute: str = "",
        is_guessed: bool = False,
    ) -> int:
        """Add a phrase, a word or a morph, and hang from it its items and one ``attribute``."""
        items, line = element.findall("item"), markup.line_of(element)
        text, form = self._form(tier, items)
        number = tier.add(form, line, parent)
        if self._keep_elements:
            tier.sources.append(element)
        for item in items:
            if item is text:
                continue
            kind, status = item.get("type", ""), item.get("analysisStatus")
            is_guess = status and status.startswith("guess")
            if (is_guessed or is_guess) and kind in _CATEGORIES:
                if status != OUR_STATUS:
                    self._account.omit("categories that FLEx only guessed", self._name, line)
            elif not is_guess and (value := _value(item)):
                key = tier, kind, item.get("lang", "")
                below = self._by_item.get(key) or self._item_tier(*key)
                if below.parents and below.parents[-1] == number:
                    below.texts[-1] = value  # Of two items of one kind, the last counts.
                else:
                    below.add(value, line, number)
        if value := element.get(attribute, ""):
            below = self._by_item.get((tier, attribute, "")) or self._item_tier(tier, attribute, "")
            below.add(value.strip(), line, number)
        return number

    def _form(self, tier: Tier, items: list[Element]) -> tuple[Element | None, str]:
        """The item of text, and its value. For a word, no other writing system serves."""
        other = None
        for item in items:
            if (kind := item.get("type")) in _TEXT and (value := _value(item)):
                if item.get("lang", "") == self.system or kind == "punct":
                    return item, value
                other = other or (item, value)
        if other and tier.name == "word":
            self.lacking += 1
            return None, MISSING_FORM
        return other or (None, "")

    def _item_tier(self, parent: Tier, kind: str, language: str) -> Tier:
        tier = self._tier(f"{parent.name}-{kind}-{language}".rstrip("-"), parent)
        self._by_item[parent, kind, language] = tier
        return tier

    def _tier(self, name: str, parent: Tier | None) -> Tier:
        if name not in self.by_name:
            self.by_name[name] = Tier(name, parent)
            check_number(self._name, len(self.by_name))
        return self.by_name[name]


def _first_system(word: Element) -> str | None:
    for item in word:
        if item.get("type") == "txt":
            return item.get("lang", "")
    return None


def _value(item: Element) -> str:
    """An item's text, which may be divided into runs."""
    return ("".join(item.itertext()) if len(item) else item.text or "").strip()
