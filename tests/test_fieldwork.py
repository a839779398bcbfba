import unicodedata

import pytest
from fieldwork import MORPHEMES, PLAIN, TAGGED, eaf, flextext, toolbox

import wordkind
from wordkind import WordkindError


def shown(source, **options):
    return " | ".join(
        " ".join(f"{word}/{tag}" if tag else word for word, tag in pairs)
        for pairs in wordkind.read(source, **options).tagged()
    )


def twice(text):
    return " | ".join(sentence for sentence in text.split(" | ") for _ in "AB")


def analysed(names, **options):
    """The usual hierarchy, under the given names."""
    ref, text, word, morph, gloss, tag, free = names.split()
    return [
        (ref, None, "ref", options),
        (free, ref, "free"),
        (text, ref, "text"),
        (word, text, "word"),
        (morph, word, "morph"),
        (gloss, morph, "gloss"),
        (tag, morph, "tag"),
    ]


TIMED, UNTIMED = {"timed": True}, {"timed": True, "untimed": True}
ANALYSED = {
    "markers": analysed("ref@A tx@A wd@A mb@A ge@A ps@A ft@A"),
    "from FLEx": analysed(
        "A_phrase-segnum-en A_phrase-txt-xyz A_word-txt-xyz A_morph-txt-xyz A_morph-gls-en "
        "A_morph-msa-en A_phrase-gls-en"
    ),
    "names that say nothing": analysed("q1 q2 q3 q4 q5 q6 q7"),
    "from Toolbox": [
        ("ref", None, "ref"),
        ("tx", "ref", "word"),
        ("mb", "tx", "morph"),
        ("ps", "mb", "tag"),
        ("ft", "ref", "free"),
    ],
    "no tier of words": [("tx", None, "text"), ("x", "tx", "morph"), ("rx", "x", "tag")],
    "a line each": [("Ana", None, "text"), ("y", "Ana", "morph line"), ("z", "Ana", "tag line")],
    "by time": [
        ("ref", None, "ref"),
        ("tx", "ref", "text"),
        ("wd", "ref", "word", TIMED),
        ("ph", "wd", "letter", TIMED),
        ("mb", "wd", "morph", TIMED),
        ("ps", "mb", "tag"),
    ],
    "slots without times": [
        ("tx", None, "text"),
        ("wd", "tx", "word", UNTIMED),
        ("mb", "wd", "morph", UNTIMED),
        ("ps", "mb", "tag"),
    ],
    "independent sentences and words": [
        ("ts", None, "text"),
        ("tx", None, "word"),
        ("mb", "tx", "morph"),
        ("mc", "mb", "tag"),
    ],
    "independent tiers": [
        ("English", None, "free"),
        ("utterance", None, "text"),
        ("words", None, "word"),
        ("morphemes", None, "morph", {"under": "words"}),
        ("pos", None, "tag", {"under": "morphemes"}),
    ],
}


@pytest.mark.parametrize("project", ANALYSED)
@pytest.mark.parametrize("backwards", [False, True])
def test_elan_with_morphemes(write, project, backwards):
    path = write("a.eaf", eaf(*ANALYSED[project], backwards=backwards))
    assert shown(path) == TAGGED
    assert shown(path, unit="morpheme") == MORPHEMES


