import re
import subprocess

import pytest
from msgspec.structs import replace

import rummy_bots
from rummy_bots import arena, hard, medium
from rummy_bots.hard.advice import better_than
from rummy_game.events import Practice
from rummy_game.rulesets import RULESETS
from rummy_proof.audit import audit
from rummy_proof.chain.export import read_export
from rummy_proof.views import review
from tests.support.exports import export_of
from tests.support.rulesets import first_seats
from tests.support.servers import RUMMY, clean_environ
from tests.support.tables import (
    Table,
    basic,
    cards,
    discard,
    draw_stock,
    lay_off,
    meld,
    position,
    straight,
)


def test_it_counts_cards_and_gives_up_a_pair_whose_outs_are_gone():
    def thrown(pile):
        table = straight("9C 9D 8H 8S", upcard=pile, stock="2H 2S 3C 3D 4H 4S 5C 5D AC AD KS KH JC")
        return hard.choose(table.change(now=replace(table.table.now, phase="play")).view()).card

    assert (thrown("9H 9S KD")[0], thrown("8C 8D KD")[0]) == ("9", "8")


def test_it_does_not_feed_what_the_next_player_was_seen_to_collect():
    def thrown(*taken):
        table = basic("KC QH 2S 2D", others=["KD KS QC QS 5D"]).play(draw_stock())
        first, second = table.table.seats
        return hard.choose(table.change(seats=(first, replace(second, picked_up=taken))).view())

    assert thrown("KD", "KS") != discard("KC") and thrown("QC", "QS") != discard("QH")


def test_a_reason_is_true_of_the_cards():
    table = basic("KC KS 9D 4H 5H 6H", stock="2S 2C", upcard="JC").play(draw_stock())
    choices = {each.command: each for each in hard.appraise(table.view())}
    assert choices[discard("9D")].reason.endswith("9D fits nothing and would cost 9.")
    assert "KC goes with KS" in choices[discard("KC")].reason


def test_it_goes_out_when_it_can():
    table = basic("5H 6H 7H", stock="KC 2C").play(draw_stock())
    best = hard.appraise(table.view())[0]
    assert (best.command, best.reason) == (meld("5H 6H 7H"), "You can meld 5H 6H 7H, and go out.")


def test_it_knocks_on_gin():
    table = position("gin", "2C 3C 4C 7D 7H 7S", others=["9D"], stock="KS KD KH").play(draw_stock())
    assert table.play(hard.choose(table.view())).last("hand_ended").points == (34, 0)


def marks(table, seat=0):
    hands = audit(read_export(export_of(table))).hands
    return review.costliest([mark for hand in hands for mark in review.marks_in(hand, seat)])


def stacked(mine, upcard, drawn):
    """Straight, with seat 0 to play. The others hold nothing that melds."""
    others = ["AC 3D 5S 8C TD QS KC", "2C 4D 6S 9C JD KS AS", "3C 5D 7S TC QD 2S 8D"]
    deck = [card for cards_ in zip(*map(cards, [mine, *others]), strict=True) for card in cards_]
    practice = Practice(dealer=3, decks=((*deck, upcard, drawn),))
    return Table("straight", options={"target": 1}, practice=practice)


def test_a_review_marks_a_missed_going_out_with_the_better_move():
    table = stacked("2H 3H 4H 5H 6H 7H 8H", "JC", "KD").play(draw_stock(), discard("KD"))
    mark = marks(table.play_out(medium.choose))[0]
    assert (mark.seq, mark.better) == (8, meld("2H 3H 4H 5H 6H 7H 8H"))
    assert mark.reason == (
        "You threw KD. Better was to meld 2H 3H 4H 5H 6H 7H 8H. You could have gone out."
    )


def test_a_review_marks_a_discard_that_fed_a_shown_run_with_its_cost_in_points():
    table = stacked("9H TH JH QH 4S 6C 2D", "JC", "KD")
    table.play(draw_stock(), meld("9H TH JH"), discard("QH"))
    (mark,) = [x for x in marks(table.play_out(medium.choose)) if x.played == discard("QH")]
    assert re.fullmatch(
        r"You threw QH\. Better was to .*\. QH fits a meld on the table, so another player could "
        rf"use it\. That cost about {mark.points} points\.",
        mark.reason,
    )
    assert 5 < mark.points < 30


def test_a_play_that_spoils_the_way_out_is_marked_and_another_way_out_is_not():
    view = basic("TS 9S", melds=["TC TD TH", "JS QS KS"], stock="KD 2C").play(draw_stock()).view()
    assert "You laid off TS on TC TD TH." in better_than(view, lay_off(1, "TS")).words
    assert better_than(view, lay_off(2, "TS")) is better_than(view, lay_off(2, "9S TS")) is None


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_review_finds_a_beginners_mistakes_and_none_in_its_own_play(ruleset):
    levels = ["easy", "hard", "medium", "medium"][: max(first_seats(ruleset)[0], 2)]
    options = {"target": 2 if Table(ruleset).view().rules.arranges else 250}
    table = Table(ruleset, len(levels), bots=levels, options=options).play_out(rummy_bots.choose)
    assert 0 < len(marks(table, 0)) <= 5 and marks(table, 1) == []


def test_equal_bots_on_rotated_seats_are_exactly_even_and_a_few_deals_prove_little():
    same = {"a": medium.choose, "b": medium.choose}
    results = list(arena.run("basic", ["a", "b", "b"], {"hands": 1}, range(6), same.get))
    assert arena.rate(results, "a") == pytest.approx((1 / 3, 3 / 6))


@pytest.mark.slow
def test_the_arena_prints_the_same_rates_in_any_process():
    command = [
        *RUMMY,
        "arena",
        "--ruleset",
        "knock",
        "--games",
        "24",
        "--seed",
        "0",
        "HARD",
        "easy",
    ]
    first, second = (
        subprocess.check_output(command, env=clean_environ(PYTHONHASHSEED=seed), text=True)
        for seed in "12"
    )
    assert first == second and re.match("knock: 24 games on 12 deals.*\nhard wins", first)
    assert subprocess.run([*RUMMY, "arena", *["easy"] * 5], check=False).returncode == 2
