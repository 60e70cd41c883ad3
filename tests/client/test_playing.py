"""The Python client at an honest server."""

import json
import stat

import msgspec
import pytest

from rummy_bots import hard, medium
from rummy_client import IllegalCommand, NotProvable, Refused
from rummy_game.commands import Buy, Discard, DrawStock, Resign, Reveal
from rummy_game.rulesets import RULESETS
from tests.support.api import Caller
from tests.support.clients import duel, play_together, resign, saved, verify
from tests.support.servers import eventually
from tests.support.threads import in_background, results


def as_json(value):
    return json.loads(msgspec.json.encode(value))


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_bot_sees_what_the_server_shows_and_its_game_is_proved(ruleset, sign_up):
    client, seats, hands = sign_up(), RULESETS[ruleset].seats[0], []
    short = {k: v for k, v in {"target": 40, "hands": 2}.items() if k in RULESETS[ruleset].options}
    seat = client.create(ruleset, seats=seats, bots=["medium"] * (seats - 1), options=short)

    def bot(view):
        shown = seat.wire_view().you
        assert (view.cards, view.legal()) == (shown.cards, shown.legal)
        return Resign() if view.table.hand > 1 and not short else hard.choose(view)

    result = seat.play(bot, on_hand=hands.append)
    assert result.is_proved and result.report.complete and result.report.fair_for == [0]
    assert as_json(hands) == client.api.get(f"/v1/games/{seat.game_id}/hands")["items"]
    assert verify(seat.folder, *client.server_keys) == as_json(result.report)
    assert client.resume() == []


def test_several_seats_answer_one_buy(sign_up):
    host = sign_up().create("contract", seats=4, options={"buy_seconds": 600})
    seats = [host, *(sign_up(name).join(host.game_id, host.invite) for name in "BCD")]
    events = []
    host.on_event = events.append

    def bot(view):
        if view.table.now.phase == "buy":
            return Buy()
        if view.table.turns_finished >= 4:
            return Resign()
        return DrawStock() if view.table.now.phase == "draw" else Discard(view.cards[0])

    assert all(result.is_proved for result in play_together(seats, bot))
    buys = [each for each in events if each.event.type == "buy_asked"]
    assert any(each.event.signed.seq < each.seq - 1 for each in buys)


def test_a_turn_that_the_clock_took_is_looked_at_again(sign_up):
    seat = duel(sign_up(), turn_seconds=1)
    view = seat.wait_for_turn()
    deadline = seat.wire_view().deadline
    eventually(lambda: seat.wire_view().deadline != deadline)
    assert seat.send(medium.choose(view)) is False
    before, after = view.table, seat.view.table
    assert (after.hand, after.turns_finished) > (before.hand, before.turns_finished)
    assert seat.play(resign).report.verdict == "sound"


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (Discard("7H"), "Draw a card first"),
        (Discard("7h"), "Draw a card first"),
        (Discard("7X"), "is not a card"),
        (Buy(), "There is no buy in basic"),
        (Discard(7), "Expected `str`"),
        (Reveal("0" * 64), "other than Reveal"),
        (None, "one of rummy_game.commands"),
    ],
)
def test_an_illegal_command_is_an_error_and_play_can_go_on(command, words, sign_up):
    seat, asked = duel(sign_up()), []
    with pytest.raises(IllegalCommand, match=words):
        seat.play(lambda view: asked.append(view) or command)
    assert len(asked) == 1 and seat.play(resign).is_proved


def test_a_cancelled_table_ends_cleanly(sign_up):
    client = sign_up()
    seat = client.create("gin")
    assert seat.wait_for_turn(timeout=0.05) is None and seat.view.table.status == "waiting"
    client.api.call("DELETE", f"/v1/games/{seat.game_id}")
    result = seat.play(medium.choose)
    assert (result.table.status, result.report.verdict) == ("cancelled", "sound")
    assert not result.is_proved and client.resume() == []


def test_leaving_a_full_table_ends_it_for_the_others(sign_up):
    host = sign_up().create("gin")
    guest = sign_up("Bob").join(host.game_id, host.invite)
    assert host.wait_for_turn(timeout=0) is None and host.view.table.to_reveal == (1,)
    guest.leave()
    assert host.play(medium.choose).table.status == "cancelled"


def test_a_player_who_leaves_sits_again_with_fresh_entropy(sign_up):
    host, bob = sign_up().create("basic", seats=3, options={"hands": 1}), sign_up("Bob")
    guest = bob.join(bob.look(host.game_id, host.invite), host.invite)
    first = saved(bob.folder)["entropy"]
    guest.leave()
    assert bob.resume() == []
    guest = bob.join(host.game_id, host.invite)
    host.add_bot("easy")
    assert saved(bob.folder)["entropy"] != first
    assert all(result.is_proved for result in play_together([host, guest], resign))


def test_a_full_table_is_refused_and_not_resumed(sign_up):
    host, bob = duel(sign_up(), visibility="public"), sign_up("Bob")
    with pytest.raises(Refused, match="game_full"):
        bob.join(host.game_id)
    assert bob.resume() == []


def test_a_practice_table_is_declined_without_blame(sign_up, server):
    host = Caller(server.url).new_player()
    view = host.view(host.create("gin", practice={"decks": [["AS"]]}))
    with pytest.raises(NotProvable, match="practice"):
        sign_up().join(view["id"], view["invite"])
    assert host.view(f"/v1/games/{view['id']}")["seq"] == view["seq"]


def test_a_game_with_a_plain_seat_is_sound_but_not_proved(sign_up, server):
    seat, bob = sign_up().create("gin"), Caller(server.url).new_player()
    game = f"/v1/games/{seat.game_id}"
    assert bob.sit(game, invite=seat.invite).ok
    playing = in_background(seat.play, medium.choose)
    bob.wait_for(game, lambda view: view["hand"])
    assert bob.command(game, "resign").ok
    (result,) = results([playing])
    assert result.has_won and result.report.fair_for == [0] and not result.is_proved


def test_only_the_owner_can_read_the_folder(sign_up):
    client = sign_up()
    duel(client).play(resign)
    paths = [client.folder, *client.folder.rglob("*")]
    modes = {(path.is_dir(), stat.S_IMODE(path.stat().st_mode)) for path in paths}
    assert modes == {(True, 0o700), (False, 0o600)}


def test_a_player_can_dispute_a_hand_that_passed(sign_up):
    seat = duel(sign_up())
    seat.play(resign)
    dispute = seat.dispute("I was dealt rubbish.")
    assert (dispute["hand"], dispute["evidence"]["findings"]) == (1, [])


@pytest.mark.slow
def test_three_clients_play_all_of_contract_rummy(sign_up):
    host = sign_up().create("contract", seats=3)
    seats = [host, *(sign_up(name).join(host.game_id, host.invite) for name in "BC")]
    assert [(x.is_proved, x.table.hand) for x in play_together(seats)] == [(True, 7)] * 3
