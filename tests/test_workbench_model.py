"""How the workbench's model follows the edits, and what it gives back."""

import csv
import io
import random
import zipfile

import openpyxl
import pytest
import toy
import workbenches
from workbenches import TEXT, exported, table_of, toolbox

import wordkind

serve = workbenches.serve

STEMS = [a + b + c for a in "bdgkmnpt" for b in "aiu" for c in "lrs"]


def murky_text():
    """The toy language with many rare words, some out of place, so that classes can shift."""
    draw = random.Random(0)
    endings = {"NOUN": "o", "VERB": "en", "ADJ": "ik"}

    def vary(word):
        tag = toy.TAG_OF[word] if draw.random() < 0.9 else draw.choice(list(endings))
        return draw.choice(STEMS) + endings[tag] if tag in endings and draw.random() < 0.5 else word

    return "\n".join(" ".join(map(vary, words)) for words in toy.sentences(400))


@pytest.fixture
def client(serve, write):
    return serve(write("murky.txt", murky_text()), classes=6)


def move_many(client, classes):
    """Move half of the rare verbs to a new class, so that the rest have reason to follow."""
    new = len(client.get("survey")["classes"]["names"])
    moved = [word for word in classes if word.endswith("en")][::2]
    client.take(names=[[new, "en-verb"]], words=[[word, [new]] for word in moved])
    return new, moved


def test_naming_merging_and_agreeing_move_nothing(client):
    classes = client.settled()
    move_many(client, classes)
    shown, version = client.settled(), client.get("status")["model"]["survey"]
    client.take(names=[[shown["dog"], "open"]])
    client.take(names=[[shown["big"], "open"]])
    client.take(words=[[word, [label]] for word, label in list(shown.items())[:40]])
    client.take(words=[["cat", [shown["big"]]]])
    assert client.settled() == shown
    assert client.get("status")["model"]["survey"] == version


def test_a_move_takes_like_words_along_and_undo_brings_them_back(client):
    classes = client.settled()
    client.take(words=[["dog", [classes["dog"]]]])
    new, moved = move_many(client, classes)
    after = client.settled()
    followers = {word for word in classes if after[word] != classes[word]} - set(moved)
    assert {after[word] for word in moved} == {new}
    assert any(word.endswith("en") for word in followers)
    assert all(after[word] == classes[word] for word in ("the", "a", "in", "dog"))
    client.undo()
    assert client.settled() == classes


def test_classes_that_were_merged_can_be_parted_again(client):
    classes = client.settled()
    client.take(names=[[classes["the"], "closed"], [classes["in"], "closed"]])
    move_many(client, classes)
    merged = client.settled()
    assert merged["the"] == merged["in"]
    client.take(names=[[classes["in"], ""]])
    parted = client.settled()
    assert (parted["the"], parted["in"]) == (classes["the"], classes["in"])


def test_reopening_shows_what_was_last_shown(client, serve):
    move_many(client, client.settled())
    shown = client.settled()
    client.take(words=[[word, [label]] for word, label in list(shown.items())[:60]])
    client.settled()
    assert serve("wordkind-project").settled() == shown


def test_exports_have_what_is_shown_under_the_latest_names(client, tmp_path):
    new, _ = move_many(client, client.settled())
    shown = client.settled()
    first = murky_text().split("\n")[0].split()
    client.take(names=[[shown["dog"], "noun"], [new, "=renamed"]], words=[["cat", [shown["cat"]]]])
    names = {shown["dog"]: "noun", new: "=renamed"}
    expected = {word: names.get(label, f"unnamed-{label}") for word, label in shown.items()}

    sheet = openpyxl.load_workbook(io.BytesIO(exported(client, "lexicon")))["lexicon"]
    assert {row[0]: row[1] for row in list(sheet.values)[1:]} == expected
    assert client.settled() == shown
    zipfile.ZipFile(io.BytesIO(exported(client, "model"))).extractall(tmp_path / "model")
    model = wordkind.load(tmp_path / "model")
    assert model.certain[model.words.index("cat")]
    assert b"contains no sentences" in exported(client, "report")
    assert b"murky" not in exported(client, "report-with-sentences")

    client.take(tokens=[{"words": first, "position": 0, "occurrence": 0, "label": new}])
    assert table_of(client)[0] == (first[0], "=renamed")
    copy = zipfile.ZipFile(io.BytesIO(exported(client, "annotated"))).read("murky.conllu").decode()
    assert "=renamed" in next(line for line in copy.split("\n") if line.startswith("1\t"))


def test_edits_outlast_a_change_to_the_corpus(serve, write):
    corpus = write("toy.txt", TEXT)
    client = serve(corpus, classes=5)
    classes = client.settled()
    first = toy.sentences()[0]
    token = {"words": first, "position": 0, "occurrence": 0, "label": classes["in"]}
    client.take(names=[[classes["dog"], "noun"], [classes["in"], "prep"]], tokens=[token])
    corpus.write_text("the wug sees a wug\n" * 30 + TEXT)
    client = serve(corpus)
    after = client.settled()
    assert after.pop("wug") < len(client.get("survey")["classes"]["names"])
    assert after == classes
    assert table_of(client)[150] == (first[0], "prep")


def test_the_corpuss_own_tags_follow_a_renaming(serve, write):
    corpus = write("toy.tbt", toolbox(tagged=20))
    client = serve(corpus, seeds=[corpus])
    classes, names = client.settled(), client.get("survey")["classes"]["names"]
    assert {word: names[label] for word, label in classes.items()} == {
        word: toy.MOR[tag] for word, tag in toy.TAG_OF.items()
    }
    client.take(names=[[classes["dog"], "noun"]], words=[["red", [classes["dog"]]]])
    assert {label for word, label in table_of(client) if word == "dog"} == {"noun"}


