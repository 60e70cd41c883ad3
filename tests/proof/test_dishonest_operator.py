"""An operator with the server's key, its store and a friend at the table. Seat 0 is honest."""

import json
from itertools import count

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

import rummy_bots
from rummy_bots import hard
from rummy_game import commands, events, lobby
from rummy_game.commands import Reveal
from rummy_game.events import BotRevision, EntropyRevealed, Practice
from rummy_game.shuffle import Secret
from rummy_proof import audit
from rummy_proof.chain.export import read_export
from rummy_service.cli.main import main
from tests.support.exports import KEY, first, found, report_on, resealed
from tests.support.histories import FOLDER
from tests.support.signing import Dealt, Pen
from tests.support.tables import discard, draw_stock, resign, take_discard

OPERATORS_PEN = Pen("the operator")


def said(report):
    return {answer.topic: answer.ok for answer in report.answers}


def words(report, topic):
    return next(answer.answer for answer in report.answers if answer.topic == topic)


def assert_caught(dealt, seq, code, topic):
    report = report_on(dealt.play().export())
    assert found(report)[0] == (seq, code) and said(report)[topic] is False
    assert True not in said(report).values() and report.fair_for == []


def at_seat_0s_draw(**more):
    return Dealt(**more).start().play(lambda dealt: dealt.table.now == events.turn_of(0, "draw"))


def aces(dealt, seat):
    return sum(card[0] == "A" for card in dealt.view(seat).cards)


def test_an_honest_signed_game_is_proved_on_every_point():
    dealt = Dealt(bots=["hard", "easy"]).start().play()
    report = report_on(file := dealt.export(), file["receipt"])
    assert set(said(report).values()) == {True} and report.fair_for == [0, 1]
    assert "seat 0 and seat 1" in words(report, "deal")
    for topic in ("deal", "movers"):
        assert all(pen.key[:16] in words(report, topic) for pen in dealt.pens.values())
    assert words(report, "movers").startswith("Each person signed their own moves. Seat 0")


def test_a_game_of_bots_alone_claims_no_signature():
    report = report_on(Dealt(seats="", bots=["easy", "easy"]).start().play().export())
    assert words(report, "movers").startswith("No person made a move. Seat 0")


def test_a_released_game_whose_secret_was_picked_late_is_not_called_fair():
    file = json.loads((FOLDER / "exports" / "late-secret.json").read_text())
    report = report_on(file, keys=[file["receipt"]["key"]])
    assert (report.verdict, report.fair_for) == ("sound", [])
    assert [said(report)[topic] for topic in ("deal", "movers", "bots")] == [None] * 3
    assert "operator's word" in words(report, "deal")


def test_a_secret_picked_to_suit_a_plain_seats_entropy_proves_nothing():
    tries = (Dealt(seats="p", bots=["hard"], seed=seed).start() for seed in count())
    report = report_on(next(each for each in tries if aces(each, 1) >= 3).play().export())
    assert (report.verdict, said(report)["deal"], report.fair_for) == ("sound", None, [])


def test_a_friend_who_sits_last_can_rig_the_deal_only_against_a_plain_seat():
    def with_entropy(entropy):
        dealt = Dealt(seats="ps").sit(1)
        dealt.pens[1].entropy = f"{entropy:064x}"
        return dealt.start()

    rigged = next(each for each in map(with_entropy, count()) if aces(each, 1) >= 3)
    report = report_on(rigged.play().export())
    assert (said(report)["deal"], report.fair_for) == (None, [1])
    assert "No share was hidden by seat 0" in words(report, "deal")


def test_a_forked_lobby_cannot_use_the_reveal_of_the_real_one():
    real = Dealt(seats="sp").start()
    reveal = real.records[3].event
    for fork in (Dealt(seats="sp", secret=Secret(bytes(32))).sit(), Dealt(seats="sp").sit(1)):
        if not fork.table.is_full:
            fork.append(lobby.sit(fork.game.state, "friend", "bad"))
        assert_caught(fork.write(reveal), 4, "bad_signature", "deal")


