"""Looking at screens, and sitting down at a stacked table."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import faults_of_accessibility
from tests.support.api import Caller
from tests.support.browsing import own_turn, press
from tests.support.chromium import SIZES
from tests.support.servers import Server

LAYOUT = (Path(__file__).parent / "faults_of_layout.js").read_text().partition("export ")[2]
SETTLED = """async () => {
    for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
    await Promise.allSettled(document.getAnimations().map(each => each.finished));
}"""
FOR_PROGRAMMERS = re.compile(
    r"`|\bundefined\b|\bnull\b|\bNaN\b|\[object|\b[a-z]+_[a-z]+\b|\d{4}-\d\d-\d\dT|\b[Ss]eat \d"
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Each file of browser tests has its own. The desk and the home page would otherwise show what
    was left by whichever files ran before, and `look` could object to it."""
    with Server(tmp_path_factory.mktemp("web"), RUMMY_RATE_LIMIT="off") as server:
        yield server


@pytest.fixture
def look():
    """Checks a screen's words, its layout at each size, and its accessibility on a phone and a
    laptop. SCREENSHOTS=DIR saves its pictures."""

    def look_at(page, name):
        # A screen is empty from a change of address until its first replies have come.
        page.evaluate(SETTLED)
        expect(page.locator("main h1, dialog[open]").first).to_be_attached()
        before, faults = page.viewport_size, []
        for size, viewport in SIZES.items():
            page.set_viewport_size(viewport)
            page.evaluate(SETTLED)
            if folder := os.environ.get("SCREENSHOTS"):
                is_page = not page.locator(".table").count()
                page.screenshot(path=Path(folder) / f"{name}-{size}.png", full_page=is_page)
            faults += [f"{size}: {fault}" for fault in page.evaluate(LAYOUT)]
            if size in ("small", "laptop"):
                faults += [f"{size}: {fault}" for fault in faults_of_accessibility(page)]
        assert faults + FOR_PROGRAMMERS.findall(page.locator("main").inner_text()) == []
        page.set_viewport_size(before)
        page.evaluate(SETTLED)

    return look_at


@pytest.fixture
def dealt(visit, server):
    """A page in seat 0 with the first turn on a stacked deck, and rivals who play by the API."""

    def sit_down(ruleset, *hands, then="", prepare=lambda page: None, page=None, **asked):
        rivals = [Caller(server.url).new_player(f"Rival {n}") for n in range(1, len(hands))]
        deck = [card for each in zip(*map(str.split, hands), strict=True) for card in each]
        practice = {"dealer": len(rivals), "decks": [deck + then.split()]}
        asked = {"turn_seconds": None, "hints": True, **asked}
        game = rivals[0].create(ruleset, seats=len(hands), practice=practice, **asked)
        view, page = rivals[0].view(game), page or visit()
        prepare(page)
        page.goto(f"{page.url.partition('#')[0]}#/game/{view['id']}?invite={view['invite']}")
        press(page, "Take a seat")
        expect(page.get_by_label("Invite link")).to_be_visible()
        for rival in rivals:
            assert rival.sit(game, invite=view["invite"]).ok
        own_turn(page)
        return page, game, *rivals

    return sit_down
