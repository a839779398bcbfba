"""Reading the reports, in real Chromium."""

import random
from xml.etree import ElementTree

import numpy as np
import pytest
import reports
import toy
from playwright.sync_api import expect
from reports import AWKWARD, awkward_corpus, downloaded, press, search, show

import wordkind
from wordkind.survey import gather as survey

visit = reports.visit

VIEWS = ["Classes", "Tree", "Map", "Order", "Text", "Scores", "Check"]
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    wordkind.learn(awkward_corpus(), classes=5, sentences=True, output=folder)
    return folder


@pytest.fixture
def page(visit, folder):
    return visit(folder)


@pytest.fixture(scope="module")
def zipf():
    """Sentences of 400 words with very unequal counts, so that a tree has outliers."""
    draw, words = random.Random(0), [f"w{at}" for at in range(400)]
    weights = [1 / (at + 1) for at in range(400)]
    return wordkind.read([draw.choices(words, weights, k=8) for _ in range(3000)])


def test_the_classes_at_a_glance_and_one_in_full(page):
    expect(page.locator(".lead")).to_contain_text("contains sentences from the corpus")
    expect(page.locator(".card")).to_have_count(5)
    nouns = page.locator(".card", has=page.get_by_role("button", name="dog"))
    expect(nouns).to_contain_text("100% NOUN")
    press(nouns, "8 words ›")
    expect(page.locator(".class-page .word")).to_have_count(8)
    expect(page.locator(".class-page section", has_text="Comes before")).to_contain_text("the end")
    page.go_back()
    expect(page.locator(".card")).to_have_count(5)


def test_search_tells_all_about_a_word(page):
    panel = search(page, "DÓG")
    expect(panel.locator("h2")).to_have_text("dog")
    for part in ("Confidence", "NOUN", "cat", "_ end"):
        expect(panel).to_contain_text(part)
    expect(panel.locator("mark")).to_have_text(["dog"] * 8)
    panel.locator(".more").click()
    expect(panel.locator("mark")).to_have_count(24)
    press(panel, "cat")
    expect(panel.locator("h2")).to_have_text("cat")
    expect(search(page, "wug")).to_contain_text("The corpus does not have this word")
    expect(search(page, "*ll").locator(".word")).to_have_count(2)
    expect(search(page, "constructor(")).to_contain_text("does not have")


def test_words_are_only_ever_text(page):
    for word in AWKWARD.values():
        expect(search(page, word).locator("mark").first).to_have_text(word)
    for view in VIEWS:
        show(page, view)
        assert page.locator("img").count() == 0


def test_search_says_when_a_word_is_beyond_the_page(visit, zipf, tmp_path, monkeypatch):
    monkeypatch.setattr(survey, "WHOLE_VOCABULARY", 100)
    monkeypatch.setattr(survey, "LISTED_WORDS", 50)
    model = wordkind.learn(zipf, method="spearman", targets=40, sentences=False, output=tmp_path)
    panel = search(visit(tmp_path), model.words[-1])
    expect(panel).to_contain_text("not among the 50 words on this page")


@pytest.mark.parametrize("method", ["pos", "spearman", "brown"])
def test_the_live_cut_is_that_of_the_command(visit, zipf, tmp_path, method):
    model = wordkind.learn(zipf, method=method, classes=70, sentences=True, output=tmp_path)
    page = visit(tmp_path, "view=tree")
    for classes in (2, 13, 69):
        page.get_by_label("Number of classes").fill(str(classes))
        expect(page.locator("figure code")).to_contain_text(f"--classes {classes} ")
        rows = page.eval_on_selector_all(
            ".row",
            """rows => rows.map(row => [row.dataset.row, row.lastChild.textContent,
                [...row.querySelectorAll('[data-word]')].map(word => +word.dataset.word)])""",
        )
        expected = wordkind.cut(model, classes=classes).tree_classes
        assert [int(label) for label, *_ in rows] == list(range(classes))
        for label, size, shown in rows:
            members = np.flatnonzero(expected == int(label)).tolist()
            assert (int(size), shown) == (len(members), members[: len(shown)])
        if method == "spearman" and classes == 13:
            outliers = np.count_nonzero(expected[: model.targets] < 0)
            assert page.locator("#view .word").count() == min(outliers, 200) > 0
    press(page, "As learned")
    expect(page.locator(".row")).to_have_count(70)


def test_many_classes_come_a_page_at_a_time(visit, zipf, tmp_path):
    wordkind.learn(zipf, method="spearman", classes=150, output=tmp_path)
    page = visit(tmp_path)
    expect(page.locator(".card")).to_have_count(60)
    page.locator("#view .more").click()
    expect(page.locator(".card")).to_have_count(150)
    show(page, "Tree")
    expect(page.locator(".row")).to_have_count(100)
    expect(page.locator(".row[data-row='-2']").first).to_contain_text("–")


