"""The docs' examples, run as they are written."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import rummy_bots
from tests.support.api import Caller
from tests.support.exports import export_of, report_on
from tests.support.programs import needs
from tests.support.rulesets import DUEL, registered
from tests.support.seeding.seeded_random import new_entropy
from tests.support.servers import Server, clean_environ, eventually
from tests.support.tables import Table

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]

# The client guide draws entropy with `openssl rand`. This swaps it for as many seeded digits.
SEEDED_OPENSSL = """openssl() {
  [ "$1" = rand ] || { command openssl "$@"; return; }
  local drawn=$(command openssl "$@")
  echo "%s $WHO" | command openssl sha512 -r | cut -c-${#drawn}
}"""


def run_shell(page, server, folder):
    """Blocks marked `bash` are for running; those marked `sh` are not."""
    blocks = re.findall(r"```bash\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    script = "\n".join([SEEDED_OPENSSL % new_entropy(), *blocks]).replace(
        "http://127.0.0.1:8000", server.url
    )
    (folder / ".venv").symlink_to(sys.prefix)
    (folder / "rummy-data").symlink_to(server.data)
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        cwd=folder,
        env=clean_environ(),
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_readme_plays_a_proved_game(server, tmp_path):
    assert "Proved: True" in run_shell("README.md", server, tmp_path)


@pytest.mark.parametrize("page", ["play.md", "tournaments.md"])
def test_what_a_guide_puts_in_bold_is_worded_so_in_the_web_table(page):
    """The browser tests take the guides' steps. This catches a button that is renamed."""
    scripts = (ROOT / "service/rummy_service/web").rglob("*.js")
    source = "".join(script.read_text() for script in scripts)
    labels = re.findall(r"\*\*(.+?)\*\*", " ".join((ROOT / "docs" / page).read_text().split()))
    strings = {label: rf'"{re.escape(label)}"|`{re.escape(label)} \$' for label in labels}
    assert labels
    assert [label for label, string in strings.items() if not re.search(string, source)] == []


@pytest.mark.slow
def test_the_tournament_runs_from_start_to_proof(server, tmp_path):
    said = run_shell("docs/tournaments.md", server, tmp_path)
    assert "champion: 0" in said and "SOUND" in said
    assert "But in 1 of its games, the record does not prove" in said


@pytest.mark.slow
def test_a_game_is_replayed_downloaded_and_tabulated(server, tmp_path):
    said = run_shell("docs/history.md", server, tmp_path)
    assert "Seat 1 is dealt" in said and said.count("SOUND") == 2
    assert "game,seat,ruleset,player,bot" in said
    assert re.search(",(discarded|knocked),", (tmp_path / "moves.csv").read_text())
    assert len((tmp_path / "hands.csv").read_text().splitlines()) == 3


def test_the_dispute_runs_from_claim_to_ruling(server, tmp_path):
    said = run_shell("docs/disputes.md", server, tmp_path)
    for words in (
        "it is proved fair",
        "was told: Draw a card first.",
        "'rejected'",
        "SOUND",
        "broken_chain",
        "exit 1",
    ):
        assert words in said


@pytest.mark.slow
def test_the_client_guide_plays_with_the_library_and_without(server, tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/clients.md").read_text(), re.DOTALL)
    code = "\n".join(blocks).replace("http://127.0.0.1:8000", server.url)
    said = subprocess.check_output(
        [sys.executable, "-c", code], cwd=tmp_path, text=True, timeout=120
    )
    assert "Proved: True" in said and "Status: finished" in said


def test_the_client_guide_walks_through_a_game(server, tmp_path):
    said = run_shell("docs/clients.md", server, tmp_path)
    assert said.count("drawn at 7") == 2 and "woken at 7" in said
    assert re.findall(r"^id: (\d+)", said, re.MULTILINE) == ["8", "9", "10"]


def test_the_example_ruleset_is_played_and_audited_at_every_level():
    exec(DUEL, made := {})
    with registered(made["DUEL"]):
        for level in rummy_bots.LEVELS:
            table = Table("duel", bots=[level, "medium"]).play_out(rummy_bots.choose)
            assert max(table.table.scores) >= 150
            assert report_on(export_of(table)).verdict == "sound"


@pytest.mark.slow
def test_the_operator_checks_backs_up_restores_and_helps_a_player(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    with Server(tmp_path) as server:
        ada = Caller(server.url).new_player()
        ada.finished(ada.create(bots=["medium"] * 4, options={"target": 1}))
        said = run_shell("docs/operations.md", server, tmp_path)
        assert '{"status":"ok"}' in said and '"ruleset":"straight"' in said
        assert said.count("1 of 1 games are in order.") == 3
        assert '"name":"Zoë"' in said and '"name":"Chat bot"' in said
        token, _ = re.findall(r'"token":"([^"]+)"', said)
        assert Caller(server.url, token).get("/v1/players/me").ok["name"] == "Zoë"
        (old_key,) = ada.all_of("/v1/keys")
    operator_token = (server.data / "operator-token").read_text().strip()
    with Server(tmp_path, "serve", "--data", str(tmp_path / "rummy-restored")) as restored:
        operator = Caller(restored.url, operator_token)
        assert len(operator.all_of("/v1/games")) == 1
        (new_key,) = (key for key in operator.all_of("/v1/keys") if key["current"])
        assert new_key["endorsed_by"] == old_key["key"]


@pytest.mark.slow
def test_a_mirror_keeps_a_public_game(tmp_path):
    with Server(tmp_path) as server:
        ada = Caller(server.url).new_player()
        game = ada.create(bots=["medium"] * 4, options={"target": 1}, visibility="public")
        ada.finished(game)
        eventually(lambda: "log" in ada.get(f"{game}/export").ok)
        said = run_shell("docs/mirror.md", server, tmp_path)
    assert "IN ORDER" in said and "holds 1 game" in said
    assert game.rpartition("/")[2] in (tmp_path / "moves.csv").read_text()


@pytest.mark.slow
def test_the_first_change_applies_and_passes_its_own_test(tmp_path):
    guide = (ROOT / "docs/contributing.md").read_text()
    blocks = dict(re.findall(r"```(diff|python)\n(.*?)```", guide, re.DOTALL))
    for folder in ("docs", "service", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (tmp_path / "change.diff").write_text(blocks["diff"])
    (tmp_path / "tests/service/test_pack_size.py").write_text(blocks["python"])
    environ = clean_environ(PYTHONPATH=str(tmp_path / "service"))
    for command in (
        [needs("git"), "apply", "change.diff"],
        [sys.executable, "-m", "rummy_service.http.openapi", "openapi.yaml"],
        [sys.executable, "-m", "pytest", "tests/service/test_pack_size.py"],
    ):
        subprocess.run(command, cwd=tmp_path, env=environ, timeout=120, check=True)
    assert "How many cards a game with the default" in (tmp_path / "openapi.yaml").read_text()


def anchors_in(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", re.sub(r"(?s)```.*?```", "", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = []
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors_in(target)):
            broken.append(f"{file}#{anchor}")
    assert broken == []
