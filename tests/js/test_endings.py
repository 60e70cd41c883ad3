"""The JavaScript check on turns, the ends of hands and games, and what it knows of each ruleset."""

import json

import pytest
from msgspec.structs import replace

from rummy_game import consequences
from rummy_game.commands import DrawStock, Resign
from rummy_game.events import Discarded, Fact, GameEnded, Passed, StockDrawn, turn_of
from rummy_game.evolve import evolve
from rummy_game.rulesets import REVISIONS, RULESETS
from rummy_game.state import Outcome
from tests.js.test_record_checks import told
from tests.support.exports import report_on
from tests.support.node import checked, codes, node
from tests.support.signing import Dealt

pytestmark = pytest.mark.slow

REASONS = ["went_out", "knock", "declared", "resigned", "dropped", "turn_limit", "stock_empty"]


def test_it_knows_the_seats_and_defaults_of_every_revision():
    code = """import("./client/js/proof/rulesets.js")
        .then(({ RULESETS }) => console.log(JSON.stringify(RULESETS)))"""
    assert json.loads(node("-e", code)) == {
        f"{name} {revision}": {"seats": list(each.seats), "defaults": each.settle_options({})}
        for (name, revision), each in REVISIONS.items()
    }


def plain(ruleset, **asked):
    return Dealt(ruleset, "p" * RULESETS[ruleset].seats[0], **asked).start()


def without_consequences(dealt, *facts):
    state = dealt.game.state
    for fact in facts:
        state = evolve(state, *fact)
    return dealt.append(Outcome(facts, state))


def assert_found(code, *games):
    files = [told(dealt) for dealt in games]
    assert [codes(x) for x in checked(*({"events": x["events"]} for x in files))] == [[code]] * len(
        files
    )
    assert all(report_on(file).findings for file in files)


def test_a_fresh_hand_cannot_end_for_any_reason():
    def ended(ruleset, reason):
        state = (dealt := plain(ruleset)).game.state
        fact = consequences._end_hand(state, "resigned")
        fact = Fact(replace(fact.event, reason=reason))
        return dealt.append(consequences.carry_out(state, [fact]))

    assert_found("wrong_score", *(ended(name, reason) for name in RULESETS for reason in REASONS))


def test_a_game_cannot_end_early_or_go_on_too_long():
    def after_one_hand(hands, follow):
        dealt = plain("basic", options={"hands": hands})
        before = None
        while not dealt.table.hands_finished:
            before = dealt.game, list(dealt.records)
            dealt.step()
        last = [Fact(x.event, x.private) for x in dealt.records[len(before[1]) : -1]]
        dealt.game, dealt.records = before
        state = dealt.game.state
        for fact in last:
            state = evolve(state, *fact)
        return without_consequences(dealt, *last, follow(state))

    def end(state):
        scores = state.table.scores
        return Fact(GameEnded(scores, (scores.index(min(scores)),)))

    assert_found("wrong_score", after_one_hand(2, end), after_one_hand(1, consequences._deal))


def test_no_seat_is_skipped_and_none_draws_twice():
    def drawn():
        dealt = plain("basic")
        return dealt.move(dealt.to_act, DrawStock())

    def keeps_the_turn(dealt):
        seat = dealt.to_act
        return dealt.write(Discarded(seat, "player", dealt.view().cards[0], turn_of(seat, "draw")))

    def draws_again(dealt):
        again = StockDrawn(dealt.to_act, "player", dealt.table.now)
        return without_consequences(
            dealt, *consequences.with_drawn_cards(dealt.game.state, [again])
        )

    def passes(dealt):
        return dealt.write(Passed(dealt.to_act, "player", turn_of(1 - dealt.to_act, "draw")))

    games = keeps_the_turn(drawn()), draws_again(drawn()), passes(plain("basic"))
    reports = checked(*({"events": told(dealt)["events"]} for dealt in games))
    assert list(map(codes, reports)) == [["illegal_move"]] * 3


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_hand_that_nobody_tries_to_win_ends_soundly(ruleset):
    """By an empty stock, with any reshuffles, or else by the limit of turns."""

    def drag_out(liking):
        dealt = plain(ruleset, turn_seconds=None)
        while not dealt.table.hands_finished:
            legal = dealt.view().legal()
            ranked = [x for kind in liking for x in legal if type(x).__name__ == kind]
            dealt.move(dealt.to_act, (ranked or legal)[0])
        while dealt.table.status == "playing":
            dealt.move(min(dealt.table.contenders), Resign())
        return told(dealt)

    files = [drag_out(["Pass", "DrawStock", "Discard"]), drag_out(["TakeDiscard", "Discard"])]
    reports = checked(*({"events": file["events"]} for file in files))
    assert list(map(codes, reports)) == [[], []]
    assert reports[0]["hands"][0]["sheet"]["reason"] in ("stock_empty", "turn_limit")
