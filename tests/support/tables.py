"""A table for rule tests, set up in the words of the rules."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

import rummy_bots
from rummy_game import commands, lobby
from rummy_game.cards import without
from rummy_game.decide import decide
from rummy_game.events import Practice, turn_of
from rummy_game.rules.options import Switch
from rummy_game.rulesets import RULESETS
from rummy_game.shuffle import Secret
from rummy_game.state import State
from rummy_game.table import Credit
from rummy_game.view import view_of
from rummy_refusals import Refusal
from tests.support.rulesets import added_tables, first_seats


def _speed(ruleset, seats):
    """The quick tests have only the fewest and the most seats of a ruleset's first revision."""
    first = first_seats(ruleset.id)
    return [pytest.mark.slow] * (seats not in (first[0], first[-1]))


EVERY_TABLE = [
    pytest.param(each.id, seats, marks=_speed(each, seats))
    for each in RULESETS.values()
    for seats in each.seats
]

EVERY_TABLE_AND_ADDED_OPTION = [
    *(
        pytest.param(*x.values, (), marks=x.marks, id="{}-{}".format(*x.values))
        for x in EVERY_TABLE
    ),
    *(
        pytest.param(
            each.id, seats, (*house.items(),), marks=pytest.mark.slow, id=f"{each.id}-{min(house)}"
        )
        for each in RULESETS.values()
        for seats, house in added_tables(each)
        if house
    ),
]
"""A ruleset, its seats, and the house rules that it must have, as pairs."""

draw_stock = commands.DrawStock
resign = commands.Resign
pass_ = commands.Pass
buy = commands.Buy
swap_joker = commands.SwapJoker
discard = commands.Discard
declare = commands.Declare
drop = commands.Drop
force = commands.Force
ask = commands.Ask
answer = commands.Answer


def cards(text):
    return tuple(text.split())


def meld(text):
    return commands.Meld(cards(text))


def lay_off(number, text, end=None):
    return commands.LayOff(number, cards(text), end)


def knock(card, *melds):
    return commands.Knock(card, tuple(map(cards, melds)) or None)


def go_down(*melds):
    return commands.GoDown(tuple(map(cards, melds)))


def arrange(*melds):
    return commands.Arrange(tuple(map(cards, melds)))


def free_joker(number, text, play):
    return commands.SwapJoker(number, cards=cards(text), play=play)


def take_discard(play=None, count=1):
    return commands.TakeDiscard(count, play)


class Table:
    """A game on the pure engine, with every seat taken."""

    def __init__(self, ruleset, seats=None, *, seed=0, game="test", entropy=None, **asked):
        secret = asked.pop("secret", None) or Secret(Random(seed).randbytes(32))
        asked = lobby.NewGame(ruleset, seats, **asked)
        self.outcomes = [lobby.create(game, "p0", asked, secret, "invite")]
        for seat in range(len(self.table.seats) - len(asked.bots)):
            self.outcomes.append(
                lobby.sit(self.state, f"p{seat}", entropy[seat] if entropy else "")
            )

    @property
    def state(self):
        return self.outcomes[-1].state

    @property
    def table(self):
        return self.state.table

    @property
    def facts(self):
        return [fact for outcome in self.outcomes for fact in outcome.facts]

    @property
    def to_act(self):
        return self.table.now.to_act[0]

    @property
    def hand_points(self):
        return self.table.seats[0].hand_points

    @property
    def legal(self):
        return self.view().legal()

    def view(self, seat=None):
        return view_of(self.state, self.to_act if seat is None else seat)

    def events(self, kind):
        return [event for event, _ in self.facts if event.type == kind]

    def last(self, kind):
        return self.events(kind)[-1]

    def play(self, *commands, seat=None):
        for command in commands:
            actor = self.to_act if seat is None else seat
            by = "bot" if self.table.seats[actor].is_played_by_bot else "player"
            mark = rummy_bots.mark_for(self.table, actor, by) if by == "bot" else None
            self.outcomes.append(decide(self.state, actor, command, by, mark))
        return self

    def refusal(self, command, seat=None):
        return self.refused(command, seat).code

    def refused(self, command, seat=None):
        with pytest.raises(Refusal) as refused:
            decide(self.state, self.to_act if seat is None else seat, command)
        return refused.value

    def play_out(self, choose):
        while self.table.status == "playing":
            self.play(choose(self.view()))
        return self

    def change(self, *, hidden=None, **table):
        state = State(replace(self.table, **table), hidden or self.state.hidden)
        self.outcomes[-1] = self.outcomes[-1]._replace(state=state)
        return self


