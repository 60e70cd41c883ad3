"""The mirror keeps and audits tournaments, and names one that is dropped or altered."""

import json

import pytest

from tests.support.api import Caller
from tests.support.exports import receipt_for
from tests.support.frozen_tournaments import Lines
from tests.support.lying_proxy import problem
from tests.support.mirrors import Mirror, entries_at, proved
from tests.support.served_tournaments import STANDS, VOID, Event
from tests.support.servers import Server, eventually, rummy

pytestmark = pytest.mark.slow


def finished(anyone, visibility="public"):
    event = Event(anyone, "knockout", 2, visibility=visibility)
    event.finish()
    return event


def kept(mirror, event, folder="tournaments"):
    return Lines(None, (mirror.folder / folder / f"{event.id}.ndjson").read_text())


def test_an_honest_server_raises_no_alarm(tmp_path):
    with Server(tmp_path, WEB_CONCURRENCY="1") as server:
        anyone, mirror = Caller(server.url), Mirror(server.url, tmp_path / "mirror")
        operator = Caller(server.url, (server.data / "operator-token").read_text().strip())
        public, private = finished(anyone), finished(anyone, "private")
        going = Event(anyone, visibility="public").start()
        receipts = [x["receipt"] for each in (public, private, going) for x in each.export()]
        (file := tmp_path / "receipts").write_text(json.dumps(receipts[:3] + receipts[4:]))
        assert "0 games and 1 tournament," in mirror.run().said
        assert "has not ended" in mirror.run("--receipt", file).said
        token = "--token", private.people[0].token
        assert "2 games and 2 tournaments" in mirror.run(*token, "--receipt", file).said
        assert "this run saved 0" in mirror.run(*token).said

        for by in (None, operator):
            size = len(entries_at(server.url))
            for event in (public, private):
                assert event.rule(event.game(), VOID if by else STANDS, by).ok
            eventually(
                lambda size=size, by=by: len(entries_at(server.url)) == size + (4 if by else 2)
            )
            mirror.run(*token)
            for event, folder in ((public, "tournaments"), (private, "private")):
                assert kept(mirror, event, folder).own["receipt"] == event.view["receipt"]
        mirror.run(*token, "--recheck", "--receipt", file)
    done = rummy("verify", mirror.folder, "--key", receipts[0]["key"])
    assert done.returncode == 0 and "4 exports: 4 sound" in done.stdout, done.stdout
    assert rummy("tabulate", mirror.folder).returncode == 0
    assert rummy("check", "--data", server.data).returncode == 0


class Told:
    """A finished tournament with one later ruling, which the lying log has entered and serves."""

    def __init__(self, log, anyone):
        self.log, self.event = log, finished(anyone)
        self.first = self.lines()
        assert self.event.rule(self.event.game(), STANDS).ok
        log.entries += [self.entry(self.first), self.entry(self.lines())]
        self.give(self.lines())

    def lines(self):
        documents = ({k: v for k, v in x.items() if k != "log"} for x in self.event.export())
        return Lines(None, "\n".join(map(json.dumps, documents)))

    def entry(self, lines):
        return "tournament {} {seq} {hash}".format(lines.id, **lines.own["receipt"]).encode()

    def give(self, answer, **headers):
        answer = (200, answer.text.encode(), headers) if isinstance(answer, Lines) else answer
        self.log.answers[f"{self.event.path}/export"] = answer

    def signed(self, lines):
        lines.resign()
        lines.own["receipt"] = receipt_for(lines.own["events"][-1], self.log.private_key)
        return lines


@pytest.fixture
def told(log, anyone):
    return Told(log, anyone)


@pytest.mark.parametrize(
    ("lie", "label"),
    [
        ("dropped", "MISSING"),
        ("game dropped", "MISSING"),
        ("game damaged", "MISSING"),
        ("game altered", "FAULTY"),
        ("ruling dropped", "NOT THE ONE ENTERED"),
        ("rewritten", "NOT THE ONE ENTERED"),
        ("another", "NOT THE ONE ENTERED"),
    ],
)
def test_a_dropped_or_altered_tournament_is_named(told, mirror, lie, label):
    mirror.run()
    lines, good, headers = told.lines(), kept(mirror, told.event).text, {}
    match lie:
        case "dropped":
            lines = problem(404, "not_found")
        case "game dropped":
            lines.games = []
        case "game damaged":
            lines.games = [{"code": "game_damaged", "game": lines.games[0]["receipt"]["game"]}]
            headers = {"Content-Length": 10**6}
        case "game altered":
            lines.games[0]["events"][1]["data"]["entropy"] = "ab"
        case "ruling dropped":
            lines = told.first
        case "rewritten":
            lines.event(1)["data"]["show_seconds"] += 1
            told.signed(lines)
        case "another":
            lines = Lines("swiss")
    told.give(lines, **headers)
    (line,) = mirror.run("--recheck", code=1).lines(label)
    assert told.event.id in line and kept(mirror, told.event).text == good
    assert proved(mirror.evidence(label)[0]) == list(enumerate(told.log.entries))
    assert lie == "dropped" or list(mirror.folder.glob("evidence/*.ndjson"))
    told.give(told.lines())
    assert mirror.run().lines("CLEARED")


def test_an_entered_forgery_is_faulty(told, mirror):
    lines = told.lines()
    scored = next(x for x in lines.own["events"] if x["type"] == "table_scored")
    scored["data"]["scores"][0]["margin"] = 99
    told.give(told.signed(lines))
    told.log.entries = [told.entry(lines)]
    assert "wrong_score" in mirror.run(code=1).lines("FAULTY")[0]


def test_an_entry_that_is_repeated_or_is_for_no_end(told, mirror):
    early = told.first.event(2)
    told.log.entries += [
        told.log.entries[0],
        f"tournament {told.event.id} 2 {early['hash']}".encode(),
    ]
    ran = mirror.run(code=1)
    assert ran.lines("ENTERED TWICE") and "had not ended" in ran.lines("NOT THE ONE ENTERED")[0]


def test_a_broken_download_or_a_newer_release_accuses_nobody(told, mirror):
    (lines := told.lines()).games = []
    told.give(lines, **{"Content-Length": 10**6})
    assert "cut short" in mirror.run(code=2).said
    (lines := told.lines()).own["format"] = "rummy-tournament/2"
    told.give(lines)
    assert "rummy-tournament/2" in mirror.run(code=2).said
    (lines := told.lines()).games = [{}] * 200
    told.give(lines)
    assert "too long" in mirror.run(code=2).said
    told.give(told.lines())
    mirror.run()


def test_receipts_show_one_that_was_never_entered_or_was_rewritten(told, mirror, tmp_path):
    told.log.entries = []
    told.give(Lines(None, told.event.director.get(f"{told.event.path}/export").text))
    (file := tmp_path / "receipt").write_text(json.dumps(told.event.view))
    assert told.event.id in mirror.run("--receipt", file, code=1).lines("NOT ENTERED")[0]
    (lines := told.lines()).event(1)["data"]["show_seconds"] += 1
    told.give(told.signed(lines))
    assert mirror.run("--receipt", file, code=1).lines("CONTRADICTED")
