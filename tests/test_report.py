"""The reports, in real Chromium."""

import pytest
import toy

import wordkind

HOSTILE = "</script><img/src=x/onerror=alert(1)>"


@pytest.fixture
def visit(browser):
    """Open a page, and fail if it raises, opens a dialog or asks for anything more."""
    page, trouble = browser.new_page(), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: trouble.append(dialog))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda sent: sent.is_navigation_request() or trouble.append(sent.url))

    def visit(folder):
        page.goto((folder / "report.html").as_uri())
        return page

    yield visit
    page.close()
    assert not trouble


@pytest.fixture
def page(visit, tmp_path):
    sentences = [
        [HOSTILE if word == "cup" else word for word in words] for words in toy.sentences()
    ]
    wordkind.learn(sentences, method="spearman", classes=5, targets=24, output=tmp_path)
    return visit(tmp_path)


def test_the_tree_lists_every_class_and_opens_it(page):
    assert page.locator(".overview li").count() == 5
    assert page.locator(".members bdi").count() == 27
    page.locator(".overview a", has_text="dog").click()
    assert HOSTILE in page.locator("details[open] .members").inner_text()


def test_search(page):
    for query, answer in [("DOG", "dog is in class"), ("wug", "wug is not on this page")]:
        page.get_by_role("searchbox").fill(query)
        page.keyboard.press("Enter")
        assert answer in page.locator("output").inner_text()
        assert page.locator(".found").is_visible() == (query == "DOG")


def test_nothing_overflows_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.locator(".overview a").first.click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_study_shows_its_claims_and_figures(visit, toy_file, tmp_path):
    wordkind.replicate("finch1991", toy_file, output=tmp_path / "out")
    page = visit(tmp_path / "out")
    assert page.locator("tr", has_text="misfits").first.locator(".verdict").inner_text() == "held"
    widths = page.eval_on_selector_all("figure img", "all => all.map(img => img.naturalWidth)")
    assert len(widths) == 4
    assert all(widths)
