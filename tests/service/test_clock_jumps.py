"""The host's clock is wrong for a while, and is then put right."""

import pytest

from rummy_proof import times
from tests.support.api import seat_people
from tests.support.decks import fixed_deals
from tests.support.exports import report_on

DAY = 25 * 3600


def seconds_left(travel, moment):
    return times.epoch_seconds(moment) - times.epoch_seconds(travel.now)


def jump(travel, seconds):
    travel.wait(seconds, down=True)
    travel.wait(4)


@pytest.mark.parametrize("by", [DAY, -DAY, 600])
@pytest.mark.parametrize("moves_meanwhile", [False, True])
def test_clocks_run_true_afterwards_and_the_game_is_sound(travel, by, moves_meanwhile):
    game, (ada, bob) = seat_people(
        travel.anyone, 2, turn_seconds=60, practice=fixed_deals("basic", 2)
    )
    jump(travel, by)
    if moves_meanwhile:
        drawn = ada.command(game, "draw_stock").ok["events"][0]["private"]
        ada.command(game, "discard", **drawn)
    jump(travel, -by)
    for turn in range(3):
        view = ada.view(game)
        left = seconds_left(travel, view["deadline"])
        assert 50 < left <= 61
        assert ada.all_of("/v1/games")[0]["deadline"] == view["deadline"]
        if turn:
            (notice,) = [ada, bob][view["turn"]].get("/v1/feed").ok["items"]
            assert notice["deadline"] == view["deadline"]
        travel.wait(left - 2)
        assert ada.view(game)["turn"] == view["turn"]
        travel.wait(3)
        assert ada.view(game)["turn"] != view["turn"]
    ada.command(game, "resign")
    assert report_on(ada.get(f"{game}/export").ok).verdict == "sound"


@pytest.mark.parametrize("is_joined_meanwhile", [False, True])
def test_a_waiting_table_keeps_its_day(travel, is_joined_meanwhile):
    ada = travel.anyone.new_player()
    game = ada.create()
    jump(travel, DAY)
    if is_joined_meanwhile:
        ada.sit(game)
    jump(travel, -DAY)
    travel.wait(23 * 3600)
    assert ada.view(game)["status"] == "waiting"
    travel.wait(3700)
    assert ada.view(game)["status"] == "cancelled"