@pytest.mark.parametrize(
    "cheat",
    [
        lambda dealt, right: (right, None),
        lambda dealt, right: (right, dealt.signature(1, right, pen=OPERATORS_PEN)),
        lambda dealt, right: (right, dealt.signature(1, right, game="another")),
        lambda dealt, right: (right, dealt.signature(1, right, seq=2)),
        lambda dealt, right: (Reveal("ab" * 32), dealt.signature(1, right)),
        lambda dealt, right: (Reveal("ab" * 32), dealt.signature(1, Reveal("ab" * 32))),
    ],
    ids=["unsigned", "wrong key", "other game", "before full", "swapped", "against own seal"],
)
def test_a_false_reveal_is_caught(cheat):
    dealt = Dealt().sit()
    dealt.move(0, Reveal(dealt.pens[0].entropy))
    command, signed = cheat(dealt, Reveal(dealt.pens[1].entropy))
    assert_caught(
        dealt.write(EntropyRevealed(1, command.entropy, signed)), 5, "bad_signature", "deal"
    )


def test_a_reveal_before_the_table_is_full_is_caught():
    dealt = Dealt().sit(1)
    command = Reveal(dealt.pens[0].entropy)
    dealt.write(EntropyRevealed(0, command.entropy, dealt.signature(0, command)))
    assert_caught(dealt.start(), 3, "bad_signature", "deal")


def test_no_seat_changes_hands_once_the_table_is_full():
    dealt = Dealt(seats="sp").sit().write(events.SeatLeft(1, "p1"))
    assert found(report_on(dealt.start().play().export())) == [(4, "illegal_move")]


def test_a_table_is_never_dealt_without_a_reveal():
    file = Dealt().start().play().export()
    del file["events"][4]
    assert found(report_on(resealed(file["events"]))) == [(5, "wrong_deal")]


@pytest.mark.parametrize(
    ("seconds", "event", "code"),
    [
        (120, events.GameCancelled("clock", (1,)), None),
        (0, events.GameCancelled("player", (0,)), None),
        (119, events.GameCancelled("clock", (1,)), "early_clock"),
        (120, events.GameCancelled("clock", (0, 1)), "illegal_move"),
        (120, events.GameCancelled("clock"), "illegal_move"),
        (0, events.GameCancelled("player"), "illegal_move"),
        (0, events.GameCancelled("host", (1,)), "illegal_move"),
    ],
)
def test_a_cancelled_table_blames_the_right_seats_at_the_right_time(seconds, event, code):
    dealt = Dealt().wait(500).sit()
    dealt.move(0, Reveal(dealt.pens[0].entropy)).wait(seconds).write(event)
    assert found(report_on(dealt.export())) == [(5, code)] * bool(code)


def test_a_key_for_which_anybody_can_sign_does_not_make_a_signed_seat():
    file = Dealt().sit().export()
    first(file, "seat_taken")["data"]["key"] = "01" + "00" * 31
    assert found(report_on(resealed(file["events"]))) == [(2, "illegal_move")]


def test_a_stacked_deck_is_fair_for_nobody():
    report = report_on(Dealt(practice=Practice(decks=(("AC",),))).start().play().export())
    assert (report.verdict, said(report)["deal"], report.fair_for) == ("sound", None, [])


def earlier_draw(dealt):
    return next(
        x.event.signed for x in dealt.records if x.event.type == "stock_drawn" and x.event.seat == 0
    )


FORGED_DRAWS = {
    "unsigned": lambda dealt: None,
    "by the operator's key": lambda dealt: dealt.signature(0, draw_stock(), pen=OPERATORS_PEN),
    "by the friend's key": lambda dealt: dealt.signature(0, draw_stock(), pen=dealt.pens[1]),
    "from another game": lambda dealt: dealt.signature(0, draw_stock(), game="another"),
    "for another command": lambda dealt: dealt.signature(0, take_discard()),
    "used before": earlier_draw,
    "used before, renumbered": lambda dealt: replace(earlier_draw(dealt), seq=dealt.game.seq),
    "sent before its turn": lambda dealt: dealt.signature(0, draw_stock(), seq=dealt.game.seq - 1),
    "from the future": lambda dealt: replace(dealt.signature(0, draw_stock()), seq=9999),
    "of no command": lambda dealt: dealt.signature(0, {"type": "draw_stock", "twice": True}),
}


@pytest.mark.parametrize("forge", FORGED_DRAWS.values(), ids=FORGED_DRAWS)
def test_a_move_in_a_players_name_is_caught_at_once_and_at_the_end(forge):
    dealt = at_seat_0s_draw().move(0, draw_stock())
    dealt.play(lambda dealt: dealt.table.now == events.turn_of(0, "draw"))
    seq = dealt.game.seq + 1
    dealt.move(0, draw_stock(), mark=forge(dealt))
    assert found(report_on(dealt.export())) == [(seq, "bad_signature")]
    assert_caught(dealt, seq, "bad_signature", "movers")


