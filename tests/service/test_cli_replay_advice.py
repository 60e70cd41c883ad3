"""What `rummy replay` tells somebody who asks it for the wrong thing."""

import json

from click.testing import CliRunner

from rummy_service.cli.main import main
from tests.support.exports import export_of
from tests.support.tables import Table, resign


def replay(folder, copies, *words):
    table = Table("basic", 2)
    table.play(resign())
    file = folder / "games.ndjson"
    file.write_text(f"{json.dumps(export_of(table))}\n" * copies)
    return CliRunner().invoke(main, ["replay", str(file), *words])


def test_it_says_how_to_replay_one_game_of_a_download(tmp_path):
    result = replay(tmp_path, 2)
    assert result.exit_code == 2 and "save the line that you want" in result.stderr


def test_it_counts_one_hand_in_the_singular(tmp_path):
    assert "the file has 1 finished hand." in replay(tmp_path, 1, "--hand", "2").stderr
