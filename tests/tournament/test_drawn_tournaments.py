"""Whatever people do, a tournament ends, its rules hold, and an auditor gets the same events."""

from hashlib import sha256

import pytest

from rummy_events.store.aggregate import SimpleAggregate
from rummy_proof.chain.records import canonical
from rummy_tournament import pairing
from rummy_tournament.events import EVENT_TYPES
from rummy_tournament.evolve import begin, evolve
from tests.support.drawn_tournaments import FORMATS, Drawn, check_standings
from tests.support.tournaments import NOW, swiss_rounds


class Tournaments(SimpleAggregate):
    name = "tournament"
    event_types = EVENT_TYPES

    def evolve(self, state, record):
        if state is None:
            return begin(record.stream, record.event)
        return evolve(state, record.event, record.at)


def check(run):
    check_standings(run.state)
    store, head = Tournaments(), None
    for batch in run.batches:
        written = store.advance(run.state.id, head, batch, NOW)
        assert [store.decode(x.event.type, x.data, b"")[0] for x in written.records] == batch
        head = written.head
    assert head.state == run.state


@pytest.mark.parametrize("format", FORMATS)
def test_small_tournaments(format):
    for seed in range(20):
        check(Drawn(format, seed, most=8).to_the_end())


@pytest.mark.slow
@pytest.mark.parametrize("format", FORMATS)
def test_tournaments_of_up_to_65_entries(format):
    for seed in range({"swiss": 200, "knockout": 800, "round_robin": 100}[format]):
        print("seed", seed)
        check(Drawn(format, seed).to_the_end())


def digest(runs):
    """The first event is left out, since it names the newest revision of a ruleset."""
    return sha256(canonical([run.batches[1:] for run in runs])).hexdigest()[:16]


CHANGED = "Stored tournaments would fail their audits. A change of pairing needs a new revision."


@pytest.mark.parametrize(
    ("format", "frozen"),
    [
        ("swiss", "26182900fdcfb3b3"),
        ("knockout", "62c6bd99e44a5b66"),
        ("round_robin", "97ffe2250969afb6"),
    ],
)
def test_revision_1_gives_the_events_that_it_always_did(format, frozen, monkeypatch):
    monkeypatch.setattr(pairing, "REVISION", 1)
    assert digest(Drawn(format, seed, most=14).to_the_end() for seed in range(8)) == frozen, CHANGED


@pytest.mark.slow
@pytest.mark.parametrize(
    ("count", "seats", "frozen"), [(201, 2, "8b8d7f7a6ed9da39"), (101, 5, "ac263c40f231bb4c")]
)
def test_revision_1_pairs_a_long_swiss_as_it_always_did(count, seats, frozen, monkeypatch):
    monkeypatch.setattr(pairing, "REVISION", 1)
    *_, run = swiss_rounds(count, seats, 30)
    assert digest([run]) == frozen, CHANGED
