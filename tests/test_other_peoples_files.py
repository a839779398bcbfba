"""Files as other projects keep them are read rightly, or refused with the cause."""

import io
import json
from pathlib import Path

import fieldwork
import pandas as pd
import polars as pl
import pytest
import toy
from test_fieldwork import shown

import wordkind
from wordkind import WordkindError

CASES = Path(__file__).parent / "data/cases"
STORY = "mikota wen sabuni | sabu talake | mikoni wen peluta | pelu talake ro"
ENGLISH = "the dog saw a cat in the garden | She said that it was late and we went home"
BEGINS = {
    "mohawk.txt": "Kanien'kehá:ka ne onkwehón:we | Shé:kon sewakwé:kon | Niá:wen ki' wáhi",
    "clitic.txt": "rumah=nya besar dan buku=ku di=sini | bu~buka pintu=nya",
    "armenian.txt": "Ինչո՞ւ ես եկել | Ո՜վ մարդ գնա՛ տուն",
    "tibetan.txt": "ང་ བོད་པ་ ཡིན | ཁྱེད་རང་ ག་ནས་ ཡིན | ང་ ལྷ་ས་ ནས་ ཡིན",
    "glottal.txt": "huwa sa'ala 'an shay'",
    "turkish.txt": "ırmak akıyor | Bu ırmak büyük | iki kedi var",
    "tex-quotes-toolbox.txt": "Mira tano Kela sumi noa | noa kela tano",
    "bible.usfm": "miko tala wen | sabu wen pelu tala ro miko tala ro | pelu wen sabu",
    "verse-per-line.txt": "Miko tala wen | Sabu tala ro",
    "leipzig.txt": ENGLISH,
    "sub.srt": ENGLISH,
    "lists.jsonl": "Él comió piña ayer | The dog saw a cat in the garden.",
    "cldf-examples.csv": STORY,
    "praat.TextGrid": "miko tala wen",
    "vertical.vert": "mikota/N wen/V sabuni/N ./PUNCT | sabu/N talake/V ./PUNCT",
    "elan-tab-export.txt": "miko tala wen | sabu tala ni",
    "coding-tier.eaf": STORY,
    "morpheme-tier.eaf": STORY,
    "second-speaker.eaf": STORY,
    "dictionary-in-folder": STORY,
    "unaligned-slots.eaf": "kana/n mibo/v tu/det sela/n | ruko/n pani/v tu/det kana/n | sela/n",
    "guesses.flextext": "kana/n mibo/v tu/det sela/n | ruko pani tu kana | sela mibo ruko",
    "two-scripts.flextext": "кана/n мибо/v ту/det села/n | руко/n пани/v ту/det | села/n",
    "proclitics.cha": "l'eau/noun du/adp chat/noun | c'est/pron l'école/noun j'aime/verb",
    "language-switch.cha": "no/intj come/verb here/adv | the/det is/aux in/adp the/det pan/noun",
    "role-with-space.cha": "toma más",
    "comma-tag.cha": "toma/imp no/adv quieres/v más/adv | toma/imp más/adv",
    "excluded.cha": "no more | the/det dog/noun | the/det dog/noun |",
    "childes-db-gonna.csv": "the/det dog/noun runs/verb | you you gonna eat it | gonna eat it",
    "partly-tagged.conllu": "the/DET big dog/NOUN",
}
TOKENS = {
    **dict.fromkeys(["coding-tier.eaf", "morpheme-tier.eaf", "second-speaker.eaf"], 11),
    **dict.fromkeys(["dictionary-in-folder", "unaligned-slots.eaf", "guesses.flextext"], 11),
    "bible.usfm": 14,
    "cldf-examples.csv": 23,
    "elan-tab-export.txt": 6,
    "praat.TextGrid": 3,
    "verse-per-line.txt": 6,
    "role-with-space.cha": 2,
    "language-switch.cha": 8,
}
REFUSED = {
    "frag.html": "is HTML",
    "parallel.txt": "several columns of sentences",
    "two-languages.csv": "Swahili .*English sentence",
    "header-only.csv": "only a header",
    "chinese-after-header.txt": "no spaces",
    "stray-byte.txt": "line 201.*skip_bad_bytes",
    "stray-byte-toolbox.txt": "line 18.*skip_bad_bytes",
}


@pytest.mark.parametrize("name", BEGINS)
def test_read_rightly(name):
    assert shown(CASES / name).startswith(BEGINS[name])
    assert wordkind.read(CASES / name).tokens == TOKENS.get(
        name, wordkind.read(CASES / name).tokens
    )
    assert (
        wordkind.read(CASES / name, layers=True).tagged_hash
        == wordkind.read(CASES / name).tagged_hash
    )


