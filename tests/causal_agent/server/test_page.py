"""The page, in a real Chromium from the PATH."""

import pytest
from playwright.sync_api import expect

from causal_agent.server.settings import Settings
from tests.support.browser import chromium, watched_page
from tests.support.serving import serving

pytestmark = pytest.mark.real_browser

QUESTION = "Rain causes mud. Mud causes delays. Does rain cause delays?"
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, url):
    with watched_page(browser, url) as page:
        yield page


def check(page, question, completion=""):
    page.fill("#question", question)
    page.fill("#completion", completion)
    page.get_by_role("button", name="Check").click()


def test_the_path_is_lit_and_the_false_step_is_marked(page):
    check(page, QUESTION, "Rain causes mud.\nDelays cause mud.\nAnswer: no")
    expect(page.locator("#answer")).to_have_text("Answer: yes")
    expect(page.locator("#picture .lit title")).to_have_text(["rain -> mud", "mud -> delays"])
    expect(page.locator("#verdict")).to_have_text("The reply is incorrect")
    expect(page.locator("mark.holds")).to_have_text(["Rain causes mud."])
    expect(page.locator("mark.false")).to_have_text(["Delays cause mud."])
    with page.expect_download() as saving:
        page.click("#save")
    assert saving.value.path().read_text().startswith("<svg")


def test_a_correction_holds_until_the_question_is_edited(page):
    check(page, QUESTION, "Answer: no")
    page.get_by_text("Correct the reading").click()
    expect(page.locator("#graph")).to_have_value("rain -> mud\nmud -> delays\n")
    page.fill("#graph", "rain -> mud\ndelays -> mud")
    page.press("#graph", "Control+Enter")
    expect(page.locator("#verdict")).to_have_text("The reply is correct")
    expect(page.locator("#corrected")).to_be_visible()
    check(page, f"{QUESTION} ", "Answer: no")
    expect(page.locator("#verdict")).to_have_text("The reply is incorrect")
    expect(page.locator("#corrected")).to_be_hidden()


def test_an_unreadable_question_can_be_given_a_reading(page):
    check(page, "Blorp the wug?")
    expect(page.locator("#answer")).to_contain_text("could not be read")
    page.fill("#graph", "wug -> blorp")
    page.fill("#query", "Does wug cause blorp?")
    page.get_by_role("button", name="Use this reading").click()
    expect(page.locator("#answer")).to_have_text("Answer: yes")


def test_every_example_is_solved(page):
    examples = page.locator("#examples button").all()
    assert examples
    for example in examples:
        with page.expect_response("**/check") as checking:
            example.click()
        assert checking.value.json()["status"] == "solved", example.inner_text()


def test_markup_stays_text(page):
    markup = "</title><b>bold</b>"
    problem = f'{{"graph": {{"edges": [["{markup}", "b"]]}}, "query": {{"kind": "acyclic"}}}}'
    check(page, problem, markup)
    expect(page.locator("#steps")).to_have_text(markup)
    expect(page.locator("#picture .variable title").first).to_have_text(markup)
    check(page, f"{markup} blorps?")
    expect(page.locator("#answer")).to_contain_text("could not be read")
    expect(page.locator("main b")).to_have_count(0)


def test_it_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    check(page, " ".join(f"V{n} causes W{n}." for n in range(20)) + " Does V1 cause W1?")
    expect(page.locator("#answer")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_it_works_behind_a_token_and_says_when_the_server_is_gone(browser):
    token = "a-token-for-tests-only"
    with browser.new_page(http_credentials={"username": "me", "password": token}) as page:
        with serving(Settings(token=token)) as url:
            page.goto(url)
            check(page, QUESTION)
            expect(page.locator("#answer")).to_have_text("Answer: yes")
        check(page, QUESTION)
        expect(page.get_by_role("alert")).to_contain_text("did not answer")
        expect(page.locator("#answer")).to_be_hidden()
