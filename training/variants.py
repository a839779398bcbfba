"""Made-up languages: a treebank changed in ways that real languages and transcripts differ.

Some seventy languages are few to learn from. Changing them stops the network from learning which
language it is reading, and shows it kinds of text that treebanks lack.
"""

import zlib
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import pairwise

from numpy.random import Generator

from training.treebanks import Sentence

Text = list[Sentence]

CLITICS = ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ")
NOMINAL = ("NOUN", "PROPN", "PRON")
HOSTS = {"ADP": NOMINAL, "DET": ("NOUN", "ADJ"), "AUX": ("VERB",), "PRON": ("VERB", "AUX")}
CONTENT = ("NOUN", "PROPN", "VERB", "ADJ")
MODIFIERS = ("DET", "ADJ", "NUM")
SWAPS = (("ADJ", "NOUN"), ("DET", "NOUN"), ("NUM", "NOUN"), ("AUX", "VERB"), ("PRON", "VERB"))


def lower_case(text: Text) -> Text:
    return _respell(text, lambda word, _: word.lower())


def without_punctuation(text: Text) -> Text:
    return _keep(text, lambda _, tag: tag != "PUNCT")


def in_short_utterances(text: Text, random: Generator) -> Text:
    """As speech is transcribed: a pause or a new clause often starts a new line."""
    chance, pieces = random.uniform(0.4, 1), []
    for sentence in text:
        cuts = [
            at
            for at, ((_, before), (_, tag)) in enumerate(pairwise(sentence), 1)
            if tag != "PUNCT"
            and (before == "PUNCT" or tag in ("CCONJ", "SCONJ"))
            and random.random() < chance
        ]
        pieces += [sentence[start:stop] for start, stop in pairwise([0, *cuts, len(sentence)])]
    return pieces


def mirrored(text: Text, random: Generator) -> Text:
    """Head-first becomes head-last. Conjunctions and final marks keep to their usual side."""
    mirror = []
    for sentence in text:
        end = len(sentence) - (sentence[-1][1] == "PUNCT")
        cuts = [at for at in range(end) if sentence[at][1] in ("CCONJ", "PUNCT", "INTJ")]
        turned = list(sentence)
        for start, stop in pairwise([-1, *cuts, end]):
            turned[start + 1 : stop] = sentence[start + 1 : stop][::-1]
        mirror.append(turned)
    return mirror


def spelled_backwards(text: Text, random: Generator) -> Text:
    """Suffixes become prefixes."""

    def backwards(word: str, _: str) -> str:
        return word[::-1].capitalize() if word.istitle() else word[::-1]

    return _respell(text, backwards)


def with_a_pair_swapped(text: Text, random: Generator) -> Text:
    """Adjectives, say, move to the other side of their nouns."""
    pair, swapped = set(SWAPS[random.integers(len(SWAPS))]), []
    for sentence in map(list, text):
        at = 0
        while at + 1 < len(sentence):
            if {sentence[at][1], sentence[at + 1][1]} == pair:
                sentence[at : at + 2] = sentence[at + 1], sentence[at]
                at += 1
            at += 1
        swapped.append(sentence)
    return swapped


def with_adpositions_turned(text: Text, random: Generator) -> Text:
    """Prepositions become postpositions, or the reverse."""
    step, turned = _side_of_hosts(text, "ADP", NOMINAL + MODIFIERS), []
    for sentence in text:
        result: Sentence = []
        waiting: Sentence = []
        for token in sentence[::step]:
            if token[1] == "ADP":
                waiting.append(token)
            elif token[1] in MODIFIERS:
                result.append(token)
            else:
                result += [token, *waiting] if token[1] in NOMINAL else [*waiting, token]
                waiting = []
        turned.append((result + waiting)[::step])
    return turned


def scrambled(text: Text, random: Generator) -> Text:
    """Freer word order: content words drift a place or two."""
    drift = random.uniform(0.4, 1.2)

    def scramble(sentence: Sentence) -> Sentence:
        moves = random.normal(0, drift, len(sentence)) * [tag in CONTENT for _, tag in sentence]
        return [sentence[at] for at in sorted(range(len(moves)), key=lambda at: at + moves[at])]

    return list(map(scramble, text))


def with_clitics_joined(text: Text, random: Generator) -> Text:
    """The commonest words of some closed classes are written as part of their hosts."""
    for kind in random.choice(CLITICS, random.integers(1, 6), replace=False):
        hosts, clitics = HOSTS.get(kind, CONTENT), _commonest(text, kind, random.integers(1, 12))
        step, joined = _side_of_hosts(text, kind, hosts), []
        for sentence in text:
            result: Sentence = []
            for word, tag in sentence[::step]:
                if result and result[-1] in clitics and tag in (*hosts, *CONTENT):
                    whole = "".join([result.pop()[0], word][::step]).lower()
                    word = whole.capitalize() if word.istitle() else whole
                result.append((word, tag))
            joined.append(result[::step])
        text = joined
    return text


def with_affixes_split(text: Text, random: Generator) -> Text:
    """The commonest endings of nouns become adpositions, or those of verbs auxiliaries."""
    host, kind = (("NOUN", "ADP"), ("VERB", "AUX"), ("VERB", "PART"))[random.integers(3)]
    words = sorted({word for sentence in text for word, tag in sentence if tag == host})
    ranked = Counter(word[-2:] for word in words if len(word) > 4).most_common(
        random.integers(2, 7)
    )
    endings = {ending for ending, _ in ranked}

    def split(word: str, tag: str) -> Sentence:
        if tag == host and len(word) > 4 and word[-2:] in endings:
            return [(word[:-2], tag), (word[-2:], kind)]
        return [(word, tag)]

    return [[part for token in sentence for part in split(*token)] for sentence in text]


