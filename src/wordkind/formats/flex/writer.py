"""Add a guessed category to each word of a FLEx text that has none."""

from functools import lru_cache
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape

from wordkind.corpus.account import Account
from wordkind.errors import option
from wordkind.formats.flex.reader import (
    OUR_STATUS,
    FlexTiers,
    are_ours,
    is_our_category,
    phrases_in,
    words_in,
)
from wordkind.formats.interlinear.speech import Word, find_speech
from wordkind.formats.job import Job
from wordkind.formats.spelling import peel
from wordkind.formats.writing import Original, Suggestions
from wordkind.sources.splicing import Splicer, xml_element


def write(original: Original, suggestions: Suggestions, job: Job) -> bytes:
    """A word that has a category, even a guess of FLEx's, keeps it. Our earlier guesses go."""
    xml = Splicer(original.name, original.text)
    tiers = FlexTiers(original.name, Account(), keep_elements=True)
    for text in xml.root:
        tiers.add_text(text)
    if OUR_STATUS in original.text:
        _remove_ours(xml)

    language, on = _analysis_language(xml.root), lru_cache(maxsize=1)(suggestions.on)

    def category(word: Word) -> str:
        found = [s for s in on(word.line).get(word.item, ()) if s.is_word and not s.is_tagged]
        if not found:
            return ""
        return _item("pos", language, found[0].label, is_guess=not found[0].is_accepted)

    letters = job.options.letters or ""
    for speech in find_speech(original.name, list(tiers.by_name.values()), job.options):
        every = speech.words()
        for sentence in speech.sentences.values():
            words = every[sentence]
            element = _element_of(words[0])
            if words[0].tier is speech.choice.words:
                for word in words:
                    _add_category(xml, _element_of(word), category(word))
            elif are_ours(words_in(element)):
                system = next(item for item in element if item.get("type") == "txt").get("lang", "")
                divided = (_as_words(word.form, letters, system, category(word)) for word in words)
                _add_words(xml, element, "".join(divided))
            else:
                raise original.refusal(
                    "categories go on the words of a phrase, which were not what was read. Leave "
                    f"out {option('tiers')}, or name a tier of words"
                )
    return original.encode(xml.text(), "xmlcharrefreplace")


def _element_of(word: Word) -> Element:
    """The phrase, word or morph whose text or other item holds a word."""
    tier, annotation = word.tier, word.annotation
    if not tier.sources:
        assert tier.parent
        tier, annotation = tier.parent, tier.parents[annotation]
    element: Element = tier.sources[annotation]
    return element


def _remove_ours(xml: Splicer) -> None:
    for words in map(words_in, phrases_in(xml.root)):
        categories = (child for word in words for child in word if is_our_category(child))
        for earlier in words if are_ours(words) else categories:
            xml.remove(earlier)


def _analysis_language(root: Element) -> str:
    """The language of the categories or, if there are none, of the glosses."""
    for kind in ("pos", "msa", "gls"):
        for item in root.iterfind(f".//item[@type='{kind}'][@lang]"):
            return item.attrib["lang"]
    return "en"


def _add_category(xml: Splicer, word: Element, item: str) -> None:
    if not item:
        return
    own = [child for child in word if not is_our_category(child)]
    if not any(child.get("type") == "pos" and child.text for child in own):
        xml.insert_after(own[-1], item)


def _add_words(xml: Splicer, phrase: Element, words: str) -> None:
    """For a phrase that has not been divided into words."""
    if (holder := phrase.find("words")) is None:
        xml.insert_after(phrase.findall("item[@type='txt']")[-1], xml_element("words", {}, words))
    else:
        xml.insert_first(holder, words)


def _as_words(written: str, letters: str, system: str, category: str) -> str:
    """To FLEx, the punctuation on either side of a word is a word too."""
    before, word, after = peel(written, letters)
    parts = ("punct", before, ""), ("txt", word, category), ("punct", after, "")
    return "".join(
        xml_element("word", {}, _item(kind, system, form) + more)
        for kind, form, more in parts
        if form
    )


def _item(kind: str, language: str, value: str, *, is_guess: bool = True) -> str:
    attributes = {
        "type": kind,
        "lang": language,
        "analysisStatus": OUR_STATUS if is_guess else None,
    }
    return xml_element("item", attributes, escape(value))
