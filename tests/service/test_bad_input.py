import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.api import seat_people


@pytest.mark.parametrize(
    ("raw", "status", "cause"),
    [
        (b"", 400, "Expecting value"),
        (b'{"type": "draw_stock"', 400, "line 1"),
        (b"\xff\xfe\xfd", 400, "UTF-8"),
        (b'{"type": "resign", "type": "draw_stock"}', 400, "twice"),
        (b'{"type": "draw_stock", "\\ud800": 1}', 400, "Unicode"),
        (b'{"type": "draw_stock", "expected_seq": NaN}', 400, "NaN"),
        (b'{"expected_seq": ' + b"9" * 5000 + b"}", 400, "digits"),
        (b"[" * 17 + b"]" * 17, 400, "nested"),
        (b"[" * 60_000, 400, "nested"),
        (b" " * 65_537, 413, "65536"),
        (b"[" * 16 + b"]" * 16, 422, "object"),
        (b"null", 422, "body: "),
        (b"{}", 422, "type: "),
        (b'{"type": ["meld"]}', 422, "type: "),
        (b'{"type": "draw_stock", "seat": 1}', 422, "seat: "),
        (b'{"type": "draw_stock", "expected_seq": "4"}', 422, "expected_seq: "),
        (b'{"type": "draw_stock", "expected_seq": true}', 422, "expected_seq: "),
        (b'{"type": "draw_stock", "expected_seq": 1e999}', 422, "expected_seq: "),
        (b'{"type": "discard", "card": "1X"}', 422, "card: '1X' is not a card"),
        (b'{"type": "meld", "cards": "5H 6H 7H"}', 422, "cards: "),
        (b'{"type": "meld", "cards": ["5H", null]}', 422, "cards.1: "),
        (b'{"type": "take_discard", "count": 0}', 422, "count: "),
        (b'{"type": "take_discard", "play": {"type": "resign"}}', 422, "play.type: "),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_bad_command_names_its_cause_and_changes_nothing(anyone, raw, status, cause):
    game, (mover, _) = seat_people(anyone, 2)
    before = mover.view(game)
    reply = mover.post(f"{game}/commands", raw=raw)
    assert reply.status == status and cause in reply.json["detail"]
    assert mover.view(game) == before


@pytest.mark.parametrize(
    ("asked", "field"),
    [
        ({"ruleset": "bridge"}, "ruleset"),
        ({"seats": 3}, "seats"),
        ({"seats": "4"}, "seats"),
        ({"options": {"jokers": True}}, "jokers"),
        ({"options": {"target": 0}}, "options.target"),
        ({"options": {"target": True}}, "options.target"),
        ({"options": {"take_for_lay_off": 1}}, "options.take_for_lay_off"),
        ({"options": []}, "options"),
        ({"bots": ["genius"]}, "bots.0"),
        ({"bots": ["easy"] * 5}, "bots"),
        ({"visibility": "secret"}, "visibility"),
        ({"hints": 1}, "hints"),
        ({"turn_seconds": 0}, "turn_seconds"),
        ({"practice": {"decks": [["5H", "5h"]]}}, "practice.decks.0"),
        ({"practice": {"decks": [["ZZ"]]}}, "practice.decks.0.0"),
        ({"practice": {"decks": [[]] * 201}}, "practice.decks"),
        ({"practice": {"dealer": 4}}, "practice.dealer"),
    ],
)
def test_a_bad_game_names_the_field(ada, asked, field):
    reply = ada.post("/v1/games", {"ruleset": "straight", **asked})
    assert reply.problem == (422, "invalid_request") and field in reply.json["detail"]


@pytest.mark.parametrize("entropy", ["xyz", "AB", "a" * 65, "ab\n", 12])
def test_bad_entropy_takes_no_seat(ada, entropy):
    game = ada.create()
    assert ada.sit(game, entropy=entropy).problem == (422, "invalid_request")
    assert ada.view(game)["seq"] == 1


@pytest.mark.parametrize(
    "query", ["after=-1", "after=x", "limit=0", "cursor=?", "after=" + "9" * 30]
)
def test_a_bad_query_is_refused(ada, query):
    assert ada.get(f"{ada.create()}/events?{query}").problem == (422, "invalid_request")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_body_saved_on_windows_reads_the_same(anyone, encoding):
    text = json.dumps({"name": "Zoë"}, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert anyone.post("/v1/players", raw=text.encode(encoding)).ok["name"] == "Zoë"


def test_unknown_routes_and_methods_are_problem_documents_too(ada):
    assert ada.get("/v1/nothing").problem == (404, "not_found")
    assert "without /v1" in ada.get("/v1/v1/players/me").json["detail"]
    assert ada.get("/v1/games/%7Bx%7D%00*").problem == (404, "not_found")
    wrong = ada.send("PUT", "/v1/players")
    assert wrong.problem == (405, "method_not_allowed") and "POST" in wrong.headers["Allow"]


WORDS = ["type", "ruleset", "basic", "meld", "lay_off", "take_discard", "play", "cards", "card"]
WORDS += ["options", "hands", "practice", "decks", "bots", "bot", "easy", "invite", "2C", "melds"]
words = st.sampled_from(WORDS) | st.text(max_size=3)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=6,
)
starts = st.sampled_from([{}, {"ruleset": "basic"}, {"type": "take_discard"}, {"type": "knock"}])


def test_no_body_causes_a_server_error(anyone):
    game, (mover, _) = seat_people(anyone, 2)

    @settings(max_examples=150)
    @given(start=starts, rest=st.dictionaries(words, values, max_size=2))
    def send(start, rest):
        for path in ("/v1/games", f"{game}/seats", f"{game}/commands"):
            assert mover.post(path, {**start, **rest}, key=str(len(rest))).status < 500

    send()
