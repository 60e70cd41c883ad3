"""Clients as third parties write them, against the real server."""

import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tests.support.api import Caller

ROOT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent


def run(*words, cwd):
    environ = {**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(
        words, cwd=cwd, env=environ, capture_output=True, text=True, timeout=200, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.slow
def test_a_generated_client_plays_a_whole_game(server, tmp_path, monkeypatch):
    generate = ("openapi-python-client", "generate", "--fail-on-warning", "--meta", "none")
    run(*generate, "--path", ROOT / "openapi.yaml", "--output-path", "generated", cwd=tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    generated, models = import_module("generated"), import_module("generated.models")

    def api(name, *args, **more):
        return import_module(f"generated.api.{name}").sync(*args, client=client, **more)

    client = generated.Client(server.url)
    me = api("players.create_player", body=models.PlayerName("Generated"))
    client = generated.AuthenticatedClient(server.url, me.token)
    asked = models.GameRequest(
        models.RulesetId.STRAIGHT,
        bots=[models.BotLevel.MEDIUM] * 3,
        options=models.Options.from_dict({"target": 150}),
    )
    game = api("games.create_game", body=asked).id
    view = api("games.take_seat", game, body=models.SeatRequest(entropy="c0ffee"))
    while view.status != models.Status.FINISHED:
        if view.you.legal:
            draws = view.phase == models.Phase.DRAW
            command = view.you.legal[-1 if draws else 0]
            view = api("games.send_command", game, body=command, idempotency_key=str(view.seq)).view
        else:
            view = api("games.get_game", game, after=view.seq, wait=30)
    assert isinstance(api("records.export_game", game).events[-1], models.GameEndedEvent)
    assert api("records.get_hand", game, 1).score_sheet
    refused = api("games.send_command", game, body=models.ResignCommand("resign"))
    assert refused.code == models.ProblemCode.GAME_NOT_PLAYING


@pytest.mark.slow
def test_schemathesis_finds_no_fault(server, tmp_path):
    ada = Caller(server.url).new_player()
    game, view = ada.in_hand(2)
    (tmp_path / "schemathesis.toml").write_text(
        (ROOT / "tests" / "schemathesis.toml")
        .read_text()
        .replace("GAME", view["id"])
        .replace("REPLAY", ada.done(ada.post("/v1/replays", {"game": view["id"]}))["id"])
        .replace("DISPUTE", ada.post(f"{game}/disputes", {"hand": 1, "claim": "?"}).ok["id"])
    )
    auth = f"Authorization: Bearer {ada.token}"
    said = run("schemathesis", "run", f"{server.url}/openapi.yaml", "-H", auth, cwd=tmp_path)
    assert " passed" in said
