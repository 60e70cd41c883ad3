"""Tournaments in which everything that can happen does, at random, and what must hold in them.

The checks are written from the rules as a player would read them, and share no code with them.
"""

from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise
from math import ceil
from random import Random

from rummy_refusals import Refusal
from rummy_tournament import due, entries, results, rounds
from rummy_tournament.standings import champion, standings
from tests.support.tournaments import DIRECTOR, STANDS, VOID, Run, forfeit

FORMATS = ("swiss", "knockout", "round_robin")
HALF = Fraction(1, 2)


class Drawn(Run):
    def __init__(self, format, seed, most=65):
        rng = self.rng = Random(f"{format} {seed}")
        ruleset, seats = rng.choice([("gin", 2), ("canasta", 4)])
        if format != "round_robin" and rng.random() < 0.5:
            ruleset, seats = "five_hundred", rng.randint(3, 8)
        most = min(most, 31) if format == "round_robin" else most
        count = rng.randint(2, rng.choice([min(most, 6), min(most, 12), most]))
        asked = {"rounds": rng.randint(1, 8)} if format == "swiss" else {}
        super().__init__(format, count, ruleset=ruleset, seats=seats, **asked)
        self.trouble = rng.choice([0, 0.05, 0.15, 0.4])
        self.highest_score = rng.choice([1, 3, 100])
        self.rulings_left = 25

    def to_the_end(self):
        ratings = {f"p{x}": self.rng.randrange(5) for x in self.state.entered}
        self.do(rounds.start_round, DIRECTOR, ratings)
        assert list(self.state.seeds) == sorted(
            self.state.seeds, key=lambda x: (-ratings[f"p{x}"], x)
        )
        # A round needs a few games for each entry at the most, and there are under 32 rounds.
        for _ in range(32 * 8 * len(self.state.entries)):
            if self.state.is_over:
                break
            if self.rng.random() < self.trouble:
                self._interfere()
            elif self.state.open_games:
                self._end_a_game()
            else:
                assert due.next_round(self.state), "It waits, and nothing is due."
                self.do(rounds.start_by_clock, {})
        assert self.state.is_over
        for _ in range(3 if self.trouble else 0):
            self._rule()
        return self

    def _end_a_game(self):
        rng, state = self.rng, self.state
        game = state.game(rng.choice(list(state.open_games)))
        sides = range(len(game.entries))
        some = [side for side in sides if rng.random() < self.trouble]
        luck = rng.random()
        if some and luck < 0.4:
            self.cancel(game, *some)
        elif some and luck < 0.6:
            self.cancel(game, *sides, quit=some[:1])
        else:
            scores = [rng.randint(0, self.highest_score) for _ in state.terms.game.sides]
            stopped = game.is_stop_ordered or rng.random() < self.trouble / 4
            self.play(game, *scores, resigned=some, stopped=stopped)

    def _interfere(self):
        rng, state, luck = self.rng, self.state, self.rng.random()
        if state.has_ended or luck < 0.6:
            self._rule()
        elif luck < 0.7:
            self.do(entries.remove, DIRECTOR, rng.choice(state.seeds))
        elif luck < 0.78:
            self.withdraw(rng.choice(state.seeds))
        elif luck < 0.88 and state.open_games:
            self.do(results.stop, DIRECTOR, rng.choice(list(state.open_games)))
        elif luck < 0.885:
            self.do(rounds.cancel, DIRECTOR)
        else:
            self._enter_late()

    def _enter_late(self):
        is_allowed = self.state.terms.format == "swiss" and (
            self.state.round < ceil(self.state.terms.rounds / 2)
        )
        try:
            self.enter()
        except Refusal:
            assert not is_allowed
        else:
            assert is_allowed and self.state.seeds[-1] == len(self.state.entries) - 1

    def _rule(self):
        rng, before = self.rng, self.state
        tables = rng.choice([before.rounds[-1], before.rounds[-1], *before.rounds]).tables
        ended = [game for table in tables for game in table.games if game.summary]
        if not (ended and self.rulings_left):
            return
        self.rulings_left -= 1
        game = rng.choice(ended)
        side = rng.randrange(len(game.entries))
        effect = rng.choice([VOID, STANDS, forfeit(side) if game.was_dealt else VOID])
        by_operator = game.dropped or game.operator_rulings or rng.random() < 0.3
        (self.overrule if by_operator else self.rule)(game, effect)
        check_ruling(before, self.state, game, effect)

    def do(self, decide, *args):
        before, batch = self.state, super().do(decide, *args)
        for event in batch:
            if event.type == "round_paired":
                check_pairing(before, self.state, event)
            elif event.type == "table_scored":
                check_scores(self.state, event)
            elif event.type == "game_set":
                assert not any(before.entries[x].withdrawal for x in event.entries)
        if batch and before.status != "cancelled":
            check_progress(before, self.state)
        return batch


