import pytest

from tests.support.api import Caller
from tests.support.mirrors import Mirror, ended_game, lying_log


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    package = "rummy_cli.mirror"
    monkeypatch.setattr(f"{package}.following._PAUSE_SECONDS", 0)
    monkeypatch.setattr(f"{package}.server._PAUSES", (0, 0))
    monkeypatch.setattr(f"{package}.awaiting._PAUSE_SECONDS", 0.01)
    monkeypatch.setattr(f"{package}.awaiting.PATIENCE_SECONDS", 0.1)


@pytest.fixture
def anyone(server):
    return Caller(server.url)


@pytest.fixture(scope="session")
def games(server):
    """Three public games that have ended. No test rules on them."""
    return [ended_game(Caller(server.url)) for _ in range(3)]


@pytest.fixture
def log(server):
    with lying_log(server) as log:
        # The shared server may be slow to say so, when the machine is busy.
        log.answers["/readyz"] = 200, {"status": "ok"}, {}
        yield log


@pytest.fixture
def mirror(log, tmp_path):
    return Mirror(log.url, tmp_path / "mirror")
