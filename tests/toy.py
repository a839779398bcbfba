"""A small language with known word classes, and files written in it."""

import random

LEXICON = {
    "DET": "the a this every",
    "ADJ": "big small red old happy",
    "NOUN": "dog cat ball book girl boy cup house",
    "VERB": "sees likes finds wants takes holds",
    "ADP": "in on under near",
}
TAG_OF = {word: tag for tag, words in LEXICON.items() for word in words.split()}
MOR = {"DET": "det", "ADJ": "adj", "NOUN": "n", "VERB": "v", "ADP": "prep"}


def sentences(number=600, seed=0):
    draw = random.Random(seed)

    def phrase():
        return ["DET", "ADJ", "NOUN"] if draw.random() < 0.4 else ["DET", "NOUN"]

    def pattern():
        return [*phrase(), "VERB", *phrase(), *(["ADP", "NOUN"] if draw.random() < 0.5 else [])]

    return [[draw.choice(LEXICON[tag].split()) for tag in pattern()] for _ in range(number)]


def tagged(number=600, seed=0):
    return [[(word, TAG_OF[word]) for word in words] for words in sentences(number, seed)]


def chat(body, *, name="Ada", age="2;03.10", headers=""):
    """A transcript around some tiers. In them, ': ' after a tier's name stands for its tab."""
    lines = [line.strip().replace(": ", ":\t", 1) for line in body.strip().split("\n")]
    return (
        "@UTF8\n@Begin\n@Languages:\teng\n"
        f"@Participants:\tCHI {name} Target_Child, MOT Mother, FAT Father\n"
        f"@ID:\teng|toy|CHI|{age}|female|||Target_Child|||\n"
        f"@ID:\teng|toy|MOT|||||Mother|||\n{headers}" + "\n".join(lines) + "\n@End\n"
    )


def transcript(number, seed, **headers):
    tiers = [
        f"*MOT: {' '.join(words)} .\n%mor: {' '.join(f'{MOR[TAG_OF[w]]}|{w}' for w in words)} ."
        for words in sentences(number, seed)
    ]
    return chat("\n".join(["*CHI: mine .", *tiers]), **headers)
