import pytest

from tests.support.api import seat_people


def test_rulesets_give_their_seats_and_options(anyone):
    rulesets = {each["id"]: each for each in anyone.all_of("/v1/rulesets?limit=1")}
    seats = {"minimum": 2, "maximum": 6, "default": 4, "allowed": [2, 3, 4, 5, 6], "partners": []}
    assert rulesets["basic"]["seats"] == seats
    assert rulesets["straight"]["options"]["target"]["default"] == 500


def test_a_new_game_waits_for_its_host_with_the_bots_in_the_last_seats(ada):
    view = ada.view(ada.create(bots=["easy", "medium"]))
    assert [seat["bot"] for seat in view["seats"]] == [None, None, "easy", "medium"]
    assert (view["status"], view["you"], view["visibility"]) == ("waiting", None, "private")
    assert view["options"] == {"target": 500, "take_for_lay_off": True, "hands": None}


@pytest.mark.parametrize(
    ("asked", "seconds"),
    [
        ({"bots": ["easy"] * 2}, 120),
        ({"bots": ["easy"] * 3}, None),
        ({"turn_seconds": None}, None),
        ({"bots": ["easy"] * 3, "turn_seconds": 9}, 9),
    ],
)
def test_a_clock_is_usual_between_people(ada, asked, seconds):
    assert ada.view(ada.create(**asked))["turn_seconds"] == seconds


def test_the_last_seat_starts_the_game_and_entropy_is_recorded(ada, bob):
    game = ada.create("basic", seats=2)
    invite = ada.sit(game, entropy="c0ffee").ok["invite"]
    view = bob.sit(game, invite=invite).ok
    assert (view["status"], view["you"]["seat"], len(view["you"]["cards"])) == ("playing", 1, 10)
    assert [event["data"]["entropy"] for event in bob.events(game)[1:3]] == ["c0ffee", ""]


def test_a_private_game_does_not_exist_for_a_stranger(ada, bob, anyone, operator):
    game = ada.create()
    missing = bob.get("/v1/games/0123456789abcdef")
    for reply in (
        bob.get(game),
        anyone.get(game),
        bob.get(f"{game}?invite=wrong"),
        bob.get(f"{game}/events"),
        bob.sit(game),
        bob.sit(game, invite="é"),
        bob.command(game, "resign"),
        bob.delete(game),
    ):
        assert (reply.status, reply.json) == (404, missing.json)
    assert "invite" not in operator.view(game)


def test_an_invite_opens_a_game_only_while_it_waits(ada, bob, anyone):
    game = ada.create(bots=["easy"] * 3)
    invite = ada.view(game)["invite"]
    assert invite not in anyone.get(f"{game}/events?invite={invite}").text
    assert "invite" not in anyone.get(f"{game}?invite={invite}").ok
    ada.sit(game)
    assert bob.get(f"{game}?invite={invite}").problem == (409, "game_full")
    assert bob.get(f"{game}?invite=wrong").problem == (404, "not_found")
    assert bob.sit(game, invite=invite).problem == (409, "game_full")


def test_anyone_may_watch_a_public_game_and_any_player_sit(ada, bob, anyone):
    game = ada.create(visibility="public")
    assert anyone.view(game)["you"] is None
    assert anyone.sit(game).problem == (401, "unauthorized")
    assert bob.post(f"{game}/seats").ok["you"]["seat"] == 0
    assert bob.sit(game).problem == (409, "already_seated")


def test_a_practice_game_is_always_private_and_shows_its_decks(ada):
    practice = {"dealer": 3, "decks": [["5h", "10♠"]]}
    view = ada.view(ada.create(practice=practice, visibility="public"))
    assert view["visibility"] == "private"
    assert view["practice"] == {"dealer": 3, "decks": [["5H", "TS"]]}


def test_only_the_host_seats_a_bot(ada, bob):
    game = ada.create(visibility="public")
    assert bob.sit(game, bot="easy").problem == (403, "forbidden")
    assert ada.sit(game, bot="easy").ok["seats"][0]["bot"] == "easy"


def test_leaving_frees_the_seat_for_the_next_player(ada, bob):
    game = ada.create(visibility="public")
    assert bob.delete(f"{game}/seats/me").problem == (403, "not_seated")
    bob.sit(game)
    assert bob.delete(f"{game}/seats/me").ok["you"] is None
    assert ada.sit(game).ok["you"]["seat"] == 0


def test_only_the_host_cancels(ada, bob):
    game = ada.create(visibility="public")
    assert bob.delete(game).problem == (403, "forbidden")
    assert ada.delete(game).ok["status"] == "cancelled"
    assert bob.sit(game).problem == ada.delete(game).problem == (409, "game_not_playing")


def test_a_started_game_can_be_neither_left_nor_cancelled(anyone):
    game, (host, _) = seat_people(anyone, 2)
    assert host.delete(game).problem == (409, "hand_in_progress")
    assert host.delete(f"{game}/seats/me").problem == (409, "hand_in_progress")
