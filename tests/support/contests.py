"""Tournaments that the client libraries play."""

import json

from click.testing import CliRunner

from rummy_events.store.redis import keys
from rummy_proof.chain.records import GENESIS, canonical, hash_of
from rummy_service.cli.main import main
from tests.support.servers import eventually

QUICK = {"seats": 2, "options": {"hands": 2}, "break_seconds": 0}
"""Each seat opens a hand, so both get a turn whatever the cards."""


def field(sign_up, count, format="swiss", **more):
    """The director's tournament, and each player's client and entry."""
    asked = {**QUICK, "rounds": 2 if format == "swiss" else None, **more}
    tournament = sign_up("Director").tournaments.create(format, "basic", **asked)
    clients = [sign_up(f"Player {number}") for number in range(count)]
    return tournament, clients, [each.enter(tournament.link) for each in clients]


def dealt(*tables):
    """The next seat of each, once all have revealed."""
    seats = [next(each) for each in tables]
    for seat in seats * 2:
        seat.catch_up()
    return seats


def play_all(entry, bot):
    return [seat.play(bot) for seat in entry.seats()]


def verified(export, receipts, *trusted):
    """The report of `rummy verify` on a client's files, as they are."""
    words = [str(export), "--receipt", str(receipts), *(f"--key={key}" for key in trusted)]
    return json.loads(CliRunner().invoke(main, ["verify", *words, "--json"]).stdout)


def damage(travel, game):
    """The store loses the game's first event, and its tournament finds that out."""
    travel.wait(0)
    assert travel.services.redis.xdel(keys.EVENTS(game), "1-0")
    travel.services.store.streams.suspect(game)
    travel.wait(121)


def entered(tournament, count):
    """Waits until programs in other threads or processes have entered."""
    eventually(lambda: len(tournament.look().entries) == count)


def game_of(tournament, table=0):
    return tournament.look().rounds[-1].tables[table].game


OTHER_TABLES = [
    {"turn_seconds": 1},
    {"rated": True},
    {"host": "somebody"},
    {"players": ["somebody", "else"]},
]


def show_another_table(liar, change):
    """Its record and its view agree, so only the tournament's terms show the lie."""

    def in_the_view(path, body):
        if "seats" in body:
            body.update(change)

    liar.on_events, liar.on_reply = lambda events: events[0]["data"].update(change), in_the_view


def seat_a_stranger(liar, seat):
    """The record says that the seat's player declined, and that somebody else then took it."""

    def lie(events):
        for place, event in enumerate(events):
            if event["type"] == "seat_taken" and event["data"]["seat"] == seat:
                event["data"]["player"] = "stranger"
                declined = {**event, "type": "seat_freed", "data": {"seat": seat, "by": "player"}}
                events[place : place + 1] = declined, {**event, "last": event["last"] + 1}
                return

    liar.on_events = lie


def rewrite_the_record(liar, **change):
    """The tournament is shown as created with other terms, in a chain that is whole."""

    def lie(path, body):
        if path.startswith("/v1/tournaments") and (events := body.get("items")):
            events[0]["data"].update(change or {"rounds": 9})
            for prev, event in zip([{"hash": GENESIS}, *events], events, strict=False):
                event["prev"], data = prev["hash"], canonical(event["data"])
                envelope = [event[name] for name in ("game", "seq", "last", "at", "type")]
                event["hash"] = hash_of(*envelope, data, event["prev"])

    liar.on_reply = lie
