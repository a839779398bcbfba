"""Add a guessed category to each word of a FLEx text that has none."""

from functools import lru_cache
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape

from wordkind.corpus.account import Account
from wordkind.errors import option
from wordkind.formats.flex.reader import OUR_STATUS, FlexTiers, is_ours
from wordkind.formats.interlinear.alignment import Token
from wordkind.formats.interlinear.utterances import find_speech
from wordkind.formats.job import Job
from wordkind.formats.spelling import peel
from wordkind.formats.writing import Original, Suggestions
from wordkind.sources.splicing import Splicer, xml_element


def write(original: Original, suggestions: Suggestions, job: Job) -> bytes:
    """A word that has a category, even a guess of FLEx's, keeps it. Our earlier guesses go."""
    xml = Splicer(original.name, original.text)
    tiers = FlexTiers(original.name, Account(), keep=True)
    for text in xml.root:
        tiers.add_text(text)
    for word in xml.root.iterfind(".//phrases/*/words/word"):
        for earlier in [word] if is_ours(word) else filter(is_ours, word.findall("item")):
            xml.remove(earlier)

    language, on = _analysis_language(xml.root), lru_cache(maxsize=1)(suggestions.on)

    def category(token: Token) -> str:
        found = [s for s in on(token.line).get(token.item, ()) if s.is_word and not s.is_tagged]
        return _item("pos", language, found[0].label) if found else ""

    for speech in find_speech(original.name, list(tiers.by_name.values()), job.options):
        for tokens in speech.sentences.values():
            element: Element = tokens[0].annotation.source
            if tokens[0].annotation.tier is speech.choice.words:
                for token in tokens:
                    _add_category(xml, token.annotation.source, category(token))
            elif all(map(is_ours, element.iterfind("words/word"))):
                system = next(item for item in element if item.get("type") == "txt").get("lang", "")
                _add_words(
                    xml,
                    element,
                    "".join(
                        _words(t, job.options.letters or "", system, category(t)) for t in tokens
                    ),
                )
            else:
                raise original.refusal(
                    "categories go on the words of a phrase, which were not what was read. Leave "
                    f"out {option('tiers')}, or name a tier of words"
                )
    return original.encode(xml.text(), "xmlcharrefreplace")


def _analysis_language(root: Element) -> str:
    """The language of the categories or, if there are none, of the glosses."""
    for kind in ("pos", "msa", "gls"):
        for item in root.iterfind(f".//item[@type='{kind}'][@lang]"):
            return item.attrib["lang"]
    return "en"


def _add_category(xml: Splicer, word: Element, item: str) -> None:
    own = [child for child in word if child.tag != "item" or not is_ours(child)]
    if item and not any(child.get("type") == "pos" and child.text for child in own):
        xml.insert_after(own[-1], item)


def _add_words(xml: Splicer, phrase: Element, words: str) -> None:
    """For a phrase that has not been divided into words."""
    if (holder := phrase.find("words")) is None:
        xml.insert_after(phrase.findall("item[@type='txt']")[-1], xml_element("words", {}, words))
    else:
        xml.insert_first(holder, words)


def _words(token: Token, letters: str, system: str, category: str) -> str:
    before, word, after = peel(token.form, letters)
    parts = ("punct", before, ""), ("txt", word, category), ("punct", after, "")
    return "".join(
        xml_element("word", {}, _item(kind, system, form) + more)
        for kind, form, more in parts
        if form
    )


def _item(kind: str, language: str, value: str) -> str:
    attributes = {"type": kind, "lang": language, "analysisStatus": OUR_STATUS}
    return xml_element("item", attributes, escape(value))
