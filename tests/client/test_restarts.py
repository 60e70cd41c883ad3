"""The Python client through lost replies, a killed server, and its own death."""

import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from rummy_bots import medium
from rummy_client import Api, Client, ClientError, GameInUse, Refused, Unreachable
from tests.support.api import Caller
from tests.support.clients import duel, resign, saved, verify
from tests.support.flaky_network import flaky_proxy
from tests.support.lying_proxy import problem
from tests.support.servers import RUMMY, Server, clean_environ, eventually, running
from tests.support.streams import follow
from tests.support.threads import in_background, results

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


def run(*words, cwd):
    done = subprocess.run(
        [sys.executable, *words], cwd=cwd, capture_output=True, text=True, timeout=200, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def four_see_every_event_once(server, folder, meanwhile=lambda seen: None):
    """Each plays through a flaky proxy, and also follows the game's stream through it."""
    with flaky_proxy(server.port, seed=2) as (url, harm):
        clients = [Client(url, f"Player {n}", folder / f"{n}", patience=60) for n in range(4)]
        host, seen = clients[0].create("basic", options={"hands": 2}), [[], [], [], []]
        seats = [host, *(each.join(host.game_id, host.invite) for each in clients[1:])]
        game = f"/v1/games/{host.game_id}"
        streams = [in_background(follow, url, game, each.api.token) for each in clients]
        playing = [
            in_background(seat.play, medium.choose, on_event=events.append)
            for seat, events in zip(seats, seen, strict=True)
        ]
        meanwhile(seen[0])
        ends = results(playing + streams)[:4]
    assert all(each.is_proved and each.report.fair_for == [0, 1, 2, 3] for each in ends)
    for client, events, stream in zip(clients, seen, streams, strict=True):
        caller = Caller(server.url, client.api.token)
        assert stream.result() == caller.events(game)
        told = [(each["seq"], each["hash"], each["text"], _own(each)) for each in stream.result()]
        assert [(each.seq, each.hash, each.text, each.cards) for each in events] == told
        assert caller.all_of(f"{game}/refusals") == []
    assert harm["cut stream"] and harm["lost GET "] and harm["lost POST"]
    return len(seen[0])


def test_four_clients_play_through_cuts_and_lost_replies(server, tmp_path):
    four_see_every_event_once(server, tmp_path)


def test_four_clients_also_play_through_the_death_of_the_whole_server(tmp_path):
    at_restart = []

    def restart(seen):
        eventually(lambda: len(seen) > 30)
        server.kill_everything()
        at_restart.append(len(seen))
        server.start()

    with Server(tmp_path) as server:
        assert four_see_every_event_once(server, tmp_path, restart) > at_restart[0]


def _own(event):
    private = event.get("private", {})
    return (private["card"],) if "card" in private else tuple(private.get("cards", ()))


def killed_in_mid_game(example, url, home):
    """The folder of its game. A lucky first hand can end a game too soon, so it may try again."""
    for _ in range(8):
        shutil.rmtree(home / "rummy-players", ignore_errors=True)
        command = [sys.executable, "-u", example, url]
        with running(command, cwd=home, stdout=subprocess.PIPE) as process:
            assert any(line.startswith((b"15 ", b"Scores")) for line in process.stdout)
        (folder,) = home.glob("rummy-players/*/games/*")
        if saved(folder.parents[1])["stage"] == "seated":
            return folder
    return pytest.fail("The example was never in the middle of its game.")


def test_the_example_is_killed_and_goes_on_with_its_game_over_a_bad_network(server, tmp_path):
    example = ROOT / "examples" / "player.py"
    with flaky_proxy(server.port, seed=1) as (url, _):
        folder = killed_in_mid_game(example, url, tmp_path)
        *lines, scores, proof = run(example, url, cwd=tmp_path).splitlines()
        client = Client(url, "Python", folder.parents[1])
    events = Caller(server.url, client.api.token).events(
        f"/v1/games/{saved(client.folder)['game']}"
    )
    assert lines == [f"{event['seq']} {event['text']}" for event in events]
    assert "Winners" in scores and proof == f"Proved: True Evidence: {folder}"
    report = verify(folder, *client.server_keys)
    assert (report["verdict"], report["complete"], report["fair_for"]) == ("sound", True, [0])
    assert {each["standing"] for each in report["receipts"]} == {"confirmed"}


def test_the_manual_runs(server, tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python-client.md").read_text(), re.S)
    said = run("-c", "\n".join(blocks).replace("http://127.0.0.1:8000", server.url), cwd=tmp_path)
    assert said.count("Proved: True") == 5 and "Verdict: sound" in said


def test_one_folder_is_one_player_and_a_game_is_played_once_at_a_time(sign_up, server):
    first, second = results([in_background(sign_up), in_background(sign_up)])
    assert (first.player_id, first.public_key) == (second.player_id, second.public_key)
    seat = duel(first)
    with pytest.raises(GameInUse):
        second.join(seat.game_id)
    count = "import sys, rummy_client as c; print(len(c.Client(*sys.argv[1:]).resume()))"
    assert run("-c", count, server.url, "Ada", first.folder, cwd=first.folder) == "0\n"
    seat.close()
    assert second.join(seat.game_id).play(resign).is_proved


def test_a_folders_token_goes_to_no_other_server(sign_up, liar):
    sign_up()
    with pytest.raises(ClientError, match="holds a player of"):
        sign_up(url=liar.url)
    assert liar.heard == []


@pytest.mark.parametrize("route", ["/seats", "/commands"])
@pytest.mark.parametrize("hook", ["on_request", "on_reply"])
def test_what_is_sent_was_saved_first_and_is_sent_again(route, hook, liar, victim, sign_up):
    on_disk = []

    def go_down(path, body):
        if path.endswith(route):
            on_disk.append(saved(victim.folder))
            return problem(503, "store_unavailable")
        return None

    setattr(liar, hook, go_down)
    victim.api.patience = 0
    with pytest.raises(Unreachable), duel(victim) as seat:
        seat.play(resign)
    setattr(liar, hook, lambda *_: None)
    (seat,) = sign_up("Victim", liar.url).resume()
    events = []
    result = seat.play(resign, on_event=lambda seen: events.append(seen.event))
    (reveal,) = (each for each in events if each.type == "entropy_revealed")
    assert result.is_proved and reveal.entropy == on_disk[0]["entropy"]
    assert route == "/seats" or reveal.signed.signature == on_disk[0]["reveal"]["signature"]


@pytest.mark.parametrize("kept", [0.0, 0.5, 0.99])
def test_a_torn_copy_is_fetched_again(kept, sign_up):
    with duel(client := sign_up()) as seat:
        seat.send(medium.choose(seat.wait_for_turn()))
    assert verify(seat.folder, *client.server_keys)["findings"] == []
    text = (copy := seat.folder / "game.json").read_bytes()
    copy.write_bytes(text[: int(len(text) * kept)])
    assert client.open(seat.game_id).play(resign).is_proved
    assert verify(seat.folder, *client.server_keys)["verdict"] == "sound"


def test_a_finished_game_opens_with_no_server(victim, liar):
    seat = duel(victim)
    result, liar.heard = seat.play(resign), []
    assert victim.open(seat.game_id).result() == result and liar.heard == []


def test_retries_share_a_key_and_wait_as_long_as_they_are_told(liar, victim):
    answers = [problem(429, "rate_limited", **{"Retry-After": 1}), (502, b"<html>", {})]
    liar.heard, liar.on_reply = [], lambda path, body: answers.pop(0) if answers else None
    began = time.monotonic()
    victim.api.post("/v1/games", {"ruleset": "gin"})
    assert time.monotonic() - began >= 1
    assert len(liar.heard) == 3 and len({each[2]["Idempotency-Key"] for each in liar.heard}) == 1
    assert len(victim.api.get("/v1/games", player="me")["items"]) == 1


def test_a_redirect_is_not_followed(liar):
    liar.on_request = lambda path, body: (307, b"", {"Location": f"{liar.url}/elsewhere"})
    with pytest.raises(Refused, match="http_307"):
        Api(liar.url, "token").get("/v1/keys")
    assert len(liar.heard) == 1


@pytest.mark.parametrize("flags", [[], ["--stolen"]])
def test_a_rotation_in_mid_game_is_never_accused(flags, tmp_path):
    with Server(tmp_path) as server:
        client = Client(server.url, "Ada", tmp_path / "ada")
        seat, (old,) = duel(client), client.server_keys
        seat.wait_for_turn()
        server.stop()
        subprocess.run(
            [*RUMMY, "rotate-key", "--data", server.data, *flags], env=clean_environ(), check=True
        )
        server.start()
        result = seat.play(medium.choose)
        if flags:
            assert (result.report.verdict, result.report.findings) == ("unauthenticated", [])
            client.trust(*result.new_keys)
            result = client.open(seat.game_id).result()
    assert result.is_proved and not result.new_keys
    assert (old in client.server_keys) == (not flags)
    assert [x.standing for x in result.report.receipts] == [
        "untrusted" if flags else "confirmed",
        "confirmed",
    ]
    assert verify(seat.folder, old)["verdict"] == ("unauthenticated" if flags else "sound")
