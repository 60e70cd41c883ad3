"""The web table's files."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rummy_game.rulesets import RULESETS
from tests.support.node import ROOT, install_packages

WEB = ROOT / "service/rummy_service/web"
VECTORS = json.loads((Path(__file__).parents[1] / "game" / "deal.json").read_text())


def test_the_browsers_shuffle_reproduces_the_vectors(visit):
    script = """async ({ game, entropy, hand_1: { seed } }) => {
        const { dealt, packOf, shuffled } = await import("/client/proof/shuffle.js");
        const deck = await shuffled(packOf(52), { seed, game, hand: 1, entropy }, "deck");
        const { hands } = dealt(deck, { seats: 4, dealer: 0, each: 7 });
        return hands.map(hand => hand.join(" "));
    }"""
    assert visit().evaluate(script, VECTORS) == VECTORS["hand_1"]["hands_of_7"]


def test_the_page_is_served_under_a_strict_policy(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "http" not in policy
    assert client.get("/web/main.js").mimetype == "text/javascript"
    assert client.get("/web/../settings.py").status_code == 404


@pytest.mark.slow
def test_the_api_docs_render_from_this_server_alone(visit, server):
    page, asked = visit(), []
    page.on("request", lambda request: asked.append(request.url))
    page.get_by_role("link", name="Build on the API").click()
    expect(page.get_by_text("Make a move")).to_be_visible()
    assert all(url.startswith((server.url, "data:")) for url in asked)


def test_only_the_rules_pages_name_a_ruleset():
    named = re.compile("|".join(f"[\"'`=]{each}\\b" for each in RULESETS if each != "knock"))
    naming = {x.relative_to(WEB) for x in WEB.rglob("*.js") if named.search(x.read_text())}
    assert {x.parts[0] for x in naming} == {"rules"}


@pytest.mark.slow
def test_the_shipped_library_is_the_pinned_one():
    install_packages()
    pinned = ROOT / "node_modules/uqr/dist/index.mjs"
    assert (WEB / "vendor/uqr/index.js").read_bytes() == pinned.read_bytes()
