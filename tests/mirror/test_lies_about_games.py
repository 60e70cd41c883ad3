"""Games that are dropped, altered or ruled on."""

import pytest

from tests.support.api import seat_people
from tests.support.exports import first, receipt_for, resealed
from tests.support.lying_proxy import problem
from tests.support.mirrors import Ended, end, ended_game, proved

pytestmark = pytest.mark.slow


@pytest.fixture
def export(anyone, games):
    """That of the first game, without its proof."""
    file = anyone.get(f"/v1/games/{games[0].id}/export").ok
    return {name: file[name] for name in ("format", "events", "receipt")}


def signed_again(events, log):
    file = resealed(events)
    return {**file, "receipt": receipt_for(file["events"][-1], log.private_key)}


def with_another_name(file, log):
    first(file, "seat_taken")["data"]["player"] = "f" * 16
    return signed_again(file["events"], log)


def with_a_short_stock(file, log):
    first(file, "hand_dealt")["data"]["stock_count"] -= 1
    return signed_again(file["events"], log)


def edited(file, _):
    first(file, "seat_taken")["data"]["player"] = "f" * 16
    return file


def cut_short(file, log):
    return signed_again([x for x in file["events"] if x["last"] < len(file["events"])], log)


def of_a_newer_release(file, log):
    file["events"][-1]["type"] = "game_postponed"
    return signed_again(file["events"], log)


LIES = {
    "dropped": (lambda *_: problem(404, "not_found"), "MISSING"),
    "damaged": (lambda *_: problem(409, "game_damaged"), "MISSING"),
    "edited": (edited, "FAULTY"),
    "rewritten": (with_another_name, "NOT THE ONE ENTERED"),
    "cut short": (cut_short, "NOT THE ONE ENTERED"),
    "made unreadable": (of_a_newer_release, "NOT THE ONE ENTERED"),
}


def test_only_new_games_are_fetched_until_a_recheck(log, mirror, games):
    for game in games:
        log.enter(game)
        mirror.run()
        assert log.asked_for("/export") == [f"/v1/games/{game.id}/export"]
    assert mirror.export(games[1].id)["receipt"] == games[1].receipt
    assert "holds 3 games, of which this run saved 3" in mirror.run("--recheck").said


@pytest.mark.parametrize(("lie", "label"), LIES.values(), ids=LIES)
def test_a_wrong_game_is_named_in_each_run_until_it_is_right(
    log, mirror, games, export, lie, label
):
    log.enter(*games)
    log.give(games[0].id, lie(export, log))
    for _ in range(2):
        (line,) = mirror.run("--accept-loss", code=1).lines(label)
        assert games[0].id in line
    assert proved(*mirror.evidence(label)) == [(0, log.entries[0])]
    assert mirror.games() == {games[1].id, games[2].id}
    log.give(games[0].id, None)
    assert mirror.run().lines("CLEARED") and len(mirror.games()) == 3


@pytest.mark.parametrize(("lie", "label"), LIES.values(), ids=LIES)
def test_a_recheck_finds_it_and_keeps_the_good_copy(log, mirror, games, export, lie, label):
    log.enter(games[0])
    mirror.run()
    good = mirror.export(games[0].id)
    log.give(games[0].id, lie(export, log))
    mirror.run()
    assert mirror.run("--recheck", code=1).lines(label) == mirror.run(code=1).lines(label) != []
    assert mirror.export(games[0].id) == good


def test_another_game_will_not_do(log, mirror, games, export):
    log.enter(games[1])
    log.give(games[1].id, export)
    assert games[1].id in mirror.run(code=1).lines("NOT THE ONE ENTERED")[0]


@pytest.mark.parametrize(
    ("lie", "label"), [(with_a_short_stock, "FAULTY"), (cut_short, "NOT THE ONE ENTERED")]
)
def test_a_bad_game_is_found_even_if_it_is_the_one_entered(log, mirror, export, lie, label):
    receipt = (file := lie(export, log))["receipt"]
    log.enter(Ended(receipt["game"], [], receipt))
    log.give(receipt["game"], file)
    assert receipt["game"] in mirror.run(code=1).lines(label)[0]
    assert mirror.evidence(label)[0]["export"] == file


def test_a_game_of_a_newer_release_is_left_for_later(log, mirror, games, export):
    file = of_a_newer_release(export, log)
    log.enter(Ended(games[0].id, [], file["receipt"]), *games[1:])
    log.give(games[0].id, file)
    log.give(games[1].id, problem(503, "too_new"))
    for _ in range(2):
        assert len(mirror.run(code=2).lines("UNFINISHED")) == 2
    assert mirror.games() == {games[2].id}


