"""A real Chromium. A script error, a breach of the CSP, or a request to another host fails."""

import time

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import DESKTOP, QUIET_FLAGS, find_chromium
from tests.support.server import ServerProcess

expect.set_options(timeout=40_000)


@pytest.fixture(scope="session")
def chromium():
    program = find_chromium()
    if program is None:
        pytest.skip("Chromium is not installed (or set CHROMIUM to its path)")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET_FLAGS)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A process, so that it need not take turns with the code that drives the pages."""
    with ServerProcess(f"sqlite:///{tmp_path_factory.mktemp('server')}/tables.db") as running:
        yield running


@pytest.fixture
def new_page(chromium, monkeypatch):
    """Opens a page in a browser context of its own, like another person's device."""
    contexts, faults = [], []

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:")):
            faults.append(request.url)

    def note_message(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(device=DESKTOP):
        contexts.append(chromium.new_context(**device))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("request", note_request)
        page.on("console", note_message)
        return page

    def pause(seconds):
        """A routed request stands still unless the test is inside a call to Playwright."""
        if page := next((page for context in contexts for page in context.pages), None):
            page.wait_for_timeout(seconds * 1000)
        else:
            time.sleep(seconds)

    monkeypatch.setattr("tests.support.server.pause", pause)
    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