@pytest.mark.parametrize("name", REFUSED)
def test_refused(name):
    with pytest.raises(WordkindError, match=REFUSED[name]):
        wordkind.read(CASES / name)


def test_the_ways_on():
    assert wordkind.read(CASES / "stray-byte.txt", skip_bad_bytes=True).words[:4] == [
        *("El", "comió", "niño", "piña")
    ]
    assert shown(CASES / "parallel.txt", columns="2").startswith("Le chien")
    assert shown(CASES / "two-languages.csv", columns="Swahili").startswith("nilisoma kitabu")
    assert shown(CASES / "two-scripts.flextext", tiers="words=word-txt-xx").count("kana") == 2
    assert "lacks 1 form" in wordkind.read(CASES / "two-scripts.flextext").account.notes[0]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "GEN 1:1 miko tala\nGEN 1:2 sabu wen\n1 Kings 2:3 pelu ro\n"),
        ("a.txt", "utt_001 miko tala\nutt_002 sabu wen\nutt_003 pelu ro\n"),
        ("a.txt", "1 miko 2 tala. 3 sabu wen. ⁴ pelu\n5 ro."),
        ("a.txt", "1:1 miko [2] tala. (3) sabu wen. 1:4 pelu 1:5 ro."),
        (
            "a.txt",
            "# title: Mine\n40001001 miko tala\n40001002\n40001003 sabu wen\n40001004 pelu ro",
        ),
        ("a.txt", "# title:\tOur book\n# year:\t2000\n11\tmiko tala\n12\tsabu wen\n13\tpelu ro"),
        ("a.txt", "1/2/20, 9:15 PM - miko tala\n1/2/20, 9:16 PM - sabu wen\n[0:01 - 0:02]pelu ro"),
        ("a.jsonl", '{"turns": [{"by": "A", "text": "miko tala"}, {"text": "sabu wen. pelu ro"}]}'),
        ("a.jsonl", '{"ents": [{"text": "miko"}], "text": "miko tala. sabu wen. pelu ro."}'),
        ("a.txt", "1. miko tala\n2. sabu wen\n3. pelu ro\n"),
        ("a.txt", "[00:00:01] miko tala\n[00:00:05] sabu wen\n[00:01:00] pelu ro\n"),
        ("a.txt", "MOT: miko tala\nCHI: mine\nMOT: sabu wen\nCHI: no\nMOT: pelu ro\n"),
        ("a.txt", "GEN.1.1\tmiko tala\nGEN.1.2\tsabu wen\nGEN.1.3\tpelu ro\n"),
        ("a.txt", '<doc id="1" title="Miko">\nmiko tala\nsabu wen\npelu ro\n</doc>\n'),
        ("a.txt", "7,Ana,miko tala\n8,Ana,sabu wen\n9,Ben,pelu ro\n"),
        (
            "a.vtt",
            "WEBVTT\n\n00:01.000 --> 00:02.000\nmiko tala. sabu\n\n"
            "00:03.000 --> 00:04.000\nwen. pelu ro.",
        ),
        (
            "a.json",
            '{"id": 1, "text": "miko tala. sabu wen."}\n{"text": "pelu ro", "tags": ["news"]}',
        ),
        ("a.jsonl", '"miko tala"\n"sabu wen"\n"pelu ro"\n'),
        (
            "a.sfm",
            "\\id GEN x\n\\mt1 Title\n\\c 1\n\\s1 A heading\n\\p\n"
            '\\v 1-2 \\w miko|lemma="m"\\w*\n\\v 3 ta\\nd la\\nd*. '
            "\\x - \\xo 1:1\\x* sabu\n\n\\q1 wen\n\\p pelu ro",
        ),
    ],
)
def test_only_the_text_is_read(write, name, text):
    assert shown(write(name, text)) == "miko tala | sabu wen | pelu ro"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("the dog ||| le chien\na cat ||| un chat\n", "parallel text"),
        ("A [[dog]] is an {{animal}}.\nIt barks.\n", "wiki"),
        ("\\section{Dogs}\nThey \\emph{bark}.\nLoudly.\n", "LaTeX|Toolbox"),
        ("(S (NP (DT the) (NN dog))\n  (VP (VBZ barks)))\n", "trees"),
        ("Gen|1|1|miko tala\nGen|1|2|sabu wen\n", "bars"),
        ("mikota wen\ndog-ERG see\n'the dog saw'\n", "glossed"),
        ("source,target\nthe dog,le chien\na cat,un chat\nso big,si grand\n", "several columns"),
        ("f1 0.10 0.20 miko\n" * 6, "figures"),
        ("__label__a miko tala\n__label__b sabu wen\n", "fastText"),
        ("{'text': 'miko tala'}\n{'text': 'sabu wen'}\n", "dictionaries"),
        ("the 512\ndog 40\ncat 12\n", "counts"),
        ('{\n  "text": "the dog"\n}\n', "JSON"),
        ('{"text": "the dog"}\n{"text": "a', "line 2"),
        ('{"tr": {"en": "the dog", "fr": "le chien"}}\n' * 2, "tr.en .*tr.fr"),
    ],
)
def test_what_is_not_prose_is_refused(write, text, cause):
    with pytest.raises(WordkindError, match=cause):
        wordkind.read(write("a.txt", text))


