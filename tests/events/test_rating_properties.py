"""What must hold of ratings at any table, whoever wins, ties or leaves."""

from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from rummy_events.projections.bradley_terry import Skill
from rummy_events.projections.rating_changes import Changes, PlayerRating, apply
from rummy_events.projections.skill import after_a_game
from rummy_game import absence
from rummy_game.commands import Discard, DrawStock, Resign
from rummy_game.results import Effect, Result
from rummy_game.rulesets import RULESETS, rules_of
from rummy_game.table import Attendance
from tests.support.ratings import ended, placed, placing_at
from tests.support.tables import Table

ABSENT = {"attendance": Attendance(turns=3, missed=2)}
BOT = {"player": None, "bot": "easy"}
TABLES = [(name, seats) for name, ruleset in RULESETS.items() for seats in ruleset.seats]


def left(turns):
    return {"resigned": True, "attendance": Attendance(turns=9, turns_at_resigning=turns)}


@pytest.mark.parametrize(
    ("table", "places"),
    [
        (ended("straight", 10, 500, 40, 40, winners=(1,)), [3, 0, 1, 1]),
        (ended("basic", 10, 500, 40, 10, winners=(0, 3)), [0, 3, 2, 0]),
        (ended("basic", {"resigned": True}, 90, ABSENT, 50, winners=(3,)), [None, 1, None, 0]),
        (ended("basic", BOT, 90, 50, winners=(0,)), [1, 0]),
        (ended("basic", BOT, 90, 90, winners=(0,)), [None, None]),
        (ended("basic", BOT, 90, 90, {**BOT, "score": 99}, winners=(0,)), [0, 0]),
        (ended("basic", BOT, 90, winners=(0,)), []),
        (ended("basic", 1, 2, stopped_by="operator"), []),
        (ended("basic", 1, 2, stopped_by="clock"), [None, None]),
    ],
)
def test_people_are_placed_by_their_results(table, places):
    assert list(placing_at(table).places.values()) == places


@pytest.mark.parametrize(
    ("table", "seat", "winners"),
    [
        (ended("straight", 500, 10, 40, 0, winners=(0,)), 0, (2,)),
        (ended("straight", 500, 10, 40, 0, winners=(0,)), 2, (0,)),
        (ended("basic", 5, 5, 9, winners=(0, 1)), 0, (1,)),
        (ended("basic", 5, 9, 9, winners=(0,)), 0, (1, 2)),
        (ended("basic", 5, left(4), 90, winners=(0,)), 0, (2,)),
        (ended("basic", 5, left(4), winners=(0,)), 0, (1,)),
        (ended("indian", 5, {"eliminated_in": 1}, {"score": 500}, winners=(0,), hand=2), 0, (2,)),
        (ended("canasta", 9, 5, 9, 5, winners=(0, 2)), 2, (1, 3)),
        (ended("canasta", 9, 0, 9, left(4), winners=(0, 2)), 2, (1,)),
    ],
)
def test_after_a_forfeit_the_best_of_the_others_wins(table, seat, winners):
    assert Result.of(table).ruled(Effect("forfeit", seat)).winners == winners


def drawn_end(ruleset, count, rng):
    """Any way in which a game could end, with ties, bots and leavers."""
    table = ended(ruleset, *[0] * count, hand=3)
    rules, seats = rules_of(table.setup), list(table.seats)
    for side in rules.sides(count):
        score = rng.randrange(3)
        for seat in side:
            how = rng.choice([{}, {}, {}, BOT, ABSENT, left(rng.randrange(5))])
            seats[seat] = replace(seats[seat], score=score, **how)
    table = replace(table, seats=tuple(seats), sides=rules.sides(count) * rules.has_partners)
    return replace(table, winners=rules.finish.winners(table, absence.may_win(table)))


def drawn_skill(rng):
    return rng.choice([Skill(), Skill(rng.uniform(-40, 90), rng.uniform(0.3, 9), 7)])


@pytest.mark.parametrize(("ruleset", "count"), TABLES)
def test_losers_fall_and_a_sole_winner_never_does(ruleset, count):
    rng, seen = Random(f"{ruleset} {count}"), set()
    for _ in range(120):
        table = drawn_end(ruleset, count, rng)
        people = {number: seat.player for number, seat in enumerate(table.seats) if seat.player}
        before = {player: drawn_skill(rng) for player in people.values()}
        if len(set(map(table.side_of, people))) < 2:
            assert placing_at(table).places == {}
            continue
        after = before | after_a_game(before, placing_at(table))
        worst = (max if rules_of(table.setup).finish.lowest_wins else min)(table.scores)
        stayed = absence.played_through(table)
        for number, player in people.items():
            was, now, won = before[player], after[player], number in table.winners
            others = [table.seats[x] for x in people if x not in table.side_of(number)]
            is_last = table.scores[number] == worst and len(stayed) == count and not won
            if is_last or (number not in stayed and not (won and table.is_uncontested)):
                assert now.hundredths < was.hundredths and now.mu < was.mu
                seen.add("loss")
            elif all(x.resigned and x.attendance.turns_at_resigning < 3 for x in others):
                assert now == was
            elif won and set(table.winners) <= set(table.side_of(number)):
                assert now.value >= was.value and now.mu >= was.mu and now.games == was.games + 1
                seen.add("win")
    assert seen == {"loss", "win"}


