import pytest
from test_fieldwork import shown
from test_tables import workbook

import wordkind
from wordkind import WordkindError

SAID = "look here dear | it is NA"
TAGGED = "look/V here/ADV | NA/N is/V word/N"


@pytest.mark.parametrize(
    "raw",
    [
        'text\n"look here, dear."\nit is NA',
        "Utterance\nlook here, dear.\nNA\nit is NA",
        "Text corpus\n\nID;Translation;Sentence\n1;a b c;look here, dear\n;;\n2;d e;it is NA",
        'who,utterance_text\n(code),(as heard)\nMOT,"look here,\ndear"\nCHI,no\nMOT,it is NA',
        "speaker,text\nMOT,look here, dear\nMOT,it is NA",
        "Nr,Äußerung\n1,look here dear\n2,it is NA",
        "MOT,look here dear\nMOT,it is NA",
        '"label"\t"text"\n"1"\t"good"\t"look here dear"\n"2"\t"bad"\t"it is NA"',
        "id\ttext\ta\tb\tc\td\n1\tlook here dear\t1\t1\t1\t1\n2\tit is NA\t1\t1\t1\t1",
        "word,sentence\nhere,look here dear\nis,it is NA",
    ],
)
def test_a_sentence_in_each_row(write, raw):
    assert shown(write("a.csv", raw)) == SAID


@pytest.mark.parametrize(
    "raw",
    [
        "Corpus\n\nlook\tV\nhere\tADV\n\nNA\tN\nis\tV\nword\tN",
        "V\tlook\nADV\there\n\nN\tNA\nV\tis\nN\tword",
        "word\ttag\n(form)\t(UD)\nlook\tV\nhere\tADV\n\nword\ttag\nNA\tN\nis\tV\nword\tN",
        "Wort\tWortart\nword\ttag\nlook\tV\nhere\tADV\n\nNA\tN\nis\tV\nword\tN",
        "WORD TAG\nlook V\nhere ADV\n\nNA N\nis V\nword N",
        "1\tlook\tV\n2\there\tADV\n\n1\tNA\tN\n2\tis\tV\n3\tword\tN",
        "sentence,token,Part of speech\n1,look,V\n\n1,here,ADV\n2,NA,N\n,is,V\n,word,N",
        "text,pos\nlook here .,V ADV\nNA is word,N V N",
    ],
)
@pytest.mark.parametrize("name", ["a.tsv", "a.txt"])
def test_words_with_tags(write, name, raw):
    assert shown(write(name, raw)) == TAGGED


@pytest.mark.parametrize(
    "raw",
    [
        "\tThe text.\n\tWe read it.\n",
        "Words, phrases\nOne, two\nYes, dear\n",
        "Words, words, words.\nWhat is it, my lord?\n",
        "text\nis what we read\nall day\n",
    ],
)
def test_prose_is_no_table(write, raw):
    assert wordkind.read(write("a.txt", raw)).account.files[0].format == "text"


@pytest.mark.parametrize("first", ["the", "word", "A", "12", "New York"])
def test_a_column_of_words_whose_tags_come_late(write, first):
    path = write("a.txt", f"{first}\t\ntext\t\n\n" * 600 + "dog\tx\n")
    assert shown(path) == f"{first} text | " * 600 + "dog/x"


def test_two_columns_of_sentences_need_a_choice(write):
    path = write("a.csv", "Tok,Inglis\nyu lukim,you see\nmi go,I go")
    with pytest.raises(WordkindError, match=r'Tok .*, Inglis.*columns="text=NAME"'):
        wordkind.read(path)
    assert shown(path, columns="tok") == shown(path, columns="text=1") == "yu lukim | mi go"


def test_a_workbook_with_notes_and_two_sheets_of_text(write):
    notes = [["Recorded in the hills."], ["Not yet checked."]]
    rows = [[["Speaker", "Text"], ["MOT", text]] for text in SAID.split(" | ")]
    assert shown(write("a.xlsx", workbook(About=notes, A=rows[0], B=rows[1]))) == SAID


def test_ages_need_a_unit(write):
    path = write("a.csv", "child;age;text\nAda;20,5;early one\nAda;31;late one\nBen;;no age")
    assert shown(path, child="Ben") == "no age"
    assert shown(path, younger_than="2;6", columns="months=age") == "early one"
    with pytest.raises(WordkindError, match="line 2, has the age 20,5, which could be days"):
        wordkind.read(path, younger_than="2;6")
    assert shown(write("b.csv", "age,text\n2;5.30,one\n2;6,two"), older_than="2;6") == "two"


UTTERANCES = """id,gloss,part_of_speech,num_tokens,utterance_order,transcript_id,speaker_code,\
speaker_role,corpus_name,target_child_name,target_child_id,target_child_age
1,ten xxx now,n adv,3,10,9,MOT,Mother,Toy,Ada,1,{early}
2,NA,n:prop,1,1,10,MOT,Mother,Toy,Ada,2,{late}
3,nine nine,n,2,9,9,MOT,Mother,Toy,Ada,1,{early}
4,NA,NA,0,11,9,MOT,Mother,Toy,Ada,1,{early}
5,mine,pro,1,8,9,CHI,Target_Child,Toy,Ada,1,{early}
"""


@pytest.mark.parametrize(("early", "late"), [(912.5, 913.125), (29.98, 30.0006)])
def test_childes_db_utterances(write, early, late):
    path = write("a.csv", UTTERANCES.format(early=early, late=late))
    assert shown(path) == "nine nine | ten/n now/adv | NA/n:prop"
    corpus = wordkind.read(path, child="Ada")
    assert (len(corpus.gaps), len(corpus.file_starts())) == (1, 2)
    assert corpus.utterances()["child"].to_list() == ["Toy/Ada-1", "Toy/Ada-1", "Toy/Ada-2"]
    assert shown(path, older_than="2;6", tagset="universal") == "NA/NOUN"


def test_the_unit_of_an_infants_age_can_be_given(write):
    path = write("a.csv", UTTERANCES.format(early=180, late=230))
    assert shown(path, older_than="7m", columns="days=target_child_age") == "NA/n:prop"


def test_childes_db_tokens(write):
    rows = ["2,1,NA,,NA", "1,10,eat,,v", "1,2,gonna,going to,part inf", "1,1,we,NA,pro"]
    header = "utterance_id,token_order,gloss,replacement,part_of_speech"
    assert (
        shown(write("a.csv", "\n".join([header, *rows]))) == "we/pro going/part to/inf eat/v | NA"
    )


@pytest.mark.parametrize(
    ("name", "raw"),
    [
        ("map.csv", 'My tags\n\nCategory;Tag\nnoun;NN\nmark;","\n;UH'),
        ("map.csv", 'NN,noun\n",",mark'),
        ("map.xlsx", workbook(A=[["tag", "category"], ["NN", "noun"], [",", "mark"]])),
    ],
)
def test_a_tag_set_from_a_spreadsheet(write, name, raw):
    assert shown(write("a", "dog/NN ,/, oh/UH"), tagset=write(name, raw)) == "dog/noun ,/mark oh"


def test_a_lexicon_from_a_spreadsheet(write):
    lexicon = write("a.xlsx", workbook(A=[["POS", "Word"], ["num", 2], ["adj", True]]))
    assert shown([["2", "true", "no"]], lexicon=lexicon) == "2/num true/adj no"
