"""A ruleset on the pack of 40, which has no eights, nines or tens. No shipped file knows it."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

import rummy_bots
from rummy_bots import hard
from rummy_game import load_export
from rummy_game.cards import RANKS, pack_of, packs
from rummy_game.deal import dealt_with
from rummy_game.events import Practice
from rummy_game.evolve import begin, evolve
from rummy_game.moves.discarding import DiscardCard
from rummy_game.moves.drawing import DrawFromStock, TakeFreely
from rummy_game.moves.going_down import LayOffOnceDown, MeetContract, SwapForJoker
from rummy_game.moves.tabling import LayMeld, LayOffCards
from rummy_game.rules import Rules, Ruleset, Unplayable
from rummy_game.rules.contracts import Contract
from rummy_game.rules.finish import Finish
from rummy_game.rules.melding import Melding
from rummy_game.rules.scoring import Penalties
from rummy_game.rules.stock import EmptyStock
from rummy_game.rules.wilds import JOKERS
from rummy_game.rulesets import rules_of
from rummy_refusals import Refusal
from tests.support.exports import export_of, first, found, report_on, resealed
from tests.support.invariants import assert_every_card_exists_once, assert_legal_is_exact
from tests.support.rulesets import registered
from tests.support.tables import Table, cards, draw_stock, go_down, meld, position

FORTY = "A234567JQK"
PLAIN = Rules(
    pack=packs(1, ranks=FORTY),
    hand_sizes=(7,),
    moves=(DrawFromStock(), TakeFreely(), LayMeld(), LayOffCards(), DiscardCard()),
    melding=Melding(ace_high=False, ranks=FORTY),
    empty_stock=EmptyStock(reshuffles=1),
    scoring=Penalties(),
    finish=Finish(lowest_wins=True, hands=2, turn_limit=40),
)
WILD = replace(
    PLAIN,
    pack=packs(2, jokers=4, ranks=FORTY),
    melding=Melding(ace_high=True, wilds=JOKERS, ranks=FORTY),
)
TO_A_CONTRACT = MeetContract((Contract(sets=0, runs=2),)), SwapForJoker(), LayOffOnceDown()
RULES = {
    "plain": PLAIN,
    "wild": WILD,
    "wrapping": replace(WILD, melding=replace(WILD.melding, round_the_corner=True)),
    "two_runs": replace(WILD, moves=(DrawFromStock(), TakeFreely(), *TO_A_CONTRACT, DiscardCard())),
}


def ruleset(name, rules):
    return Ruleset(name, 1, name, "", range(2, 3), {}, lambda *_: rules)


@pytest.fixture(autouse=True)
def _known():
    with registered(*(ruleset(*each) for each in RULES.items())):
        yield


def dealt(name, hand):
    """Seat 0 is dealt these cards, and has drawn."""
    spare = (Counter(RULES[name].pack) - Counter(cards(hand))).elements()
    deck = tuple(card for pair in zip(cards(hand), spare, strict=False) for card in pair)
    return Table(name, practice=Practice(dealer=1, decks=(deck,))).play(draw_stock())


def test_forty_cards_are_a_pack_or_an_error_and_never_forty_jokers():
    assert pack_of(40, FORTY) == tuple(card for card in packs(1) if card[0] not in "89T")
    with pytest.raises(ValueError, match="less than a pack"):
        pack_of(40, RANKS)


def test_seven_jack_queen_is_a_run_in_a_game_that_ends_and_audits_as_sound():
    game = dealt("plain", "QH 7H JH").play(meld("QH 7H JH"))
    assert [(x.kind, x.cards) for x in game.table.melds] == [("run", cards("7H JH QH"))]
    assert game.last("hand_dealt").stock_count == 40 - 2 * 7 - 1
    report = report_on(export_of(game.play_out(rummy_bots.choose)))
    assert game.table.winners and (report.verdict, report.complete) == ("sound", True)


def test_the_same_cards_are_no_run_in_the_usual_pack():
    game = position("basic", "QH 7H JH 2C").play(draw_stock())
    assert game.refusal(meld("7H JH QH")) == "invalid_meld"


@pytest.mark.parametrize(
    ("run", "stands_for"),
    [("6H 7H JK", "6H 7H JH"), ("JK JH QH", "7H JH QH"), ("2H JK 4H", "2H 3H 4H")],
)
def test_a_joker_never_stands_for_a_rank_that_is_left_out(run, stands_for):
    assert dealt("wild", run).play(meld(run)).table.melds[0].stands_for == cards(stands_for)


def test_runs_that_meet_at_the_seven_and_the_jack_join_end_to_end():
    game = dealt("two_runs", "5H 6H 7H JH QH KH")
    assert game.refusal(go_down("5H 6H 7H", "JH QH KH")) == "contract_not_met"


def test_a_practice_deck_cannot_stack_an_eight():
    with pytest.raises(Refusal, match="The deck has 1 8H; the pack, 0"):
        Table("plain", practice=Practice(decks=(("8H",),)))


@pytest.mark.parametrize("name", RULES)
def test_every_bot_plays_it_and_the_game_loads_again(name):
    rng = Random(name)

    def choose(view):
        choices = [bot(view) for bot in rummy_bots.LEVELS.values()]
        assert {*choices, *(hint.command for hint in hard.appraise(view))} <= set(view.legal())
        return rng.choice(choices)

    game = Table(name).play_out(choose)
    assert_every_card_exists_once(game)
    assert_legal_is_exact(game.outcomes[5].state)
    assert report_on(file := export_of(game)).verdict == "sound"
    assert load_export(json.dumps(file))[-1].table == game.table

    # The archive keeps no hidden cards, and works them out again in this way.
    state = begin("test", *game.facts[0])
    for event, private in game.facts[1:]:
        assert dealt_with(state, event) == private
        state = evolve(state, event, private)
    assert state == game.state


def test_a_deal_that_names_other_ranks_than_the_rules_have_is_faulty():
    file = export_of(Table("plain").play_out(rummy_bots.choose))
    (deal := first(file, "hand_dealt"))["data"]["ranks"] = "A23456789T"
    assert found(report_on(resealed(file["events"]))) == [(deal["seq"], "wrong_deal")]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("gin", "deadwood is reckoned for one pack"),
        ("indian", "groups are reckoned for plain melds"),
        ("kalooki", "all thirteen ranks"),
        ("canasta", "all thirteen ranks"),
    ],
)
def test_a_mechanic_that_needs_thirteen_ranks_says_so(name, reason):
    rules = rules_of(Table(name, 2).table.setup)
    pack = packs(len(rules.pack) // 52, jokers=len(rules.pack) % 52, ranks=FORTY)
    with pytest.raises(Unplayable, match=reason):
        ruleset("short", replace(rules, pack=pack, melding=replace(rules.melding, ranks=FORTY)))


@pytest.mark.parametrize(
    ("ranks", "reason"),
    [
        (RANKS, "with the melding's ranks"),
        ("A23456789T", "with the melding's ranks"),
        ("234567JQKA", "the ace first"),
        ("A234567JJK", "each once"),
        ("A234567CQK", "enough of A23456789TJQK"),
        ("A2", "for a run"),
    ],
)
def test_ranks_that_do_not_fit_the_pack_are_refused(ranks, reason):
    with pytest.raises(Unplayable, match=reason):
        ruleset("short", replace(PLAIN, melding=replace(PLAIN.melding, ranks=ranks)))
