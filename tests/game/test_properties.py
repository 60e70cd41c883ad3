"""Random games of every ruleset and seat count."""

from collections import Counter
from functools import cache, reduce
from itertools import chain, combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rummy_bots import hard
from rummy_game import commands
from rummy_game.cards import PACK
from rummy_game.decide import judge
from rummy_game.evolve import begin, evolve
from rummy_game.moves.going_down import MeetContract
from rummy_game.refusals import Refusal
from rummy_game.rules.options import Switch
from rummy_game.rulesets import RULESETS, rules_of
from rummy_game.shuffle import Secret
from rummy_game.state import State
from rummy_game.view import view_of
from tests.support.tables import EVERY_TABLE, Table, at_random

pytestmark = pytest.mark.parametrize(("ruleset", "seats"), EVERY_TABLE)


def over_random_games(test):
    """The tests share a few games each, since some take thousands of moves."""
    return settings(max_examples=3)(given(seed=st.integers(0, 2))(test))


SHORT = {"target": 60, "hands": 2}


@cache
def random_game(ruleset, seats, seed):
    rng = Random(seed)
    options = {
        name: rng.random() < 0.5 if isinstance(option, Switch) else SHORT.get(name, option.default)
        for name, option in RULESETS[ruleset].options.items()
    }
    return Table(ruleset, seats, seed=seed, options=options).play_out(at_random(seed))


def some_positions(ruleset, seats, seed, count):
    states = [outcome.state for outcome in random_game(ruleset, seats, seed).outcomes]
    live = [state for state in states if state.table.status == "playing"]
    return Random(seed).sample(live, min(count, len(live)))


@over_random_games
def test_every_game_ends_and_folds_to_the_state_that_was_played(ruleset, seats, seed):
    game = random_game(ruleset, seats, seed)
    assert game.table.status == "finished" and game.table.winners
    first, *rest = game.facts
    assert (
        reduce(lambda state, fact: evolve(state, *fact), rest, begin("test", *first)) == game.state
    )
    assert all(each.state.table.now.to_act for each in game.outcomes[seats:-1])
    points = [ended.points for ended in game.events("hand_ended")]
    assert game.table.scores == tuple(map(sum, zip(*points, strict=True)))


@over_random_games
def test_every_card_exists_exactly_once_after_every_event(ruleset, seats, seed):
    first, *rest = random_game(ruleset, seats, seed).facts
    state, pack = begin("test", *first), sorted(rules_of(first.event).pack)
    for fact in rest:
        state = evolve(state, *fact)
        table, hidden = state.table, state.hidden
        if table.hand:
            melded = (meld.cards for meld in table.melds)
            assert sorted(chain(*hidden.hands, hidden.stock, table.discard_pile, *melded)) == pack
            assert table.stock_count == len(hidden.stock)
            for seat, hand in zip(table.seats, hidden.hands, strict=True):
                assert seat.card_count == len(hand) and not Counter(seat.picked_up) - Counter(hand)


def conceivable(view):
    """Far more commands than are legal: every group of held cards, played every way."""
    table = view.table
    stranger = next(card for card in PACK if card not in view.cards)
    reach = (*view.cards[:9], *table.discard_pile[-2:])
    groups = [group for size in range(5) for group in combinations(reach, size)]
    groups += [tuple(c for c in view.cards if c[1] == suit) for suit in "CDHS"] + [(stranger,)]
    plays = [commands.Meld(group) for group in groups]
    for number in range(1, len(table.melds) + 2):
        plays += [commands.LayOff(number, group) for group in groups if len(group) < 3]
        yield from (commands.SwapJoker(number, card) for card in view.cards)
    yield from plays
    for count in (1, 2, 999):
        yield from (commands.TakeDiscard(count, play) for play in (None, *plays))
    yield from (commands.Discard(card) for card in (*view.cards, *reach, stranger))
    yield from (commands.Knock(card) for card in (*view.cards, stranger))
    yield from (commands.DrawStock(), commands.Pass(), commands.Buy())


def unordered(command):
    if isinstance(command, commands.Play):
        return replace(command, cards=tuple(sorted(command.cards)))
    if isinstance(command, commands.TakeDiscard) and command.play:
        return replace(command, play=unordered(command.play))
    return command


def answer(state, seat, command):
    try:
        return [fact.event for fact in judge(state, seat, command, "player")]
    except Refusal as refusal:
        return refusal.code, refusal.detail


def accepts(state, seat, command):
    return isinstance(answer(state, seat, command), list)


@over_random_games
def test_every_listed_command_is_accepted_and_every_other_refused(ruleset, seats, seed):
    for state in some_positions(ruleset, seats, seed, 4):
        seat = state.table.now.to_act[0]
        view = view_of(state, seat)
        legal = view.legal()
        listed = set(map(unordered, legal))
        assert legal and len(listed) == len(legal)
        for command in legal:
            assert accepts(state, seat, command)
            for other in set(range(seats)) - set(state.table.now.to_act):
                assert not accepts(state, other, command)
        for command in conceivable(view):
            if unordered(command) not in listed and accepts(state, seat, command):
                assert is_shorthand(view, command, listed), command


def is_shorthand(view, command, listed):
    """What is accepted unlisted stands for listed commands, sent one after the other."""
    if isinstance(command, commands.TakeDiscard):
        return command.play and command.count == 1 and commands.TakeDiscard() in listed
    singly = [
        each for each in listed if isinstance(each, commands.LayOff) and each.meld == command.meld
    ]
    return view.rules.move(MeetContract) and len(command.cards) > 1 and singly


def with_unseen_cards_shuffled(state, seat, rng):
    hidden = state.hidden
    piles = [*hidden.hands[:seat], *hidden.hands[seat + 1 :], hidden.stock]
    unseen = list(chain(*piles))
    rng.shuffle(unseen)
    *hands, stock = [tuple(unseen.pop() for _ in pile) for pile in piles]
    hands.insert(seat, hidden.hands[seat])
    return State(state.table, replace(hidden, hands=tuple(hands), stock=stock))


@over_random_games
def test_hidden_cards_change_neither_a_view_nor_a_refusal(ruleset, seats, seed):
    rng = Random(seed)
    for state in some_positions(ruleset, seats, seed, 4):
        for seat in {rng.randrange(seats), *state.table.now.to_act}:
            twin = with_unseen_cards_shuffled(state, seat, rng)
            assert view_of(twin, seat) == view_of(state, seat)
            for card in PACK:
                for command in (commands.Discard(card), commands.Meld((card, *PACK[:2]))):
                    assert answer(twin, seat, command) == answer(state, seat, command)


@over_random_games
def test_hidden_cards_never_change_the_hard_bots_choice_and_all_it_weighs_is_legal(
    ruleset, seats, seed
):
    for state in some_positions(ruleset, seats, seed, 25):
        seat = state.table.now.to_act[0]
        twin = with_unseen_cards_shuffled(state, seat, Random(seed))
        twin = State(twin.table, replace(twin.hidden, secret=Secret(b"another")))
        choices = hard.appraise(view_of(state, seat))
        assert choices == hard.appraise(view_of(twin, seat))
        legal = view_of(state, seat).legal()
        assert choices and all(each.command in legal and each.reason for each in choices)
