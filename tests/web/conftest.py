"""A real browser on the real server. Any script error or blocked request fails the test."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.programs import needs

SIZES = {"desktop": {"width": 1280, "height": 800}, "phone": {"width": 390, "height": 780}}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

STICKING_OUT = """() => [...document.querySelectorAll("main *")]
    .filter(each => each.getBoundingClientRect().right > innerWidth + 1)
    .filter(each => !each.parentElement.closest(".clipped"))
    .map(each => each.className || each.tagName)"""

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    program = needs("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def visit(browser, server):
    """Opens a page as a new person."""
    contexts, errors = [], []

    def complain(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            errors.append(message.text)

    def open_page(address="/", size="desktop", script=""):
        context = browser.new_context(viewport=SIZES[size], has_touch=size == "phone")
        contexts.append(context)
        context.add_init_script("""localStorage["rummy.pace"] ??= '"instant"'""")
        context.add_init_script(script)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", complain)
        page.goto(address if address.startswith("http") else server.url + address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def look():
    """Checks that a screen fits at both sizes. With SCREENSHOTS=DIR, also saves its pictures."""

    def look_at(page, name):
        before = page.viewport_size
        for size, viewport in SIZES.items():
            page.set_viewport_size(viewport)
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=Path(folder) / f"{name}-{size}.png", animations="disabled")
            assert page.evaluate(STICKING_OUT) == []
        page.set_viewport_size(before)

    return look_at