ANA, BEN = {"speaker": "Ana"}, {"speaker": "Ben", "offset": 4500}
TRANSCRIBED = {
    "a translation first": ([("Free Translation", None, "free"), ("Ana", None, "text")], PLAIN),
    "a translation below": ([("default", None, "text"), ("Tok", "default", "free")], PLAIN),
    "text under its translation": ([("ft", None, "free"), ("xyz", "ft", "text")], PLAIN),
    "known by its type": (
        [("x", None, "free", {"type": "Notes", "offset": 4500}), ("y", None, "text")],
        PLAIN,
    ),
    "text under empty segments": (
        [("utterance", None, "nothing"), ("one", "utterance", "text"), ("ft", None, "free")],
        PLAIN,
    ),
    "words alone": ([("words", None, "word")], PLAIN),
    "words in time under a text": ([("tx", None, "text"), ("x", "tx", "word", TIMED)], PLAIN),
    "tags on words": (
        [("orth", None, "text"), ("word", "orth", "word"), ("pos", "word", "word tag")],
        TAGGED,
    ),
    "speakers as names": (
        [("Ana", None, "text"), ("Ben", None, "text", {"offset": 4500}), ("notes", None, "free")],
        twice(PLAIN),
    ),
    "codes beside the speaker": (
        [("MOT", None, "text"), ("act", None, "code", {"offset": 4500})],
        PLAIN,
    ),
    "speakers in chorus": (
        [("tx@A", None, "text"), ("tx@B", None, "text"), ("ft@A", "tx@A", "free")],
        twice(PLAIN),
    ),
    "speakers under one reference": (
        [("ref", None, "ref"), ("tx@A", "ref", "text"), ("tx@B", "ref", "text")],
        twice(PLAIN),
    ),
    "one speaker not yet analysed": (
        [("Ana", None, "text", ANA), ("w", "Ana", "word"), ("Ben", None, "text", BEN)],
        twice(PLAIN),
    ),
}


@pytest.mark.parametrize("project", TRANSCRIBED)
def test_elan_without_morphemes(write, project):
    tiers, expected = TRANSCRIBED[project]
    path = write("a.eaf", eaf(*tiers))
    assert shown(path) == expected
    with pytest.raises(WordkindError, match="no tier of morphemes"):
        wordkind.read(path, unit="morpheme")


def test_speakers_take_turns_and_can_be_chosen(write):
    first = analysed("ref@A tx@A wd@A mb@A ge@A ps@A ft@A", **ANA)
    path = write("a.eaf", eaf(*analysed("ref@B tx@B wd@B mb@B ge@B ps@B ft@B", **BEN), *first))
    assert wordkind.read(path).utterances()["speaker"].to_list() == ["Ana", "Ben"] * 3
    assert shown(path, speakers="ben") == TAGGED
    assert shown(path, tiers="words=wd,tags=") == twice(PLAIN)


def test_the_choice_is_shown_and_can_be_changed(write, cli):
    path = write("a.eaf", eaf(*ANALYSED["markers"]))
    note = (
        "words from wd@A; morphemes from mb@A; glosses from ge@A; tags from ps@A. Not read: ref@A"
    )
    assert note in cli("export", path).err
    roles = {row["tier"]: row["role"] for row in wordkind.inspect(path).to_dict()["tiers"]}
    assert (roles["ps@A"], roles["ft@A"]) == ("tags", "not read")
    assert shown(path, tiers="ft").startswith("The dogs sleep by a fire | ")
    assert shown(path, tiers={"text": "TX@*"}) == TAGGED
    assert set(wordkind.read(path, tiers="tags=ge").tag_names).isdisjoint({"n", "v"})


@pytest.mark.parametrize(
    ("tiers", "message"),
    [("words=nonesuch", "ref@A, ft@A"), ("tags=nonesuch", "ps@A"), ("verbs=v", "no role")],
)
def test_a_wrong_name_shows_the_right_ones(write, tiers, message):
    with pytest.raises(WordkindError, match=message):
        wordkind.read(write("a.eaf", eaf(*ANALYSED["markers"])), tiers=tiers)


def test_files_in_one_folder_differ(write, tmp_path):
    write("c/1.eaf", eaf(*ANALYSED["from FLEx"]))
    write("c/1.eaf.001", eaf(*ANALYSED["from FLEx"]))
    write("c/1.pfsx", '<?xml version="1.0"?><preferences/>')
    write("c/2.eaf", eaf(("Transcription", None, "text")))
    write("c/3.eaf", eaf(("notes", None, "free")))
    write("c/Text.typ", "\\+DatabaseType Text\n\\ver 5.0\n")
    write("c/words.txt", "\\lx kóma\n\\ps n\n\\de a big dog\n")
    write("c/seeds.csv", "word,class\nkóma,n\nsevi,v\n")
    write("c/people.csv", "name,village\nAna,Upper Hill\nBen,Lower Hill\n")
    assert shown(tmp_path / "c") == f"{TAGGED} | {PLAIN}"
    assert shown(tmp_path / "c", unit="morpheme") == MORPHEMES


