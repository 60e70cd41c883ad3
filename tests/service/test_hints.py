from tests.support.api import seat_people
from tests.support.exports import honest


def test_a_game_against_bots_can_be_played_from_hints_and_then_reviewed(ada):
    game = ada.create(bots=["hard", "medium", "easy"], options={"target": 30})
    ada.sit(game)
    while not (view := ada.my_turn(game))["winners"]:
        hint = ada.get(f"{game}/hint").ok
        assert hint["command"] in view["you"]["legal"] and hint["reason"].endswith(".")
        ada.post(f"{game}/commands", hint["command"])
    assert ada.get(f"{game}/hint").problem == (409, "game_not_playing")
    replay = ada.done(ada.post("/v1/replays", {"game": view["id"], "review": 0}))
    assert replay["review"] == {"seat": 0, "marks": []}


def test_with_several_people_hints_are_off_unless_the_table_chose_them(anyone, ada):
    game, (mover, _) = seat_people(anyone, 2)
    assert not mover.view(game)["hints"] and mover.get(f"{game}/hint").problem == (403, "forbidden")
    game, people = seat_people(anyone, 2, hints=True, visibility="public")
    turn = anyone.view(game)["turn"]
    assert people[turn].get(f"{game}/hint").status == 200
    assert people[1 - turn].get(f"{game}/hint").problem == (409, "not_your_turn")
    assert ada.get(f"{game}/hint").problem == (403, "not_seated")


def test_an_upload_can_be_reviewed_for_a_seat_that_exists(ada):
    file = honest("basic")
    assert ada.post("/v1/replays", {"export": file, "review": 4}).problem == (
        422,
        "invalid_request",
    )
    marks = ada.done(ada.post("/v1/replays", {"export": file, "review": 3}))["review"]["marks"]
    assert marks and all(file["events"][each["seq"] - 1]["data"]["seat"] == 3 for each in marks)
