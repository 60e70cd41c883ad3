"""`rummy_game` as a library, and the arena with a bot of one's own."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from rummy_game import Game, Refusal, commands, load_export
from rummy_game.rulesets import RULESETS
from tests.support.exports import export_of
from tests.support.servers import RUMMY, clean_environ
from tests.support.tables import Table, at_random

MANUAL = (Path(__file__).parents[2] / "docs" / "library.md").read_text()
BOT, IN_PROCESS, ON_A_SERVER, SEARCH, LEARN, STUDY, JOIN = re.findall(
    r"```python\n(.*?)```", MANUAL, re.DOTALL
)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mybot.py").write_text(BOT)
    return tmp_path


def run(folder, *command):
    environ = clean_environ(HOME=str(folder))
    return subprocess.run(
        command, cwd=folder, env=environ, capture_output=True, text=True, check=False
    )


@pytest.mark.slow
def test_the_manuals_bot_plays_in_the_arena_in_process_and_on_a_server(folder, server):
    said = run(
        folder, *RUMMY, "arena", "--games", "4", "--option", "target=50", "mybot:play", "easy"
    )
    assert "mybot:play wins" in said.stdout, said.stderr
    assert "wins." in run(folder, sys.executable, "-c", IN_PROCESS).stdout
    played = run(
        folder, sys.executable, "-c", ON_A_SERVER.replace("http://127.0.0.1:8000", server.url)
    )
    assert played.stdout.endswith("True\n"), played.stderr
    (folder / "game.json").write_text(json.dumps(export_of(Table("gin").play_out(at_random(0)))))
    assert "I would have played" in run(folder, sys.executable, "-c", STUDY).stdout


@pytest.mark.slow
def test_the_manuals_examples_for_research_run(folder):
    assert "would win" in run(folder, sys.executable, "-c", SEARCH).stdout
    assert "Reward" in run(folder, sys.executable, "-c", LEARN).stdout
    script = re.search(r"```sh\n(rummy arena[^`]*--save.*?)```", MANUAL, re.DOTALL)[1]
    rummy = f'rummy() {{ {" ".join(RUMMY)} "$@"; }}'
    assert run(folder, "bash", "-ec", f"{rummy}\n{script}").returncode == 0
    assert "hard" in run(folder, sys.executable, "-c", JOIN).stdout


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_manuals_bot_plays_every_ruleset(ruleset):
    exec(BOT, names := {})
    game = Game.start(ruleset)
    while not game.table.hands_finished:
        game = game.play(names["play"](game.view()))
    assert game.table.hand_is_live or game.is_over


@pytest.mark.parametrize(
    ("body", "words", "told"),
    [
        ("return 1 / 0", [], "bad:play raised an error in seat .* on deal 0, hand 1.*ZeroDivision"),
        ("raise SystemExit", [], "bad:play raised an error"),
        ("__import__('os')._exit(0)", [], "A bot ended its process"),
        ("return commands.Discard('JK')", [], r"bad:play played Discard.*JK.* Draw a card first"),
        ("return {'type': 'draw_stock'}", [], "is no command"),
        ("return (", [], "Cannot load bad:play: SyntaxError"),
        ("pass", ["--option", "targit=5"], "has no option 'targit'"),
        ("pass", ["--option", "target"], "Write an option as"),
        ("pass", ["expert"], "'expert' is neither"),
    ],
)
def test_the_arena_names_a_bot_that_fails_and_what_it_did(tmp_path, body, words, told):
    (tmp_path / "bad.py").write_text(f"from rummy_game import commands\ndef play(view):\n {body}")
    said = run(tmp_path, *RUMMY, "arena", "--seed", "0", *words, "bad:play", "easy")
    assert said.returncode and re.search(told, said.stderr, re.DOTALL), said.stderr


def test_a_position_never_changes_and_a_wrong_move_is_refused_in_words():
    game = Game.start("basic", 3, {"hands": 1}, seed=7)
    following = game.play(commands.DrawStock())
    assert game == Game.start("basic", 3, {"hands": 1}, seed=7) != following
    assert [len(each.view(game.to_act).cards) for each in (game, following)] == [7, 8]
    with pytest.raises(Refusal, match="waiting for"):
        game.play(commands.DrawStock(), seat=(game.to_act + 1) % 3)
    with pytest.raises(Refusal, match="played by 2"):
        Game.start("gin", 3)


def test_an_export_gives_each_position_of_its_finished_hands_and_no_live_card():
    table, choose = Table("basic", 2, options={"hands": 2}), at_random(1)
    while table.table.hand == 1:
        table.play(choose(table.view()))
    played = [each.state for each in table.outcomes if each.state.table.hand == 1]
    positions = load_export(json.dumps(export_of(table)).encode("utf-16"))
    assert [x.state.hidden.hands for x in positions[:-1]] == [x.hidden.hands for x in played]
    assert positions[-1].table.hand == positions[-1].table.hands_finished == 1
    assert positions[0].play(positions[0].legal()[0]).events
    assert load_export(export_of(table.play_out(choose)))[-1].is_over
    for junk in ("", "[]", '{"events": []}', {"detail": "No such game."}):
        with pytest.raises(ValueError, match="not an export"):
            load_export(junk)


def test_cards_may_be_typed_as_people_type_them():
    game = (start := Game.start("basic")).play(commands.DrawStock())
    card = game.view().cards[0]
    assert game.play(commands.Discard(card.lower())) == game.play(commands.Discard(card))
    with pytest.raises(Refusal, match=r"'joker' is not a card.* A joker is JK"):
        start.play(commands.TakeDiscard(play=commands.Meld(["7h", "joker"])))


def test_no_seed_gives_a_new_deal_each_time_and_the_default_is_seed_0():
    deals = {Game.start("gin", seed=None).state.hidden.stock for _ in range(5)}
    assert len(deals) == 5
    assert Game.start("gin") == Game.start("gin", seed=0)