@pytest.mark.parametrize("options", [{}, {"phrase": "word"}, {"words": False}])
def test_flex(write, options):
    path = write("a.xml", flextext(**options))
    assert shown(path, speakers="Ana") == TAGGED
    assert shown(path, unit="morpheme") == MORPHEMES
    assert shown(path, punctuation="keep").count(".") == 3


def test_flex_partly_analysed(write):
    text = flextext().replace(">prep<", ">&lt;Not Sure&gt;<")
    text = text.replace(">ita</item><m", '>ita</item><item type="pos" lang="en">poss pro</item><m')
    extra = '<phrase><item type="txt" lang="xyz">Kóma sevi, ta!</item></phrase></phrases>'
    path = write("a.flextext", text.replace("</phrases>", extra))
    expected = TAGGED.replace("/prep", "").replace("/pro", "/poss pro")
    assert shown(path) == f"{expected} | kóma sevi ta"


@pytest.mark.parametrize("markers", ["ref tx mb ge ps ft", "- t m g p f", "k x y z q -"])
@pytest.mark.parametrize("width", [len, lambda text: len(text.encode()), None])
@pytest.mark.parametrize("wrap", [9, 2])
@pytest.mark.parametrize("hyphens", [True, False])
def test_toolbox(write, markers, width, wrap, hyphens):
    text = toolbox(markers, width=width, wrap=wrap, hyphens=hyphens)
    # Without hyphens, only a name tells the morphemes from a second spelling of the text.
    tiers = None if hyphens or "m" in markers else "morphemes=y"
    assert shown(write("a.txt", text), tiers=tiers) == TAGGED


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("tx one two|tx three four", "one two | three four"),
        ("ref 1|tx one two|tx three|ref 2|tx four", "one two three | four"),
        ("ref 1|tx nasevi ta|mb na-sevi ta|ps pfx-v pro-adj", "nasevi/v ta/pro-adj"),
        ("ref 1|tx sevilu ta|mb sevi - lu ta|ps v - sfx prep", "sevilu/v ta/prep"),
        ("ref 1|tx sevilu ta|mb sevi -lu ta|ps v prep", "sevilu/v ta/prep"),
        ("ref 1|tx sevilu , ta|mb sevi -lu ta|ps *** -sfx prep", "sevilu ta/prep"),
        ("ref 1|tx sevilu ta|mph sevi -lu ta|id 4 71 9|ps v sfx prep", "sevilu/v ta/prep"),
        ("ref 1|tx ita ‘sevi ta,’ l’éno", "ita sevi ta l'éno"),
        ("ref 1|tx sevi ta ita|ps v n", "sevi ta ita"),
        ("ref 1|tag joke|tx sevi ta ita|p sewi da ida", "sevi ta ita"),
        ("ref 1|tx ita kóma sevi|mb ita      sevi|ps pro      v", "ita/pro kóma sevi/v"),
        ("ref 1|tx # 0 ita [laughs aloud] Ø (sevi) <p:> % ta=", "ita sevi ta="),
        ('ref 1|tx ma:ta ka: ?a?o, "\'ita!"', "ma:ta ka: ?a?o 'ita"),
    ],
)
def test_toolbox_lines(write, lines, expected):
    assert shown(write("a.txt", "\\" + lines.replace("|", "\n\\"))) == expected


def test_unclear_speech_is_a_gap(write):
    path = write("a.txt", "\\ref 1\n\\sp Ana\n\\tx a xxx b [UNCLEAR] c unclear ??? d")
    assert wordkind.export(path, format="text", speakers="Ana") == "a\nb\nc unclear\nd\n"


@pytest.mark.parametrize("form", ["NFD", "NFC"])
def test_toolbox_columns_survive_an_editor_that_composes_accents(write, form):
    def line(marker, *cells):
        cells = (unicodedata.normalize("NFD", cell).encode().ljust(14) for cell in cells)
        return f"\\{marker} {b''.join(cells).decode()}\n"

    record = "\\ref 1\n" + line("tx", "lèmó", "sùká", "tàbé") + line("ps", "n", "", "v")
    path = write("a.txt", unicodedata.normalize(form, record))
    assert shown(path, tiers="text=tx,tags=ps") == "lèmó/n sùká tàbé/v"
