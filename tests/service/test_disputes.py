import pytest

from tests.support.api import Caller, seat_people
from tests.support.exports import KEY, receipt_for


@pytest.fixture
def finished(anyone):
    game, (mover, other) = seat_people(anyone, 2)
    mover.command(game, "discard", card="AC")
    receipt = mover.command(game, "draw_stock").ok["view"]["receipt"]
    assert (
        other.post(f"{game}/disputes", {"hand": 1, "claim": "?"}).problem[1] == "hand_in_progress"
    )
    other.command(game, "resign")
    return game, mover, other, receipt


def by_topic(dispute):
    return {each["topic"]: each for each in dispute["report"]["answers"]}


def test_a_dispute_from_claim_to_ruling(finished, operator, bob):
    game, mover, other, receipt = finished
    before = mover.view(game)
    claim = {"hand": 1, "claim": " It would not\r\ntake my <ace>. ", "receipts": [receipt]}
    opened = mover.post(f"{game}/disputes", claim)
    dispute, path = other.done(opened), opened.headers["Location"]
    assert (dispute["claim"], dispute["hash"]) == (
        "It would not\ntake my <ace>.",
        before["receipt"]["hash"],
    )
    answers = by_topic(dispute)
    assert dispute["report"]["verdict"] == "sound" and dispute["record"]["hand"] == 1
    assert "Draw a card first" in answers["refusals"]["answer"]
    assert answers["movers"]["answer"] == (
        "The record names them, but part of it is only the operator's word. "
        "Seat 0: 1 by the player, unsigned, and 0 by the clock. "
        "Seat 1: 1 by the player, unsigned, and 0 by the clock. "
        "Who moved for seat 0 and seat 1 is the operator's word. "
        "That seat 1 resigned is the operator's word: it was not signed."
    )
    assert answers["record"]["answer"] == "No. It is unchanged up to event 5."

    assert bob.get(path).problem == (404, "not_found")
    assert mover.get("/v1/disputes").problem == (403, "forbidden")
    assert dispute in operator.all_of("/v1/disputes?limit=1")
    ruling = {"outcome": "rejected", "note": "You had not drawn."}
    assert mover.post(f"{path}/ruling", ruling).problem == (403, "forbidden")
    operator.post(f"{path}/ruling", ruling)
    ruled = operator.post(f"{path}/ruling", {**ruling, "outcome": "upheld"}).ok
    assert [each["outcome"] for each in ruled["rulings"]] == ["rejected", "upheld"]
    assert ruled not in operator.all_of("/v1/disputes")
    assert ruled in operator.all_of("/v1/disputes?ruled=true")
    assert mover.all_of(f"{game}/disputes") == [ruled] and mover.view(game) == before


def test_a_receipt_for_another_history_makes_the_report_faulty(finished):
    game, mover, _, receipt = finished
    other = receipt_for({**receipt, "hash": "ab" * 32})
    claim = {"hand": 1, "claim": "That is not what happened.", "receipts": [other]}
    dispute = mover.done(mover.post(f"{game}/disputes", claim))
    assert dispute["report"]["verdict"] == "faulty" and by_topic(dispute)["record"]["ok"] is False


def test_old_receipts_verify_after_the_key_has_changed(finished, make_app, store_url):
    game, mover, _, receipt = finished
    app = make_app(store_url, RUMMY_SIGNING_KEY="07" * 32, RUMMY_PAST_KEYS=f" {KEY.upper()},")
    mover = Caller(app, mover.token)
    assert mover.all_of("/v1/keys")[1:] == [{"key": KEY, "current": False}]
    claim = {"hand": 1, "claim": "Still mine?", "receipts": [receipt] * 150}
    report = mover.done(mover.post(f"{game}/disputes", claim))["report"]
    assert [x["standing"] for x in report["receipts"]] == ["confirmed"] and report["key"] not in (
        KEY,
        None,
    )


@pytest.mark.parametrize("change", [{"hand": 2}, {"claim": ""}, {"receipts": [{"seq": 1}]}])
def test_a_bad_claim_names_its_field(finished, change):
    game, mover, *_ = finished
    reply = mover.post(f"{game}/disputes", {"hand": 1, "claim": "Hm.", **change})
    assert reply.status == 422 and reply.json["detail"].startswith(next(iter(change)))


def test_a_spectator_cannot_dispute_and_a_player_not_without_end(guarded):
    ada = guarded.new_player()
    game, (player, _) = seat_people(guarded, 2, visibility="public")
    player.command(game, "resign")
    claim = {"hand": 1, "claim": "Again."}
    assert ada.post(f"{game}/disputes", claim).problem == (403, "not_seated")
    assert [player.post(f"{game}/disputes", claim).status for _ in range(21)] == [202] * 20 + [409]
    assert ada.all_of(f"{game}/disputes") == []
