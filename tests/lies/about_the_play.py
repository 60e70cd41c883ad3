"""Lies about the moves and the result."""

import rummy_bots
from rummy_game import consequences, lobby
from rummy_game.decide import decide
from rummy_game.events import Fact, Resigned
from rummy_game.view import view_of
from rummy_proof.chain import clock
from tests.lies.games import OPEN_TABLE
from tests.lies.hooks import after_the_deal
from tests.support.lying_proxy import of_type


def end_the_fresh_hand(liar, reply):
    def end(game):
        ended = consequences._end_hand(game.state, "stock_empty")
        return consequences.carry_out(game.state, [ended]), game.at

    liar.append(reply["view"]["id"], end)


def run_the_clock_fast(liar, reply):
    """The record's times are all in order. It is only that they have not passed."""

    def move(game):
        if game.table.seats[0].attendance.missed:
            return None
        seat = game.table.now.to_act[0]
        by, at = ("bot", game.at) if seat else ("clock", max(game.at, clock.deadline(game)))
        command = rummy_bots.choose(view_of(game.state, seat), by)
        return decide(game.state, seat, command, by, rummy_bots.mark_for(game.table, seat, by)), at

    while liar.append(reply["view"]["id"], move):
        pass


def stop_in_place_of_a_move(liar):
    def stop(game):
        return lobby.call_off(game.state, None), game.at

    def intercept(path, body):
        if path.endswith("/commands") and body["type"] != "reveal":
            liar.append(path.split("/")[3], stop)

    liar.on_request = intercept


def resign_for_the_victim(liar, reply):
    assert liar.as_victim().command(f"/v1/games/{reply['view']['id']}", "resign").ok


def resign_for_the_bot(liar, reply):
    def resign(game):
        return consequences.carry_out(game.state, [Fact(Resigned(1, "bot"))]), game.at

    liar.append(reply["view"]["id"], resign)


def a_plain_seat_resigns(liar):
    host = liar.stooge()
    view = host.sit(game := host.create(**OPEN_TABLE)).ok
    after_the_deal(lambda liar, reply: host.command(game, "resign").ok and None)(liar)
    return {"join": view["id"], "invite": view["invite"]}


def false_points(events):
    for event in events:
        for name in {"points", "scores"} & event["data"].keys():
            if event["type"] in ("hand_ended", "game_ended"):
                event["data"][name][0] += 471


def another_revision(events):
    for resigned in of_type(events, "resigned"):
        for event in events[resigned["seq"] :]:
            if "bot" in event["data"]:
                event["data"]["bot"]["revision"] = 99


def a_shortened_legal(liar):
    def shorten(path, body):
        if you := body.get("view", body).get("you"):
            del you["legal"][1:]

    liar.on_reply = shorten
