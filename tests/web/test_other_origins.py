"""What a page of another origin can read of the API's replies."""

import pytest

from tests.support.api import Caller, seat_people
from tests.support.lying_proxy import lying_proxy

READ = """async ([url, name, options]) => (await fetch(url, options)).headers.get(name)"""


@pytest.mark.slow
def test_a_page_reads_each_header_that_the_api_means_for_it(visit, server):
    game, (ada, _) = seat_people(Caller(server.url), 2)
    as_ada = {"headers": {"Authorization": f"Bearer {ada.token}"}}
    with lying_proxy(server) as elsewhere:
        page = visit(f"{elsewhere.url}/healthz")
        for path, name, options, part in [
            ("/v1/keys", "Date", {}, "GMT"),
            ("/v1/keys", "Allow", {"method": "POST"}, "GET"),
            ("/v1/players/me", "WWW-Authenticate", {}, "Bearer"),
            (f"{game}/export", "Content-Disposition", as_ada, "rummy-"),
        ]:
            assert part in str(page.evaluate(READ, [server.url + path, name, options])), name
