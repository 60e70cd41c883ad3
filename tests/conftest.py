import hypothesis
import pytest

from rummy_events.connection import connect
from rummy_events.ledger import Ledger
from rummy_service.app import create_app
from rummy_service.settings import Settings
from tests.support.api import Caller
from tests.support.exports import PRIVATE_KEY
from tests.support.servers import clean_environ, redis_server, worker

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=8,
    deadline=None,
    database=None,
    suppress_health_check=list(hypothesis.HealthCheck),
)
hypothesis.settings.load_profile("seeded")

OPERATOR_TOKEN = "the operator's own token"


@pytest.fixture(scope="session")
def store_url(tmp_path_factory):
    """A Redis that the tests share, with real workers on it."""
    with (
        redis_server(tmp_path_factory.mktemp("store")) as url,
        worker("turns", url),
        worker("audits", url),
        worker("sweeper", url),
    ):
        yield url


@pytest.fixture
def quiet_url(tmp_path):
    """A Redis of the test's own, on which nothing runs until the test starts it."""
    with redis_server(tmp_path / "quiet") as url:
        yield url


@pytest.fixture
def redis(store_url):
    return connect(store_url)


@pytest.fixture
def ledger(redis):
    return Ledger(redis)


@pytest.fixture(scope="session")
def make_app():
    def make(url, **more):
        environ = {"RUMMY_SIGNING_KEY": PRIVATE_KEY, "RUMMY_OPERATOR_TOKEN": OPERATOR_TOKEN, **more}
        return create_app(Settings.read(clean_environ(REDIS_URL=url, **environ)))

    return make


@pytest.fixture
def app(make_app, store_url):
    return make_app(store_url)


@pytest.fixture
def anyone(app):
    return Caller(app)


@pytest.fixture
def operator(app):
    return Caller(app, OPERATOR_TOKEN)


@pytest.fixture
def ada(anyone):
    return anyone.new_player("Ada")


@pytest.fixture
def bob(anyone):
    return anyone.new_player("Bob")
