"""Tournaments that a server once stored and exported keep their verdict and their standings."""

import json

import msgspec
import pytest

from rummy_proof.chain.records import canonical
from tests.support.frozen_tournaments import FORMATS, Lines, standings_of
from tests.support.histories import assert_holds_all_of, thaw


@pytest.mark.parametrize("format", FORMATS)
def test_a_frozen_tournament_is_sound_with_the_same_standings(format):
    report = Lines(format).report()
    assert (report.verdict, report.complete, report.format) == ("sound", True, format)
    assert report.logged is not None
    assert_holds_all_of(standings_of(format), json.loads(msgspec.json.encode(report.standings)))


@pytest.mark.parametrize("format", FORMATS)
def test_a_server_still_opens_it(format, travel):
    lines = Lines(format)
    entries = [
        {name: x[name] for name in ("type", "at", "last", "hash")}
        | {"data": canonical(x["data"]), "private": ""}
        for x in lines.own["events"]
    ]
    key = f"tournament:{{{lines.id}}}:events"
    thaw(travel.services.redis, {"game": lines.id, "key": key, "entries": entries})
    view = travel.operator.view(f"/v1/tournaments/{lines.id}")
    assert_holds_all_of(standings_of(format), view["standings"])
