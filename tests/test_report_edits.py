"""Correcting classes in the report, and learning from the corrections."""

import shlex

import pytest
import reports
import toy
from playwright.sync_api import expect
from reports import AWKWARD, awkward_corpus, downloaded, press, search, show

import wordkind

visit = reports.visit

NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw Error('denied'); } })"


@pytest.fixture(scope="module")
def model():
    return wordkind.learn(awkward_corpus(), classes=5)


@pytest.fixture
def folder(model, tmp_path):
    wordkind.save(model, tmp_path / "first", corpus=awkward_corpus(), sentences=True)
    return tmp_path / "first"


@pytest.fixture
def page(visit, folder):
    return visit(folder)


def card_of(page, word):
    return page.locator(".card", has=page.get_by_role("button", name=word))


def name_class(page, word, name):
    card_of(page, word).get_by_role("textbox").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator("#undo")).to_be_enabled()


def move(page, word, *, beside=None, new=None):
    panel = search(page, word)
    press(panel, "Move…")
    option = panel.locator("option", has_text=beside or "A new class")
    panel.locator("select").select_option(option.get_attribute("value"))
    if new:
        panel.get_by_role("textbox").fill(new)
    press(panel, "Move")
    expect(panel).to_contain_text("Checked by you")


def seeds_in(file):
    header, *lines = file.path().read_bytes().decode().removesuffix("\n").split("\n")
    assert header == "word\tlabel\tsource"
    seeds = {word: (label, source) for word, label, source in (x.split("\t") for x in lines)}
    assert len(seeds) == len(lines)
    return seeds


def test_rounds_of_correction_add_up(page, visit, cli, write, tmp_path, monkeypatch):
    name_class(page, "dog", "noun")
    move(page, "red", beside="noun")
    move(page, "=nya", new='<b>"clitic"')
    press(search(page, "__proto__"), "✓ Right")
    file = downloaded(page, "Save seeds")
    first = seeds_in(file)
    checked = {"red": "noun", "=nya": '<b>"clitic"', "__proto__": "noun"}
    assert {word: label for word, (label, how) in first.items() if how == "checked"} == checked
    assert first["dog"] == first[AWKWARD["cup"]] == ("noun", "class")
    assert "sees" not in first

    monkeypatch.chdir(tmp_path)
    file.save_as(file.suggested_filename)
    write("CORPUS", "\n".join(" ".join(word for word, _ in pairs) for pairs in awkward_corpus()))
    command = shlex.split(page.locator("pre").inner_text())
    assert cli(*command[1:], "--tokenized").status == 0
    learned = dict(wordkind.load("corrected").lexicon().select("word", "class").rows())
    assert checked.items() <= learned.items()
    assert learned["sees"] != learned["the"]

    page = visit(tmp_path / "corrected")
    expect(card_of(page, "dog").get_by_role("textbox")).to_have_value("noun")
    move(page, "__proto__", new="other")
    second = seeds_in(downloaded(page, "Save seeds"))
    for word, label in (checked | {"__proto__": "other"}).items():
        assert second[word] == (label, "checked")
    assert second["dog"] == ("noun", "class")


def test_one_name_merges_two_classes(page):
    name_class(page, "dog", "  open\tclass ")
    name_class(page, "sees", "open class")
    expect(card_of(page, "sees")).to_contain_text("merged with")
    seeds = seeds_in(downloaded(page, "Save seeds"))
    assert seeds["dog"] == seeds["sees"] == ("open class", "class")
    expect(page.locator("pre")).to_contain_text("--classes 4")


def test_a_word_can_join_a_class_without_a_name(page):
    move(page, "red", beside="every")
    file = downloaded(page, "Save seeds")
    seeds = seeds_in(file)
    label, source = seeds["red"]
    assert (source, seeds["every"]) == ("checked", (label, "class"))
    model = wordkind.learn(awkward_corpus(), seeds=file.path(), classes=5)
    learned = dict(model.lexicon().select("word", "class").rows())
    assert learned["red"] == learned["every"] != learned["dog"]


def test_undo_redo_and_reload(page):
    move(page, "red", new="colour")
    expect(page.locator(".card")).to_have_count(6)
    page.reload()
    expect(card_of(page, "red").get_by_role("textbox")).to_have_value("colour")
    press(page, "Undo")
    expect(page.locator(".card")).to_have_count(5)
    expect(page.locator("#save")).to_be_disabled()
    press(page, "Redo")
    press(page.locator("#panel"), "Uncheck")
    expect(card_of(page, "red")).to_contain_text("small")


def test_a_name_is_kept_however_its_field_is_left(page):
    card_of(page, "dog").get_by_role("textbox").fill("noun")
    page.get_by_role("button", name="sees", exact=True).first.click(delay=80)
    expect(page.locator("#panel h2")).to_have_text("sees")
    card_of(page, "sees").get_by_role("textbox").fill("verb")
    page.reload()
    expect(card_of(page, "dog").get_by_role("textbox")).to_have_value("noun")
    expect(card_of(page, "sees").get_by_role("textbox")).to_have_value("verb")


def test_two_tabs_share_their_edits(page, visit, folder):
    other = visit(folder)
    name_class(page, "dog", "noun")
    expect(card_of(other, "dog").get_by_role("textbox")).to_have_value("noun")
    name_class(other, "sees", "verb")
    labels = {label for label, _ in seeds_in(downloaded(other, "Save seeds")).values()}
    assert labels == {"noun", "verb"}


def test_without_storage_the_page_works_and_warns(visit, folder):
    page = visit(folder, before=NO_STORAGE)
    name_class(page, "dog", "noun")
    expect(page.get_by_role("alert")).to_contain_text("not keeping your edits")
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    asked.value.dismiss()
    assert seeds_in(downloaded(page, "Save seeds"))["dog"] == ("noun", "class")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_edits_outlive_a_report_that_is_replaced(page, model, folder):
    name_class(page, "dog", "noun")
    wordkind.cut(model, classes=3, output=folder)
    page.reload()
    assert seeds_in(downloaded(page, "Save them"))["dog"] == ("noun", "class")
    page.reload()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_checked_suggestion_leaves_the_list(page, model):
    show(page, "Check")
    first = page.locator("tbody .word").first
    expect(first).to_have_text(model.to_label()[0])
    press(page.locator("tbody"), "✓ Right")
    expect(first).to_have_text(model.to_label()[1])
    expect(page.locator(".steps")).to_contain_text("is confirmed")


def test_a_misfit_moves_into_a_new_class(visit, tmp_path):
    corpus = [[(word, "ODD" if word == "every" else tag) for word, tag in s] for s in toy.tagged()]
    wordkind.learn(corpus, classes=5, sentences=False, output=tmp_path)
    page = visit(tmp_path, "view=scores")
    expect(page.locator("tbody .word")).to_have_text(["every"])
    press(page, "Move…")
    press(page, "Cancel")
    page.keyboard.press("Enter")
    page.locator("select").select_option("new")
    page.get_by_label("Name of the new class").fill("quantifier")
    page.keyboard.press("Enter")
    seeds = seeds_in(downloaded(page, "Save seeds"))
    assert seeds == {"every": ("quantifier", "checked")}
    expect(page.locator("pre")).not_to_contain_text("--sentences")
