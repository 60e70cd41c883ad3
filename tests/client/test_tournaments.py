"""Entering, playing, following and directing a tournament with the Python client."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from rummy_client import ClientError, Refused
from rummy_game.commands import Resign
from rummy_tournament.events import SeatSummary, Summary, TournamentCreated, TournamentFinished
from rummy_tournament.results import record
from tests.support.clients import idle, new_app, resign, resign_together
from tests.support.contests import QUICK, damage, dealt, field, game_of, play_all, verified
from tests.support.servers import eventually
from tests.support.threads import in_background, results

pytestmark = pytest.mark.slow


def test_programs_play_a_whole_swiss_with_byes_and_leave_the_feed_alone(sign_up):
    tournament, clients, entries = field(sign_up, 3)
    assert list(clients[0].feed(0)) == []
    playing = [in_background(play_all, entry, resign) for entry in entries]
    tournament.start_round()
    played = results(playing)
    assert sorted(map(len, played)) == [1, 1, 2]
    assert all(result.is_proved for each in played for result in each)
    view = tournament.wait_for_end()
    assert view.status == "finished" and tournament.standings() == view.standings
    assert json.loads(entries[0].receipts_file.read_text())[0]["hash"] == view.receipt.hash
    assert [entry.number for entry in entries] == [0, 1, 2]
    events = [each.event for each in tournament.events()]
    assert isinstance(events[0], TournamentCreated) and events[-1] == TournamentFinished()
    notice = next(each for each in clients[0].feed(20) if each.type == "tournament_ended")
    assert notice.game == notice.tournament == tournament.id
    report = entries[1].verify()
    assert (report.verdict, report.complete, len(report.games)) == ("sound", True, 2)
    assert [each.points for each in report.standings] == [each.points for each in view.standings]
    said = verified(entries[2].export(), entries[2].receipts_file, *clients[2].server_keys)
    assert (said["verdict"], said["receipts"][0]["standing"]) == ("sound", "confirmed")


def test_an_entry_is_found_by_id_link_or_view_and_entering_again_is_no_error(sign_up):
    director, ada = sign_up("Director"), sign_up("Ada")
    soon = datetime.now(UTC) + timedelta(days=1)
    made = director.tournaments.create("knockout", "gin", name="Cup\u00e9", starts_at=soon)
    with pytest.raises(Refused, match="not_found"):
        ada.enter(made.id)
    with pytest.raises(ClientError, match="not a tournament's id or link"):
        ada.enter("0123456789abcdef")
    view = ada.tournaments.open(made.link).look()
    for given in ([view, made.invite], [f" <{made.link}>.\n"], [made.id]):
        assert ada.enter(*given).number == 0
    (listed,) = eventually(lambda: list(ada.tournaments.find("open", player="me")))
    assert (listed.id, listed.name) == (made.id, "Cup\u00e9")
    entry = ada.enter(made.id)
    assert entry.withdraw().entries[0].withdrawn == "player" and list(entry.seats()) == []
    assert ada.enter(made.link).number == 1
    assert made.cancel().status == made.cancel().status == "cancelled"
    assert list(ada.enter(made.id).seats()) == []


def test_a_restarted_program_checks_the_game_that_ended_and_goes_on(sign_up):
    tournament, _, entries = field(sign_up, 2)
    tournament.start_round()
    theirs = entries[1].seats()
    own, other = dealt(entries[0].seats(), theirs)
    own.close()
    assert other.send(Resign())
    other = next(theirs)
    again = sign_up("Player 0").enter(tournament.id).seats()
    assert next(again).play(idle).has_won
    assert all(each.is_proved for each in resign_together([next(again), other]))
    assert list(again) == list(theirs) == []


def test_a_stopped_game_a_cancelled_table_and_a_cancelled_tournament_accuse_nobody(sign_up):
    tournament, _, entries = field(sign_up, 2, rounds=3)
    tournament.start_round()
    tables = [entry.seats() for entry in entries]
    seats = dealt(*tables)
    tournament.stop(seats[0].game_id)
    assert [x.play(idle).table.stopped_by for x in seats] == ["host", "host"]
    waiting = next(tables[0])
    assert waiting.game_id == f"{tournament.id}_1_0_1"
    tournament.stop(waiting.game_id)
    assert waiting.play(idle).table.status == "cancelled"
    seats = [next(each) for each in tables]
    assert [x.game_id for x in seats] == [f"{tournament.id}_2_0_0"] * 2
    tournament.cancel()
    assert [x.play(idle).table.status for x in seats] == ["cancelled"] * 2
    assert [list(each) for each in tables] == [[], []]


def test_the_seats_end_for_one_who_is_knocked_out_but_not_before_a_ruling_could_save_them(sign_up):
    tournament, _, entries = field(sign_up, 3, "knockout", break_seconds=None)
    tournament.start_round()
    tables = [entry.seats() for entry in entries[1:]]
    game = game_of(tournament)
    winner, loser = dealt(*tables)
    assert loser.send(Resign()) and winner.play(idle).has_won and loser.play(idle)
    waiting = [in_background(list, tables[0]), in_background(next, tables[1])]
    eventually(lambda: tournament.look().rounds[0].ended_at)
    tournament.rule(game, "forfeit", "Seen cheating.", seat=winner.view.seat)
    tournament.rule(game, "void", "Or perhaps not.")
    tournament.rule(game, "forfeit", "Yes, after all.", seat=winner.view.seat)
    tournament.start_round()
    left, final = results(waiting)
    assert left == [] and final.game_id == game_of(tournament)
    assert tournament.remove(2).status == tournament.remove(2).status == "finished"
    assert final.play(idle).table.status == "cancelled"


def test_those_who_came_prove_the_table_that_is_set_again_with_a_bot(sign_up):
    tournament, _, entries = field(sign_up, 3, rounds=1, seats=3, options={"hands": 3})
    tournament.start_round()
    tables = [entry.seats() for entry in entries[:2]]
    first = next(tables[0])
    entries[2].withdraw()
    assert first.play(idle).table.status == "cancelled"
    played = results([in_background(lambda x=x: next(x).play(resign)) for x in tables])
    assert [each.table.seats[2].bot for each in played] == ["medium"] * 2
    assert all(each.report.verdict == "sound" for each in played)
    assert list(entries[2].seats()) == []


def test_partners_enter_together_and_sit_together(sign_up):
    tournament = sign_up("Director").tournaments.create("knockout", "canasta", seats=4)
    ada, bob, cy, di = map(sign_up, ["Ada", "Bob", "Cy", "Di"])
    first = ada.enter(tournament.link, partners=[bob.player_id])
    assert first.number is None and list(first.seats(timeout=0)) == []
    with pytest.raises(Refused, match="invalid_request"):
        ada.enter(tournament.id, partners=["mistyped"])
    others = [(bob, ada), (cy, di), (di, cy)]
    entries = [first, *(x.enter(tournament.link, partners=[y.player_id]) for x, y in others)]
    with pytest.raises(ClientError, match=f"is with {bob.player_id}, and not"):
        ada.enter(tournament.id, partners=[cy.player_id])
    tournament.start_round()
    seats = dealt(*(entry.seats() for entry in entries))
    assert [seat.view.seat % 2 for seat in seats] == [0, 0, 1, 1]
    tournament.stop(seats[0].game_id)
    assert all(seat.play(idle).report.verdict == "sound" for seat in seats)


def test_a_deserted_rated_game_does_not_keep_the_player_from_the_next_round(traveller, travel):
    tournament, clients, entries = field(traveller, 2, rated=True, turn_seconds=10)
    tournament.start_round()
    for seat in dealt(*(entry.seats() for entry in entries)):
        seat.close()
    while not (stops_at := clients[0].look(seat.game_id).stops_at):
        travel.wait(10)
    travel.until(stops_at)
    assert clients[0].look(seat.game_id).status == "playing"
    with next(traveller("Player 0").enter(tournament.id).seats()) as fresh:
        assert fresh.game_id == f"{tournament.id}_2_0_0"


def test_the_seats_end_for_one_who_was_withdrawn_for_not_coming(traveller, travel):
    tournament, *_ = field(traveller, 3, rounds=5, break_seconds=None)
    for _ in range(2):
        tournament.start_round()
        travel.wait(0)
        travel.wait(120)
    view = tournament.look()
    (absent,) = [each.entry for each in view.entries if each.withdrawn == "forfeits"]
    assert tournament.start_round().status == "playing"
    assert list(traveller(f"Player {absent}").enter(tournament.id).seats()) == []


def test_those_who_tie_sit_down_for_a_playoff(traveller, travel):
    tournament, _, entries = field(traveller, 2, "knockout")
    tournament.start_round()
    tables = [entry.seats() for entry in entries]
    first = dealt(*tables)[0].game_id
    # No play ties whatever the cards are, so the tournament is simply told that this game did.
    level = Summary(first, 1, "", tuple(SeatSummary(x, True, True, False, 3, 0) for x in (0, 1)))
    travel.services.tournaments.change(tournament.id, lambda state: record(state, level))
    played = resign_together([next(each) for each in tables])
    (table,) = tournament.look().rounds[0].tables
    assert table.games[1].playoff and played[0].table.id == table.game and played[0].is_proved


def test_an_export_with_a_damaged_game_is_saved_and_does_not_pass(traveller, travel):
    tournament, _, entries = field(traveller, 2)
    tournament.start_round()
    damage(travel, game := dealt(*(entry.seats() for entry in entries))[0].game_id)
    with next(entries[0].seats()) as again:
        assert again.game_id == game_of(tournament) != game
    assert entries[0].verify().verdict != "sound"


def test_an_app_directs_and_plays_a_tournament_from_its_feed(server, tmp_path):
    app = new_app(server, tmp_path, secret="s" * 32)
    assert list(app.feed(0)) == []
    tournament = app.tournaments.create("swiss", "basic", rounds=1, **QUICK)
    for user in ("ada", "bob"):
        app.player(user, user).enter(tournament.link)
    tournament.start_round()
    told, proved = set(), []
    for notice in app.feed(30):
        assert notice.tournament == tournament.id
        if not (seat := app.seat_of(notice)):
            told.add((notice.type, app.user_of(notice), notice.round))
        elif notice.type == "game_ended":
            proved.append(seat.result().is_proved)
            if len(proved) == 1:
                seat.dispute("I was robbed.")
        else:
            seat.play_turn(resign)
        if (len(told), len(proved)) == (5, 2):
            break
    assert proved == [True, True] and told == {
        ("round_ended", None, 1),
        ("dispute_opened", None, None),
        *(("tournament_ended", user, None) for user in ("ada", "bob", None)),
    }
    (dispute,) = eventually(tournament.disputes)
    tournament.rule_on_dispute(dispute["id"], "upheld", "So you were.", "void")
    assert [each.points for each in tournament.standings()] == [0.5, 0.5]
    assert tournament.verify().verdict == "sound"
