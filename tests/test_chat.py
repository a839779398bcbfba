import pytest
from fieldwork import TALKBANK, TALKBANK_AS_CHAT
from hypothesis import given
from hypothesis import strategies as st
from toy import chat

import wordkind
from wordkind import WordkindError
from wordkind.formats.chat import tiers as chat_tiers


def text(path, **options):
    return wordkind.export(path, format="text", **options).strip().replace("\n", " | ")


@pytest.mark.parametrize(
    ("tier", "expected"),
    [
        ("the [/] the dog .", "the dog"),
        ("<I want> [//] give me .", "give me"),
        ("<a <b c> [/] d> [///] e <f> [/-] g .", "e g"),
        ("we gonna [: going to] eat .", "we going to eat"),
        ("de [: the] [*] [/] the dog .", "the dog"),
        ("a man [:: boy] came .", "a man came"),
        ("&-um &+fr &=laughs &mm 0is it 0 ?", "it"),
        ("put xxx there yyy now www and xx here .", "put | there | now | and | here"),
        ("a <xxx> [//] dog .", "a dog"),
        ("(be)cause no:: rhi^noceros doggy@c hao3@s:eng$n .", "because no rhinoceros doggy hao3"),
        ("ice+cream New_York .", "ice+cream New_York"),
        ("oh (.) well (1.5) yes , no „ eh ‡ # so .", "oh well yes no eh so"),
        ("+< <look [!] here> [>] [=! shouts <loudly>] +... [+ bch] \x1512_34\x15", "look here"),
        ('+" she said “stop” +"/.', "she said stop"),
        ("⌈2 an↫d-d↫d⌉2 °soft° door, open.", "and soft door open"),
        ("it’s cafe\u0301 .", "it's café"),
    ],
)
def test_main_tier(write, tier, expected):
    assert text(write("a.cha", chat(f"*MOT: {tier}"))) == expected


def test_continuation_lines_join(write):
    path = write(
        "a.cha", chat("*MOT: a big@@dog .\n%mor: det|a@@adj|big n|dog .").replace("@@", "\n\t")
    )
    assert list(wordkind.read(path).tagged()) == [[("a", "det"), ("big", "adj"), ("dog", "n")]]


def test_pauses_can_be_boundaries_or_tokens(write):
    path = write("a.cha", chat("*MOT: oh (.) yes , dear ?\n%mor: co|oh co|yes cm|cm n|dear ?"))
    assert text(path, punctuation="boundary") == "oh | yes | dear"
    assert text(path, punctuation="keep") == "oh (.) yes , dear ?"
    assert wordkind.read(path, punctuation="keep").tagged_tokens == 3


def test_mor_lines_up_past_everything_that_is_not_a_word(write):
    tiers = """*MOT: it's xxx 0is “undone” , dámelo .
               %mor: pro|it~aux|be&3S 0aux|be bq|bq un#part|do&PASTP eq|eq cm|cm pro|me$v|da ."""
    assert (
        wordkind.export(write("a.cha", chat(tiers))) == "it's\tpro\n\nundone\tpart\ndámelo\tv\n\n"
    )


def test_misaligned_mor_keeps_its_words_and_says_where(write):
    path = write("a.cha", chat("*MOT: a dog .\n%mor: n|dog .\n*MOT: yes .\n%mor: co|yes ."))
    found = wordkind.inspect(path).to_dict()
    assert (found["tokens"], found["tagged_tokens"]) == (3, 1)
    assert found["left_out"][0]["places"] == [{"file": path.as_posix(), "line": 7}]


def test_morphemes(write):
    tiers = (
        "*MOT: it's undoing ice+creams .\n%mor: pro|it~aux|be&3S un#v|do-PROG n|+n|ice+n|cream-PL ."
    )
    assert text(write("a.cha", chat(tiers)), unit="morpheme") == "it be un# do -PROG ice+cream -PL"
    with pytest.raises(WordkindError, match="no %mor"):
        wordkind.read(write("b.cha", chat("*MOT: hello .")), unit="morpheme")


@pytest.mark.parametrize("options", [{}, {"unit": "morpheme"}, {"punctuation": "keep"}])
def test_talkbank_xml_reads_as_its_chat_does(write, options):
    ours = wordkind.read(write("a.xml", TALKBANK), **options)
    theirs = wordkind.read(write("a.cha", chat(TALKBANK_AS_CHAT)), **options)
    assert ours.tagged_tokens >= 5
    assert ours.tagged_hash == theirs.tagged_hash
    assert ours.origins[0][1:] == theirs.origins[0][1:]


