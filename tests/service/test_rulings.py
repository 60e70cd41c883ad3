"""Rulings that change how a game counts."""

import pytest

from rummy_events.store.redis import keys
from rummy_service.cli.upkeep import _rebuild
from tests.support.public_log import resigned, rule
from tests.support.ratings import duel

VOID = {"type": "void"}


def line_of(player):
    return next(x for x in player.all_of("/v1/players/me/record") if x["ruleset"] == "basic")


def test_records_ratings_standings_and_lists_follow_the_latest_effect(travel):
    ada, bob, operator = travel.anyone.new_player(), travel.anyone.new_player(), travel.operator
    game = duel(ada, bob, series="Winter")
    travel.run_the_archivist()
    played, events = ada.view(game), ada.events(game)
    sigma = line_of(ada)["rating"]["sigma"]
    assert (played["ruled"], played["ruled_winners"]) == (None, None)

    def counted():
        """For each of the two: games, wins, wins in the series, and whether `mu` is over 25."""
        travel.wait(2)
        travel.run_the_archivist()
        view, (listing,) = bob.view(game), bob.all_of("/v1/games?player=me")
        for name in ("ruled", "ruled_winners", "winners"):
            assert view[name] == listing[name]
        assert (view["winners"], view["receipt"]) == ([0], played["receipt"])
        standings = ada.view("/v1/standings?host=me&series=Winter")["players"]
        wins, found = {x["player"]: x["wins"] for x in standings}, []
        for player, seat in zip((ada, bob), view["seats"], strict=True):
            line = line_of(player)
            rating, change = line["rating"], seat["rating_change"]
            assert rating["games"] == line["played"]
            assert change == (rating["display"] - 1500 if line["played"] else None)
            found.append((line["played"], line["won"], wins.get(player.id), rating["mu"] > 25))
        return view["ruled_winners"], found

    as_played, board = counted()[1], ada.all_of("/v1/leaderboard?ruleset=basic")
    assert as_played == [(1, 1, 1, True), (1, 0, 0, False)]
    for kind, more in (("stands", {}), ("forfeit", {"seat": 1})):
        assert rule(operator, played, kind, **more).ok and counted() == ([0], as_played)
        assert ada.all_of("/v1/leaderboard?ruleset=basic") == board
    assert rule(operator, played, "void").ok
    assert counted() == ([], [(0, 0, None, False)] * 2)
    assert ada.all_of("/v1/leaderboard?ruleset=basic") == []
    assert {(x["rating"]["mu"], x["rating"]["sigma"]) for x in map(line_of, (ada, bob))} == {
        (25, sigma)
    }
    travel.archive_quiet_games()
    assert rule(operator, played, "forfeit", seat=0).ok
    assert counted() == ([1], as_played[::-1]) and line_of(ada)["resigned"] == 1
    travel.archive_quiet_games()
    assert _rebuild(ada.server.extensions["rummy"]) and counted() == ([1], as_played[::-1])
    assert ada.events(game) == events
    effects = [each["effect"] for each in ada.view(f"{game}/export")["rulings"]]
    assert [each["type"] for each in effects] == ["stands", "forfeit", "void", "forfeit"]
    assert effects[-1] == ada.view(game)["ruled"] == {"type": "forfeit", "seat": 0}


def test_a_disputes_ruling_has_its_effect_once_and_its_people_are_told(anyone, ada, bob, operator):
    view, cursor = resigned(ada), ada.view("/v1/feed")["next"]
    game = f"/v1/games/{view['id']}"
    dispute = ada.post(f"{game}/disputes", {"hand": 1, "claim": "x"}).headers["Location"]
    plain = {"outcome": "upheld", "note": "Between us."}
    assert operator.post(f"{dispute}/ruling", plain, key="a").ok
    reused = operator.post(f"{dispute}/ruling", {**plain, "effect": VOID}, key="a")
    assert reused.problem == (422, "idempotency_key_reused") and ada.view(game)["ruled"] is None
    for _ in range(2):
        rulings = operator.post(f"{dispute}/ruling", {**plain, "effect": VOID}, key="b").ok[
            "rulings"
        ]
    assert [each.get("effect") for each in rulings] == [None, VOID]
    assert operator.post(f"{dispute}/ruling", {**plain, "effect": None}).ok
    assert anyone.view(game)["ruled"] == VOID

    (own,), (shown,) = (each.all_of(f"{game}/rulings") for each in (ada, bob))
    assert (own["note"], own["dispute"]) == ("Between us.", dispute.rpartition("/")[2])
    assert shown == {**own, "note": None, "dispute": None}
    assert "Between" not in bob.get(f"{game}/export").text
    notices = ada.view(f"/v1/feed?after={cursor}")["items"]
    assert [x["game"] for x in notices if x["type"] == "game_ruled"] == [view["id"]]


@pytest.mark.parametrize(
    "effect",
    [
        {"type": "forfeit"},
        {"type": "forfeit", "seat": 2},
        {"type": "forfeit", "seat": -1},
        {"type": "forfeit", "seat": True},
        {"type": "void", "seat": 0},
        {"type": "win"},
        {"seat": 0},
        "void",
        None,
    ],
    ids=str,
)
def test_an_effect_that_makes_no_sense_is_refused(ada, operator, effect):
    game = f"/v1/games/{resigned(ada)['id']}"
    reply = operator.post(f"{game}/rulings", {"effect": effect, "note": "x"})
    assert reply.problem == (422, "invalid_request") and "effect" in reply.json["detail"]
    assert operator.all_of(f"{game}/rulings") == []


def test_a_ruling_that_was_changed_by_hand_is_named(travel):
    view = resigned(ada := travel.anyone.new_player())
    assert rule(travel.operator, view, "void").ok and rule(travel.operator, view, "stands").ok
    travel.archive_quiet_games()
    assert ada.server.extensions["rummy"].redis.xdel(keys.EVENTS(f"ruling:{view['id']}"), "2-0")
    assert ada.get(f"/v1/games/{view['id']}").problem == (409, "game_damaged")


def test_only_an_ended_game_is_ruled_on_and_a_stopped_one_can_be_forfeited(ada, bob, operator):
    game = ada.create("basic", seats=2, rated=True, players=[ada.id, bob.id])
    assert ada.sit(game).ok and (view := bob.sit(game).ok)
    claim = {"hand": 1, "claim": "x", "evidence": {"findings": ["x"]}}
    dispute = ada.post(f"{game}/disputes", claim).headers["Location"]
    ruling = {"outcome": "upheld", "note": "x", "effect": VOID}
    assert operator.post(f"{dispute}/ruling", ruling).problem == (409, "hand_in_progress")
    assert rule(operator, view, "void").problem == (409, "hand_in_progress")
    assert ada.view(dispute)["rulings"] == []
    assert operator.delete(game).ok and rule(operator, view, "forfeit", seat=1).ok
    assert ada.view(game)["ruled_winners"] == [0]
    ada.wait_for(game, lambda view: (view["seats"][0]["rating_change"] or 0) > 0)

    cancelled = ada.delete(ada.create()).ok
    assert rule(operator, cancelled, "forfeit", seat=0).problem == (409, "game_not_playing")
    assert rule(operator, cancelled, "void").ok
    assert rule(operator, {"id": "nosuch"}, "void").status == 404
    assert ada.get(f"/v1/games/ruling:{view['id']}").status == 404
