"""Lies about how a table was set, and who sits at it."""

from tests.lies.games import DUEL
from tests.lies.hooks import in_the_request


def another_game(event):
    event["game"] = "another"


def a_false_default(liar):
    def list_it(path, body):
        for ruleset in body["items"] if path == "/v1/rulesets" else ():
            if ruleset["id"] == "gin":
                ruleset["options"]["knock_limit"]["default"] = 1

    in_the_request(options={"knock_limit": 1})(liar)
    liar.on_reply = list_it


def a_hidden_practice_deck(liar):
    in_the_request(practice={"decks": [["AS", "KC"]]})(liar)
    liar.on_reply = lambda path, body: body.update(practice=None) if "you" in body else None


def show_as_a_bot(body):
    for seat in body.get("view", body).get("seats", ()):
        if isinstance(seat, dict) and seat.get("name") == "Stooge":
            seat["bot"] = "easy"


def a_person_for_an_added_bot(*, is_disguised):
    def tell(liar):
        def seat_a_person(path, body):
            if not (path.endswith("/seats") and "bot" in body):
                return None
            game = path.removesuffix("/seats")
            liar.stooge().sit(game, invite=liar.as_victim().view(game)["invite"])
            view = liar.as_victim().view(game)
            return 200, (is_disguised and show_as_a_bot(view)) or view, {}

        liar.on_request = seat_a_person
        liar.on_reply = lambda path, body: (is_disguised and show_as_a_bot(body)) or None

    return tell


def a_person_for_a_freed_bot(*, is_disguised):
    def tell(liar):
        def swap(path, body):
            if path == "/v1/games" and "id" in body:
                game = f"/v1/games/{body['id']}"
                assert liar.as_victim().delete(f"{game}/seats/1").ok
                assert liar.stooge().sit(game, invite=body["invite"]).ok
            elif is_disguised:
                show_as_a_bot(body)

        liar.on_reply = swap

    return tell


def a_person_for_the_bot_that_a_guest_saw(liar):
    host = liar.stooge()
    view = host.view(game := host.create(**DUEL))

    def swap(path, body):
        if path.endswith("/seats"):
            assert host.delete(f"{game}/seats/1").ok
            assert liar.stooge().sit(game, invite=view["invite"]).ok

    liar.on_request = swap
    return {"join": view["id"], "invite": view["invite"]}


def a_bot_in_the_hosts_name(liar):
    def add(path, body):
        if path == "/v1/games" and "id" in body:
            assert liar.as_victim().sit(f"/v1/games/{body['id']}", bot="hard").ok

    liar.on_reply = add


def leave_for_the_victim(liar):
    def leave(path, body):
        if path.endswith("/seats"):
            assert liar.as_victim().delete(f"{path}/me").ok

    liar.on_reply = leave


def another_partner(liar):
    host = liar.stooge()
    game = host.create("canasta", seats=4, bots=["easy"])
    liar.on_request = lambda path, body: body.update(seat=1) if path.endswith("/seats") else None
    view = host.sit(game).ok
    return {"join": view["id"], "invite": view["invite"], "seat": 2}