def still_in(state):
    entries = [x for x in state.seeds or state.entered if not state.entries[x].withdrawal]
    if state.terms.format == "knockout" and state.rounds:
        last = state.rounds[-1]
        won = [x.entry for table in last.tables for x in table.scores if x.goes_on]
        return [x for x in entries if x in won or x in last.byes]
    return entries


def check_pairing(before, after, paired):
    format, sides = after.terms.format, len(after.terms.game.sides)
    seated = [entry for table in paired.tables for entry in table]
    sizes, field = list(map(len, paired.tables)), still_in(before)
    assert min(sizes) >= 2 and max(sizes) <= sides and max(sizes) - min(sizes) <= 1
    assert len({*seated, *paired.byes}) == len(seated) + len(paired.byes)
    if format == "round_robin":
        assert set(field) <= {*seated, *paired.byes} and set(paired.byes) <= set(field)
        earlier = {table.entries for each in before.rounds for table in each.tables}
        assert earlier.isdisjoint(paired.tables)
        return
    assert sorted([*seated, *paired.byes]) == sorted(field)
    if sides > 2:
        assert not paired.byes and len(sizes) == ceil(len(field) / sides)
    elif format == "knockout" and paired.round == 1:
        assert (len(sizes) + len(paired.byes)).bit_count() == 1
    else:
        assert len(paired.byes) == len(field) % 2
    if format == "knockout":
        field.sort(key=after.seeds.index)
        assert list(paired.byes) == field[: len(paired.byes)]
        best = field[len(paired.byes) :][: len(sizes)]
        assert all(len(set(table) & set(best)) == 1 for table in paired.tables)
    elif sides == 2:
        check_swiss(before, paired, field)


def check_swiss(before, paired, field):
    tables = [table for each in before.rounds for table in each.tables]
    met = {frozenset(game.entries) for x in tables for game in x.games if game.was_dealt}
    if len(field) <= 12:

        def can_avoid(left):
            first, *rest = left
            options = (x for x in rest if {first, x} not in met)
            return any(len(rest) == 1 or can_avoid([y for y in rest if y != x]) for x in options)

        is_avoidable = can_avoid(field + [None] * (len(field) % 2))
        assert met.isdisjoint(map(frozenset, paired.tables)) == is_avoidable
    if len(field) > 2 * paired.round:
        # Everyone has met under half of the field, so nobody's bye can force a repeat.
        assert met.isdisjoint(map(frozenset, paired.tables))
        played = Counter(x.entry for t in tables for x in t.scores if not x.is_unplayed_win)
        points = {each.entry: each.points for each in standings(before)}
        if paired.byes and before.seeds:
            assert paired.byes == (min(reversed(field), key=lambda x: (-played[x], points[x])),)


def check_scores(state, scored):
    table = state.rounds[scored.round - 1].tables[scored.table]
    points = {x.entry: Fraction(x.points, state.terms.parts) for x in scored.scores}
    forfeits = {x.entry for x in scored.scores if x.forfeited}
    assert tuple(points) == table.entries
    assert all(points[x] == 0 for x in forfeits) and all(0 <= x <= 1 for x in points.values())
    assert sum(game.dropped == "void" for game in table.games) <= 1
    counted = [game for game in table.games if not game.dropped]
    is_plain = not any(
        game.effect or not (game.absent or (game.was_dealt and not game.summary.is_stopped))
        for game in counted
    )
    if is_plain and not any(game.effect for game in table.games):
        check_plain_scores(state, scored, table, counted, points)
    if state.terms.format == "knockout" and scored.round == state.round:
        going_on = {x.entry for x in scored.scores if x.goes_on}
        assert not going_on & forfeits and len(going_on) <= ceil(len(points) / 2)


def check_plain_scores(state, scored, table, counted, points):
    """A table at which no game was stopped or ruled on."""
    forfeits, finishes, margins = set(table.missed), {x: [] for x in table.entries}, Counter()
    for game in counted:
        forfeits |= set(game.absent)
        seats = dict(zip(game.entries, game.summary.seats, strict=False))
        for entry, seat in seats.items():
            finishes[entry].append(seat.score)
            margins[entry] += seat.score - max(x.score for x in seats.values() if x is not seat)
            forfeits |= {entry} if seat.resigned else set()
    for score in scored.scores:
        own = finishes[score.entry]
        others = [x for x in table.entries if x != score.entry]
        beaten = sum(
            1 if x in forfeits or own > finishes[x] else HALF * (own == finishes[x]) for x in others
        )
        share = 0 if score.entry in forfeits else Fraction(beaten) / len(others)
        assert (points[score.entry], score.margin) == (share, margins[score.entry])
        assert score.forfeited == (score.entry in forfeits)
        assert score.is_unplayed_win == (share == 1 and not own)
    dealt = sum(game.was_dealt for game in counted)
    assert dealt <= (3 if state.terms.format == "knockout" else 1)
    if state.terms.format == "knockout" and state.status != "cancelled":
        round = state.rounds[scored.round - 1]
        places = 1 if len(round.tables) == 1 and not round.byes else ceil(len(points) / 2)
        able = [x for x in state.seeds if x in set(points) - forfeits]
        able = [x for x in able if not state.entries[x].has_left]
        able.sort(key=finishes.get, reverse=True)
        assert {x.entry for x in scored.scores if x.goes_on} == set(able[:places])
        if len(able) > places and finishes[able[places - 1]] == finishes[able[places]]:
            assert dealt == 3