RECORDS = [
    {"id": 1, "speaker": "MOT", "said": "look here, dear."},
    {"id": 2, "speaker": "CHI", "said": "no more"},
    {"id": 3, "speaker": "MOT", "said": None},
    {"id": 4, "speaker": "MOT", "said": "it is big"},
]


class DataSet(list):
    """What wordkind uses of a Hugging Face data set."""

    class Label:
        names, int2str = ("DET", "NOUN"), None

    features = property(lambda self: {"pos_tags": type("List", (), {"feature": self.Label})})

    def with_format(self, kind):
        return self


def parquet(records):
    pl.DataFrame(records).write_parquet(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize(
    "make", [list, iter, pl.DataFrame, pl.LazyFrame, pd.DataFrame, "jsonl", "pq"]
)
def test_records_go_through_the_table_reader(write, make):
    def source(records):
        if make == "jsonl":
            return write("a.jsonl", "\n".join(map(json.dumps, records)))
        return write("a.parquet", parquet(records)) if make == "pq" else make(records)

    assert shown(source(RECORDS)) == "look here dear | it is big"
    assert shown(source(RECORDS), columns={"text": "speaker"}, speakers="all").startswith(
        "MOT | CHI"
    )
    lists = [
        {"tokens": ["the", "dog", "."], "pos": ["D", "N", "P"]},
        {"tokens": ["NA"], "pos": ["N"]},
    ]
    assert shown(source(lists)) == "the/D dog/N ./P | NA/N"


def test_a_data_set_has_names_for_its_tags():
    assert shown(DataSet([{"tokens": ["a", "dog"], "pos_tags": [0, 1]}])) == "a/DET dog/NOUN"
    with pytest.raises(WordkindError, match="splits"):
        wordkind.read({"train": DataSet()})


def test_one_orthography_serves_every_file_and_format(write):
    write("corpus/a.txt", "ma:ta ke:li so:na ?ita wa?e. " * 30)
    write("corpus/b.csv", "text\nhaki: mi?\nhaki: mi?\n")
    write("corpus/c.tbt", "\\ref 1\n\\tx haki: mi?\n")
    folder = write("corpus/d.txt", "haki: mi?").parent
    corpus = wordkind.read(folder)
    assert list(corpus).count(["haki:", "mi?"]) == 4
    assert "within words: : ?" in " ".join(corpus.account.notes)
    assert list(wordkind.read(folder, letters=":")).count(["haki:", "mi"]) == 4
    assert list(wordkind.read(folder / "d.txt")) == [["haki", "mi"]]
    assert list(wordkind.tag(wordkind.learn(folder, classes=2), folder / "d.txt")) == [
        ["haki:", "mi?"]
    ]


def test_letters_do_not_depend_on_the_division_into_rows():
    assert len(wordkind.read(CASES / "glottal-speakers.csv").words) == 12


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("!gâi tsēs! sa!nâ ta.", {}, "!gâi tsēs | sa!nâ ta"),
        ("`ōlelo Hawai`i pa`a.", {}, "`ōlelo Hawai`i pa`a"),
        (
            "he said: go. she said: no. oops:it fell. so: ok.",
            {},
            "he said go | she said no | oops it fell | so ok",
        ),
        ("I don't like 'the dog' or `a cat'.", {}, "I don't like the dog or a cat"),
        ("see http://a.org/x?q=y now.", {}, "see http://a.org/x?q=y now"),
        ("Irmak İki ılık ışık", {"case": "lower"}, "ırmak iki ılık ışık"),
        ("ta#na ki", {"letters": "#"}, "ta#na ki"),
    ],
)
def test_letters(write, text, options, expected):
    assert shown(write("a.txt", text), **options) == expected