def test_a_game_that_goes_missing_with_a_restore_is_a_loss(log, mirror, games):
    def restore():
        log.origin, log.entries = "rummy/second", []
        return problem(404, "not_found")

    log.enter(games[0])
    log.give(games[0].id, restore)
    assert "new id" in mirror.run(code=2).said
    assert games[0].id in mirror.run(code=1).lines("LOST")[0]
    mirror.run("--accept-loss")


def test_a_lost_game_can_end_again(log, mirror, games, export):
    log.enter(games[0])
    mirror.run()
    for event in export["events"]:
        event["at"] = (
            "2100-01-01T00:00:00.000Z" if event["last"] == len(export["events"]) else event["at"]
        )
    again = signed_again(export["events"], log)
    log.origin, log.entries = "rummy/second", []
    log.enter(Ended(games[0].id, [], again["receipt"]))
    log.give(games[0].id, again)
    mirror.run("--accept-loss")
    assert mirror.export(games[0].id) == again
    assert mirror.evidence("LOST")[0]["export"]["receipt"] == games[0].receipt


def rule(log, game, *effects):
    receipt = game.receipt
    log.entries += [f"ruling {game.id} {receipt['hash']} {each}".encode() for each in effects]


def with_rulings(export, *effects):
    at = "2100-01-01T00:00:00.000Z"
    return {**export, "rulings": [{"at": at, "effect": {"type": each}} for each in effects]}


def test_the_kept_game_gains_its_rulings_which_may_repeat_or_be_newer(log, mirror, games, export):
    log.enter(games[0])
    mirror.run()
    rule(log, games[0], "void", "stands", "void")
    log.give(games[0].id, ruled := with_rulings(export, "void", "stands", "void", "stands"))
    mirror.run()
    assert mirror.export(games[0].id) == ruled


@pytest.mark.parametrize("shown", [(), ("stands",), ("void",), ("stands", "void")])
def test_rulings_that_contradict_the_log(log, mirror, games, export, shown):
    log.enter(games[0])
    rule(log, games[0], "void", "stands")
    log.give(games[0].id, with_rulings(export, *shown))
    assert "entered as void, stands" in mirror.run(code=1).lines("NOT THE ONE ENTERED")[0]


def test_a_ruling_on_another_end_of_the_game(log, mirror, games, export):
    log.enter(games[0])
    log.entries.append(f"ruling {games[0].id} {'0' * 64} void".encode())
    log.give(games[0].id, with_rulings(export, "void"))
    assert "another hash" in mirror.run(code=1).lines("NOT THE ONE ENTERED")[0]


def test_a_private_game_is_kept_for_its_player_and_missed_when_it_goes(log, mirror, anyone):
    own, other = ended_game(anyone, "private"), ended_game(anyone, "private")
    log.enter(own, other, is_public=False)
    mirror.run()
    assert not mirror.games("private")
    token = "--token", own.people[0].token
    said = mirror.run(*token).said
    assert (mirror.games(), mirror.games("private")) == (set(), {own.id})
    for name in ("private", "mirror.sqlite"):
        assert not (mirror.folder / name).stat().st_mode & 0o077
    log.asked_for("")
    mirror.run(*token)
    assert not log.asked_for("/v1/games")

    log.give(own.id, problem(404, "not_found", f"Nothing for {token[1]}."))
    mirror.run("--recheck")
    mirror.run("--recheck", "--token", other.people[0].token)
    said += (ran := mirror.run("--recheck", *token, code=1)).said
    assert own.id in ran.lines("MISSING")[0]
    saved = b"".join(file.read_bytes() for file in mirror.folder.rglob("*") if file.is_file())
    assert token[1] not in said and token[1].encode() not in saved


def test_a_private_game_must_match_its_entry(log, mirror, anyone):
    own = ended_game(anyone, "private")
    log.enter(own._replace(receipt={**own.receipt, "hash": "0" * 64}), is_public=False)
    assert own.id in mirror.run("--token", own.people[0].token, code=1).lines("NOT ENTERED")[0]


def test_a_recheck_finds_a_private_game_that_a_frozen_log_leaves_out(mirror, anyone):
    game, people = seat_people(anyone, 2, visibility="private", turn_seconds=None)
    mirror.run(*(token := ("--token", people[0].token)))
    own = end(game, people)
    assert own.id in mirror.run("--recheck", *token, code=1).lines("NOT ENTERED")[0]