def position(ruleset, holding, *, others=(), upcard=None, stock=None, melds=(), **more):
    """Seat 0 is to draw. Hands and stock that are not named are filled with spare cards."""
    scores, seats = more.pop("scores", None), more.pop("seats", len(others) + 1 if others else None)
    seats = RULESETS[ruleset].settle_seats(seats)
    shown = {name: more.pop(name) for name in ("cut", "first_upcard") if name in more}
    table = Table(ruleset, seats, options=more, practice=Practice(dealer=seats - 1, decks=()))
    named = cards(" ".join([holding, *others, upcard or "", stock or "", *melds]))
    cut = shown.get("cut", table.table.cut)
    spare = list(without(table.view().rules.pack, (*named, *cards(cut))))
    Random(0).shuffle(spare)
    hands = [cards(hand) for hand in (holding, *others)]
    hands += [(spare.pop(), spare.pop()) for _ in range(seats - len(hands))]
    pile = cards(upcard) if upcard else (spare.pop(),)
    stock = tuple(spare) if stock is None else cards(stock)
    arrange = table.view().rules.melding.arrange
    return table.change(
        hidden=replace(table.state.hidden, hands=tuple(hands), stock=stock),
        seats=tuple(
            replace(seat, card_count=len(hand), score=score)
            for seat, hand, score in zip(
                table.table.seats, hands, scores or [0] * seats, strict=True
            )
        ),
        discard_pile=pile,
        upcard=shown.get("first_upcard", pile[0]),
        cut=cut,
        now=turn_of(0, "draw"),
        stock_count=len(stock),
        melds=tuple(arrange(cards(each), n) for n, each in enumerate(melds, 1)),
        credits=tuple(Credit(1, (1,) * len(cards(each))) for each in melds),
    )


def straight(holding, **more):
    return position("straight", holding, **more)


def basic(holding, **more):
    return position("basic", holding, **more)


def house_rules(ruleset, seed):
    """Seats and options at random, for a short game. Some contradict each other."""
    rng = Random(f"{ruleset}:{seed}")

    def value(name, option):
        if isinstance(option, Switch):
            return rng.random() < 0.5
        short = {"hands": [1, 2, 3], "target": [30, 60, 100], "buys": [0, 1, 5]}
        short |= {"rejoins": [0, 1, 2], "canastas": [1, 2, 3]}
        if name == "target" and (option.default or 100) < 100:
            short["target"] = [1, 2, 3]
        usual = [option.default, rng.randint(option.minimum, min(option.maximum, 50))]
        return rng.choice(short.get(name, usual) + [None] * bool(option.if_null))

    options = {name: value(name, each) for name, each in RULESETS[ruleset].options.items()}
    return rng.choice(RULESETS[ruleset].seats), options


def playable_house_rules(ruleset, seed):
    for attempt in range(100):
        seats, options = house_rules(ruleset, f"{seed}:{attempt}")
        with suppress(Refusal):
            RULESETS[ruleset].check_playable(seats, options)
            return seats, options
    raise AssertionError(f"{ruleset} refuses nearly all options.")


def at_random(seed):
    """Players who pick any legal command."""
    rng = Random(seed)

    def choose(view):
        # At random hardly anyone would knock in gin or meet a contract, so half play properly.
        return (
            rummy_bots.choose(view)
            if view.seat % 2 and rng.random() < 0.9
            else rng.choice(view.legal())
        )

    return choose
