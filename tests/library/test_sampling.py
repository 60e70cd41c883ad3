"""`Game.sample`: a game that a seat could be in, from its view alone."""

from collections import Counter
from itertools import chain, islice
from math import sqrt
from random import Random

import pytest
from msgspec.structs import replace

import rummy_bots
from rummy_game import Game, Refusal, commands, lobby
from rummy_game.rules.books import RED_THREES
from rummy_game.rulesets import RULESETS
from rummy_game.shuffle import Secret
from tests.support.invariants import with_unseen_cards_shuffled


def positions(game, choose=rummy_bots.LEVELS["easy"]):
    while not game.is_over:
        yield game
        game = game.play(choose(game.view()))


def idle(view):
    """Never melds, so that the stock runs out."""
    legal = view.legal()
    throws = [each for each in legal if isinstance(each, commands.Discard)]
    return throws[view.table.turns_finished % len(throws)] if throws else legal[0]


def face_down(game):
    hidden = game.state.hidden
    return (*hidden.hands, hidden.stock, *hidden.feet)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_sample_has_the_view_and_every_card_and_can_be_played_on(ruleset):
    start = Game.start(ruleset, RULESETS[ruleset].seats[-1], seed=3)
    for number, game in enumerate(islice(positions(start), 0, 150, 7)):
        view = game.view(seat := number % len(game.table.seats))
        sampled = Game.sample(view, number)
        assert sampled.view(seat) == view
        assert list(map(len, face_down(sampled))) == list(map(len, face_down(game)))
        assert sorted(chain(*face_down(sampled))) == sorted(chain(*face_down(game)))
        for sitter, hand in zip(game.table.seats, sampled.state.hidden.hands, strict=True):
            assert not Counter(sitter.picked_up) - Counter(hand)
            assert not view.rules.builds_books or RED_THREES.isdisjoint(hand)
        assert sampled.play(sampled.legal()[0]).events
        twin = Game(with_unseen_cards_shuffled(game.state, seat, Random(number)))
        assert Game.sample(twin.view(seat), number) == sampled


def test_a_sample_plays_to_the_end_with_later_deals_of_its_own():
    view = (game := Game.start("gin", options={"hands": 2, "target": None})).view()
    second_deals = {
        next(each.stock for each in positions(start) if each.table.hand == 2)
        for start in (game, Game.sample(view, 0), Game.sample(view, 1))
    }
    assert len(second_deals) == 3


@pytest.mark.parametrize(("ruleset", "seats"), [("basic", 2), ("basic", 4), ("kalooki", 3)])
def test_after_a_reshuffle_the_stock_holds_only_what_was_seen_to_go_into_it(ruleset, seats):
    reshuffled = (x for x in positions(Game.start(ruleset, seats), idle) if x.table.reshuffles)
    for number, game in enumerate(islice(reshuffled, 0, 60, 3)):
        sampled, seen = Game.sample(game.view(0), number), game.table.reshuffled
        assert sorted(chain(*face_down(sampled))) == sorted(chain(*face_down(game)))
        assert len(sampled.stock) == len(game.stock) and not Counter(sampled.stock) - Counter(seen)
        if ruleset == "basic":
            counts = [[len({*pile} & {*seen}) for pile in face_down(x)] for x in (sampled, game)]
            assert counts[0] == counts[1]


def misfit(counts, expected):
    """Pearson's statistic, as standard deviations from its mean."""
    statistic = sum((counts[key] - due) ** 2 / due for key, due in expected.items())
    return (statistic - len(expected)) / sqrt(2 * len(expected))


def test_each_unknown_card_is_equally_likely_in_each_unknown_place():
    game = Game.start("gin", seed=1).play(commands.TakeDiscard())
    game = game.play(next(x for x in game.legal() if isinstance(x, commands.Discard)))
    view, other, samples = game.view(), 1 - game.to_act, 4000
    (known,) = game.table.seats[other].picked_up
    counts, pairs = Counter(), Counter()
    for seed in range(samples):
        sampled = Game.sample(view, seed)
        first, *held = sampled.state.hidden.hands[other]
        assert first == known
        counts.update(enumerate((*held, *sampled.stock)))
        pairs[held[0][1], sampled.stock[0][1]] += 1
    unknown = {*game.stock, *game.state.hidden.hands[other]} - {known}
    even = {(place, card): samples / 40 for place in range(40) for card in unknown}
    assert len(unknown) == 40 and abs(misfit(counts, even)) < 4
    suits = Counter(card[1] for card in unknown)
    due = {
        (a, b): suits[a] * (suits[b] - (a == b)) * samples / 40 / 39 for a in suits for b in suits
    }
    assert misfit(pairs, due) < 4


def test_a_red_three_is_equally_likely_anywhere_in_the_stock_or_a_foot():
    view, counts = Game.start("hand_and_foot", 2, seed=2).view(), Counter()
    for seed in range(1500):
        hidden = Game.sample(view, seed).state.hidden
        cards = list(chain(*hidden.feet, hidden.stock))
        counts.update(place for place, card in enumerate(cards) if card in RED_THREES)
    assert abs(misfit(counts, dict.fromkeys(range(len(cards)), counts.total() / len(cards)))) < 4


def test_no_seed_gives_a_new_sample_each_time():
    view = Game.start("gin").view()
    assert len({Game.sample(view).stock for _ in range(3)}) == 3


def test_what_is_no_view_of_a_hand_is_refused_in_words():
    with pytest.raises(TypeError, match="not a Game"):
        Game.sample(game := Game.start("gin"))
    waiting = lobby.create("game", "ada", lobby.NewGame("gin"), Secret(bytes(32)), "").state
    with pytest.raises(Refusal, match="No cards have been dealt"):
        Game.sample(replace(game.view(), table=waiting.table))


def test_stacked_decks_deal_their_cards_however_they_are_typed():
    game = Game.start("gin", decks=["kh, 2c qh 3C", ["7♥"]], dealer=1, seed=None)
    assert [hand[:2] for hand in game.state.hidden.hands] == [("KH", "QH"), ("2C", "3C")]
    second = next(each for each in positions(game) if each.table.hand == 2)
    assert second.state.hidden.hands[1][0] == "7H"
    for decks, told in ((["KH KH"], "2 KH"), (["KX"], "not a card"), ("KH", "Give a list")):
        with pytest.raises(Refusal, match=told):
            Game.start("gin", decks=decks)
