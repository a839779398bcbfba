"""The workbench's page, in real Chromium."""

import zipfile
from itertools import chain

import pytest
import reports
import toy
import workbenches
from playwright.sync_api import expect
from reports import (
    card_of,
    choose_class,
    downloaded,
    move,
    name_class,
    press,
    search,
    seeds_in,
    show,
)
from workbenches import PATIENCE, TEXT, table_of, toolbox

from wordkind.workbench_server import project, uploads

serve, visit = workbenches.serve, reports.visit

VIEWS = ["Label", "Tree", "Map", "Order", "Text", "Check", "Files", "Export", "Classes"]


@pytest.fixture
def tab(browser):
    """Open a workbench in a new tab; fail if its page raises, or asks another host for anything."""
    context, trouble = browser.new_context(viewport={"width": 1300, "height": 900}), []
    context.set_default_timeout(20_000)
    context.on("weberror", lambda error: trouble.append(error.error))
    context.on("request", lambda sent: "//127.0.0.1:" in sent.url or trouble.append(sent.url))

    def tab(client, first=".card"):
        page = context.new_page()
        page.goto(client.address)
        page.locator(first).first.wait_for(timeout=1000 * PATIENCE)
        return page

    yield tab
    context.close()
    assert not trouble


@pytest.fixture
def client(serve, write):
    return serve(write("toy.tbt", toolbox()), classes=5)


def saved_steps(page, client):
    expect(page.locator("#saving")).to_have_text("✓ Saved")
    return client.get("journal")["steps"]


