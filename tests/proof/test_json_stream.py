"""Reading as it arrives must agree with reading at once, however the text is cut up."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rummy_proof import json_stream
from rummy_proof.json_text import NotJson, read_json

NAMES = st.sampled_from(["events", "export", "format", "é", ""])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(NAMES, inner, max_size=4),
    max_leaves=15,
)


def streamed(text, size=5):
    pieces = [text[at : at + size] for at in range(0, len(text), size)]
    paths = [("events",), ("export", "events")]
    return json_stream.read_around(pieces, paths, lambda items: [value for value, _ in items])


def outcome(read, text):
    try:
        return read(text)
    except NotJson:
        return NotJson


@settings(max_examples=300)
@given(st.dictionaries(NAMES, VALUES), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), st.data())
def test_both_readers_agree_on_good_text_and_on_spoilt(value, encoding, data):
    text = json.dumps(value, indent=data.draw(st.sampled_from([None, 1])), ensure_ascii=False)
    assert streamed(text.encode(encoding)) == value
    at, junk = data.draw(st.integers(0, len(text))), data.draw(st.text('{}[],:" 1', max_size=1))
    spoilt = (text[:at] + junk + text[at + data.draw(st.integers(0, 1)) :]).encode(encoding)
    assert outcome(streamed, spoilt) == outcome(read_json, spoilt)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"events": [], "events": []}', "appears twice"),
        ('{"events": [{"a": 1, "a": 2}]}', "appears twice"),
        ('{"events": [' + "[" * 15 + "]" * 15 + "]}", "nested"),
        ('{"events": [1,]}', "character 14"),
        ('{"events": ["' + "x" * 500 + '"]}', "one value has more"),
        ('{"events": [[' + "1," * 500 + "1]]}", "one value has more"),
        (json.dumps(dict.fromkeys(map(str, range(100)))), "besides the events"),
    ],
)
def test_each_flaw_is_named(text, cause, monkeypatch):
    monkeypatch.setattr(json_stream, "MAX_VALUE", 100)
    with pytest.raises(NotJson, match=cause):
        streamed(text.encode())


def test_a_list_may_be_far_longer_than_what_is_held(monkeypatch):
    monkeypatch.setattr(json_stream, "MAX_VALUE", 100)
    value = {"events": [{"seq": n * 1001} for n in range(1000)], "format": 12345}
    assert streamed(json.dumps(value).encode() + b" " * 1000, 7) == value
