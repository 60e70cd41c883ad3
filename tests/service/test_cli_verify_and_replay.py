import json
import re

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from rummy_service.cli.main import main
from tests.support.exports import KEY, file_of, first, honest, receipt_for, resealed


@pytest.fixture
def rummy(tmp_path):
    def run(command, content, *words, **more):
        path = tmp_path / "game.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return CliRunner().invoke(
            main, [command, str(path), *words], catch_exceptions=False, **more
        )

    return run


def test_the_exit_code_gives_the_verdict(rummy):
    file = honest()
    assert rummy("verify", file, "--key", f" {KEY.upper()}\n").exit_code == 0
    unknown = rummy("verify", file, "--json")
    assert unknown.exit_code == 3 and "/v1/keys" in unknown.stderr
    assert json.loads(unknown.stdout)["verdict"] == "unauthenticated"
    assert rummy("verify", file, "--key", "abc").exit_code == 2
    del file["events"][20]
    faulty = rummy("verify", file, "--key", KEY)
    assert faulty.exit_code == 1 and "Event 21, broken_chain" in faulty.stdout


@pytest.mark.parametrize("wrap", [lambda r: r, lambda r: [r], lambda r: {"view": {"receipt": r}}])
def test_receipts_are_read_as_players_keep_them(rummy, tmp_path, wrap):
    file, kept = honest(), tmp_path / "kept.json"
    kept.write_text(json.dumps(wrap(receipt_for({**file["events"][9], "hash": "00" * 32}))))
    assert "contradicted_receipt" in rummy("verify", file, "--key", KEY, "--receipt", kept).stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_an_export_saved_by_another_program_verifies_the_same(rummy, encoding):
    text = json.dumps(honest(), indent="\t", sort_keys=True).replace("\n", "\r\n")
    saved = re.sub(r'("seq": \d+)', r"\1.0", text).replace(".000Z", "+00:00").encode(encoding)
    assert (
        rummy("verify", saved, "--key", KEY).output
        == rummy("verify", honest(), "--key", KEY).output
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not JSON"),
        (b"\x89PNG\r\n", "Unicode"),
        (b'{"format": "rummy-game/1", "events": [', "line 1"),
        (b"[" * 9999, "nested"),
        (b'{"events": [], "events": []}', "twice"),
        (b'{"code": "not_found", "detail": "No such \\u001b[2J game."}', "error from the server"),
        (b'{"format": "rummy-game/1", "events": 7}', "$.events"),
    ],
    ids=lambda value: repr(value)[:20],
)
@pytest.mark.parametrize("command", ["verify", "replay"])
def test_a_malformed_file_is_exit_2_and_one_line(rummy, command, content, cause):
    result = rummy(command, content)
    assert result.exit_code == 2 and cause in result.stderr
    assert result.stderr.rstrip("\n").isprintable()


def test_no_forged_value_causes_a_traceback(rummy):
    events = honest("basic", 2)["events"]
    odd = [None, True, -1, 0, 7, 10**30, 1.5, "", "JK", "é\x1b", [], [[]], ["2C"], [-1], {}]

    @settings(max_examples=150)
    @given(data=st.data())
    def forge(data):
        event = data.draw(st.sampled_from(events[:8]) | st.sampled_from(events))
        name = data.draw(st.sampled_from(sorted(event["data"])))
        changed = {**event, "data": {**event["data"], name: data.draw(st.sampled_from(odd))}}
        forged = resealed([changed if each is event else each for each in events])
        result = rummy(data.draw(st.sampled_from(["verify", "replay"])), forged)
        assert result.exit_code in (0, 1, 2, 3) and "\x1b" not in result.output

    forge()


def test_replay_tells_a_hand_with_suit_symbols_and_colour(rummy):
    told = rummy("replay", honest("basic"), "--hand", "2", color=True).stdout
    assert "Hand 2" in told and "Hand 1" not in told and re.search("\x1b\\[31m(10|.)♥", told)
    assert "\x1b" not in rummy("replay", honest(), color=True, env={"NO_COLOR": "1"}).stdout


def test_replay_from_a_seat_hides_what_that_seat_could_not_see(rummy):
    told = rummy("replay", honest(), "--seat", "1").stdout
    assert set(re.findall(r"Seat (\d) is dealt", told)) == {"1"}
    assert set(re.findall(r"Seat (\d)(?: \(bot\))? draws (?!a card)", told)) == {"1"}
    assert rummy("replay", honest(), "--seat", "4").exit_code == 2


def test_replay_does_not_tell_a_live_hand(rummy):
    file = honest("basic")
    live = file_of(file["events"][: first(file, "hand_dealt", 1)["seq"] + 1])
    told = rummy("replay", live).stdout
    assert "Hand 1 ends" in told and "Hand 2" not in told and "did not end" in told
    assert rummy("replay", live, "--hand", "2").exit_code == 2