def test_part_is_a_participle_in_mor_and_a_particle_in_ud(write):
    old = write("a.cha", chat("*MOT: dog running .\n%mor: n|dog part|run-PROG ."))
    new = write("b.cha", chat("*MOT: to run .\n%mor: part|to verb|run-Inf-S ."))
    tags = [
        tag for line in wordkind.read([old, new], tagset="universal").tagged() for _, tag in line
    ]
    assert tags == ["NOUN", "VERB", "PRT", "VERB"]
    assert "mix MOR and UD" in wordkind.read([old, new]).account.notes[0]


def test_one_bad_line_does_not_end_the_run(write):
    corpus = wordkind.read(
        write("a.cha", chat("*MOT: one .\n*oops\n*MOT: two .\nstray\n*MOT: three ."))
    )
    assert list(corpus) == [["one"], ["two"], ["three"]]
    assert [o.line for o in corpus.account.omissions if o.what == "malformed lines"] == [8, 10]


@pytest.fixture
def family(write, tmp_path):
    tiers = "*CHI: mine .\n*MOT: {} .\n*FAT: father ."
    write("c/Ada/1.cha", chat(tiers.format("early"), age="2;05.31"))
    write("c/Ada/2.cha", chat(tiers.format("late"), age="2;6.", name=""))
    dates = "@Birth of CHI:\t01-JAN-2000\n@Date:\t15-JAN-2001\n"
    write("c/Ben/1.cha", chat(tiers.format("dated"), age="", name="", headers=dates))
    write("c/Cy/1.cha", chat(tiers.format("ageless"), age="", name=""))
    return tmp_path / "c"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"child": "ada"}, "early | father | late | father"),
        ({"child": "Ben", "speakers": "all"}, "mine | dated | father"),
        ({"child": ["Ben", "c/Cy"], "speakers": "CHI,Mother"}, "mine | dated | mine | ageless"),
        ({"younger_than": "2;6", "speakers": "MOT"}, "early | dated"),
        ({"older_than": "30m", "speakers": "MOT"}, "late"),
    ],
)
def test_selection(family, options, expected):
    assert text(family, **options) == expected


def test_children_without_names_do_not_merge(family, write):
    assert set(wordkind.read(family).utterances()["child"]) == {"c/Ada", "c/Ben", "c/Cy"}
    for file in "12":
        path = write(f"TD/{file}.cha", chat("*MOT: hi .", name="", headers="@Types:\tcross, TD\n"))
    assert wordkind.read(path.parent).utterances()["child"].to_list() == ["TD/1", "TD/2"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"child": "Ada,Zoe"}, "no child called zoe.*c/Ada"),
        ({"younger_than": "0;6"}, r"c/Ada \(2;5 to 2;6\)"),
        ({"speakers": "INV"}, r"MOT \(Mother\)"),
        ({"younger_than": "2"}, "years or months"),
    ],
)
def test_an_empty_selection_shows_what_exists(family, options, message):
    with pytest.raises(WordkindError, match=message):
        wordkind.read(family, **options)


@given(st.text("ab <>[]/:&+0x@().,|~$#-=\x15↫", max_size=30))
def test_no_tier_breaks_the_parser(tier):
    for raw in chat_tiers.resolve_codes(tier)[0]:
        assert all(token and " " not in token for token in chat_tiers.clean(raw))
        assert chat_tiers.morphemes(raw, affixes=True)


MAIN_PIECES = "a b c a b , . xxx &-um 0is d@s e@x <a> [/] [+exc] \x15 \x151_2\x15 a(.)b \0 (.)"
MOR_PIECES = "n|a v|b n|c cm|cm . 0v|is \0"
PIECES = [
    st.lists(st.sampled_from(pieces.split(" ")), max_size=3).map(" ".join)
    for pieces in (MAIN_PIECES, MOR_PIECES)
]


@given(st.lists(st.tuples(st.sampled_from(["MOT", "CHI", "FAT"]), *PIECES), max_size=12))
def test_plain_utterances_read_together_as_they_do_one_by_one(tmp_path_factory, utterances):
    lines = [
        f"*{code}:\t{main}" + f"\n%mor:\t{mor}" * bool(mor)
        for code, main, mor in [("MOT", "a", ""), *utterances]
    ]
    path = tmp_path_factory.mktemp("plain") / "a.cha"
    path.write_text("\n".join(["@Begin", *lines]))
    together, singly = (wordkind.read(path, layers=of, encoding="utf-8") for of in (False, True))
    assert together.tagged_hash == singly.tagged_hash
    assert together.utterances().equals(singly.utterances())
    assert together.account.omissions == singly.account.omissions
