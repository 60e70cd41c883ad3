"""Hands on the pure engine, honest or with a planted cheat, and clubs resampled from them."""

from collections import defaultdict
from random import Random

from msgspec.structs import replace

from rummy_bots import LEVELS
from rummy_game.commands import Discard
from rummy_game.decide import decide
from rummy_game.evolve import evolve
from rummy_game.moves.discarding import throwable
from rummy_game.rules import deadwood
from rummy_game.view import view_of
from rummy_proof.fairness.luck import luck_report
from rummy_proof.fairness.measuring import measure
from rummy_proof.fairness.partners import partners_report
from tests.support.tables import Table

CLUB = 8


def happenings(state, facts):
    for fact in facts:
        yield state, fact
        state = evolve(state, *fact)


def play_hand(ruleset, levels, seed, cheat=None):
    """The figures of a first hand. Seat 0 is the victim of the operator, or feeds seat 1."""
    tables = [Table(ruleset, len(levels), seed=seed, game=f"game-{seed}")]
    if cheat == "deals":
        tables.append(Table(ruleset, len(levels), seed=seed, game=f"other-{seed}"))
        tables.sort(key=lambda each: -_deadwood(each.state.hidden.hands[0]))
    state = tables[0].state
    history = list(happenings(tables[0].outcomes[-2].state, tables[0].outcomes[-1].facts))
    while not state.table.hands_finished:
        seat = state.table.now.to_act[0]
        command = LEVELS[levels[seat]](view_of(state, seat))
        if seat == 0 and cheat == "draws" and state.table.now.phase == "draw":
            state = _worse_card_on_top(state)
        if seat == 0 and cheat == "feeds" and isinstance(command, Discard):
            command = _gift(state) or command
        facts, after = decide(state, seat, command)
        history += happenings(state, facts)
        state = after
    end = next(n for n, (_, fact) in enumerate(history) if fact.event.type == "hand_ended")
    return measure(state.table, history[: end + 1])


def _deadwood(cards):
    """The operator's idea of a bad hand, which is none of the report's measures."""
    return deadwood.least(cards)[1]


def _worse_card_on_top(state):
    hand, stock = state.hidden.hands[0], state.hidden.stock
    top = sorted(stock[:2], key=lambda card: -_deadwood((*hand, card)))
    return replace(state, hidden=replace(state.hidden, stock=(*top, *stock[2:])))


def _gift(state):
    view, theirs = view_of(state, 0), state.hidden.hands[1]
    melds_with = view.rules.melding.melds_with
    return next((Discard(x) for x in throwable(view) if any(melds_with(x, (*theirs, x)))), None)


class Pool:
    """Hands that are played once and drawn from many times. Each line-up of `levels` has some."""

    def __init__(self, ruleset, seats, hands, cheat=None, levels=tuple(LEVELS)):
        self.seats, self.levels = seats, levels
        self.by_line_up, self.luck = defaultdict(list), defaultdict(list)
        for n in range(hands):
            line_up = tuple(levels[n // len(levels) ** x % len(levels)] for x in range(seats))
            game = play_hand(ruleset, line_up, f"{cheat}-{n}", cheat)
            # The dealer is drawn by lot, so with no cheat any seat may be called seat 0.
            for first in range(1 if cheat else seats):
                self.by_line_up[line_up[first:] + line_up[:first]].append(_turned(game, first))
                self.luck[line_up[first]].append(game.luck[first])


def _turned(game, first):
    seats = len(game.players)
    feeding = (
        replace(x, giver=(x.giver - first) % seats, taker=(x.taker - first) % seats)
        for x in game.feeding
    )
    return replace(game, luck=game.luck[first:] + game.luck[:first], feeding=tuple(feeding))


def luck_trial(rng: Random, honest, rigged, share, hands):
    """The report of a player of some level, `share` of whose hands are rigged."""
    level = rng.choice(honest.levels)
    pools = (rigged if rng.random() < share else honest for _ in range(hands))
    return luck_report([rng.choice(pool.luck[level]) for pool in pools])


def partners_trial(rng: Random, honest, feeding, share, hands):
    """The report on `p0`, who plays just before `p1` for `hands`, feeding them in a `share`.

    Their club, of mixed levels, plays three times as many more at tables drawn by lot.
    """
    level = {f"p{n}": rng.choice(honest.levels) for n in range(CLUB)}
    names, games = list(level), {}
    for n in range(4 * hands):
        if n < hands:
            players = ("p0", "p1", *rng.sample(names[2:], honest.seats - 2))
        else:
            players = tuple(rng.sample(names, honest.seats))
        is_fed = players[:2] == ("p0", "p1") and rng.random() < share
        played = (feeding if is_fed else honest).by_line_up[tuple(map(level.get, players))]
        games[str(n)] = replace(rng.choice(played), players=players)
    return partners_report("p0", games)


def is_accused(report):
    return any(
        line.unusual and (line.giver, line.taker) == ("p0", "p1")
        for partner in report.partners
        for line in partner.feeding
    )