def test_those_who_share_last_place_each_lose_as_if_the_others_were_not_there():
    before = {"won": Skill(30, 3), "weak": Skill(10, 2), "strong": Skill(40, 2)}
    together = after_a_game(before, placed({"won": 0, "weak": 1, "strong": 1}))
    for loser in ("weak", "strong"):
        assert together[loser] == after_a_game(before, placed({"won": 0, loser: 1}))[loser]


def test_five_who_drop_and_share_last_place_lose():
    table = ended("indian", 0, *[20] * 5, winners=(0,))
    after = after_a_game({x.player: Skill() for x in table.seats}, placing_at(table))
    assert [after[f"p{seat}"].hundredths for seat in range(1, 6)] == [-183] * 5


def test_where_a_loss_would_raise_the_rating_sigma_stays():
    before = {"new": Skill(25, 9), "champion": Skill(60, 1)}
    after = after_a_game(before, placed({"champion": 0, "new": 1}))["new"]
    assert after.sigma == 9 and 24 < after.mu < 25


def test_a_shared_win_beats_third_place_and_nobody_gains_by_deserting():
    new = after_a_game(dict.fromkeys("abcd", Skill()), placed({"a": 0, "b": 0, "c": 2, "d": None}))
    assert new["a"].mu == new["b"].mu > new["c"].mu > new["d"].mu
    before = {"weak": Skill(15, 8), "strong": Skill(35, 2)}
    after = after_a_game(before, placed(dict.fromkeys(before)))
    assert all(after[each].hundredths < before[each].hundredths for each in before)


@pytest.mark.parametrize(("turns", "is_a_walkover"), [(2, True), (3, False)])
def test_the_turns_that_a_bot_plays_for_a_leaver_are_not_theirs(turns, is_a_walkover):
    table = Table("basic", 3, rated=True)

    def go_round():
        for _ in range(3):
            table.play(DrawStock())
            table.play(Discard(table.view().cards[0]))

    for _ in range(turns):
        go_round()
    table.play(Resign(), seat=1)
    go_round()
    table.play(Resign(), seat=2)
    seats = (*table.table.seats[:2], replace(table.table.seats[2], **BOT))
    assert table.table.seats[1].attendance.turns == turns + 1
    assert placing_at(replace(table.table, seats=seats)).is_a_walkover == is_a_walkover


@pytest.mark.parametrize(("ruleset", "count"), [("basic", 2), ("basic", 5), ("canasta", 4)])
def test_a_void_takes_back_all_that_a_game_and_its_rulings_did_but_for_sigma(ruleset, count):
    rng = Random(count)
    for _, first in product(range(20), (None, Effect("forfeit", 0))):
        table, changes = drawn_end(ruleset, count, rng), Changes()
        start = {
            x.player: PlayerRating(drawn_skill(rng), {"p0": 2}) for x in table.seats if x.player
        }
        ratings = dict(start)
        for effect in (None, first, Effect("void")):
            sigmas = [each.skill.sigma for each in ratings.values()]
            new, changes = apply(ratings, placing_at(table, effect), changes)
            ratings |= new
        assert [each.skill.sigma for each in ratings.values()] == sigmas
        for player, was in start.items():
            now = ratings[player]
            assert now.skill.mu == pytest.approx(was.skill.mu, abs=1e-12)
            assert (now.skill.games, now.opponents) == (was.skill.games, was.opponents)
            assert changes.display.get(player, 0) == now.skill.display - was.skill.display


def ruled_on(table, *effects):
    """The ratings of newcomers after the game, and after each ruling."""
    ratings, changes = {seat.player: PlayerRating() for seat in table.seats}, Changes()
    for effect in (None, *effects):
        new, changes = apply(ratings, placing_at(table, effect), changes)
        yield (ratings := ratings | new)


def test_a_forfeit_by_whoever_came_last_changes_nothing():
    played, ruled = ruled_on(ended("basic", 0, 50, winners=(0,)), Effect("forfeit", 1))
    assert played == ruled and played["p1"].skill.display == 1427


def test_rulings_back_and_forth_raise_nobody():
    effects = [Effect("void"), Effect("stands"), Effect("forfeit", 0), Effect("stands")] * 2
    played, *ruled = ruled_on(ended("basic", 0, 50, winners=(0,)), *effects)
    assert {x.skill.sigma for ratings in ruled for x in ratings.values()} == {
        played["p0"].skill.sigma
    }
    assert ruled[2]["p0"].skill.display < 1500 < ruled[2]["p1"].skill.display
    assert ruled[-1]["p1"].skill.display == ruled[1]["p1"].skill.display < 1500
