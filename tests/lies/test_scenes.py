"""Each scene of `scenes.py`, played honestly and with each lie, for each reader."""

import pytest

from rummy_client import Client
from tests.lies.scenes import HONEST, LIES
from tests.lies.test_lies import python_outcome, verify_outcome
from tests.support.clients import idle
from tests.support.lying_proxy import lying_proxy
from tests.support.node import codes, played

pytestmark = pytest.mark.slow


def outcomes(server, folder, tell):
    """What Python and `verify` say, and what JavaScript finds."""
    with lying_proxy(server) as liar:
        client = Client(liar.url, "Victim", folder / "python", patience=20)
        python = python_outcome(client, tell(liar), idle)
        verify = verify_outcome(client, liar, folder)
        javascript = played(liar.url, folder, **tell(liar), idles=True)
    assert javascript.get("error") in (None, "CheckFailed")
    return python, javascript, verify


@pytest.mark.parametrize("scene", HONEST.values(), ids=HONEST)
def test_an_honest_scene_gives_no_finding(scene, server, tmp_path):
    python, javascript, verify = outcomes(server, tmp_path, scene.stage)
    assert python.startswith("unproved: deal") and verify.startswith("sound: deal")
    assert (javascript["verdict"], codes(javascript)) == ("unproved", [])


@pytest.mark.parametrize("lie", LIES.values(), ids=LIES)
def test_each_reader_catches_the_lie(lie, server, tmp_path):
    python, javascript, verify = outcomes(server, tmp_path, lie.tell)
    assert (python, codes(javascript)[:1], verify) == (lie.python, [lie.javascript], lie.verify)
