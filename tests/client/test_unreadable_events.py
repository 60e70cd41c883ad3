"""An event that this release cannot read is malformed, or else it is from a newer release."""

import pytest

from rummy_client import TooNew
from rummy_client.checks.findings import Wrong
from rummy_client.checks.links import whole_batches
from tests.support.exports import first, honest, resealed

GONE = object()


def read_with(kind, **changes):
    file = honest("gin", 2)
    event = first(file, kind)
    event["data"] = {k: v for k, v in (event["data"] | changes).items() if v is not GONE}
    return list(whole_batches("test", resealed(file["events"])["events"], None))


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("game_created", {"stakes": 5}),
        ("game_created", {"visibility": "friends"}),
        ("game_created", {"options": {"target": "high"}}),
        ("game_created", {"format": 3, "seats": GONE}),
        ("hand_dealt", {"next": {"turn": 0, "phase": "bid", "to_act": [0]}}),
        ("hand_dealt", {"next": {"turn": None, "phase": None, "to_act": [], "asks": 1}}),
        ("discarded", {"by": "partner"}),
        ("hand_ended", {"reason": "blocked"}),
    ],
)
def test_a_new_field_option_or_named_value_needs_a_newer_client(kind, changes):
    with pytest.raises(TooNew):
        read_with(kind, **changes)


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("game_created", {"seats": GONE}),
        ("game_created", {"seats": "two"}),
        ("game_created", {"seats": True}),
        ("game_created", {"visibility": 1}),
        ("game_created", {"host": "two\nlines"}),
        ("game_created", {"stakes": 5, "seats": GONE}),
        ("hand_dealt", {"next": {"turn": 0, "phase": "draw"}}),
        ("hand_dealt", {"next": []}),
        ("hand_dealt", {"card_counts": [10, None]}),
        ("hand_ended", {"showdown": [{}]}),
    ],
)
def test_a_missing_field_or_a_wrong_type_is_a_finding(kind, changes):
    with pytest.raises(Wrong) as raised:
        read_with(kind, **changes)
    assert [each.code for each in raised.value.findings] == ["malformed"]