def test_choosing_files_and_correcting_their_tiers(serve, tab, write, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_BYTES", 1_000_000)
    client = serve()
    page = tab(client, ".drop")
    chooser = page.locator(".drop input").first
    chooser.set_input_files(write("large.txt", "word " * 400_000))
    expect(page.get_by_role("alert")).to_contain_text("the limit is 1 MB")
    chooser.set_input_files(write("story.eaf", "<ANNOTATION_DOCUMENT><TIER"))
    expect(page.get_by_role("alert")).to_contain_text("story.eaf")
    press(page, "Leave out story.eaf")
    expect(page.locator(".file-list")).to_have_count(0)
    page.locator(".drop input").last.set_input_files(
        write("texts/toy.tbt", toolbox(tagged=20)).parent
    )
    expect(page.locator(".size")).to_contain_text("300 utterances, from 1 Toolbox file")
    first = toy.sentences()[0][0]
    expect(page.locator(".sample")).to_contain_text(f"{first}.gloss")

    page.get_by_label("Role of tr").select_option("text")
    expect(page.get_by_label("Role of tx")).to_have_value("not read")
    press(page, "Read again")
    expect(page.locator(".sample")).to_contain_text(f"{first}x")
    press(page, "Let wordkind choose the tiers")
    expect(page.locator(".sample")).not_to_contain_text(f"{first}x")
    expect(page.get_by_label("Learn from the")).to_be_checked()
    press(page, "Learn the classes")
    expect(card_of(page, "dog").get_by_role("textbox")).to_have_value("n", timeout=1000 * PATIENCE)
    expect(card_of(page, "dog")).to_contain_text("dog.gloss")
    expect(search(page, "DOG gloss").locator(".glossed .word")).to_have_text(["dog"])

    name_class(page, "dog", "noun")
    show(page, "Files")
    press(page, "Change the files, the tiers or the lexicon…")
    expect(page.locator("#view")).to_contain_text("Your 1 edit will be kept")
    press(page, "Learn the classes")
    expect(card_of(page, "dog").get_by_role("textbox")).to_have_value("noun", timeout=20_000)


def test_choosing_the_column_of_a_table(serve, tab, write):
    rows = (f"{' '.join(words)},{' '.join(words).upper()[::-1]}" for words in toy.sentences(50))
    client = serve()
    page = tab(client, ".drop")
    page.locator(".drop input").first.set_input_files(
        write("t.csv", "\n".join(["text,Other", *rows]))
    )
    page.get_by_label("Role of Other").select_option("text")
    press(page, "Read again")
    expect(page.locator(".sample")).to_contain_text(
        toy.sentences()[0][0].upper()[::-1], ignore_case=True
    )
    assert client.get("files")["options"]["columns"].startswith("text=Other")


def test_labelling_by_keyboard(client, tab):
    page = tab(client)
    name_class(page, "dog", "noun")
    show(page, "Label")
    question, keys = page.locator(".question"), page.keyboard
    expect(question.locator(".token.marked").first).to_contain_text(".gloss", timeout=20_000)
    expect(page.get_by_role("combobox", name="Its class")).to_be_focused()

    def answer(*pressed, typed=""):
        """Answer, wait for the next question, and give what the last was about."""
        before = question.get_attribute("data-question")
        word = question.locator("h2").inner_text()
        keys.type(typed)
        for key in pressed:
            keys.press(key)
        expect(question).not_to_have_attribute("data-question", before)
        return word

    def last_label():
        step = saved_steps(page, client)[-1]
        return step["words"][0][1][-1] if "words" in step else step["tokens"][0]["label"]

    answer("ArrowRight")
    assert len(saved_steps(page, client)) == 1
    answer("Enter", typed="no")
    assert last_label() == saved_steps(page, client)[0]["names"][0][0]
    word = answer("Enter", typed="particle")
    assert saved_steps(page, client)[-1]["names"] == [[last_label(), "particle"]]
    assert saved_steps(page, client)[-1]["answered"] == [word]
    answer("Control+z")
    expect(question.locator("h2")).to_have_text(word)
    answer("Enter")
    assert len(saved_steps(page, client)) == 3
    expect(page.locator(".tally")).to_contain_text("labelled")


@pytest.mark.parametrize(
    ("curve", "verdict"),
    [([[20, 0.7], [90, 0.8]], "gained 10 points"), ([[20, 0.8], [90, 0.803]], "good time to stop")],
)
def test_the_estimate_says_when_to_stop(serve, write, tab, monkeypatch, curve, verdict):
    advice = {"slips": [], "accuracy": curve[-1][1], "curve": curve}
    monkeypatch.setattr("wordkind.workbench_server.following.assessment", lambda *_: advice)
    page = tab(serve(write("toy.txt", TEXT), classes=5))
    show(page, "Label")
    expect(page.locator(".accuracy")).to_contain_text("Estimated accuracy: 80%")
    expect(page.locator(".accuracy")).to_contain_text(verdict)


def test_the_page_shows_which_words_followed(serve, write, tab):
    rare = [f"the {stem}ly sees a dog" for stem in ("bar", "bor", "bur", "bir", "ber", "byr")]
    client = serve(write("toy.txt", "\n".join([TEXT, *rare])), classes=5)
    page = tab(client)
    before = client.settled()
    client.take(
        names=[[5, "name"]], words=[[word, [5]] for word in ("barly", "borly", "burly", "birly")]
    )
    after = client.settled()
    followers = [
        word
        for word in after
        if after[word] != before[word] and word not in ("barly", "borly", "burly", "birly")
    ]
    page.locator("#following .link").click()
    assert sorted(page.locator("#panel .word").all_inner_texts()) == sorted(followers) != []


def test_two_tabs_stay_in_step(client, tab):
    page, other = tab(client), tab(client)
    card_of(other, "sees").get_by_role("textbox").fill("ver")
    name_class(page, "dog", "noun")
    move(page, "red", new="colour")
    client.settled()
    other.keyboard.type("b\n")
    for each in (page, other):
        for word, name in {"dog": "noun", "sees": "verb", "red": "colour"}.items():
            expect(card_of(each, word).get_by_role("textbox")).to_have_value(name)
    press(page, "Undo")
    expect(card_of(other, "sees").get_by_role("textbox")).to_have_value("")


def test_an_edit_goes_on_top_of_one_that_the_tab_had_not_seen(client, tab):
    page = tab(client)
    page.route("**/status?*", lambda route: route.fulfill(json=status))
    status = client.get("status")
    client.take(names=[[client.settled()["sees"], "verb"]])
    name_class(page, "dog", "noun")
    assert [step["names"][0][1] for step in saved_steps(page, client)] == ["verb", "noun"]


def test_an_edit_that_cannot_be_saved_is_not_lost(client, serve, tab, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    page = tab(client)
    with monkeypatch.context() as patched:
        patched.setattr(project.Project, "keep", full)
        name_class(page, "dog", "noun")
        expect(page.locator("#saving")).to_have_text("Not saved")
        expect(page.get_by_role("alert")).to_contain_text("No space left")
    assert len(saved_steps(page, client)) == 1

    serve.stop()
    expect(page.get_by_role("alert")).to_contain_text("All of your edits are saved")
    show(page, "Text")
    page.locator(".token").first.click()
    choose_class(page.locator(".this-token"), new="odd")
    file = downloaded(page, "Download corrections")
    assert [row[1] for row in seeds_in(file)["token"]] == ["odd"]

    page = tab(serve("wordkind-project"))
    show(page, "Export")
    page.locator("#view input[type=file]").set_input_files(file.path())
    expect(page.locator("#view")).to_contain_text("1 token from")
    show(page, "Text")
    expect(page.locator(".token small").first).to_have_text("odd")


def test_nothing_overflows_a_phone(client, tab):
    page = tab(client)
    page.set_viewport_size({"width": 360, "height": 700})
    client.wait(lambda status: status["model"]["advice"])
    for view in VIEWS:
        show(page, view)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, view


def test_a_shared_report_brings_back_only_what_was_corrected(serve, write, tab, visit, tmp_path):
    corpus = write("toy.tbt", toolbox(60, tagged=20))
    page = tab(serve(corpus, seeds=[corpus, write("list.tsv", "big\tadj\n")]))
    show(page, "Export")
    downloaded(page, "With sentences").save_as(tmp_path / "shared/report.html")
    theirs = visit(tmp_path / "shared")
    move(theirs, "red", new="colour")
    file = downloaded(theirs, "Save seeds")
    assert len(seeds_in(file)["token"]) > 20
    page.locator("#view input[type=file]").set_input_files(file.path())
    expect(page.locator("#view")).to_contain_text("Brought in 1 name, 1 word and 0 tokens")


def test_starting_again_with_other_classes_or_from_the_files_own_tags(serve, write, tab):
    client = serve(write("toy.tbt", toolbox(tagged=20)), classes=5)
    page = tab(client)
    show(page, "Tree")
    page.get_by_label("Number of classes").fill("3")
    press(page, "Learn 3 classes instead")
    expect(page.locator(".card")).to_have_count(3, timeout=20_000)
    press(page, "Learn from them")
    expect(card_of(page, "dog").get_by_role("textbox")).to_have_value("n", timeout=20_000)

    name_class(page, "dog", "noun")
    saved_steps(page, client)
    refused = client.send("POST", "learn", {"classes": 7})
    assert "your edits refer to the present classes" in refused.data["error"]
    assert client.get("status")["model"]


def test_a_slip_can_be_changed_or_kept(serve, write, tab):
    wrong = {"cat": "DET", "in": "VERB", "sees": "NOUN"}
    rare = {f"{stem}o": "NOUN" for stem in ("bar", "bor", "bur", "bir", "ber", "byr")}
    text = "\n".join([TEXT, *(f"the {word} sees a {word}" for word in rare)])
    rows = "".join(f"{word}\t{tag}\n" for word, tag in (toy.TAG_OF | rare | wrong).items())
    client = serve(write("toy.txt", text), seeds=[write("list.tsv", rows)])
    page = tab(client)
    show(page, "Check")
    cat, sees = (
        page.locator("tr", has=page.locator(f".word:text-is('{word}')")) for word in ("cat", "sees")
    )
    press(cat, "Change it")
    press(sees, "Keep mine")
    saved_steps(page, client)
    page.reload()
    client.wait(lambda status: status["model"]["followed"] == status["journal"])
    expect(page.locator("#view")).to_contain_text("Your label for")
    expect(sees).to_have_count(0)
    press(page, "Undo")
    expect(sees).to_have_count(1)
    classes = client.settled()
    assert classes["cat"] == classes["dog"] == classes["sees"]


def test_a_confirmed_line_stays_as_it_is(client, tab):
    page = tab(client)
    first = toy.sentences()[0]
    show(page, "Text")
    press(page, "Confirm this line")
    line = page.locator(".text-line").first
    expect(line.get_by_role("button", pressed=True)).to_be_focused()
    before = line.locator("small.checked").all_inner_texts()
    assert len(before) == len(first)
    move(page, first[0], new="odd")
    saved_steps(page, client)
    labels = [label.removeprefix("unnamed-") for word, label in table_of(client)]
    assert labels[: len(first)] == before
    assert "odd" in labels


def test_tagged_files_mark_as_guesses_only_what_the_user_did_not_check(client, tab):
    def exported_tags():
        show(page, "Export")
        with page.expect_download() as download:
            press(page, "Download tagged files")
        with zipfile.ZipFile(download.value.path()) as packed:
            assert packed.namelist() == ["toy.tbt"]
            lines = packed.read("toy.tbt").decode().split("\n")
        tags = [tag for line in lines if line.startswith("\\wk") for tag in line.split()[1:]]
        return [
            tag for tag, word in zip(tags, chain(*toy.sentences(300)), strict=True) if word == "dog"
        ]

    noun = client.settled()["dog"]
    words = next(words for words in toy.sentences(300) if "dog" in words)
    token = {"words": words, "position": words.index("dog"), "occurrence": 0, "label": noun}
    client.take(names=[[noun, "n"]], words=[["dog", [noun]]], tokens=[token])
    page = tab(client)
    first, *others = exported_tags()
    assert (first, set(others)) == ("n", {"n?"})
    expect(page.get_by_label("Tagged files")).to_contain_text("Without a name: 4 classes")
    page.get_by_label("every token of the 1 word that I labelled").check()
    assert set(exported_tags()) == {"n"}


def test_a_corpus_that_is_too_small_is_said_to_be_so_beside_its_classes(serve, write, tab):
    page = tab(serve(write("toy.tbt", toolbox(30))))
    expect(page.locator("#panel")).to_contain_text("too few to learn parts of speech from")