def test_a_transcript_with_a_few_full_stops_keeps_its_lines(write):
    lines = [" ".join(words) + "." * (at % 5 == 0) for at, words in enumerate(toy.sentences(100))]
    assert len(wordkind.read(write("a.txt", "\n".join(lines)))) == 100


def test_rotokas_reads_back(corpora, write):
    corpus = wordkind.read(corpora / "fieldwork/rotokas-toolbox.zip")
    again = wordkind.read(write("a.txt", wordkind.export(corpus, format="text")))
    assert len(corpus) == len(again) == 697


def test_activity_codes_are_not_the_childs_speech():
    corpus = wordkind.read(CASES / "activity-codes.eaf", speakers="all")
    assert (corpus.tokens, corpus.tags) == (17, None)


def test_two_tiers_that_are_as_likely_need_a_choice(write):
    path = write("a.eaf", fieldwork.eaf(("one", None, "free"), ("two", None, "text")))
    with pytest.raises(WordkindError, match=r"one \('The dogs.*two \(.kómalu"):
        wordkind.read(path)
    assert shown(path, tiers="two") == fieldwork.PLAIN


def test_tiers_that_are_called_after_their_speakers(write):
    tiers = ("Speaker 1", None, "text"), ("Speaker 2", None, "text", {"offset": 4500})
    assert wordkind.read(write("a.eaf", fieldwork.eaf(*tiers))).tokens == 18


def test_languages():
    path = CASES / "language-switch.cha"
    assert "5 words" in wordkind.read(path).account.notes[0]
    assert shown(path, language="spa") == "el/det perro/noun come/verb pan/noun | pan/L2"
    everything = wordkind.read(path, language="all")
    assert (everything.tokens, *everything.utterances()["language"]) == (13, "eng", "spa", "eng")


def test_tags_of_other_editions_have_a_category(write):
    corpus = wordkind.read(CASES / "old-tags-in-ud.cha", tagset="universal")
    assert corpus.tagged_tokens == corpus.tokens
    said = "*MOT: ven a comer yendo no .\n%mor: imp|ven aprep|a inf|come ger|i co|no ."
    spanish = write("a.cha", toy.chat(said).replace("eng", "spa"))
    assert shown(spanish, tagset="universal") == "ven/VERB a/ADP comer/VERB yendo/VERB no/X"
    which = write("b.cha", toy.chat("*MOT: which dog ?\n%mor: det:int|which n|dog ?"))
    assert shown(which, tagset="mintz") == "which/wh-word dog/noun"


def test_a_child_who_is_named_in_only_some_files(write):
    for number, name in enumerate(["", "Ada", ""]):
        folder = write(f"corpus/tapes/{number}.cha", toy.transcript(3, number, name=name)).parent
    whole, by_name = wordkind.read(folder), wordkind.read(folder, child="Ada")
    assert whole.utterances()["child"].unique().to_list() == ["tapes/Ada"]
    assert (by_name.tagged_hash, by_name.account.totals()) == (
        whole.tagged_hash,
        whole.account.totals(),
    )


def test_files_without_a_target_child(write):
    with pytest.raises(WordkindError, match=r"no target child.*TEA \(Teacher\)"):
        wordkind.read(CASES / "no-target-child.cha", younger_than="4;0")
    both = wordkind.read([CASES / "no-target-child.cha", CASES / "comma-tag.cha"])
    assert "no-target-child.cha" in both.account.notes[0]


def test_aguirre_and_kapanen(corpora):
    aguirre = wordkind.read(corpora / "childes/Aguirre.zip", tagset="universal")
    assert 46_500 < 0.999 * aguirre.tokens < aguirre.tagged_tokens < 47_500
    kapanen = wordkind.read(corpora / "childes/Kapanen.zip", child="Martina")
    assert (len(kapanen.account.files), kapanen.utterances()["child"].n_unique()) == (11, 1)


def test_a_file_that_is_named_twice_counts_once(write):
    path = write("corpus/a.txt", "the dog")
    assert wordkind.read([path, path.parent, path.parent / "../corpus/*.txt"]).tokens == 2


def test_small_annotated_files_do_not_displace_a_larger_text(write):
    for name in "ab":
        write(f"corpus/{name}.cha", toy.chat("*MOT: go ."))
    assert wordkind.read(write("corpus/story.txt", "the dog barks. " * 100).parent).tokens == 302


def test_single_words_are_sentences(toy_model):
    assert list(wordkind.tag(toy_model, ["dog"])) == [["dog"]]
    with pytest.raises(WordkindError, match="no file or folder"):
        wordkind.read(["corpus.txt"])
