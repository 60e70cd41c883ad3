import pytest

import rummy_bots
from rummy_bots import easy, medium
from tests.support.tables import (
    EVERY_TABLE,
    Table,
    basic,
    discard,
    draw_stock,
    meld,
    straight,
    take_discard,
)


def after_drawing(holding, drawn="AD", **more):
    return basic(holding, stock=f"{drawn} AC", **more).play(draw_stock())


@pytest.mark.parametrize("bot", [easy, medium])
def test_bots_meld_early(bot):
    assert bot.choose(after_drawing("5H 6H 7H KC").view()) == meld("5H 6H 7H")


def test_medium_takes_the_upcard_only_for_the_table():
    assert medium.choose(basic("5H 6H KC", upcard="7H").view()) == take_discard()
    assert medium.choose(basic("5H 9D KC", upcard="7H").view()) == draw_stock()
    assert medium.choose(straight("5H 6H", upcard="7H").view()) == take_discard(meld("5H 6H 7H"))


def test_medium_leaves_a_card_for_a_second_meld():
    table = after_drawing("4H 5H 6H 7H 7C 7S")
    assert medium.choose(table.view()) in (meld("4H 5H 6H"), meld("7C 7H 7S"))


def test_medium_sheds_unused_court_cards():
    assert medium.choose(after_drawing("KC QH QS 4S").view()) == discard("KC")


def test_medium_keeps_a_run_before_a_pair():
    assert medium.choose(after_drawing("TH JH KC", drawn="KS").view()).card[0] == "K"


def test_medium_does_not_feed_what_it_saw_taken():
    table = basic("2S 5D", others=["KC 9H", "3D 7S"], seats=3, upcard="KD", stock="3H AC")
    assert (
        medium.choose(table.play(take_discard(), discard("2S"), draw_stock()).view()).card == "9H"
    )


@pytest.mark.parametrize(("ruleset", "seats"), EVERY_TABLE)
@pytest.mark.parametrize("level", rummy_bots.LEVELS)
def test_bots_finish_games_with_legal_moves(ruleset, seats, level):
    options = {"target": 100, "hands": 3}
    game = Table(ruleset, seats, bots=[level] * seats, options=options).play_out(rummy_bots.choose)
    won = [
        each
        for each in game.events("hand_ended")
        if each.reason in ("went_out", "knock", "declared")
    ]
    assert game.table.winners and (won or game.events("melded"))


@pytest.mark.parametrize("ruleset", ["straight", "basic"])
def test_medium_beats_easy(ruleset):
    levels = ["medium", "easy"] * 2
    games = [
        Table(ruleset, seed=seed, bots=levels).play_out(rummy_bots.choose) for seed in range(20)
    ]
    assert sum(levels[game.table.winners[0]] == "medium" for game in games) >= 16


def test_three_beginners_win_now_and_then():
    levels = ["medium", "easy", "easy", "easy"]
    games = [Table("straight", seed=n, bots=levels).play_out(rummy_bots.choose) for n in range(12)]
    assert 1 <= sum(game.table.winners != (0,) for game in games) <= 6
