import base64
import io
import unicodedata

import conllu
import fieldwork
import pytest
from hypothesis import given
from hypothesis import strategies as st
from toy import chat

import wordkind
from wordkind import WordkindError

CONLLU = """# sent_id = 1
# text = Don't # _ 10 000
1-2\tDon't\t_\t_\t_\t_\t_\t_\t_\t_
1\tDo\tdo\tAUX\t_\t_\t0\troot\t_\t_
2\tn't\tnot\tPART\t_\t_\t1\tx\t_\t_
2.1\tgone\tgo\tVERB\t_\t_\t_\t_\t_\t_
3\t#\t#\tSYM\t_\t_\t1\tx\t_\t_
4\t_\t_\tPUNCT\t_\t_\t1\tx\t_\t_
5\t10 000\t_\tNUM\t_\t_\t1\tx\t_\t_

1\tcafé\t_\t_\t_\t_\t0\troot\t_\t_
"""
MAIL = """From: a@example.org
Subject: Re: tea
 folded
Date: Tue, 6 Apr 1993

b@example.org writes:
> Is it ready?
Yes. It is
ready at the café.
begin 644 x
M{}
--\x20
A signature
""".format("A" * 60)
PROSE = "Où est le café ? Il est à côté de l'église, près\nde la rivière. Ça va très bien, déjà.\n"


def lines(source, **options):
    return [" ".join(words) for words in wordkind.read(source, **options)]


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("we saw the\nbig dog. it ran\naway.", ["we saw the big dog", "it ran away"]),
        ("A title\n\nsome text here. more\ntext.", ["A title", "some text here", "more text"]),
        ("is it big?\nyes it is\nlook there", ["is it big", "yes it is", "look there"]),
        ("Mr. J. Li paid 3.50, e.g. cash. so", ["Mr J Li paid 3.50 e.g cash", "so"]),
        ('"why?" he asked. "No!" Ann left.', ["why he asked", "No", "Ann left"]),
        ("it’s well-known--isn't it.", ["it's well-known isn't it"]),
        ("she said 'hello there' and ‘bye,’ too.", ["she said hello there and bye too"]),
        ("ma' k'iche' ta' 'ala ʻai.", ["ma' k'iche' ta' 'ala ʻai"]),
        ("می\u200cخواهم بروم؟ हिन्दी है। co\u00adop", ["می\u200cخواهم بروم", "हिन्दी है", "coop"]),
        ("我 喜欢 猫 。 你 呢 ？", ["我 喜欢 猫", "你 呢"]),
        ("The dog saw the cat. Bill saw Bill.", ["the dog saw the cat", "Bill saw Bill"]),
    ],
)
def test_prose(write, raw, expected):
    assert lines(write("a.txt", raw)) == expected


def test_prose_options(write):
    path = write("a.txt", "The end, said the\nman. Go")
    assert lines(path, punctuation="keep", case="keep") == ["The end , said the man .", "Go"]
    assert lines(path, punctuation="boundary", case="lower") == ["the end", "said the man", "go"]
    assert lines(path, input_format="lines") == ["the end said the", "man", "Go"]
    assert lines(path, unit="letter")[1] == "g o"


@given(st.lists(st.text('aB’e\u0301."\t \xa0\x0b/|#', max_size=12), max_size=6))
def test_tokenized_is_str_split(rows):
    rows = ["x y", *rows]
    assert list(wordkind.read(rows, tokenized=True)) == [row.split() for row in rows if row.split()]


def test_ids_go_by_count_then_spelling():
    corpus = wordkind.read([["b", "a", "c", "c"], [], ["B"]])
    assert corpus.words == ["c", "B", "a", "b"]
    assert corpus.ids.tolist() == [3, 2, 0, 0, 1]
    assert corpus.offsets.tolist() == [0, 4, 5]


def test_python_sentences():
    assert lines(["The dog, the cat.", "a b"]) == ["the dog the cat", "a b"]
    assert lines(iter([("New York", "is")])) == ["New York is"]
    assert wordkind.read([[("a", "X"), ("b", None)]]).tagged_tokens == 1
    with pytest.raises(WordkindError, match="not a sentence"):
        wordkind.read([[1, 2]])


def test_mail(write):
    corpus = wordkind.read(write("1", MAIL))
    assert list(corpus) == [["Yes"], ["It", "is", "ready", "at", "the", "café"]]
    places = {o.what: (o.line, o.amount) for o in corpus.account.omissions}
    assert places["quoted lines"] == (6, 2)
    assert places["signature lines"] == (12, 2)


def test_mbox_with_mime_and_mixed_encodings(write):
    head = "From a@example.org Tue Apr  6 1993\nFrom: a\nSubject: s\n"
    mime = (
        f'{head}Content-Type: multipart/mixed; boundary="b"\n\n--b\n'
        "Content-Type: text/plain; charset=koi8-r\nContent-Transfer-Encoding: base64\n\n"
        f"{base64.b64encode('да нет'.encode('koi8-r')).decode()}\n"
        "--b\nContent-Type: image/png\n\nsecret\n--b--\n\n"
    )
    plain = f"{head}\nun café très élégant à côté\n\n"
    path = write("box", mime.encode() + plain.encode("cp1252") + plain.encode())
    assert lines(path) == ["да нет", *["un café très élégant à côté"] * 2]


def test_conllu(write):
    first = [("Do", "AUX"), ("n't", "PART"), ("#", "SYM"), ("_", "PUNCT"), ("10 000", "NUM")]
    assert list(wordkind.read(write("a.txt", CONLLU)).tagged()) == [first, [("café", None)]]


