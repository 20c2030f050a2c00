"""The page, in a real Chromium from the PATH."""

from datetime import date

import pytest
from playwright.sync_api import expect

from causal_agent import Article
from causal_agent.knowledge.views.neighbourhood import neighbourhood
from causal_agent.knowledge.views.page import neighbourhood_page
from tests.support.browser import chromium, watched_page
from tests.support.news import ARTICLES, graph_of

pytestmark = pytest.mark.real_browser

MARKUP = "</script><img src=x onerror=alert(1)>"
SHOWN = ".edge:not(.absent)"


@pytest.fixture
def page(tmp_path):
    undated = Article("The floods caused mould.", None, MARKUP, MARKUP)
    both_ways = Article("The dam caused flooding.", date(2024, 3, 2))
    graph = graph_of(tmp_path / "g", [*ARTICLES, undated, both_ways])
    path = tmp_path / "page.html"
    path.write_text(neighbourhood_page(graph, neighbourhood(graph, ["floods"], depth=1)), encoding="utf-8")
    with chromium() as browser, watched_page(browser, path.as_uri()) as page:
        yield page


def test_an_edge_shows_its_evidence_as_text(page):
    expect(page.locator(".topic.focus text")).to_have_text(["flooding"])
    page.get_by_role("button", name="rain causes flooding").press("Enter")
    expect(page.locator("blockquote")).to_have_count(2)
    expect(page.locator("aside")).to_contain_text("2024-04-09 · Floods in Peru · Andes Post")
    page.get_by_role("button", name="mould", exact=True).click()
    expect(page.locator("mark.effect")).to_have_text(["mould"])
    expect(page.locator("blockquote small")).to_contain_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)


def test_the_filters_change_edges_and_weights(page):
    expect(page.locator(SHOWN)).to_have_count(6)
    page.uncheck("#possible")
    expect(page.locator(SHOWN)).to_have_count(5)
    page.uncheck("#undated")
    page.fill("#since", "2024-04-01")
    expect(page.locator("#count")).to_have_text("2 of 6 edges")
    expect(page.locator("aside")).to_contain_text("rain causes flooding (1 sentence)")
    page.locator("#until-slider").press("Home")
    expect(page.locator("#until")).to_have_value("2024-03-02")
    expect(page.locator(SHOWN)).to_have_count(0)
