"""A tournament on the pure rules, whose games end as the test says."""

from fractions import Fraction
from random import Random

import pytest

from rummy_game.results import Effect
from rummy_refusals import Refusal
from rummy_tournament import entries, results, rounds, terms
from rummy_tournament.events import SeatSummary, Summary
from rummy_tournament.evolve import begin, evolve
from rummy_tournament.replay import decide_again
from rummy_tournament.standings import standings

NOW = "2026-03-01T10:15:00.000Z"
DIRECTOR, ID = "director", "t0123456789abcdef"
VOID, STANDS = Effect("void"), Effect("stands")


def forfeit(seat):
    return Effect("forfeit", seat)


def refusal(decide, *args):
    with pytest.raises(Refusal) as refused:
        decide(*args)
    return refused.value.code


class Run:
    """Entry 3 is the player `p3`, with the partner `q3` where there are partners."""

    def __init__(self, format, count=0, *, ruleset="basic", seats=2, audited=True, **asked):
        if format == "swiss":
            asked.setdefault("rounds", 3)
        asked = terms.NewTournament(format, ruleset, seats, **asked)
        self.batches = [terms.create(DIRECTOR, asked, NOW)]
        self.state = begin(ID, self.batches[0][0])
        self._audited, self._rulings = audited, {}
        for _ in range(count):
            self.enter()

    def do(self, decide, *args):
        """Each decision is also made again, as an auditor would."""
        batch = decide(self.state, *args)
        if batch:
            assert not self._audited or decide_again(self.state, batch) == batch
            self.batches.append(batch)
        for event in batch:
            self.state = evolve(self.state, event, NOW)
        return batch

    def refusal(self, decide, *args):
        return refusal(decide, self.state, *args)

    def enter(self):
        number = len(self.state.entries)
        if len(self.state.terms.game.sides[0]) == 1:
            return self.do(entries.enter, f"p{number}")
        self.do(entries.enter, f"p{number}", [f"q{number}"])
        return self.do(entries.enter, f"q{number}", [f"p{number}"])

    def withdraw(self, entry):
        return self.do(entries.withdraw, f"p{entry}")

    def start(self, **ratings):
        self.do(rounds.start_round, DIRECTOR, ratings)
        return self

    @property
    def tables(self):
        return [table.entries for table in self.state.rounds[-1].tables]

    @property
    def byes(self):
        return self.state.rounds[-1].byes

    @property
    def standings(self):
        return {each.entry: each for each in standings(self.state)}

    def table(self, number=0, round=None):
        return self.state.rounds[(round or self.state.round) - 1].tables[number]

    def game(self, table=0, round=None):
        return self.table(table, round).games[-1]

    def points(self, table=0, round=None):
        parts = self.state.terms.parts
        return [Fraction(each.points, parts) for each in self.table(table, round).scores]

    def play(self, game, *scores, resigned=(), stopped=False):
        """The scores are by side, and the highest wins. Any bots get 0."""
        sides = self.state.terms.game.sides
        scores = [*scores, *[0] * (len(sides) - len(scores))]
        best = max((x for side, x in enumerate(scores) if side not in resigned), default=None)
        seats = {}
        for side, score in enumerate(scores):
            stayed = side not in resigned
            won = stayed and score == best and not stopped
            seats |= dict.fromkeys(
                sides[side], SeatSummary(side, won, stayed, not stayed, 2, score)
            )
        return self._end(game, seats=tuple(seats[x] for x in sorted(seats)), is_stopped=stopped)

    def play_round(self):
        """At each table, the entries finish in the order of their numbers."""
        for game in map(self.state.game, list(self.state.open_games)):
            self.play(game, *(100 - entry for entry in game.entries))
        return self

    def cancel(self, game, *unseated, quit=()):
        return self._end(game, unseated=unseated, quit=tuple(quit))

    def rule(self, game, effect):
        return self.do(results.rule, DIRECTOR, game.id, effect)

    def overrule(self, game, effect):
        """As the operator."""
        rulings = self._rulings[game.id] = [*self._rulings.get(game.id, []), effect]
        return self.do(results.record, self.state.game(game.id).summary, rulings)

    def _end(self, game, **how):
        return self.do(results.record, Summary(game.id, 9, "0" * 64, **how))


def swiss_rounds(count, seats, rounds, *, ties=0.05, seed=0, **asked):
    """The run as it stands before each round is paired, and at the end. Better seeds win more."""
    rng, ruleset = Random(seed), "five_hundred"
    run = Run("swiss", count, ruleset=ruleset, seats=seats, rounds=rounds, audited=False, **asked)
    while run.state.status != "finished":
        yield run
        run.start()
        for game in map(run.state.game, list(run.state.open_games)):
            is_tie = rng.random() < ties
            scores = [int(rng.random() * 3 * count) - entry for entry in game.entries]
            run.play(game, *([0] * len(scores) if is_tie else scores))
    yield run