def test_a_lexicon_can_be_added_after_some_edits(serve, write):
    client = serve(write("toy.txt", TEXT), classes=5)
    classes = client.settled()
    client.take(names=[[5, "colour"]], words=[["red", [5]]])
    client.send("PUT", "files/seeds", b"every\tquantifier\n", name="list.tsv")
    client.send("POST", "learn", {})
    after, names = client.settled(), client.get("survey")["classes"]["names"]
    assert (after["red"], after["dog"], names[after["every"]]) == (5, classes["dog"], "quantifier")


def test_a_model_gives_the_classes_to_start_from(serve, write):
    corpus = write("toy.txt", TEXT)
    model = wordkind.learn(corpus, method="spearman", classes=4, tokenized=True, output="model")
    client = serve("model", corpus)
    assert client.settled() == dict(zip(model.words, model.classes.tolist(), strict=True))
    assert client.get("files")["options"]["tokenized"]


def test_a_colleagues_corrections_come_in_as_one_step(serve, write):
    client = serve(write("toy.txt", TEXT), classes=5)
    classes = client.settled()
    client.take(names=[[classes["sees"], "verb"]], words=[["old", [classes["old"]]]])
    # Their report numbered its classes otherwise.
    labels = {
        "NOUN": "noun",
        "VERB": "v",
        "DET": "unnamed-40",
        "ADJ": "unnamed-41",
        "ADP": "unnamed-42",
    }
    first = toy.sentences()[0]
    rows = [
        *([word, labels[tag], "class"] for word, tag in toy.TAG_OF.items()),
        *(["red", "unnamed-40", "checked"], ["ball", "v", "checked"], ["old", "noun", "checked"]),
        *(["near", "adverb", "checked"], ["wug", "noun", "checked"]),
        [first[0], "noun", "token", " ".join(first), "1", "0"],
    ]
    header = ["word", "label", "source", "sentence", "position", "occurrence"]
    file = "".join("\t".join(row) + "\n" for row in [header, *rows]).encode()
    answer = client.send("PUT", "corrections", file, name="theirs.tsv").data
    step, notes = answer["step"], " ".join(answer["notes"])
    assert dict(step["names"]) == {classes["dog"]: "noun", 5: "adverb"}
    assert dict(step["words"]) == {"red": [classes["the"]], "ball": [classes["sees"]], "near": [5]}
    assert step["tokens"] == [
        {"words": first, "position": 0, "occurrence": 0, "label": classes["dog"]}
    ]
    assert all(part in notes for part in ("yours stand: old", "“v” is your “verb”", "wug"))
    client.take(**step)
    again = client.send("PUT", "corrections", file, name="theirs.tsv")
    assert again.data["error"].startswith("theirs.tsv adds nothing")
    refused = client.send("PUT", "corrections", TEXT.encode(), name="story.txt")
    assert refused.data["error"].startswith("story.txt")


def test_the_accuracy_is_estimated_from_the_answers_and_a_slip_is_found(client):
    classes = client.settled()
    first_of = {tag: word for word, tag in reversed(toy.TAG_OF.items())}
    answers = {word: classes[first_of[tag]] for word, tag in toy.TAG_OF.items()}
    answers |= {word: classes["sees"] for word in classes if word.endswith("en")}
    answers["cat"] = classes["the"]
    client.take(
        names=[[classes[word], tag] for tag, word in first_of.items()],
        words=[[word, [number]] for word, number in answers.items()],
    )
    client.wait(lambda status: not status["model"]["is_assessing"])
    advice, words = client.get("advice"), list(classes)
    assert advice["curve"] == [[len(answers), pytest.approx(advice["accuracy"], abs=1e-3)]]
    assert 0.5 < advice["accuracy"] < 1
    assert "cat" in [words[slip["word"]] for slip in advice["slips"]]
    assert advice["questions"]
    assert not {words[q["word"]] for q in advice["questions"] if q["token"] is None} & set(answers)


def test_answers_alone_give_every_word_a_named_class(serve, write):
    client = serve(write("toy.txt", TEXT), classes=5)
    client.settled()
    tags = list(toy.LEXICON)
    asked = [word for tag in tags for word in [w for w in toy.TAG_OF if toy.TAG_OF[w] == tag][:3]]
    client.take(
        names=list(enumerate(tags, 5)),
        words=[[word, [5 + tags.index(toy.TAG_OF[word])]] for word in asked],
        answered=asked,
    )
    shown = client.settled()
    client.take(words=[["dog", [shown["dog"]]], ["cup", [shown["cup"]]]], answered=["cup"])
    assert dict(table_of(client)) == toy.TAG_OF
    assert client.settled() == shown


def test_a_correction_is_followed_beside_a_confirmation_in_the_same_sentence(serve, write):
    client = serve(write("toy.txt", TEXT), classes=5)
    classes, first = client.settled(), toy.sentences()[0]
    labels = classes["in"], classes[first[1]]
    client.take(
        tokens=[
            {"words": first, "position": at, "occurrence": 0, "label": label}
            for at, label in enumerate(labels)
        ]
    )
    client.settled()
    tagging = client.get("survey")["tagging"]
    assert (tagging["switched"][0], tagging["classes"][0]) == (0, classes["in"])


def test_a_table_too_long_for_a_sheet_is_tab_separated(serve, write, monkeypatch):
    client = serve(write("toy.txt", TEXT), classes=5)
    client.settled()
    in_workbook = table_of(client)
    monkeypatch.setattr("wordkind.workbench_server.exports.SHEET_ROWS", 10)
    rows = csv.DictReader(io.StringIO(exported(client, "table").decode()), delimiter="\t")
    assert [(row["word"], row["predicted"]) for row in rows] == in_workbook
