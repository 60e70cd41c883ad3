"""The measures behind the reports on luck and partners."""

from dataclasses import replace as with_changed
from itertools import combinations
from random import Random
from statistics import fmean, pvariance

import pytest
from msgspec.structs import replace

import rummy_bots
from rummy_game.cards import packs
from rummy_game.commands import Drop, Resign
from rummy_game.decide import decide
from rummy_game.rules.melding import Melding
from rummy_game.rules.wilds import DEUCES, JOKERS
from rummy_game.rulesets import RULESETS
from rummy_proof.fairness.chance import Count
from rummy_proof.fairness.figures import Feeding, Figures, Flow, Luck, joined
from rummy_proof.fairness.luck import luck_report
from rummy_proof.fairness.measuring import measure
from rummy_proof.fairness.partners import partners_report
from rummy_proof.fairness.shapes import Shapes
from tests.support import tables
from tests.support.cheats import Pool, happenings, is_accused, luck_trial, partners_trial
from tests.support.rulesets import changed, registered
from tests.support.tables import Table, cards, discard, draw_stock, resign, take_discard


def figures_of(table):
    facts = [fact for outcome in table.outcomes[1:] for fact in outcome.facts]
    return measure(table.table, happenings(table.outcomes[0].state, facts))


def figures_after(table, *commands, by="player"):
    """Of these moves alone, in a hand that seat 0 then resigns."""
    state, history = table.state, []
    for command in (*commands, None):
        seat = state.table.now.to_act[0]
        facts, after = decide(state, seat, command, by) if command else decide(state, 0, resign())
        history += happenings(state, facts)
        state = after
    return measure(state.table, history)


@pytest.mark.parametrize(
    "melding",
    [
        Melding(ace_high=False, wilds=JOKERS),
        Melding(ace_high=True, wilds=JOKERS | DEUCES, suits_repeat=True),
    ],
)
def test_a_deals_odds_are_those_of_all_possible_hands(melding):
    shapes = Shapes(melding, pack := cards("AC AC AD AH 2C 3C 3C 4C 5C QC KC JK JK"))
    hands = [shapes.in_a_deal(hand) for hand in combinations(pack, 6)]
    for shape, (_, expected, variance) in hands[0].items():
        seen = [hand[shape].seen for hand in hands]
        assert expected > 0 and (expected, variance) == pytest.approx(
            (fmean(seen), pvariance(seen))
        )


def test_the_rules_say_what_goes_together():
    def seen(**rules):
        dealt = Shapes(Melding(**rules), packs(2)).in_a_deal(cards("QC KC AC 7H 7H 7S 2D 2S"))
        return [dealt[shape].seen for shape in ("pairs", "near_runs", "threes", "wilds")]

    assert seen(ace_high=False) == [3, 1, 0, 0]
    assert seen(ace_high=True, suits_repeat=True, wilds=DEUCES) == [3, 3, 2, 2]


def test_a_draw_is_set_against_the_stock_that_it_came_from():
    table = tables.basic("7H 8H KC KD", stock="9H KS 5C 2D JD", melds=["2C 3C 4C"])
    luck = figures_after(table, draw_stock()).luck
    assert luck[0] == Luck(0, 1, {"fitting_draws": Count(1, 0.6, 0.24)}) and luck[1].draws == 0


def test_a_discard_is_set_against_the_throwers_other_cards_unless_the_clock_threw_it():
    table = tables.basic("9H 2C 5D", others=["7H 8H KC"], stock="JS QS QD")
    moves = draw_stock(), discard("9H"), take_discard()
    flow = Flow(hands=1, discards=1, fitted=1, taken=1, surplus=0.75, squares=0.562)
    assert figures_after(table, *moves).feeding == (Feeding(0, 1, flow, 1, 0.75),)
    assert figures_after(table, *moves, by="clock").feeding == ()


def test_a_resigned_hand_counts_but_not_what_a_bot_then_plays():
    table = Table("basic", 3, options={"hands": 2}).play(resign(), seat=1)
    figures = figures_of(table.play_out(rummy_bots.choose))
    assert [luck.hands for luck in figures.luck] == [2, 1, 2] and figures.luck[1].draws == 0
    assert {(each.giver, each.taker) for each in figures.feeding} == {(0, 2), (2, 0)}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_ruleset_is_measured(ruleset):
    table = Table(ruleset).play_out(rummy_bots.choose)
    figures = figures_of(table)
    lasted = [seat.eliminated_in or table.table.hand for seat in table.table.seats]
    assert [luck.hands for luck in figures.luck] == lasted
    draws = table.events("stock_drawn") + table.events("card_turned")
    assert sum(luck.draws for luck in figures.luck) == len(draws)
    assert ("wilds" in figures.luck[0].counts) == bool(table.view(0).rules.melding.wilds)
    throwers, taken, thrown = [], 0, 0
    for event, _ in table.facts:
        if event.type == "hand_dealt":
            rivals = sum(map(bool, event.card_counts)) - len(table.table.side_of(0))
        if event.type in ("hand_dealt", "stock_reshuffled"):
            throwers = (
                [None] * (1 + len(event.covered)) if event.type == "hand_dealt" else throwers[-1:]
            )
        elif event.type == "discarded":
            throwers.append(event.seat)
            thrown += rivals * bool(event.next.to_act)
        elif event.type == "card_turned" or (event.type == "forced" and event.from_hand):
            throwers.append(None)
        elif event.type in ("discard_taken", "arranged"):
            own = (None, *table.table.side_of(event.seat))
            count = 1 if event.type == "arranged" else len(event.cards)
            taken += sum(throwers.pop() not in own for _ in range(count))
    flow = joined(each.flow for each in figures.feeding)
    assert (flow.discards, flow.taken) == (thrown, taken)


