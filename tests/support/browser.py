"""A real Chromium from the PATH."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright


@contextmanager
def watched_page(url):
    """Fails the test if the page raises an error, breaks its content policy, or asks another host."""
    program = shutil.which("chromium") or pytest.fail("Install Chromium, as `chromium` on the PATH.")
    faults, requested = [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, args=["--disable-quic", "--disable-gpu"]
        )
        page = browser.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda note: "Content Security" in note.text and faults.append(note.text))
        page.on("request", lambda request: requested.append(request.url))
        page.goto(url)
        yield page
    assert not faults
    assert all(it.startswith((url, "data:")) for it in requested)
