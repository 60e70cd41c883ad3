"""Sampling from the view that the Python client gives, and the tables of a real download."""

import subprocess
from collections import Counter
from io import BytesIO

import pandas
import pytest
import requests

from rummy_bots import LEVELS
from rummy_client import Client
from rummy_game import Game
from rummy_game.commands import Resign
from tests.library.test_arena_and_tables import assert_they_join
from tests.support.api import Caller
from tests.support.clients import duel, resign
from tests.support.servers import RUMMY, clean_environ

pytestmark = pytest.mark.slow


@pytest.fixture
def client(server, tmp_path):
    return Client(server.url, "Ada", tmp_path / "ada", patience=20)


@pytest.mark.parametrize("ruleset", ["contract", "hand_and_foot"])
def test_a_sample_of_the_clients_view_has_that_view_and_the_whole_pack(client, ruleset):
    views = []

    def bot(view):
        views.append(view)
        return Resign() if len(views) > 15 else LEVELS["easy"](view)

    client.create(ruleset, seats=3, bots=["easy"] * 2).play(bot)
    assert len(views) > 15
    for seed, view in enumerate(views):
        game = Game.sample(view, seed)
        assert game.view(view.seat) == view and game.play(view.legal()[0], view.seat).events
        hidden, table = game.state.hidden, game.table
        face_up = [*(x.cards for x in table.melds), *(x.red_threes for x in table.seats)]
        piles = [*hidden.hands, *hidden.feet, hidden.stock, table.discard_pile, *face_up]
        assert Counter(card for pile in piles for card in pile) == Counter(view.rules.pack)


def test_two_downloads_join_and_have_the_newest_ruling_in_either_order(client, server, tmp_path):
    operator = Caller(server.url, (server.data / "operator-token").read_text().strip())
    result = (seat := duel(client)).play(resign)
    player = result.table.seats[result.seat].player

    def download(name):
        headers = {"Authorization": f"Bearer {operator.token}"}
        url = f"{server.url}/v1/exports?player={player}"
        (tmp_path / name).write_bytes(requests.get(url, headers=headers, timeout=60).content)

    def table(kind, *names):
        command = [*RUMMY, "tabulate", "--of", kind, *names]
        text = subprocess.check_output(command, cwd=tmp_path, env=clean_environ())
        return pandas.read_csv(BytesIO(text))

    duel(client).play(lambda view: Resign() if view.table.hand > 1 else LEVELS["easy"](view))
    download("before")
    ruling = {"effect": {"type": "void"}, "note": "A mistake."}
    assert operator.post(f"/v1/games/{seat.game_id}/rulings", ruling).ok
    download("after")
    moves, hands, games = (table(x, "before", "after") for x in ("moves", "hands", "games"))
    assert_they_join(moves, hands, games)
    assert list(games.ruled.fillna("")) == ["void", "void", "", ""]
    assert games.equals(table("games", "after", "before"))
