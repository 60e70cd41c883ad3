"""Score sheets for people: every figure on them adds up, and every ending says who and why."""

import re
from itertools import count

import pytest

import rummy_bots
from rummy_game.events import Practice
from rummy_game.rulesets import RULESETS
from rummy_proof.audit import audit
from rummy_proof.chain.export import read_export
from tests.support.exports import KEY, export_of
from tests.support.tables import Table, cards, playable_house_rules, resign


def sheets_of(game):
    report, hands = audit(read_export(export_of(game)), [KEY])
    assert report.verdict != "faulty"
    return [(hand.ended, hand.sheet()) for hand in hands]


def worked_out(working):
    """The value of a product, or of a sum of differences."""
    if " × " in working:
        times, each = map(int, working.split(" × "))
        return times * each
    return sum(int(a) - int(b) for a, b in re.findall(r"(\d+) − (\d+)", working))


def assert_adds_up(row):
    assert sum(line.points for line in row.lines) == row.points
    for line in row.lines:
        assert len(line.values) == len(line.cards)
        assert not line.cards or sum(line.values) == abs(line.points)
        assert not line.working or abs(worked_out(line.working)) == abs(line.points)
    labels = [line.label for line in row.lines]
    assert len(set(labels)) == len(labels)


def assert_sheets_add_up(game):
    totals = [0] * len(game.table.seats)
    for ended, sheet in (sheets := sheets_of(game)):
        assert sorted(seat for row in sheet.rows for seat in row.seats) == [*range(len(totals))]
        assert re.search(r"[Ss]eat \d|Nobody|drawn", sheet.ending)
        for row in sheet.rows:
            assert_adds_up(row)
            for seat in row.seats:
                figures = totals[seat], ended.points[seat], ended.scores[seat]
                assert (row.before, row.points, row.score) == figures
                assert row.before + row.points == row.score or "rejoins at" in sheet.ending
        totals = ended.scores
    *earlier, final = (sheet.final for _, sheet in sheets)
    assert not any(earlier) and final.winners == game.table.winners
    assert all(f"seat {seat}" in final.ending.lower() for seat in final.winners)
    for row in final.rows:
        assert_adds_up(row)
        assert (row.before, row.score) == (totals[row.seats[0]], game.table.scores[row.seats[0]])


def tables_of(ruleset):
    """Each preset, and random house rules until each option has been changed from its default."""
    yield from ((ruleset.seats[-1], dict(preset)) for preset in ruleset.presets.values())
    untried = set(ruleset.options)
    for seed in count():
        seats, options = playable_house_rules(ruleset.id, seed)
        changed = {name for name in untried if options[name] != ruleset.options[name].default}
        if changed or seed < 2:
            yield seats, options
        if not (untried := untried - changed) and seed:
            return


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_lines_add_up_under_every_option(ruleset):
    for seed, (seats, options) in enumerate(tables_of(RULESETS[ruleset])):
        short = options | {"hands": min(options.get("hands") or 2, 2)}
        assert_sheets_add_up(
            Table(ruleset, seats, seed=seed, options=short).play_out(rummy_bots.choose)
        )


def test_four_red_threes_have_a_line_for_their_doubling():
    mine = cards("3D 3D 3H 3H AC AD AH AS KC KD KH KS QC QD QH")
    theirs = cards("4C 4D 5C 5D 6C 6D 7C 7D 8C 8D 9C 9D TC TD JC")
    deck = tuple(card for pair in zip(mine, theirs, strict=True) for card in pair)
    game = Table("canasta", 2, options={"hands": 1}, practice=Practice(dealer=1, decks=(deck,)))
    [(_, sheet)] = sheets_of(game.play_out(rummy_bots.choose))
    lines = {(line.label, line.points) for line in sheet.rows[0].lines}
    assert {("Red threes", 400), ("Doubled for all four red threes", 400)} <= lines


def test_one_who_resigned_in_an_earlier_hand_is_named_at_the_end():
    game = Table("basic", 3, options={"hands": 2}).play(resign(), seat=1)
    _, sheet = sheets_of(game.play_out(rummy_bots.choose))[-1]
    assert sheet.rows[1].notes == ("resigned",)
    assert sheet.final.ending.startswith("The game ends after 2 hands. Seat 1 resigned.")