def test_another_card_than_the_one_signed_for_is_caught():
    dealt = at_seat_0s_draw().move(0, draw_stock())
    seq, (meant, other, *_) = dealt.game.seq + 1, dealt.view().cards
    dealt.move(0, discard(other), mark=dealt.signature(0, discard(meant)))
    assert found(report_on(dealt.export())) == [(seq, "bad_signature")]
    assert_caught(dealt, seq, "bad_signature", "movers")


def test_a_second_move_cannot_ride_in_a_signed_batch():
    dealt = at_seat_0s_draw().move(0, draw_stock())
    seq = dealt.game.seq + 1
    live = dealt.move(0, discard(dealt.view().cards[0]), mark=None).export()
    for file in (live, dealt.play().export()):
        file["events"][seq - 2]["last"] = seq
        assert found(report_on(resealed(file["events"])))[0] == (seq, "bad_signature")


def test_a_move_kept_back_until_the_clock_has_drawn_is_stale():
    dealt = at_seat_0s_draw()
    command = discard(dealt.view().cards[0])
    kept = dealt.signature(0, command)
    seq = dealt.time_out().game.seq + 1
    assert_caught(dealt.move(0, command, mark=kept), seq, "bad_signature", "movers")


def test_a_buy_signed_for_one_offer_does_not_buy_the_next():
    def is_offered(dealt):
        return dealt.table.now.phase == "buy" and dealt.to_act == 0

    dealt = Dealt("contract", "sss", options={"buy_seconds": 5}).start().play(is_offered)
    late = dealt.signature(0, commands.Buy())
    seq = dealt.time_out().play(is_offered).game.seq + 1
    dealt.move(0, commands.Buy(), mark=late).play(lambda dealt: dealt.table.hand > 1)
    assert found(report_on(dealt.export())) == [(seq, "bad_signature")]


def test_a_friends_signature_does_not_make_an_illegal_move_legal():
    dealt = Dealt().start().play(lambda dealt: dealt.table.now == events.turn_of(1, "draw"))
    seq, card = dealt.game.seq + 1, dealt.view().cards[0]
    signed = dealt.signature(1, discard(card))
    dealt.write(events.Discarded(1, "player", card, events.turn_of(0, "draw"), signed=signed))
    report = report_on(dealt.play().export())
    assert sorted(found(report)) == [(seq, "bad_signature"), (seq, "illegal_move")]


@pytest.mark.parametrize(("mark", "proved"), [("honest", True), (None, None)])
def test_an_unsigned_resignation_is_the_operators_word_in_later_hands_too(mark, proved):
    dealt = Dealt(seats="sss", options={"hands": 2}).start().move(0, resign(), mark=mark).play()
    for hand in (None, 2):
        report = audit.report_on(read_export(dealt.export()), [KEY], about_hand=hand)
        assert (report.verdict, said(report)["movers"]) == ("sound", proved)


def test_a_game_replayed_under_another_key_shows_that_key_and_breaks_the_receipt():
    real, fake = Dealt().start(), Dealt()
    fake.pens[0] = OPERATORS_PEN
    file = fake.start().play().export()
    assert real.pens[0].key[:16] not in words(report_on(file), "movers")
    report = report_on(file, real.export()["receipt"])
    assert said(report)["record"] is False and True not in said(report).values()


def test_calling_a_signed_game_format_1_does_not_switch_the_checks_off():
    file = at_seat_0s_draw().move(0, draw_stock(), mark=None).play().export()
    assert report_on({**file, "format": "rummy-game/1"}).verdict == "faulty"
    file["events"][0]["data"]["format"] = 1
    assert report_on(resealed(file["events"])).verdict == "faulty"


def test_turns_taken_by_the_clock_are_counted():
    dealt = at_seat_0s_draw().time_out()
    while dealt.to_act == 0:
        dealt.time_out()
    timed_out = sum(getattr(each.event, "by", "") == "clock" for each in dealt.records)
    report = report_on(dealt.play().export())
    assert f"and {timed_out} by the clock. Seat 1" in words(report, "movers")
    assert all("operator's word" in words(report, topic) for topic in ("moves", "movers"))


def peeking(dealt):
    """Takes the discard whenever the stock's top card is a court card."""
    is_draw = dealt.table.now.phase == "draw"
    takes = is_draw and dealt.game.state.hidden.stock[0][0] in "TJQK"
    return take_discard() if takes else rummy_bots.choose(dealt.view())


