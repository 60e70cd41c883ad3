"""Honest signed games, which no audit may accuse."""

import json
from pathlib import Path
from random import Random

import pytest

import rummy_bots
from rummy_game.commands import Return
from rummy_game.rulesets import RULESETS
from rummy_game.sealing import seal_of
from rummy_proof.chain.ed25519 import PrivateKey
from rummy_proof.chain.fold import after
from rummy_proof.chain.signed_moves import move_text
from tests.support.exports import file_of, report_on
from tests.support.signing import Dealt
from tests.support.tables import EVERY_TABLE_AND_ADDED_OPTION, resign

VECTORS = json.loads((Path(__file__).parents[1] / "events" / "proof.json").read_text())


def test_the_published_values():
    key, game = PrivateKey(VECTORS["private_key"]), VECTORS["game"]
    assert key.public_key == VECTORS["key"]
    assert seal_of(game, key.public_key, VECTORS["entropy"]) == VECTORS["seal"]
    for move in VECTORS["moves"]:
        text = move_text(game, move["seat"], move["seq"], move["hash"], move["command"])
        assert (text.decode(), key.sign(text)) == (move["text"], move["signature"])


@pytest.mark.parametrize(("ruleset", "seats", "house"), EVERY_TABLE_AND_ADDED_OPTION)
def test_no_honest_game_is_accused_whoever_is_slow_absent_or_first_to_answer(ruleset, seats, house):
    rng, people = Random(f"{ruleset} {seats}"), max(seats // 2, 2)
    options = {
        k: v for k, v in {"target": 60, "hands": 2}.items() if k in RULESETS[ruleset].options
    } | dict(house)
    bots = [rng.choice(list(rummy_bots.LEVELS)) for _ in range(seats - people)]
    dealt = Dealt(ruleset, "s" * people, bots=bots, options=options).start()
    asked_at = 0
    while dealt.table.status == "playing" and dealt.table.hand <= 2:
        now, roll = dealt.table.now, rng.random()
        seat = rng.choice(now.to_act)
        if now.phase != "buy" or not asked_at:
            asked_at = dealt.game.seq if now.phase == "buy" else 0
        away = [number for number, each in enumerate(dealt.table.seats) if each.is_away]
        if away and (dealt.table.is_paused or roll < 0.05):
            dealt.move(rng.choice(away), Return())
            asked_at = dealt.game.seq if now.phase == "buy" else 0
        elif seat in away:
            dealt.move(seat, rummy_bots.choose(dealt.view(seat), "clock"), "clock")
        elif dealt.table.seats[seat].is_played_by_bot:
            dealt.move(seat, rummy_bots.choose(dealt.view(seat)), "bot")
        elif roll < 0.25 and seat == dealt.to_act:
            dealt.time_out()
        elif roll > 0.995 and len(dealt.table.contenders) > 2:
            dealt.move(seat, resign())
        else:
            view = dealt.view(seat)
            command = rng.choice(view.legal()) if roll < 0.4 else rummy_bots.choose(view)
            dealt.move(seat, command, mark=dealt.signature(seat, command, seq=asked_at))

    file = dealt.export()
    report = report_on(file, file["receipt"])
    assert (report.findings, report.fair_for) == ([], list(range(people)))
    checked = file["events"][: report.verified_through]
    on_trust = ["moves", "movers"] if any(x["data"].get("by") == "clock" for x in checked) else []
    assert [answer.topic for answer in report.answers if not answer.ok] == on_trust
    for head in rng.sample([each for each in file["events"] if each["seq"] == each["last"]], 3):
        assert report_on(file_of(file["events"][: head["seq"]])).findings == []

    restarted = None
    for record in dealt.records:
        restarted = after(restarted, record)
    assert restarted == dealt.game
