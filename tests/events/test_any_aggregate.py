"""The event store serves an aggregate that it has never heard of: a library's loans of one book."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import ClassVar

import pytest
from msgspec import Struct

from rummy_events.store import backup
from rummy_events.store.aggregate import SimpleAggregate
from rummy_events.store.archive.database import Database
from rummy_events.store.errors import AlreadyExists, Damaged, NotFound
from rummy_events.store.event_store import EventStore
from rummy_events.store.projection import Projection
from rummy_events.store.receipt_signer import ReceiptSigner, ReconnectCounter
from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from rummy_events.store.redis.idempotency import RequestKey
from rummy_events.store.redis.notifier import Look
from rummy_events.store.repository import Repository
from rummy_events.store.signed_heads import SignedHeads
from rummy_refusals import Refusal, TooNew
from rummy_workers.archivist import Archivist
from tests.support.databases import archive_of, ledger_on
from tests.support.exports import KEY, PRIVATE_KEY
from tests.support.servers import redis_server


class Bought(Struct, frozen=True):
    type: ClassVar = "bought"
    copies: int


class Lent(Struct, frozen=True):
    type: ClassVar = "lent"
    reader: str


class Withdrawn(Struct, frozen=True):
    type: ClassVar = "withdrawn"


class Book(SimpleAggregate):
    """Its state is the number of copies on the shelf, or -1 once it is withdrawn."""

    name = "book"
    event_types = (Bought, Lent, Withdrawn)

    def evolve(self, state, record):
        match record.event:
            case Bought(copies):
                return (state or 0) + copies
            case Lent():
                return state - 1
        return -1

    def is_over(self, head):
        return head.state < 0


class OnTheShelf(Projection):
    follows, kept_in = "book", "redis"

    def __init__(self, redis):
        self.redis = redis

    def is_changed_by(self, before, after):
        return before.state != after.state

    def update(self, head):
        self.redis.hset("shelf", head.id, head.state)


def lend_to(reader):
    def decide(head):
        if head.state < 1:
            raise Refusal("quota_reached", "Every copy is out.")
        return [Lent(reader)]

    return decide


class Library:
    """What one process would hold."""

    def __init__(self, url):
        self.redis = connect(url)
        self.store = EventStore(self.redis, Database(archive_of(url), self.redis, timeout=30))
        self.books = self.store.add(Repository(self.store, Book()))
        self.store.add_projections(OnTheShelf(self.redis))

    def buy(self, book, copies, key=None):
        return self.books.create(book, lambda _: [Bought(copies)], key, b'{"title":"Emma"}')

    def archive(self, book):
        self.redis.delete(keys.HELD(book))
        self.store.archivist_schedule.hasten("2000-01-01T00:00:00.000Z")
        Archivist(self.store, quiet_seconds=0).sweep()
        assert not self.redis.exists(keys.EVENTS(book))

    def close(self):
        self.store.notifier.close()
        self.store.database.close()


@pytest.fixture
def library(either_url):
    with closing(Library(either_url)) as library:
        yield library


@pytest.fixture
def other_process(either_url):
    with closing(Library(either_url)) as library:
        yield library


def test_appends_are_chained_and_racing_writers_each_decide_on_the_latest(library, other_process):
    library.buy("book:1", 5)

    def borrow(number):
        try:
            return (library, other_process)[number % 2].books.write("book:1", lend_to(str(number)))
        except Refusal:
            return None

    with ThreadPoolExecutor(8) as threads:
        assert len(list(filter(None, threads.map(borrow, range(8))))) == 5
    records = [step.record for step in other_process.books.history("book:1")]
    assert [each.prev for each in records[1:]] == [each.hash for each in records[:-1]]
    assert (len(records), library.books.load("book:1").state) == (6, 0)
    assert library.books.write("book:1", lambda _: []).records == []
    with pytest.raises(AlreadyExists):
        library.buy("book:1", 1)


def test_a_retry_gets_its_first_answer_wherever_the_stream_is(library, other_process):
    buying, lending = (RequestKey.of("ada", route, "key", 1) for route in ("buy", "lend"))
    bought = library.buy("book:1", 1, buying)
    lent = library.books.write("book:1", lend_to("ada"), lending)
    for _ in ("in Redis", "in the archive"):
        again = other_process.books.write("book:1", lend_to("ada"), lending)
        assert (again.records, again.head, again.is_repeat) == (lent.records, lent.head, True)
        assert other_process.buy("book:2", 1, buying).head == bought.head
        assert other_process.books.write("book:1", lambda _: [], lending).is_repeat
        with pytest.raises(Refusal, match="different request"):
            library.books.write("book:1", lend_to("bob"), RequestKey.of("ada", "lend", "key", 2))
        library.archive("book:1")
    assert library.books.load("book:1") == lent.head


def test_a_receipt_names_its_aggregate_and_its_event_is_found_in_the_archive(library):
    heads = SignedHeads(library.store.database, None)
    signer = ReceiptSigner(
        library.store, heads, ReconnectCounter(), private_key=PRIVATE_KEY, past_keys=[]
    )
    receipt = signer.sign(head := library.buy("book:1", 1).head)
    assert (receipt.game, receipt.hash, receipt.key) == ("book:1", head.hash, KEY)
    assert receipt.is_genuine() and not signer.check()
    library.archive("book:1")
    assert library.store.has_event("book:1", 1, head.hash)
    assert not library.store.has_event("book:1", 2, head.hash)


def test_a_waiting_reader_is_woken_by_another_process(library, other_process):
    library.buy("book:1", 1)
    looks = library.store.notifier.watch("book:1", every=30)
    # One look comes at once, and one when the process has subscribed.
    assert [next(looks), next(looks)] == [Look(), Look()]
    other_process.books.write("book:1", lend_to("ada"))
    assert next(looks) == Look(is_quiet=False, seq=2)
    head = library.books.load_up_to("book:1", 2)
    assert head.state == 0 and library.books.read_recent(head, 1, 9) == library.books.read(
        head, 1, 9
    )


def test_a_quiet_stream_is_archived_and_only_a_new_event_brings_it_back(library, other_process):
    head = library.buy("book:1", 2).head
    library.archive("book:1")
    assert other_process.books.load("book:1") == head
    other_process.books.relabel(head, lambda labels: labels.replace(b"Emma", b"Persuasion"))
    assert not library.redis.exists(keys.EVENTS("book:1"))

    lent = other_process.books.write("book:1", lend_to("ada"))
    assert lent.records[0].prev == head.hash and library.redis.xlen(keys.EVENTS("book:1")) == 2
    assert library.books.metadata.labels("book:1") == b'{"title":"Persuasion"}'

    head = library.books.write("book:1", lambda _: [Withdrawn()]).head
    library.archive("book:1")
    assert all(library.redis.ttl(key) > 0 for key in library.redis.keys("book:*"))
    library.redis.delete(*library.redis.keys("book:*"))
    with pytest.raises(AlreadyExists):
        library.buy("book:1", 1)
    assert other_process.books.load("book:1") == head


def test_what_could_not_be_read_or_backed_up_is_not_stored(library):
    for bad_id in ("1", "book:shelf:1"):
        with pytest.raises(ValueError, match="not the id"):
            library.buy(bad_id, 1)
    with pytest.raises(TypeError, match="does not fit"):
        library.buy("book:1", "many")
    assert library.store.all_streams() == set()


def test_a_backup_restores_streams_from_redis_and_from_the_archive(library, tmp_path):
    key, books = RequestKey.of("ada", "lend", "key", 1), ("book:archived", "book:in-redis")
    for book in books:
        library.buy(book, 2)
        library.books.write(book, lend_to("ada"), key)
        if book == "book:archived":
            library.archive(book)
    with (tmp_path / "backup").open("wb") as file:
        list(backup.save(library.store, None, file))

    with redis_server(tmp_path / "new") as url, closing(Library(url)) as restored:
        list(backup.restore(restored.store, tmp_path / "backup"))
        assert restored.store.all_streams() == set(books)
        for book in books:
            restored.books.rebuild(book)
            assert restored.books.load(book) == library.books.load(book)
            assert restored.books.metadata.labels(book) == b'{"title":"Emma"}'
            assert restored.redis.hget("shelf", book) == b"1"
            assert restored.books.write(book, lend_to("ada"), key).is_repeat
            assert restored.books.write(book, lend_to("bob")).head.state == 0


def test_a_projection_follows_each_write(library):
    library.buy("book:1", 2)
    library.books.write("book:1", lend_to("ada"))
    assert library.redis.hget("shelf", "book:1") == b"1"


def test_damage_and_a_newer_releases_event_are_told_apart(library, other_process):
    class Rebound(Struct, frozen=True):
        type: ClassVar = "rebound"

    class NewerBook(Book):
        event_types = (*Book.event_types, Rebound)

    for book in ("book:damaged", "book:newer"):
        library.buy(book, 2)
    library.redis.xadd(keys.EVENTS("book:damaged"), {"type": "lent"}, "2-0")
    Repository(library.store, NewerBook()).write("book:newer", lambda _: [Rebound()])
    with pytest.raises(Damaged, match="book damaged is damaged: event 2"):
        other_process.books.load("book:damaged")
    with pytest.raises(TooNew, match="This book has a kind of 'rebound' event"):
        other_process.books.load("book:newer")


def test_no_id_reaches_the_stream_of_another_aggregate(library, either_url):
    library.buy("book:1", 1)
    games = ledger_on(either_url)
    for read in (games.load, lambda x: list(games.history(x)), lambda x: list(games.as_found(x))):
        with pytest.raises(NotFound):
            read("book:1")
    with pytest.raises(NotFound):
        library.books.load("1")
    assert not library.redis.xinfo_groups(keys.EVENTS("book:1"))
