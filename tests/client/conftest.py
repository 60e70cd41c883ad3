import pytest

from rummy_client import Client
from tests.support.lying_proxy import lying_proxy


@pytest.fixture
def sign_up(server, tmp_path):
    """The same name gives the same player again, as after a restart."""
    return lambda name="Ada", url=server.url: Client(url, name, tmp_path / name, patience=20)


@pytest.fixture
def link(tmp_path):
    """Gives another device of a client's player."""

    def link(client, folder="phone"):
        made = client.tokens.link(folder)
        secrets = {"token": made.token, "private_key": made.private_key}
        return Client(client.api.server, "", tmp_path / folder, patience=20, **secrets)

    return link


@pytest.fixture
def liar(server):
    with lying_proxy(server) as liar:
        yield liar


@pytest.fixture
def victim(sign_up, liar):
    return sign_up("Victim", liar.url)


@pytest.fixture
def traveller(travel_url, tmp_path):
    """Signs up at the server on which time stands still."""
    return lambda name: Client(travel_url, name, tmp_path / name, patience=5)