@pytest.mark.parametrize("cheat", [peeking, lambda dealt: hard.choose(dealt.view())])
@pytest.mark.parametrize("by", ["bot", "clock", "resigned"])
def test_a_bot_that_peeks_or_plays_above_its_level_is_caught(cheat, by):
    dealt = Dealt(seats="ss", bots=["easy"], turn_seconds=9, options={"hands": 3}).start()
    seat = 2 if by == "bot" else 1
    if by == "resigned":
        dealt.move(1, resign())
    dealt.play(lambda x: x.to_act == seat and cheat(x) != rummy_bots.choose(x.view()))
    seq = dealt.game.seq + 1
    dealt.wait(9).move(seat, cheat(dealt), "clock" if by == "clock" else "bot")
    assert_caught(dealt, seq, "bot_deviated", "bots")


@pytest.mark.parametrize("everywhere", [False, True])
def test_hard_passed_off_as_easy_is_caught(everywhere):
    file = Dealt(seats="p", bots=["hard"]).start().play().export()
    text = json.dumps(file["events"]).replace('"hard"', '"easy"', -1 if everywhere else 1)
    assert [code for _, code in found(report_on(resealed(json.loads(text))))] == ["bot_deviated"]


@pytest.mark.parametrize(
    "mark", [None, BotRevision("hard", 1), BotRevision("hard", 99), BotRevision("medium", 0)]
)
def test_a_move_that_names_no_bot_or_another_is_caught(mark):
    dealt = Dealt(seats="s", bots=["medium"]).start().play(lambda dealt: dealt.to_act == 1)
    seq = dealt.game.seq + 1
    dealt.move(1, rummy_bots.choose(dealt.view()), "bot", mark)
    assert found(report_on(dealt.export())) == [(seq, "bot_deviated")]
    assert_caught(dealt, seq, "bot_deviated", "bots")


def test_a_revision_that_this_release_lacks_is_unchecked_and_never_proved():
    dealt = Dealt(seats="s", bots=["medium"]).start().play(lambda dealt: dealt.to_act == 1)
    dealt.move(1, take_discard(), "bot", newer := BotRevision("medium", 99))
    report = report_on(dealt.play().export())
    assert (report.verdict, said(report)["bots"]) == ("incomplete", None)
    assert report.unchecked_bots == [newer]
    assert report.unchecked == ["Moves by revision 99 of medium were not run again."]


def test_even_the_times_cannot_be_rewritten_under_a_later_signature():
    events = Dealt().start().play().export()["events"]
    for event in events[:3]:
        event["at"] = "2026-03-01T10:14:00.000Z"
    assert found(report_on(resealed(events))) == [(4, "bad_signature")]


@pytest.mark.parametrize("disguise", [{"player": ""}, {"player": None, "bot": "", "entropy": ""}])
def test_a_plain_seat_cannot_be_passed_off_as_nobodys(disguise):
    events = Dealt(seats="ps").sit().export()["events"]
    events[1]["data"].update(disguise)
    assert found(report_on(resealed(events))) == [(2, "illegal_move")]


def test_the_events_of_one_request_share_their_time():
    events = Dealt(seats="pp").start().play().export()["events"]
    events[-1]["at"] = "2026-03-01T10:16:00.000Z"
    assert [code for _, code in found(report_on(resealed(events)))] == ["illegal_move"]


def test_a_file_cut_short_of_a_receipt_is_not_called_unchanged():
    dealt = Dealt().start()
    early = dealt.export()
    report = report_on(early, early["receipt"], dealt.play().export()["receipt"])
    assert (report.verdict, said(report)["record"]) == ("incomplete", None)


def test_making_a_rewrite_unreadable_does_not_hide_it_from_a_receipt(tmp_path):
    file = Dealt().start().export()
    (kept := tmp_path / "receipt.json").write_text(json.dumps(file["receipt"]))
    file["events"][0]["data"]["novelty"] = True
    (game := tmp_path / "game.json").write_text(json.dumps(resealed(file["events"])))
    verify = ["verify", str(game), "--key", KEY]
    assert CliRunner().invoke(main, verify).exit_code == 2
    caught = CliRunner().invoke(main, [*verify, "--receipt", str(kept)])
    assert caught.exit_code == 1 and "contradicted_receipt" in caught.output