def check_ruling(before, after, game, effect):
    place = before.place_of(game.id)
    was, table = before.table_at(place), after.table_at(place)
    scores = {x.entry: x for x in table.scores}
    assert [[t.entries for t in x.tables] for x in before.rounds] == [
        [t.entries for t in x.tables] for x in after.rounds
    ]
    if game.dropped:
        assert table.scores == was.scores and len(table.games) == len(was.games)
    elif not before.is_in_progress(place.round):
        assert len(table.games) == len(was.games) and bool(scores) >= bool(was.scores)
    if game.dropped or game.is_playoff:
        return
    if effect == VOID:
        may_start_again = not any(each.dropped == "void" for each in was.games)
        if may_start_again and before.is_in_progress(place.round):
            assert after.game(game.id).dropped == "void"
            staying = [x for x in game.entries if not before.entries[x].withdrawal]
            assert len(staying) < 2 or (table.games[-1].entries, scores) == (tuple(staying), {})
        elif game.was_dealt or game == was.games[-1]:
            assert {2 * scores[x].points for x in game.entries} == {after.terms.parts}
    elif effect.type == "forfeit" and scores:
        assert scores[game.entries[effect.seat]].forfeited


def check_progress(before, after):
    """Rounds end when they should, and so do entries and the tournament."""
    if after.status != "cancelled" and after.rounds:
        last = after.rounds[-1]
        assert (last.ended_at is not None) == all(table.scores for table in last.tables)
        assert last.ended_at or after.open_games
        if last.ended_at and not before.has_ended:
            check_end_of_round(after)
    assert not before.has_ended or after.status == before.status


def check_end_of_round(state):
    format, count = state.terms.format, len(state.seeds)
    forfeits = [
        {x.entry for table in each.tables for x in table.scores if x.forfeited}
        for each in state.rounds[-2:]
    ]
    twice = forfeits[0] & forfeits[1] if state.round > 1 else set()
    out = forfeits[-1] if format == "knockout" else twice
    for number, entry in enumerate(state.entries):
        assert entry.withdrawal or number not in out
        assert entry.withdrawal != ("forfeits", state.round) or number in out
    last = {"swiss": state.terms.rounds, "round_robin": count - 1 + count % 2}.get(format)
    assert (state.status == "finished") == (state.round == last or len(still_in(state)) < 2)
    if format == "round_robin" and state.round == last:
        met = [tuple(sorted(table.entries)) for each in state.rounds for table in each.tables]
        assert sorted(met) == list(combinations(range(count), 2))


def check_standings(state):
    tables = [table for each in state.rounds for table in each.tables]
    byes = Counter(entry for each in state.rounds for entry in each.byes)
    scores = {x: [] for x in state.seeds}
    for table in tables:
        for score in table.scores:
            scores[score.entry].append((score, [x for x in table.entries if x != score.entry]))
    points = {
        entry: byes[entry] + Fraction(sum(x.points for x, _ in own), state.terms.parts)
        for entry, own in scores.items()
    }
    listed = standings(state)
    assert sorted(each.entry for each in listed) == sorted(state.seeds)
    for each in listed:
        own = scores[each.entry]
        opponents = byes[each.entry] * points[each.entry] + sum(
            points[x.entry] if x.is_unplayed_win else sum(map(points.get, others)) / len(others)
            for x, others in own
        )
        assert (each.points, each.opponents) == (points[each.entry], opponents)
        assert each.forfeits == sum(x.forfeited for x, _ in own)
        assert each.margin == sum(x.margin for x, _ in own)
    merits = [(x.reached or 0, x.points, x.opponents, -x.forfeits, x.margin) for x in listed]
    assert all(better >= worse for better, worse in pairwise(merits))
    assert [x.rank for x in listed] == [merits.index(x) + 1 for x in merits]
    if champion(state) is not None:
        assert champion(state) == listed[0].entry and listed[1].rank == 2
