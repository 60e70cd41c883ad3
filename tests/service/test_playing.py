import json
import re
from hashlib import sha256

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from tests.support.api import seat_people

PUBLIC = ("game", "seq", "last", "at", "type", "data", "prev")


def test_a_person_plays_three_bots_to_the_end(ada):
    game = ada.create(bots=["medium", "easy", "medium"], options={"target": 100})
    ada.sit(game)
    view = ada.play(game)
    scores = [seat["score"] for seat in view["seats"]]
    assert max(map(abs, scores)) >= 100 and scores[view["winners"][0]] == max(scores)
    assert (view["turn"], view["phase"], view["to_act"]) == (None, None, [])
    moves = [event["data"] for event in ada.events(game) if "by" in event["data"]]
    assert all(move["by"] == ("bot" if move["seat"] else "player") for move in moves)


def test_bots_alone_play_out_a_chain_that_a_stranger_can_check(ada):
    game = ada.create("basic", seats=6, bots=["easy", "medium"] * 3, options={"hands": 2})
    receipt, events = ada.finished(game)["receipt"], ada.all_of(f"{game}/events?limit=70")
    prev, at = "0" * 64, ""
    for seq, event in enumerate(events, 1):
        text = json.dumps({k: event[k] for k in PUBLIC}, sort_keys=True, separators=(",", ":"))
        assert (event["seq"], event["prev"]) == (seq, prev) and event["at"] >= at
        assert event["hash"] == sha256(text.encode()).hexdigest()
        assert event["last"] >= seq and events[event["last"] - 1]["last"] == event["last"]
        prev, at = event["hash"], event["at"]
    signed = f"rummy-receipt/1:{receipt['game']}:{len(events)}:{prev}"
    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(receipt["key"]))
    key.verify(bytes.fromhex(receipt["signature"]), signed.encode())


def test_a_pickup_and_its_meld_are_one_append_and_typed_cards_are_read(anyone):
    deck = ["5H", "AS", "2S", "3S", "6H", *[f"{rank}{s}" for s in "CD" for rank in "A23456789TJQ"]]
    practice = {"dealer": 3, "decks": [[*deck[:28], "7H"]]}
    game, (first, *_) = seat_people(anyone, 4, "straight", practice=practice)
    play = {"type": "meld", "cards": ["7♥️", " 5h", "6H"]}
    events, view = first.command(game, "take_discard", play=play).ok.values()
    assert [(each["type"], each["last"]) for each in events] == [
        ("discard_taken", 8),
        ("melded", 8),
    ]
    run = {"cards": ["5H", "6H", "7H"], "stands_for": ["5H", "6H", "7H"], "laid_by": [0, 0, 0]}
    run["book"] = None
    assert view["melds"] == [{"id": 1, "kind": "run", "owner": 0, **run}]
    assert view["seats"][0]["hand_points"] == 18


def test_nobody_is_sent_a_card_that_they_could_not_see(anyone, operator, ledger):
    game, people = seat_people(anyone, 3, visibility="public")
    mover = people[anyone.view(game)["turn"]]
    drawn = mover.command(game, "draw_stock").ok["events"][0]["private"]["card"]
    state = ledger.load(game.rpartition("/")[2]).state
    assert drawn in mover.view(game)["you"]["cards"]
    hands = [*state.hidden.hands, (), ()]
    for viewer, hand in zip([*people, anyone, operator], hands, strict=True):
        for reply in (viewer.get(game), viewer.get(f"{game}/events")):
            shown = set(re.findall(r"\b[A2-9TJQK][CDHS]\b", reply.text))
            assert shown == {*hand, *state.table.discard_pile}
            assert state.hidden.secret.value.hex() not in reply.text
            assert state.hidden.secret.seed(1).hex() not in reply.text
            assert reply.headers["Cache-Control"] == "no-store"


def test_checks_run_in_their_stated_order(anyone, ada):
    game, people = seat_people(anyone, 2, visibility="public")
    turn = anyone.view(game)["turn"]
    mover, waiter = people[turn], people[1 - turn]
    mover.command(game, "draw_stock", key="used")
    bad = {"card": "JK", "expected_seq": 1}
    assert anyone.command(game, "nonsense").problem == (401, "unauthorized")
    assert ada.command(game, "nonsense").problem == (422, "invalid_request")
    assert ada.command(game, "discard", **bad).problem == (403, "not_seated")
    assert mover.command(game, "discard", key="used", **bad).problem[1] == "idempotency_key_reused"
    assert waiter.command(game, "discard", **bad).problem == (409, "stale_view")
    assert waiter.command(game, "draw_stock").problem == (409, "not_your_turn")
    assert mover.command(game, "draw_stock").problem == (409, "wrong_phase")
    assert mover.command(game, "discard", card="JK").problem == (422, "card_not_held")
    assert waiter.command(game, "resign", expected_seq=5).status == 200
    assert mover.command(game, "draw_stock").problem == (409, "game_not_playing")


def test_a_bot_plays_on_for_a_player_who_resigns(ada):
    game = ada.create("basic", seats=3, bots=["medium"] * 2, options={"hands": 2})
    ada.sit(game)
    ada.my_turn(game)
    assert ada.command(game, "resign").ok["view"]["you"]["legal"] == []
    assert 0 not in ada.finished(game)["winners"]
    mine = [event["data"] for event in ada.events(game) if event["type"] == "discarded"]
    assert {move["by"] for move in mine if move["seat"] == 0} == {"bot"}


def test_the_clock_finishes_an_absent_players_turn_and_is_never_early(anyone):
    game, (absent, other) = seat_people(anyone, 2, turn_seconds=1)
    deadline = absent.view(game)["deadline"]
    other.wait_for(game, lambda view: view["seq"] > 5)
    move = other.events(game)[4]
    assert (move["data"]["seat"], move["data"]["by"]) == (0, "clock") and move["at"] >= deadline
    absent.command(game, "resign")


def test_each_event_is_told_as_its_viewer_may_know_it_but_not_in_an_export(anyone):
    game, (mover, other) = seat_people(anyone, 2)
    (drawn,) = mover.command(game, "draw_stock").ok["events"]
    assert drawn["text"] == f"Seat 0 draws {drawn['private']['card']} from the stock."
    assert mover.events(game)[-1] == drawn
    assert other.events(game)[-1]["text"] == "Seat 0 draws a card from the stock."
    assert all(event["text"] for event in other.events(game))
    assert not any("text" in event for event in mover.get(f"{game}/export").ok["events"])


def test_events_past_the_end_are_an_empty_page(ada):
    assert ada.get(f"{ada.create()}/events?after=99").ok == {"items": [], "next": None}
