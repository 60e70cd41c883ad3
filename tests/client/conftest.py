import pytest

from rummy_client import Client
from tests.support.liar import lying_proxy


@pytest.fixture
def sign_up(server, tmp_path):
    """The same name gives the same player again, as after a restart."""
    return lambda name="Ada", url=server.url: Client(url, name, tmp_path / name, patience=20)


@pytest.fixture
def liar(server):
    with lying_proxy(server) as liar:
        yield liar


@pytest.fixture
def victim(sign_up, liar):
    return sign_up("Victim", liar.url)
