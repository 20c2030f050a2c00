"""A real Chromium from the PATH."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright


@contextmanager
def chromium():
    program = shutil.which("chromium") or pytest.fail("Install Chromium, as `chromium` on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-quic", "--disable-gpu"])


@contextmanager
def watched_page(browser, url):
    """Fails the test if the page raises an error, breaks its content policy, or asks another host."""
    faults, requested = [], []
    with browser.new_page() as page:
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda note: "Content Security" in note.text and faults.append(note.text))
        page.on("request", lambda request: requested.append(request.url))
        page.goto(url)
        yield page
    assert not faults
    assert all(it.startswith((url, "data:")) for it in requested)