def test_a_new_ruleset_has_its_wild_cards_counted():
    melding = Melding(ace_high=False, wilds=DEUCES)
    with registered(changed("basic", lambda x: with_changed(x, melding=melding), id="deuces")):
        figures = figures_of(Table("deuces", 2).play(resign()))
    assert figures.luck[0].counts["wilds"].expected == round(10 * 4 / 52, 3)


@pytest.mark.parametrize(
    ("hands", "pairs", "threes", "verdict", "words"),
    [
        (29, 0, 100, "too_few_hands", "this report has 29"),
        (30, 100, 100, "ordinary", "about what a fair shuffle gives"),
        (30, 73, 100, "ordinary", "with several that often happens"),
        (30, 71, 100, "unlucky", "71 pairs dealt, where chance gives 80 to 120"),
        (30, 129, 100, "lucky", "better than chance"),
        (30, 129, 71, "mixed", "in others worse"),
    ],
)
def test_luck_is_judged_with_all_its_measures_in_mind(hands, pairs, threes, verdict, words):
    too_rare = Count(9, 1, 1)
    counts = {"pairs": Count(pairs, 100, 100), "threes": Count(threes, 100, 100), "wilds": too_rare}
    report = luck_report([Luck(hands, 0, counts)])
    assert report.verdict == verdict and words in report.conclusion
    assert "you" not in report.conclusion


def club(surplus, people="abcd"):
    """Forty hands for each two. `surplus` says how much a giver feeds a taker in each."""

    def feeding(seat, amount):
        return Feeding(seat, 1 - seat, Flow(1, 10, 2, 1, amount, amount**2), 1, amount)

    return {
        f"{x}{y}{n}": Figures(
            "any", (x, y), (), (feeding(0, surplus(x, y)), feeding(1, surplus(y, x)))
        )
        for x, y in combinations(people, 2)
        for n in range(40)
    }


def unusual_in(report):
    return [x.giver + x.taker for each in report.partners for x in each.feeding if x.unusual]


def test_a_careless_giver_and_a_keen_taker_are_no_pair():
    report = partners_report("a", club(lambda giver, taker: (giver == "a") + (taker == "b")))
    rates = report.partners[0].feeding[0].rates
    assert (rates.between_them, rates.excess, report.verdict) == (20, 0, "ordinary")


def test_two_who_feed_each_other_are_both_named_with_their_hands():
    report = partners_report("a", club(lambda *pair: set(pair) == {"a", "b"}))
    assert unusual_in(report) == ["ab", "ba"] and "a feeds b" in report.conclusion
    assert report.partners[0].feeding[0].links[0] == "/v1/games/ab9/hands/1"
    assert (report.games, report.partners[0].games, report.partners[0].usual_games) == (120, 40, 40)


def test_only_like_tables_are_compared():
    games = club(lambda *pair: pair == ("a", "b"))
    games |= {name: replace(x, ruleset="other") for name, x in games.items() if name[:2] == "ab"}
    assert unusual_in(partners_report("a", games)) == []
    assert partners_report("a", club(lambda *_: 1, "ab")).verdict == "too_few_hands"


def test_more_partners_need_more_evidence():
    def report(people):
        games = club(lambda *_: 0, people)
        games |= list(club(lambda *pair: pair == ("a", "b"), "ab").items())[:9]
        return partners_report("a", games)

    assert (unusual_in(report("abcd")), unusual_in(report("abcdefgh"))) == (["ab"], [])


@pytest.mark.slow
def test_planted_cheats_are_caught_and_honest_players_seldom_accused():
    def pool(hands, cheat=None):
        return Pool("basic", 2, hands, cheat, levels=("easy", "medium"))

    rng, honest = Random(0), pool(800)
    fair = [luck_trial(rng, honest, honest, 0, 100).verdict for _ in range(200)]
    assert fair.count("ordinary") >= 190
    for cheat in ("deals", "draws"):
        assert luck_trial(rng, honest, pool(100, cheat), 1, 200).verdict == "unlucky"
    clubs = [partners_trial(rng, honest, honest, 0, 100).verdict for _ in range(100)]
    assert clubs.count("ordinary") >= 95
    assert is_accused(partners_trial(rng, honest, pool(100, "feeds"), 1, 200))


def test_the_wild_cards_of_a_deal_are_those_of_its_cut():
    games = [Table("indian", 6, seed=seed).play(*[Drop()] * 5) for seed in range(120)]
    for game in games:
        for seat in range(5):
            game.play(Resign(), seat=seat)
    counts = [luck.counts["wilds"] for game in games for luck in figures_of(game).luck]
    seen, expected, variance = map(sum, zip(*counts, strict=True))
    assert expected == pytest.approx(120 * 6 * 2 * 13 * 9 / 105, abs=1)
    assert abs(seen - expected) < 3 * variance**0.5
