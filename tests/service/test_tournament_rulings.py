"""What a director and the operator can do to a tournament's games, and what the log says."""

from hashlib import sha256

import pytest

from tests.support.served_tournaments import STANDS, VOID, Event

CLAIM = {"hand": 1, "claim": "They had help.", "evidence": {"findings": ["x"]}}


def forfeit(seat):
    return {"type": "forfeit", "seat": seat}


def entries_about(travel, event):
    travel.run_the_archivist()
    rows = travel.services.log.storage.rows_of(f"tournament:{event.id}")
    return [row.published().decode() for row in rows]


def entry_for(event):
    receipt = event.view["receipt"]
    return f"tournament {event.id} {receipt['seq']} {receipt['hash']}"


def test_a_stopped_table_is_set_again_once(travel):
    event = Event(travel.anyone).start()
    assert event.people[0].delete(first := event.seat()).problem == (403, "forbidden")
    assert not event.table()["was_set_again"]
    assert event.director.delete(first).ok["stopped_by"] == "host"
    assert event.table()["was_set_again"]
    assert event.director.delete(event.seat()).ok
    table = event.table()
    assert table["points"] == [0.5, 0.5] and [x["replaced"] for x in table["games"]] == [1, 0]
    assert event.rule(first, STANDS).problem == (409, "game_not_playing")


def test_only_the_operator_stops_a_rated_game(travel):
    event = Event(travel.anyone, game={"rated": True}).start()
    assert event.director.delete(game := event.seat()).problem == (403, "forbidden")
    assert travel.operator.delete(game).ok and event.game() != game


def test_a_directors_effect_counts_only_in_the_tournament(travel):
    event = Event(travel.anyone, "knockout", 2).start()
    assert event.rule(event.game(), VOID).problem == (409, "hand_in_progress")
    game = event.play()
    replies = [event.rule(game, forfeit(0), key="k") for _ in range(2)]
    assert replies[0].ok == replies[1].ok and event.view["champion"] == 1
    assert event.people[0].view(game)["ruled"] is None
    (ruling,) = event.people[0].all_of(f"{event.path}/rulings")
    assert (ruling["by"], ruling["note"]) == ("director", "Agreed at the table.")
    assert travel.anyone.all_of(f"{event.path}/rulings?invite={event.invite}")[0]["note"] is None
    assert event.rule(game, STANDS, travel.operator).ok and event.view["champion"] == 0
    assert event.rule(game, VOID).problem == (403, "forbidden")
    assert event.rule(game, VOID, Event(travel.anyone).director).problem == (403, "forbidden")


def test_a_games_players_hear_of_each_ruling_once_and_read_it_with_the_game(travel):
    event = Event(travel.anyone).start()
    game, entries = event.play(), event.table()["entries"]
    cursors = [each.get("/v1/feed").ok["next"] for each in event.people]
    for _ in range(2):
        assert event.rule(game, forfeit(0), key="k").ok["by"] == "director"
    assert event.rule(game, STANDS).ok
    event.play_round(travel.wait)
    assert event.rule(game, forfeit(1), travel.operator, "Overruled.").ok
    for entry, (player, cursor) in enumerate(zip(event.people, cursors, strict=True)):
        notices = player.get(f"/v1/feed?after={cursor}").ok["items"]
        told = [(x["game"], x["tournament"]) for x in notices if x["type"] == "game_ruled"]
        assert told == [(game.rpartition("/")[2], event.id)] * (3 if entry in entries else 0)
        rulings = player.all_of(f"{game}/rulings")
        assert [(x["by"], x["effect"]) for x in rulings] == [
            ("director", forfeit(0)),
            ("director", STANDS),
            ("operator", forfeit(1)),
        ]
        assert [x["winners"] for x in rulings] == [[1], player.view(game)["winners"], [0]]
        notes = [*["Agreed at the table."] * 2, "Overruled."]
        assert [x["note"] for x in rulings] == (notes if entry in entries else [None] * 3)


def test_a_cancelled_table_can_be_made_void(travel):
    event = Event(travel.anyone).start()
    event.seat(1)
    assert event.people[2].delete(f"{(game := event.game())}/seats/me").ok
    assert event.table()["games"][0]["absent"] == [2]
    assert event.rule(game, VOID).ok
    assert (event.table()["points"], event.table()["games"][1]["entries"]) == (None, [0, 2])


