"""Reserved and freed seats, matches, rematches and shares, with the Python client."""

from itertools import islice

import pytest

from rummy_client import BadReply, Refused, TableChanged, Unseated
from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from tests.support.clients import codes, duel, failure, resign, resign_together, saved
from tests.support.lying_proxy import follow_with, problem
from tests.support.servers import eventually
from tests.support.threads import in_background, results


def test_an_invited_guest_plays_a_rated_game_and_its_rematch(sign_up):
    ada, bob = sign_up(), sign_up("Bob")
    words = {"name": " Zoe\u0308's  night ", "series": "Winter"}
    host = ada.create("gin", players=[bob.player_id], rated=True, options={"target": 7}, **words)
    first, _ = resign_together([host, bob.join(host.game_id)])
    assert first.is_proved and first.seat == 1 and first.table.setup.rated

    again = ada.rematch(host.game_id)
    again.close()
    seats = [ada.rematch(host.game_id), bob.join(again.game_id)]
    assert seats[1].wire_view().name == "Zoë's night"
    second, _ = resign_together(seats)
    assert second.is_proved and second.table.setup.options == first.table.setup.options


def test_a_guest_is_asked_only_about_a_bot_that_it_saw_go(sign_up):
    host = sign_up().create("basic", seats=4, bots=["easy"])
    early = sign_up("Bob").join(host.game_id, host.invite)
    host.free(3)
    late = sign_up("Eve").join(host.game_id, host.invite)
    host.add_bot("hard")
    with pytest.raises(TableChanged):
        early.catch_up()
    early.accept_changes()
    for seat in (host, early, late):
        seat.catch_up()
    assert all(seat.wait_for_start(0) for seat in (host, early, late))


@pytest.mark.parametrize("is_reserved", [True, False])
def test_a_host_with_no_seat_sets_a_table(is_reserved, sign_up):
    ada, bob = sign_up(), sign_up("Bob")
    assert list(ada.feed(timeout=0)) == []
    way = {"players": [bob.player_id]} if is_reserved else {"sit": False}
    table = ada.create("gin", bots=["easy"], **way)
    assert table.view.host == ada.player_id and ada.resume() == []
    assert bob.join(table.game_id, table.invite).play(resign).is_proved
    assert ada.look(table.game_id).status == "finished"
    assert [(x.type, x.game) for x in islice(ada.feed(30), 1)] == [("game_ended", table.game_id)]


@pytest.mark.parametrize("visibility", ["private", "public"])
def test_a_guest_whose_seat_is_freed_blames_nobody_and_can_sit_again(visibility, sign_up):
    host, bob = sign_up().create("basic", seats=3, visibility=visibility), sign_up("Bob")
    bob.join(host.game_id, host.invite).close()
    entropy = saved(bob.folder)["entropy"]
    host.free(1)
    with pytest.raises(Unseated):
        bob.open(host.game_id).play(resign)
    assert bob.resume() == []
    guest = bob.join(host.game_id, host.invite)
    host.add_bot("easy")
    assert guest.wait_for_start(0) is False and host.wait_for_start(0) and guest.wait_for_start(0)
    assert saved(bob.folder)["entropy"] != entropy


def test_a_freed_bot_and_a_freed_reservation_give_way_to_others(sign_up):
    bob, cy, dee = (sign_up(name) for name in ("Bob", "Cy", "Dee"))
    players = [None, bob.player_id, sign_up("Eve").player_id]
    host = sign_up().create("basic", seats=4, bots=["easy"], players=players)
    early = bob.join(host.game_id)
    host.free(2)
    host.free(3)
    late = [each.join(host.game_id, host.invite) for each in (cy, dee)]
    with pytest.raises(TableChanged):
        early.catch_up()
    early.accept_changes()
    assert all(each.is_proved for each in resign_together([host, early, *late]))


def test_a_private_table_that_vanishes_once_it_is_full_is_accused(liar, victim, sign_up):
    host = sign_up().create("gin")
    victim.join(host.game_id, host.invite).close()
    liar.on_request = lambda path, body: problem(404, "not_found")
    assert codes(failure(victim.open(host.game_id).catch_up)) == ["missing_game"]


