"""The pytest plugin. Every run of pytest imports it, so it imports nothing of Rummy until used."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from rummy_testing.server import RummyServer


@pytest.fixture(scope="session")
def rummy_server(tmp_path_factory: pytest.TempPathFactory) -> Iterator["RummyServer"]:
    """A real Rummy server on loopback, which all the tests of a run share."""
    from rummy_testing.server import RummyServer

    with RummyServer(tmp_path_factory.mktemp("rummy")) as server:
        yield server