def test_a_director_who_entered_leaves_it_all_to_the_operator(travel):
    event = Event(travel.anyone, count=3)
    event.enter(director := event.director)
    assert event.start().view["you"]["may_rule"] is False
    game = event.play(0)
    dispute = event.people[0].post(f"{game}/disputes", CLAIM).ok["id"]
    refused = [
        event.rule(game, VOID),
        director.delete(event.game(1)),
        director.delete(f"{event.path}/entries/0"),
        director.post(f"/v1/disputes/{dispute}/ruling", {"outcome": "rejected", "note": "No."}),
    ]
    assert {each.problem for each in refused} == {(403, "forbidden")}
    assert travel.operator.delete(f"{event.path}/entries/0").ok["entries"][0]["withdrawn"]


def test_a_director_hears_of_a_dispute_and_rules_but_cannot_bury_it(travel):
    event = Event(travel.anyone).start()
    cursor, game = event.director.get("/v1/feed").ok["next"], event.play()
    dispute = event.people[2].post(f"{game}/disputes", CLAIM).ok["id"]
    (notice,) = event.director.get(f"/v1/feed?after={cursor}").ok["items"]
    assert (notice["type"], notice["dispute"]) == ("dispute_opened", dispute)
    (listed,) = event.director.all_of(f"{event.path}/disputes")
    assert (listed["claim"], listed["evidence"]) == ("They had help.", None)
    assert event.people[1].all_of(f"{event.path}/disputes") == []
    asked, path = (
        {"outcome": "upheld", "note": "So they did.", "effect": forfeit(0)},
        "/v1/disputes",
    )
    for _ in range(2):
        (ruling,) = event.director.post(f"{path}/{dispute}/ruling", asked, key="k").ok["rulings"]
    assert (ruling["by"], ruling["note"]) == ("director", "So they did.")
    assert len(event.director.all_of(f"{event.path}/rulings")) == 1
    assert [each["id"] for each in travel.operator.all_of(path)] == [dispute]
    assert travel.operator.post(f"{path}/{dispute}/ruling", {"outcome": "rejected", "note": "x"}).ok
    assert event.director.post(f"{path}/{dispute}/ruling", asked).problem == (403, "forbidden")


@pytest.mark.parametrize("visibility", ["public", "private"])
def test_its_end_and_each_later_ruling_are_in_the_log(travel, visibility):
    event, expected = Event(travel.anyone, "knockout", 2, visibility=visibility), []
    event.finish(travel.wait)
    for by in (event.director, travel.operator, None):
        text = entry_for(event)
        digest = sha256(text.encode()).hexdigest()
        expected.append(text if visibility == "public" else f"private {digest}")
        assert sorted(entries_about(travel, event)) == sorted(expected)
        travel.archive_quiet_games()
        assert not by or event.rule(event.game(), VOID, by).ok
    travel.services.log.start_again()
    travel.services.log.enter_missing()
    assert sorted(entries_about(travel, event)) == sorted(expected)


@pytest.mark.parametrize(("break_seconds", "status"), [(None, "cancelled"), (30, "playing")])
def test_an_erased_director_leaves_no_text_and_strands_nobody(travel, break_seconds, status):
    event = Event(travel.anyone, name="Secret Cup", break_seconds=break_seconds).start()
    game = event.play()
    dispute = f"/v1/disputes/{event.people[2].post(f'{game}/disputes', CLAIM).ok['id']}"
    asked = {"outcome": "upheld", "note": "Secret note", "effect": STANDS}
    assert event.director.post(f"{dispute}/ruling", asked).ok
    paths = [event.path, f"{event.path}/rulings", dispute, "/v1/tournaments"]
    travel.run_the_archivist()
    assert all("Secret" in event.people[2].get(path).text for path in paths)
    assert event.director.delete("/v1/players/me").ok
    travel.run_the_archivist()
    assert not any("Secret" in event.people[2].get(path).text for path in paths)
    assert event.people[2].view(event.path)["status"] == status