@pytest.mark.parametrize("by", ["host", "clock"])
def test_nobody_else_frees_a_seat_at_ones_own_table(by, liar, victim):
    seat = victim.create("basic", seats=3, bots=["easy"])
    liar.on_events = lambda events: follow_with(events, "seat_freed", seat=2, by=by)
    assert codes(failure(seat.catch_up)) == ["wrong_setup"]


@pytest.mark.parametrize(
    ("asked", "recorded"),
    [({}, {"rated": True}), ({"players": ["me"]}, {"players": []}), ({}, {"players": ["me"]})],
)
def test_a_rating_or_reservation_that_was_not_asked_for_fails(asked, recorded, liar, victim):
    def named(terms):
        return {k: [victim.player_id] if v == ["me"] else v for k, v in terms.items()}

    liar.on_request = lambda path, body: (
        body.update(named(recorded)) if path == "/v1/games" else None
    )
    table = {"seats": 2, "bots": [] if "rated" in recorded else ["easy"], **named(asked)}
    failed = failure(lambda: victim.create("basic", **table).play(resign))
    assert codes(failed) == ["wrong_setup"]
    assert not liar.has_heard("/commands")


def test_a_table_of_another_series_is_not_sat_at(liar, victim):
    liar.on_reply = lambda path, body: body.update(series="Summer")
    with pytest.raises(BadReply, match="name or series"):
        duel(victim, series="Winter")


@pytest.mark.parametrize("route", ["/matches", "/rematch"])
def test_a_match_or_rematch_on_other_terms_gets_no_entropy(route, liar, victim, sign_up):
    old = duel(victim)
    old.play(resign)
    asked = {"ruleset": "basic", "seats": 2, "visibility": "public", "rated": True}
    other = sign_up().api.post("/v1/games", {**asked, "turn_seconds": 1})
    liar.heard, liar.on_request = [], lambda path, body: path.endswith(route) and (200, other, {})
    ask = {
        "/matches": lambda: victim.match("basic"),
        "/rematch": lambda: victim.rematch(old.game_id),
    }
    assert codes(failure(ask[route])) == ["wrong_setup"] and not liar.has_heard("/commands")


def test_strangers_meet_in_a_match_and_play_again(traveller):
    people = [traveller(name) for name in "ABCD"]
    seats = results([in_background(each.match, "gin") for each in people])
    pair = [n for n, seat in enumerate(seats) if seat.game_id == seats[0].game_id]
    assert all(each.is_proved for each in resign_together([seats[n] for n in pair]))
    again = [people[n].rematch(seats[0].game_id) for n in pair]
    assert [each.table.setup.rated for each in resign_together(again)] == [True, True]


def test_a_match_is_asked_for_again_after_a_cancelled_table(travel, traveller):
    ada, bob = traveller("Ada"), traveller("Bob")
    spoiler = bob.match("gin", timeout=0)
    asking = in_background(ada.match, "gin")
    eventually(lambda: bob.look(spoiler.game_id).to_reveal == (0,))
    spoiler.leave()
    seats = results([in_background(bob.match, "gin"), asking])
    assert seats[0].game_id == seats[1].game_id != spoiler.game_id


def test_a_match_is_asked_for_again_after_the_seat_was_freed(travel, traveller, quiet_url):
    ada, bob = traveller("Ada"), traveller("Bob")
    ada.match("gin", timeout=0).close()
    connect(quiet_url).delete(keys.PRESENT(ada.player_id))
    travel.wait(31)
    waiting = bob.match("gin", timeout=0)
    assert waiting.view.seat == 0
    seats = [waiting, ada.match("gin", timeout=0)]
    assert all(each.is_proved for each in resign_together(seats))


def test_a_share_shows_a_private_game_until_it_is_revoked(sign_up):
    ada, bob = sign_up(), sign_up("Bob")
    game = duel(ada).game_id
    share = ada.share(game)
    assert bob.look(game, share=share).you is None
    ada.revoke_share(game, share)
    with pytest.raises(Refused, match="not_found"):
        bob.look(game, share=share)


def test_a_guest_and_a_bot_are_given_the_seats_that_choose_the_partners(sign_up):
    ada, bob = sign_up(), sign_up("Bob")
    with ada.create("canasta", seats=4) as hosted:
        hosted.add_bot("easy", seat=3)
        with bob.join(hosted.game_id, hosted.invite, seat=2):
            seats = ada.look(hosted.game_id).seats
    assert [each.name or each.bot for each in seats] == ["Ada", None, "Bob", "easy"]
