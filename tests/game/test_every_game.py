"""What holds in every ruleset."""

import re
from pathlib import Path

import rummy_game
from rummy_game.rulesets import RULESETS
from tests.support.tables import Table, discard, draw_stock, meld, resign, straight, take_discard

OWN = "|".join(f'"{name}"' for name in RULESETS.keys() - {"knock", "gin", "contract"})


def test_only_the_seat_to_act_may_move():
    table = straight(holding="KC")
    assert table.refusal(draw_stock(), seat=1) == "not_your_turn"
    assert table.view(1).legal() == []


def test_a_turn_has_one_draw():
    assert straight(holding="KC").play(draw_stock()).refusal(draw_stock()) == "wrong_phase"


def test_a_player_may_resign_out_of_turn_and_can_then_only_watch():
    table = straight(holding="KC").play(resign(), seat=2)
    assert table.table.status == "playing" and table.to_act == 0
    assert table.refusal(resign(), seat=2) == "not_seated"


def test_the_last_seat_left_wins_and_the_hand_scores_nothing():
    table = straight(holding="5H 6H KC", upcard="7H", scores=(90, 0, -20, 0))
    table.play(take_discard(meld("5H 6H 7H")))
    for seat in (0, 1, 3):
        table.play(resign(), seat=seat)
    ended = table.last("hand_ended")
    assert (ended.reason, ended.points, ended.scores) == ("resigned", (0,) * 4, (90, 0, -20, 0))
    assert table.table.winners == (2,)
    assert table.refusal(discard("KC"), seat=2) == "game_not_playing"


def test_a_game_ends_after_200_hands():
    table = Table("straight", options={"target": 100_000}).play_out(lambda view: view.legal()[0])
    assert table.table.hand == 200 and max(map(abs, table.table.scores)) < 100_000


def test_no_code_outside_a_ruleset_names_one():
    root = Path(rummy_game.__file__).parents[2]
    # Three of the names are also ordinary words of the game, so uses of a ruleset's id are sought.
    compared = r"(\.ruleset|ruleset\.id) (==|!=|in|not in) [\"'({\[A-Z_]"
    named = re.compile(compared + r"|rulesets\.\w+ import|" + OWN)
    sources = [path for path in root.glob("*/rummy_*/**/*.py") if path.parent.name != "rulesets"]
    assert len(sources) > 40
    assert [path.name for path in sources if named.search(path.read_text())] == []
