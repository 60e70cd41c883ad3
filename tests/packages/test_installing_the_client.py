"""`rummy-client` by itself, and beside the server's package."""

import json
import shutil
import subprocess
import sys
import tomllib
import venv
import zipfile
from importlib import metadata

import pytest

from rummy_cli.installed import run
from tests.support.installs import ROOT, User

pytestmark = pytest.mark.slow

CLIENT, SERVICE = (
    tomllib.loads((x / "pyproject.toml").read_text()) for x in (ROOT / "client", ROOT)
)
ALL_THAT_IT_BRINGS = {"cffi", "click", "filelock", "msgspec", "pycparser", "pynacl", "urllib3"}
SOURCES = ("client", "game", "proof", "events", "workers", "service")


def installed(what, folder):
    venv.create(folder / "venv", symlinks=True)
    user = User(folder / "venv/bin", folder / "home")
    pip(user, "install", "--no-compile", "--constraint", ROOT / "constraints.txt", what)
    return user


def pip(user, *words):
    command = [sys.executable, "-m", "pip", "--python", user.programs / "python", *words]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def has_only_the_client(user):
    names = {each["name"].lower() for each in json.loads(pip(user, "list", "--format=json"))}
    assert names == {"rummy-client", *ALL_THAT_IT_BRINGS}
    packages = {each.name for each in user.programs.parent.glob("lib/*/site-packages/rummy*/")}
    assert not packages & {"rummy_events", "rummy_service", "rummy_testing", "rummy_workers"}


def test_the_servers_package_has_all_of_the_clients():
    client, service = CLIENT["project"], SERVICE["project"]
    for same in ("version", "requires-python", "scripts"):
        assert client[same] == service[same]
    assert set(client["dependencies"]) < set(service["dependencies"])
    build = CLIENT["tool"]["hatch"]["build"]
    packages = [*build["only-include"], *build["hooks"]["custom"]["packages"]]
    servers = SERVICE["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    assert {(ROOT / "client" / x).resolve() for x in packages} < {ROOT / x for x in servers}


def test_two_versions_in_one_environment_are_refused(monkeypatch):
    versions = {"rummy-client": "0.3.0", "rummy-service": "0.4.0"}
    monkeypatch.setattr(metadata, "version", versions.get)
    with pytest.raises(SystemExit, match=r"rummy-client 0\.3\.0 and rummy-service 0\.4\.0 are"):
        run()


def test_the_wheel_from_the_sdist_plays_a_proved_game(server, tmp_path):
    build = [sys.executable, "-m", "build", "--outdir", tmp_path, ROOT / "client"]
    subprocess.run(build, check=True, capture_output=True, timeout=600)
    (wheel,) = tmp_path.glob("rummy_client-*.whl")
    assert not [x for x in zipfile.ZipFile(wheel).namelist() if x.endswith((".js", ".pyc"))]
    user = installed(wheel, tmp_path)
    has_only_the_client(user)
    told = user.plays_and_verifies(server.url)
    assert "Hand 1" in user.run("rummy", "replay", told["game"])
    assert told["id"] in user.run("rummy", "tabulate", told["game"])
    assert "hard wins" in user.run("rummy", "arena", "--games", "2")
    assert CLIENT["project"]["version"] in user.run("rummy", "--version")
    assert "install rummy-service" in user.run("rummy", "serve", "--port", "0", code=2)
    assert "rummy-service" in user.run("rummy", "--help")


def test_a_git_url_plays_a_proved_game(server, tmp_path):
    repository = tmp_path / "repository"
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, repository / folder)
    for file in (".gitignore", "pyproject.toml"):
        shutil.copy(ROOT / file, repository)
    git = ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        subprocess.run([*git, *words], check=True, capture_output=True)
    user = installed(f"git+{repository.as_uri()}#subdirectory=client", tmp_path)
    shutil.rmtree(repository)
    has_only_the_client(user)
    user.plays_and_verifies(server.url)
