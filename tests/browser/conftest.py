"""A real Chromium. Any script error, or request to another host, fails the test."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import DESKTOP, QUIET_FLAGS, find_chromium

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def chromium():
    program = find_chromium()
    if program is None:
        pytest.skip("Chromium is not installed (or set CHROMIUM to its path)")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET_FLAGS)


@pytest.fixture
def new_page(chromium):
    """Opens a page in a browser context of its own, like another person's device."""
    contexts, faults = [], []

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:")):
            faults.append(request.url)

    def open_page(device=DESKTOP):
        contexts.append(chromium.new_context(**device))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("request", note_request)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
