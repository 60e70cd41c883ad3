"""Following a game or a tournament: by long poll, by pages of events, or as a stream."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from typing import Any, Final, Generic, TypeVar

from msgspec import Struct

from rummy_events.store.codec import AnyRecord
from rummy_events.store.errors import STORE_ERRORS, Damaged
from rummy_events.store.redis.notifier import Look
from rummy_events.store.repository import Repository
from rummy_proof import times
from rummy_proof.chain.records import H
from rummy_proof.chain.wire import Moment
from rummy_refusals import Refusal
from rummy_service.access.caller import Caller
from rummy_service.access.tickets import VALID_SECONDS
from rummy_service.actions.pages import Page
from rummy_service.wiring import Services

MAX_WAIT_SECONDS: Final = 30
KEEP_ALIVE_SECONDS: Final = 10
_BATCH: Final = 200

_Shown = TypeVar("_Shown")


class Ticket(Struct, frozen=True):
    ticket: str
    expires_at: Moment


class Follower(ABC, Generic[H, _Shown]):
    """One caller, following one stream."""

    def __init__(
        self, services: Services, caller: Caller, repository: Repository[H, Any], stream: str
    ) -> None:
        self.services, self.caller, self.stream = services, caller, stream
        self._repository, self._is_over = repository, repository.aggregate.is_over

    @abstractmethod
    def admit(self, head: H) -> None:
        """Refuse the caller unless they may watch."""

    @abstractmethod
    def show(self, head: H, record: AnyRecord) -> _Shown:
        """An event as the caller is sent it."""

    def stay(self, head: H) -> None:
        """Called each time that the caller looks at the stream."""

    def extras(self, head: H, sent: Sequence[AnyRecord] | None) -> Sequence[Any]:
        """What to stream after the events `sent`, which end at `head`. None when it opens."""
        return ()

    def load(self) -> H:
        return self._repository.load(self.stream)

    def read(self) -> H:
        self.admit(head := self.load())
        self.stay(head)
        return head

    def wait(self, after: int | None, wait: float) -> H:
        """The head, once it passes event `after`, or is over, or `wait` seconds have gone by."""
        head = self.read()
        after = head.seq if after is None else after
        if not wait or head.seq > after or self._is_over(head):
            return head
        for look in long_poll(self.services, self.caller, self.stream, wait):
            if (head := self._look(look)).seq > after or self._is_over(head):
                break
        self._admit_again(head)
        return head

    def page(self, *, after: int | None, wait: float, cursor: int, limit: int) -> Page[_Shown]:
        head = self.wait(after := max(after or 0, cursor), wait)
        following = str(after + limit) if after + limit < head.seq else None
        return Page(self._shown(head, self._repository.read(head, after, limit)), following)

    def ticket(self) -> Ticket:
        self.caller.check_signed_in()
        ticket = self.services.tickets.issue(self.caller, self.read().id)
        return Ticket(ticket, times.later(times.now(), VALID_SECONDS))

    def batches(self, after: int) -> Generator[list[Any], None, None] | None:
        """The events past `after`, as they happen. None if it is over and all have been seen.

        An empty batch comes after each spell of quiet.
        """
        if self._is_over(head := self.read()) and after >= head.seq:
            return None
        batches = self._batches(after)
        # Take a place in the waiting room now, while the request can still be refused.
        next(batches)
        return batches

    def _batches(self, after: int) -> Generator[list[Any], None, None]:
        """An error just ends the stream. The client learns the reason when it reconnects."""
        with self.services.waiting.place(self.caller):
            yield []
            with suppress(*STORE_ERRORS, Refusal, Damaged):
                looks = self.services.notifier.watch(self.stream, KEEP_ALIVE_SECONDS)
                for count, look in enumerate(looks):
                    if look.is_quiet:
                        yield []
                    head = self._look(look)
                    yield from self._catch_up(head, after, is_opening=not count)
                    after = max(after, head.seq)
                    if self._is_over(head):
                        return

    def _catch_up(self, head: H, after: int, *, is_opening: bool) -> Iterator[list[Any]]:
        starts = list(range(after, head.seq, _BATCH))
        for start in starts or ([head.seq] if is_opening else []):
            self._admit_again(head)
            records = self._repository.read_recent(head, start, _BATCH)
            messages: list[Any] = self._shown(head, records)
            if start + _BATCH >= head.seq:
                messages += self.extras(head, None if is_opening else records)
            if messages:
                yield messages

    def _look(self, look: Look) -> H:
        head = self._repository.load_up_to(self.stream, look.seq) if look.seq else self.load()
        self.stay(head)
        return head

    def _admit_again(self, head: H) -> None:
        """A waiting caller may have left the table, or lost a token or a share."""
        self.services.players.check_current(self.caller)
        self.admit(head)

    def _shown(self, head: H, records: Sequence[AnyRecord]) -> list[_Shown]:
        return [self.show(head, each) for each in self.services.throttle.paced(records)]


def long_poll(services: Services, caller: Caller, name: str, seconds: float) -> Iterator[Look]:
    """Hold a place in the waiting room, and yield whenever there may be something new."""
    with services.waiting.place(caller):
        yield from services.notifier.watch(name, KEEP_ALIVE_SECONDS, min(seconds, MAX_WAIT_SECONDS))
