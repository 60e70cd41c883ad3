"""A tournament's events, linked into a chain and folded into its state."""

from collections.abc import Iterable
from threading import Lock
from typing import Any, Final

import msgspec
from msgspec import Struct

import rummy_refusals
from rummy_client.checks.findings import Wrong
from rummy_client.errors import TooNew
from rummy_proof.chain.records import GENESIS, canonical, hash_of
from rummy_proof.views.tournaments import TournamentView, terms_of
from rummy_tournament.events import EVENT_TYPES, Event, TournamentCreated
from rummy_tournament.evolve import begin, evolve
from rummy_tournament.state import Tournament
from rummy_tournament.terms import check_terms

_TYPES: Final = {each.type: each for each in EVENT_TYPES}
_SHOWN_TERMS: Final = ("director", "format", "revision", "visibility", "show_seconds")


class Happening(Struct, frozen=True):
    """A tournament's event, whose link to the chain has been checked."""

    seq: int
    at: str
    hash: str
    event: Event


class _Sent(Struct):
    seq: int
    last: int
    at: str
    type: str
    data: dict[str, Any]
    hash: str


class TournamentChain:
    """Threads, and the players of one app, may share a chain. Each event is then read once."""

    def __init__(self, tournament: str) -> None:
        self.id, self.stream = tournament, f"tournament:{tournament}"
        self.events: list[Happening] = []
        self.state: Tournament | None = None
        """As of the last whole batch. A page of events may end in the middle of one."""
        self._folded: Tournament | None = None
        self._lock = Lock()

    def extend(self, events: Iterable[Any], after: int) -> None:
        """Add the events that follow event `after`, but for any that were added meanwhile."""
        with self._lock:
            for seq, value in enumerate(events, after + 1):
                if seq > len(self.events):
                    self._add(seq, value)

    def passes_through(self, seq: int, digest: str) -> bool:
        return seq <= len(self.events) and self.events[seq - 1].hash == digest

    def check_terms_shown(self, view: TournamentView) -> None:
        assert self.state is not None
        terms = self.state.terms
        differs = [name for name in _SHOWN_TERMS if getattr(view, name) != getattr(terms, name)]
        if names := differs + ["game"] * (view.game != terms_of(terms.game)):
            raise Wrong(1, "wrong_setup", f"The record sets another {names[0]} than was shown.")

    def _add(self, seq: int, value: Any) -> None:
        try:
            sent = msgspec.convert(value, _Sent)
        except msgspec.ValidationError as error:
            raise Wrong(seq, "malformed", f"It is not an event: {error}.") from None
        prev, data = self.events[-1].hash if self.events else GENESIS, canonical(sent.data)
        if sent.hash != hash_of(self.stream, seq, sent.last, sent.at, sent.type, data, prev):
            raise Wrong(seq, "broken_chain", "It does not follow from the event before it.")
        event, before = _typed(sent), self._folded
        try:
            if isinstance(event, TournamentCreated):
                check_terms(event)
            self._folded = evolve(before, event, sent.at) if before else begin(self.id, event)
        except rummy_refusals.TooNew as error:
            raise TooNew(error.detail.rstrip("."), "tournament") from None
        except (LookupError, ValueError, rummy_refusals.Refusal) as error:
            raise Wrong(seq, "malformed", f"It does not fit the tournament: {error!r}") from None
        if seq == sent.last:
            self.state = self._folded
        self.events.append(Happening(seq, sent.at, sent.hash, event))


def _typed(sent: _Sent) -> Event:
    try:
        return msgspec.convert(sent.data, _TYPES[sent.type])
    except (KeyError, msgspec.ValidationError):
        cause = f"this release cannot read its event {sent.seq}, {sent.type[:40]}"
        raise TooNew(cause, "tournament") from None
