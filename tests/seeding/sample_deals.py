"""Prints a deal from each source of randomness. `test_seeds.py` runs this file under pytest."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from rummy_client import Client
from rummy_game.game import Game
from tests.support.api import Caller, seat_people
from tests.support.browsing import as_caller, create_and_sit, hand
from tests.support.node import played
from tests.support.signing import reveal, seat_signed
from tests.support.threads import in_background, results

TABLE = {"ruleset": "basic", "seats": 2, "visibility": "public"}


@pytest.fixture
def show(request):
    return lambda cards: print(f"\nDEAL {request.node.name} {cards}")


@pytest.fixture
def rival(server):
    return Caller(server.url).new_player("Rival")


@pytest.fixture(scope="module")
def shared_cards(server):
    game, (ada, _) = seat_people(Caller(server.url), 2)
    return ada.view(game)["you"]["cards"]


def test_plain_seats(server, show):
    game, (ada, _) = seat_people(Caller(server.url), 2)
    show(ada.view(game)["you"]["cards"])


def test_shared_fixture(shared_cards, show):
    show(shared_cards)


def test_signed_seats(server, shared_cards, show):
    game, seats = seat_signed(Caller(server.url), 2)
    show([reveal(game, seat).ok for seat in seats][-1]["view"]["you"]["cards"])


def test_library(show):
    show(Game.start("gin", seed=None).state.hidden.stock)


def test_library_in_a_child_process(show):
    code = (
        "from rummy_game.game import Game; print(Game.start('gin', seed=None).state.hidden.stock)"
    )
    show(subprocess.check_output([sys.executable, "-c", code], text=True))


def test_python_client(server, rival, tmp_path, show):
    rival.sit(game := rival.create(**TABLE))
    Client(server.url, "Ada", tmp_path).join(game.split("/")[-1]).catch_up()
    show(rival.view(game)["you"]["cards"])


def test_javascript_client(server, rival, tmp_path, show):
    rival.sit(game := rival.create(**TABLE))
    playing = in_background(
        lambda: played(server.url, tmp_path, join=game.split("/")[-1], stopAt=0)
    )
    show(rival.follow(game, lambda view: view["status"] != "waiting")["you"]["cards"])
    rival.command(game, "resign")
    results([playing])


def test_browser(visit, rival, show):
    create_and_sit(page := visit(), TABLE)
    page.wait_for_url("**/#/game/*")
    rival.sit(game := as_caller(page)[1])
    expect(hand(page)).to_have_count(10)
    show(rival.view(game)["you"]["cards"])


def test_that_fails():
    pytest.fail("on purpose")