def test_the_tree_zooms(visit, toy_model, tmp_path):
    wordkind.save(toy_model, tmp_path)
    page = visit(tmp_path, "view=tree")
    page.locator(".row", has_text="dog").locator(".target").press("Enter")
    expect(page.locator(".row")).to_have_count(8)
    press(page, "Zoom out")
    expect(page.locator(".row", has_text="sees")).to_have_count(1)
    page.get_by_role("slider").press("ArrowLeft")
    expect(page.get_by_label("Number of classes")).to_have_value("4")
    page.locator(".fork").first.click()
    press(page, "Whole tree")
    expect(page.locator(".row")).to_have_count(4)
    show(page, "Classes")
    press(search(page, "cat"), "Show in the tree")
    expect(page.locator("svg .current")).to_have_text("cat")


def test_the_map_zooms_and_moves(page):
    def places():
        return page.eval_on_selector_all(".inked", "all => all.map(word => word.outerHTML)")

    show(page, "Map")
    whole = places()
    page.locator(".inked").first.press("+")
    zoomed = places()
    page.keyboard.press("Shift+ArrowLeft")
    moved = places()
    page.locator(".map svg").hover()
    page.mouse.down()
    page.mouse.move(300, 300, steps=3)
    page.mouse.up()
    assert whole != zoomed != moved != places()
    press(page, "Whole map")
    assert places() == whole
    word = page.locator(".inked").nth(1).text_content()
    page.locator(".inked").nth(1).click()
    expect(page.locator("#panel h2")).to_have_text(word)


def test_order_text_and_scores(page):
    show(page, "Order")
    page.locator(".cell[aria-label*='100%']").first.hover()
    expect(page.locator(".controls")).to_contain_text("After the start comes class")
    show(page, "Text")
    first = [word for word, _ in awkward_corpus()[0]]
    expect(page.locator(".running p").first.locator("bdi")).to_have_text(first)
    show(page, "Scores")
    expect(page.locator("[data-score='token many_to_one']")).to_contain_text("1.00")
    expect(page.locator(".confusion .cell[aria-label^='100%']")).to_have_count(5)


def test_every_figure_saves_as_a_standalone_svg(page):
    page.emulate_media(color_scheme="dark")
    names, texts = [], []
    for view in ("Tree", "Map", "Order", "Scores"):
        show(page, view)
        for figure in page.locator("figure").all():
            file = downloaded(page, "Save SVG", figure)
            root = ElementTree.parse(file.path()).getroot()
            tags = {element.tag.removeprefix(SVG) for element in root.iter()}
            assert tags <= {"svg", "title", "g", "rect", "path", "text"}
            assert "rgb(30, 35, 40)" in {text.get("fill") for text in root.iter(SVG + "text")}
            assert "var(" not in file.path().read_text(encoding="utf-8")
            names.append(file.suggested_filename)
            texts += [text.text for text in root.iter(SVG + "text")]
    assert names == ["tree.svg", "map.svg", "order.svg", "scores.svg", "confusion.svg"]
    assert AWKWARD["near"] in texts


def test_the_keyboard_alone_is_enough(page):
    keys, focused = page.keyboard, page.locator(":focus")
    keys.press("/")
    keys.type("dog\n")
    expect(page.locator("#panel")).to_be_focused()
    keys.press("Escape")
    expect(page.locator("search input")).to_be_focused()
    for key in ("Tab", "Tab", "ArrowRight"):
        keys.press(key)
    word = page.locator(".card .word").nth(1)
    expect(word).to_be_focused()
    expect(focused).to_have_css("outline-style", "solid")
    keys.press("Enter")
    expect(page.locator("#panel h2")).to_have_text(word.inner_text())
    for _ in range(4):
        keys.press("Tab")
    expect(focused).to_have_text("✓ Right")
    keys.press("Enter")
    expect(focused).to_have_text("Uncheck")
    keys.press("Control+z")
    expect(focused).to_have_text("✓ Right")


def test_nothing_overflows_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    search(page, AWKWARD["cup"])
    for view in VIEWS:
        show(page, view)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    press(page, "Close")
    expect(page.locator("#panel")).to_be_hidden()


def test_right_to_left_text_runs_from_the_right(visit, tmp_path):
    letters = {at: 0x5D0 + at - ord("a") for at in range(ord("a"), ord("z") + 1)}
    sentences = [[word.translate(letters) for word in words] for words in toy.sentences()]
    wordkind.learn(sentences, method="spearman", sentences=True, output=tmp_path)
    page = visit(tmp_path, "view=text")
    line = search(page, "sees".translate(letters)).locator(".concordance p").first
    for parts in (page.locator(".running p").first.locator(".token"), line.locator("> *")):
        lefts = [part.bounding_box()["x"] for part in parts.all()]
        assert len(lefts) >= 3
        assert lefts == sorted(lefts, reverse=True)


@pytest.mark.parametrize("method", ["pos", "spearman", "brown"])
def test_a_page_without_a_corpus_says_what_it_lacks(visit, toy_corpus, tmp_path, method):
    wordkind.cut(wordkind.learn(toy_corpus, method=method, classes=5), classes=2, output=tmp_path)
    page = visit(tmp_path)
    expect(page.locator(".lead")).to_contain_text("made from the model alone")
    views = ["Classes", "Tree", "Map", *(["Order"] if method == "brown" else []), "Check"]
    expect(page.locator("nav a")).to_have_text(views)
    for view in views:
        show(page, view)
    expect(search(page, "dog")).to_contain_text("cat")