def with_words_dropped(text: Text, random: Generator) -> Text:
    """No articles, no copula, or no subject pronouns."""
    dropped = _commonest(text, random.choice(CLITICS), random.integers(1, 8))
    return _keep(text, lambda word, tag: (word, tag) not in dropped)


def with_agreement(text: Text, random: Generator) -> Text:
    """The words of some classes take an affix that depends on a neighbour."""
    kinds = set(random.choice(("DET", "ADJ", "AUX", "VERB", "NOUN", "PRON", "ADP"), 2))
    forms, step = random.integers(2, 6), random.choice((-1, 1))
    affixes = {kind: ["", *_syllables(text, forms - 1, random)] for kind in sorted(kinds)}
    pattern = "{0}{1}" if random.random() < 0.7 else "{1}{0}"

    def inflect(sentence: Sentence, at: int) -> tuple[str, str]:
        word, tag = sentence[at]
        if tag not in kinds:
            return word, tag
        trigger = sentence[(at + step) % len(sentence)][0]
        return pattern.format(word.lower(), affixes[tag][zlib.crc32(trigger.encode()) % forms]), tag

    return [[inflect(sentence, at) for at in range(len(sentence))] for sentence in text]


def without_inflection(text: Text, random: Generator) -> Text:
    """Content words lose their endings, as in an isolating language."""
    length = random.integers(4, 7)
    return _respell(text, lambda word, tag: word[:length] if tag in CONTENT else word)


def with_fewer_words(text: Text, random: Generator) -> Text:
    """Everyday talk repeats itself: rare content words give way to common ones that end alike."""
    kept, alike = random.uniform(0.1, 0.5), defaultdict(list)
    for word, tag in (token for sentence in text for token in sentence):
        alike[tag, word[-2:]].append(word)
    common = {
        key: [word for word, _ in Counter(words).most_common(int(kept * len(set(words))) + 1)]
        for key, words in alike.items()
    }

    def replace(word: str, tag: str) -> str:
        choices = common[tag, word[-2:]]
        if tag not in CONTENT or word in choices:
            return word
        return choices[zlib.crc32(word.encode()) % len(choices)]

    return _respell(text, replace)


def with_lengths_changed(text: Text, random: Generator) -> Text:
    """Some function words grow, so that length is no sure sign."""
    syllables = ["", "", "", *_syllables(text, 40, random)]

    def lengthen(word: str, tag: str) -> str:
        grows = tag in (*CLITICS, "ADV") and zlib.crc32(word.lower().encode()) % 2
        syllable = syllables[zlib.adler32(word.lower().encode()) % len(syllables)]
        return word + syllable if grows else word

    return _respell(text, lengthen)


CHANGES: dict[Callable[[Text, Generator], Text], float] = {
    with_fewer_words: 0.2,
    with_words_dropped: 0.25,
    with_affixes_split: 0.1,
    with_adpositions_turned: 0.12,
    with_a_pair_swapped: 0.3,
    with_clitics_joined: 0.3,
    without_inflection: 0.12,
    with_agreement: 0.25,
    with_lengths_changed: 0.2,
    spelled_backwards: 0.12,
    mirrored: 0.12,
    scrambled: 0.12,
    in_short_utterances: 0.25,
}
"""The chance of each change, in the order in which they are made."""

UNCHANGED = 0.15
"""The chance that a passage keeps its own language."""
BARE, CASELESS, UNPUNCTUATED = 0.3, 0.1, 0.08
"""The chance that it loses both capitals and punctuation, as transcripts do; or else each."""


def variant(text: Text, random: Generator) -> Text:
    """The text in a made-up language, or now and then in its own, and perhaps written bare."""
    if random.random() > UNCHANGED:
        for change, chance in CHANGES.items():
            if random.random() < chance:
                text = change(text, random)
    bare = random.random() < BARE
    if bare or random.random() < CASELESS:
        text = lower_case(text)
    if bare or random.random() < UNPUNCTUATED:
        text = without_punctuation(text)
    return text


def _respell(text: Text, spelling: Callable[[str, str], str]) -> Text:
    return [[(spelling(word, tag), tag) for word, tag in sentence] for sentence in text]


def _keep(text: Text, wanted: Callable[[str, str], bool]) -> Text:
    kept = ([token for token in sentence if wanted(*token)] for sentence in text)
    return [sentence for sentence in kept if sentence]


def _commonest(text: Text, kind: str, number: int) -> set[tuple[str, str]]:
    counts = Counter(word.lower() for sentence in text for word, tag in sentence if tag == kind)
    words = [word for word, _ in counts.most_common(number)]
    return {(form, kind) for word in words for form in (word, word.capitalize())}


def _side_of_hosts(text: Text, kind: str, hosts: tuple[str, ...]) -> int:
    """1 if such words more often stand before their hosts, and -1 if after them."""
    pairs = Counter((a, b) for sentence in text for (_, a), (_, b) in pairwise(sentence))
    return 1 if sum(pairs[kind, host] - pairs[host, kind] for host in hosts) >= 0 else -1


def _syllables(text: Text, number: int, random: Generator) -> list[str]:
    """Pairs of letters in the text's own script."""
    words = [word.lower() for sentence in text for word, tag in sentence if tag in CONTENT] or ["a"]
    return [words[at][-3:][:2] for at in random.integers(len(words), size=number)]
