"""A feed with more notices than fit in one reading."""

from rummy_events.notices import Notice
from rummy_proof import times


def test_a_reading_says_whether_more_is_waiting(app, ada):
    feeds, up_since = app.extensions["rummy"].feeds, times.from_epoch(0)
    start = feeds.read(ada.id, None, up_since).next
    news = (Notice("game_ended", ada.id, "g", seq) for seq in range(501))
    feeds.announce(ada.id, 1, news, times.now(), 60)
    first = feeds.read(ada.id, start, up_since)
    rest = feeds.read(ada.id, first.next, up_since)
    # Without `has_more` a stream would wait for its next keep-alive before it sent the rest.
    assert (len(first.notices), first.has_more, rest.has_more) == (500, True, False)
    assert [notice.seq for _, notice in first.notices + rest.notices] == list(range(501))