def test_ud_childes_has_speakers_and_ages(write):
    sentence = "# child_name = Ada\n# speaker_age = {}\n# speaker_role = {}\n"
    sentence += "1\t{}\t_\tX\t_\t_\t0\t_\t_\t_\n\n"
    rows = [(20.5, "Target_Child", "a"), (20.5, "Mother", "b"), (40, "Mother", "c")]
    path = write("a.conllu", "".join(sentence.format(*row) for row in rows))
    assert lines(path) == ["b", "c"]
    assert lines(path, child="Ada", younger_than="2;0", speakers="CHI") == ["a"]


@pytest.mark.parametrize(
    "raw",
    [
        "and/or/CC a_b/NN\n",
        "and/or_CC a_b_NN\n",
        "word\ttag\nand/or\tCC\na_b\tNN\n\n",
        '"POS"\t"Word"\n"CC"\t"and/or"\nNN\ta_b',
    ],
)
def test_tagged_words_may_hold_the_separator(write, raw):
    assert list(wordkind.read(write("a", raw)).tagged()) == [[("and/or", "CC"), ("a_b", "NN")]]


def test_three_word_sentences_are_not_columns(write):
    assert wordkind.read(write("a", "dogs chase cats\n" * 9)).tags is None
    assert wordkind.read(write("b", "dogs NNS B-NP\n" * 9)).tokens == 9


def test_phonemes(write):
    ipa = write("a.txt", "h iə ;eword tʃ uː ;eword \nn oʊ ;eword \n")
    assert lines(ipa, unit="phoneme") == ["h iə tʃ uː", "n oʊ"]
    assert lines(ipa) == ["hiə tʃuː", "noʊ"]
    brent = write("b.txt", "lUk &t D6 b7\nD*z 6 dOgi\n")
    assert lines(brent) == ["lUk &t D6 b7", "D*z 6 dOgi"]
    assert lines(brent, unit="phoneme")[1] == "D * z 6 d O g i"
    assert lines(write("c.txt", "ˈt͡saːl pʰat\n"), unit="phoneme") == ["t͡s aː l pʰ a t"]
    with pytest.raises(WordkindError, match='unit="letter"'):
        wordkind.read(write("d.txt", PROSE), unit="phoneme")


def test_own_tagset_and_lexicon(write):
    tagset = write("map", "NN\tcommon noun\nVB VBZ verb\n")
    corpus = wordkind.read(write("a", "dog/nn-tl runs/VBZ oh/UH"), tagset=tagset)
    assert list(corpus.tagged()) == [[("dog", "common noun"), ("runs", "verb"), ("oh", None)]]
    assert "UH" in corpus.account.notes[0]
    lexicon = write("lexicon", "run/VB run/NN run/VB")
    corpus = wordkind.read([["Run", "away"]], lexicon=lexicon, tagset=tagset)
    assert list(corpus.tagged()) == [[("Run", "verb"), ("away", None)]]


SAMPLES = {
    "a.txt": PROSE,
    "a.cha": chat("*MOT: l'église ?\n%mor: n|église ?\n*MOT: " + PROSE.replace("\n", " ")),
    "a.conllu": CONLLU + "2\tà\t_\tADP\t_\t_\t1\tx\t_\t_\n3\tcôté\t_\tNOUN\t_\t_\t1\tx\t_\t_\n",
    "a.eml": MAIL.replace("Yes.", PROSE),
    "a.pos": "l'église/N est/V à/P côté/N du/D café/N\n",
    "a.csv": "speaker;text\n" + "".join(f"Zoé;{line}\n" for line in PROSE.splitlines()),
}
WHOLE_SAMPLES = SAMPLES | {
    "a.eaf": fieldwork.eaf(("tx", None, "text"), ("wd", "tx", "word"), ("pos", "wd", "word tag")),
    "a.flextext": fieldwork.flextext(),
    "a.xml": fieldwork.TALKBANK,
    "a.tbt": fieldwork.toolbox(wrap=2),
}
SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "cp1252": lambda text: text.encode("cp1252"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "declared latin-1": lambda text: text.replace('"UTF-8"', '"ISO-8859-1"').encode(),
    "declared utf-16": lambda text: text.replace('"utf-8"', '"utf-16"').encode(),
    "curly": lambda text: text.replace("'", "’").encode(),
}


@pytest.mark.parametrize("name", WHOLE_SAMPLES)
@pytest.mark.parametrize("saving", SAVINGS)
def test_files_as_people_save_them(write, name, saving):
    saved = write(f"my é folder/{name.upper()}", SAVINGS[saving](WHOLE_SAMPLES[name]))
    assert wordkind.export(saved) == wordkind.export(write(name, WHOLE_SAMPLES[name]))


@pytest.mark.parametrize("name", SAMPLES)
def test_the_size_of_a_piece_changes_nothing(write, name, read_in_pieces):
    path = write(name, SAMPLES[name] * 40)
    whole = wordkind.export(path)
    read_in_pieces(701)
    assert wordkind.export(path, encoding="utf-8") == whole


@pytest.mark.parametrize("form", ["tsv", "conllu"])
def test_exports_read_back(write, toy_corpus, form):
    again = wordkind.read(write("a", wordkind.export(toy_corpus, format=form)))
    assert again.tagged_hash == toy_corpus.tagged_hash


def test_the_conllu_package_reads_our_export(write):
    stream = io.StringIO()
    wordkind.export(write("a.conllu", CONLLU), format="conllu", file=stream)
    first, second = conllu.parse(stream.getvalue())
    assert [token["form"] for token in first] == ["Do", "n't", "#", "_", "10 000"]
    assert (first[0]["upos"], second.metadata["text"]) == ("AUX", "café")
