"""Fixtures for a real browser on the real server. Any script error or blocked request fails."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.programs import needs
from tests.support.seeding.javascript import browser_script

SIZES = {
    "small": {"width": 360, "height": 640},
    "phone": {"width": 390, "height": 844},
    "sideways": {"width": 844, "height": 390},
    "laptop": {"width": 1366, "height": 650},
}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

INSTANT = """localStorage["rummy.pace"] ??= '"instant"'"""

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    program = needs("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def visit(browser, server, request):
    """Opens a page as a new person. Unless cards `travel`, nothing is animated."""
    contexts, errors = [], []

    def complain(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            errors.append(message.text)

    def watch(page):
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", complain)

    def open_page(address="/", size="laptop", script="", travel=False):
        context = browser.new_context(
            viewport=SIZES[size],
            has_touch=size != "laptop",
            reduced_motion="no-preference" if travel else "reduce",
        )
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.add_init_script(browser_script())
        context.add_init_script(f"if (location.host) {{ {script}; {INSTANT} }}")
        context.on("page", watch)
        page = context.new_page()
        page.goto(address if address.startswith("http") else server.url + address)
        return page

    yield open_page
    if folder := os.environ.get("SCREENSHOTS"):
        for number, page in enumerate(page for each in contexts for page in each.pages):
            page.screenshot(path=Path(folder) / f"last-{request.node.name[:40]}-{number}.png")
    for context in contexts:
        context.close()
    assert errors == []
