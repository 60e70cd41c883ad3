"""Rulings and rating changes reach a program, and are never a finding."""

import pytest

from rummy_client import Refused
from rummy_game.results import Effect
from tests.support.api import Caller
from tests.support.clients import duel, resign, resign_together
from tests.support.node import played
from tests.support.servers import eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def operator(server):
    return Caller(server.url, (server.data / "operator-token").read_text().strip())


def test_a_ruling_on_a_rated_game(sign_up, operator):
    ada, bob = sign_up("Ada"), sign_up("Bob")
    seat = ada.create("basic", seats=2, rated=True)
    lost, _ = resign_together([seat, bob.join(seat.game_id, seat.invite)])
    assert eventually(lambda: ada.look(seat.game_id).seats[lost.seat].rating_change) < 0
    list(ada.feed(0))
    with ada.open(seat.game_id) as again:
        dispute = again.dispute("Bob cheated.")
    effect = {"type": "forfeit", "seat": 1 - lost.seat}
    ruling = {"outcome": "upheld", "note": "He did.", "effect": effect}
    assert operator.post(f"/v1/disputes/{dispute['id']}/ruling", ruling).ok
    assert next(x for x in ada.feed(30) if x.type == "game_ruled").game == seat.game_id
    view = ada.look(seat.game_id)
    assert (view.ruled, list(view.ruled_winners)) == (Effect(**effect), [lost.seat])
    result = ada.open(seat.game_id).result()
    assert result.is_proved and not result.has_won


def test_a_rated_game_against_a_bot_is_refused(sign_up):
    with pytest.raises(Refused, match="rated"):
        duel(ada := sign_up(), rated=True)
    assert duel(ada).play(resign).is_proved


def test_javascript_finds_nothing_in_a_ruled_game(server, operator, tmp_path):
    asked = {"ruleset": "basic", "seats": 2, "bots": ["easy"], "options": {"hands": 2}}
    game = played(server.url, tmp_path, create=asked, moves=0)["game"]
    ruling = {"note": "The bot was broken.", "effect": {"type": "forfeit", "seat": 1}}
    assert operator.post(f"/v1/games/{game}/rulings", ruling).ok
    outcome = played(server.url, tmp_path, resume=game, looksBack=True)
    assert (outcome["verdict"], outcome["ended"]["winners"]) == ("proved", [1])
