from threading import Thread

import hypothesis
import pytest
from werkzeug.serving import make_server

from rummy_events.store.redis.connection import connect
from rummy_service.http.app import create_app
from rummy_service.settings import Settings
from tests.support.api import Caller
from tests.support.databases import Postgres, ledger_on
from tests.support.exports import PRIVATE_KEY
from tests.support.seeding import seeded_random
from tests.support.servers import ARCHIVES, Server, redis_server, worker
from tests.support.time_travel import Travel

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=8,
    deadline=None,
    database=None,
    suppress_health_check=list(hypothesis.HealthCheck),
)
hypothesis.settings.load_profile("seeded")

pytest_plugins = ["tests.support.chromium", "tests.support.seeding.pytest_plugin"]

OPERATOR_TOKEN = "the operator's own token"


@pytest.fixture(scope="session")
def store_url(tmp_path_factory):
    """A Redis that the tests share, with real workers on it."""
    with (
        redis_server(tmp_path_factory.mktemp("store")) as url,
        worker("turns", url),
        worker("audits", url),
        worker("disputes", url),
        worker("sweeper", url),
        worker("archivist", url, RUMMY_ARCHIVE_SECONDS="999999999"),
    ):
        yield url


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A `rummy serve` that the tests share, with two API processes."""
    environ = {"RUMMY_RATE_LIMIT": "off", "RUMMY_LOG_LEVEL": "debug"}
    with Server(tmp_path_factory.mktemp("served"), **environ) as server:
        yield server


@pytest.fixture
def quiet_url(tmp_path):
    """A Redis of the test's own, on which nothing runs until the test starts it."""
    with redis_server(tmp_path / "quiet") as url:
        yield url


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def either_url(request, tmp_path, monkeypatch):
    """As `quiet_url`, once with each kind of archive."""
    # No archivist runs here, so a listing that gave up on a slow disk would never be written.
    monkeypatch.setattr("rummy_events.store.repository._ARCHIVE_TIMEOUT_SECONDS", None)
    is_postgres = request.param == "postgresql"
    archive = request.getfixturevalue("postgres").new_database() if is_postgres else None
    with redis_server(tmp_path / "quiet", archive) as url:
        yield url


@pytest.fixture
def redis(store_url):
    return connect(store_url)


@pytest.fixture
def ledger(store_url):
    return ledger_on(store_url)


@pytest.fixture
def make_app():
    made = []

    def make(url, **more):
        secrets = {"RUMMY_SIGNING_KEY": PRIVATE_KEY, "RUMMY_OPERATOR_TOKEN": OPERATOR_TOKEN}
        # All tests call from one address, and would soon use up its quota of players.
        environ = {
            "REDIS_URL": url,
            "DATABASE_URL": ARCHIVES.get(url, "sqlite:///nowhere"),
            "RUMMY_RATE_LIMIT": "off",
            **secrets,
            **more,
        }
        settings = Settings.read({k: v for k, v in environ.items() if v})
        made.append(create_app(settings, random_bytes=seeded_random.server_bytes))
        return made[-1]

    yield make
    for app in made:
        app.extensions["rummy"].close()
        app.extensions["rummy"].database.close()


@pytest.fixture
def app(make_app, store_url):
    return make_app(store_url)


@pytest.fixture
def anyone(app):
    return Caller(app)


@pytest.fixture
def guarded(make_app, quiet_url):
    """A caller of a server with the default limits."""
    return Caller(make_app(quiet_url, RUMMY_RATE_LIMIT=None))


@pytest.fixture
def operator(app):
    return Caller(app, OPERATOR_TOKEN)


@pytest.fixture
def ada(anyone):
    return anyone.new_player("Ada")


@pytest.fixture
def bob(anyone):
    return anyone.new_player("Bob")


@pytest.fixture
def travel(make_app, quiet_url, monkeypatch):
    """A server of the test's own on which time stands still. `travel.anyone` calls it."""
    travel = Travel(app := make_app(quiet_url), monkeypatch)
    travel.anyone, travel.operator = Caller(app), Caller(app, OPERATOR_TOKEN)
    return travel


@pytest.fixture
def travel_url(travel):
    """That server on a port, for the client libraries."""
    http = make_server("127.0.0.1", 0, travel.anyone.server, threaded=True)
    Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
    yield f"http://127.0.0.1:{http.port}"
    http.shutdown()
