"""What signatures add to a move over HTTP, and to an audit; and what running bots again adds."""

import json
from statistics import median

import rummy_bots
from rummy_proof.audit import audit
from rummy_proof.chain.export import read_export
from rummy_proof.json_text import read_json
from tests.benchmarks._tools import Client, four_people, ms, timed
from tests.support.api import eager
from tests.support.exports import KEY
from tests.support.servers import Server
from tests.support.signing import Dealt, Pen

ENDLESS = {"target": 99_999}


def signed_table(port):
    people, pens = [Client(port) for _ in range(4)], [Pen(seat) for seat in range(4)]
    game = people[0].create(visibility="public", options=ENDLESS)
    for person, pen in zip(people, pens, strict=True):
        person.post(f"{game}/seats", {"key": pen.key, "seal": pen.seal(game.rpartition("/")[2])})
    for person, pen in zip(people, pens, strict=True):
        person.post(
            f"{game}/commands",
            pen.signed(person.get(game), {"type": "reveal", "entropy": pen.entropy}),
        )
    return game, people, pens


def move(game, people, pens=None):
    seat = people[0].get(game)["turn"]
    view = people[seat].get(game)
    body = pens[seat].signed(view, eager(view)) if pens else eager(view)
    return timed(people[seat].post, f"{game}/commands", body)[0]


def game_of_600_events(**seating):
    """Cut at the end of a hand, so that the audit skips none of it."""
    dealt = Dealt("straight", options=ENDLESS, **seating).start()
    return dealt.play(lambda x: x.game.seq > 600 and x.records[-1].event.type == "hand_dealt")


def audit_time(dealt):
    def verify(text):
        assert audit(read_export(read_json(text)), [KEY]).report.verdict == "sound"

    text = json.dumps(dealt.export()).encode()
    return median(timed(verify, text)[0] for _ in range(11))


def thinking_time():
    dealt, spent = Dealt("straight", "", bots=["hard"] * 4, options=ENDLESS), 0
    while not (dealt.game.seq > 600 and dealt.records[-1].event.type == "hand_dealt"):
        spent += timed(rummy_bots.choose, dealt.view())[0]
        dealt.step()
    return spent


def run(folder):
    with Server(folder, RUMMY_RATE_LIMIT="off", WEB_CONCURRENCY="1") as server:
        tables = four_people(server.port, options=ENDLESS), signed_table(server.port)
        # In turns, so that the two share the noise.
        plain, signed = map(
            median, zip(*([move(*x) for x in tables] for _ in range(2000)), strict=True)
        )
    yield "a move", f"plain {ms(plain)}, signed {ms(signed)}: {ms(signed - plain)} more"
    for label, seating in {
        "plain": {"seats": "pppp"},
        "signed": {"seats": "ssss"},
        "hard": {"seats": "", "bots": ["hard"] * 4},
    }.items():
        dealt = game_of_600_events(**seating)
        yield f"an audit of {dealt.game.seq} events, four {label} seats", ms(audit_time(dealt))
    yield "those bots' own thinking", ms(median(thinking_time() for _ in range(5)))
