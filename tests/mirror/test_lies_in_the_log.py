"""A log that is forked, cut or doubled, or that takes a new id."""

import pytest

from rummy_proof.chain.ed25519 import new_private_key
from rummy_proof.log.checkpoints import Note
from tests.support.lying_proxy import problem
from tests.support.mirrors import checkpoint_of, entry_of, filler, proved

pytestmark = pytest.mark.slow


def saved(tmp_path, text):
    (file := tmp_path / "given").write_text(text, "utf-8")
    return "--checkpoint", file


def test_a_growing_log_is_followed_across_the_edges_of_tiles(log, mirror):
    for size in (0, 1, 255, 256, 257, 512, 1100):
        log.entries = filler(size)
        assert f" has {size:,} entr" in mirror.run().said
        assert (mirror.folder / "checkpoint").read_text("utf-8") == log.checkpoint()
    log.asked_for("")
    mirror.run()
    assert log.asked_for("") == ["/v1/keys", "/v1/log/checkpoint"]


@pytest.mark.parametrize(("before", "more"), [(0, 0), (0, 5), (300, 0), (300, 600)])
def test_a_fork_names_the_entry_and_is_never_forgotten(log, mirror, games, before, more):
    honest = [*filler(before), entry_of(games[0].receipt), *filler(3, 5000)]
    log.entries = honest
    mirror.run()
    log.entries = [*filler(before + 1), *filler(3 + more, 5000)]
    for _ in range(2):
        (line,) = mirror.run(code=1).lines("FORKED")
        assert f"Entry {before} was" in line and games[0].id in line
    (evidence,) = mirror.evidence("FORKED")
    assert evidence["checkpoints"] == [log.checkpoint(honest), log.checkpoint()]
    assert proved(evidence) == [(before, honest[before]), (before, log.entries[before])]
    log.entries = honest
    assert mirror.run("--accept-loss", code=1).lines("FORKED") == [line]


def test_a_cut_log_fails_until_it_is_whole_again(log, mirror, games):
    log.enter(*games)
    mirror.run()
    cut = log.entries.pop()
    for _ in range(2):
        (line,) = mirror.run("--accept-loss", code=1).lines("SHRUNK")
        assert games[2].id in line
    assert proved(*mirror.evidence("SHRUNK")) == [(2, cut)]
    log.entries.append(cut)
    assert mirror.run().lines("CLEARED")


def test_a_log_that_is_cut_and_rewritten_has_also_forked(log, mirror):
    log.entries = filler(5)
    mirror.run()
    log.entries = filler(3, 100)
    ran = mirror.run(code=1)
    assert ran.lines("SHRUNK") and ran.lines("FORKED")


def test_one_stale_checkpoint_is_no_finding(log, mirror):
    log.entries = filler(5)
    mirror.run()
    stale = [(200, log.checkpoint(filler(4)).encode(), {})]
    log.answers["/v1/log/checkpoint"] = lambda: stale and stale.pop()
    mirror.run()
    assert not stale


@pytest.mark.parametrize("is_public", [True, False])
@pytest.mark.parametrize("is_later", [True, False])
def test_a_game_that_is_entered_twice(log, mirror, games, is_public, is_later):
    log.enter(*games)
    if is_later:
        mirror.run()
    log.enter(games[1], is_public=is_public)
    for _ in range(2):
        (line,) = mirror.run(code=1).lines("ENTERED TWICE")
        assert games[1].id in line
    assert [index for index, _ in proved(*mirror.evidence("ENTERED TWICE"))] == [1, 3]


@pytest.mark.parametrize(
    "path", ["entries/000", "entries/001", "entries/002.p/88", "1/000.p/2"], ids=str
)
@pytest.mark.parametrize(
    "answer",
    [
        (200, b"\0\1x" * 256, {}),
        (200, b"\0\1x" * 88, {}),
        (200, b"x" * 64, {}),
        (200, b"x" * 63, {}),
        problem(404, "not_found"),
    ],
    ids=["256 entries", "88 entries", "2 hashes", "cut short", "404"],
)
def test_a_wrong_tile_accuses_nobody_and_spoils_nothing(log, mirror, path, answer):
    log.entries, log.answers[f"/v1/log/tile/{path}"] = filler(600), answer
    mirror.run(code=2)
    log.answers.clear()
    assert "has 600 entries" in mirror.run().said


def test_a_broken_download_of_the_log_goes_on_where_it_stopped(log, mirror):
    log.entries = filler(1100)
    log.answers["/v1/log/tile/entries/003"] = problem(503, "store_unavailable")
    mirror.run(code=2)
    log.answers.clear()
    log.asked_for("")
    log.entries = filler(1200)
    mirror.run()
    assert not [each for each in log.asked_for("entries/") if each[-3:] in ("000", "001", "002")]


def test_a_checkpoint_binds_even_if_its_entries_were_not_all_copied(log, mirror):
    log.entries = filler(600)
    log.answers["/v1/log/tile/entries/001"] = problem(503, "store_unavailable")
    mirror.run(code=2)
    log.answers.clear()
    log.entries = filler(700, 1)
    assert mirror.run(code=1).lines("FORKED")


@pytest.mark.parametrize("size", [0, 2, 300, 400, 700])
def test_a_given_checkpoint_may_be_older_or_newer_than_the_last(log, mirror, tmp_path, size):
    log.entries = filler(300)
    mirror.run()
    log.entries = filler(700)
    mirror.run(*saved(tmp_path, log.checkpoint(filler(size))))


@pytest.mark.parametrize(
    ("size", "label"), [(2, "FORKED"), (400, "FORKED"), (700, "FORKED"), (701, "SHRUNK")]
)
def test_a_given_checkpoint_of_another_history(log, mirror, tmp_path, size, label):
    log.entries = filler(300)
    mirror.run()
    log.entries, other = filler(700), log.checkpoint(filler(size, 1))
    assert mirror.run(*saved(tmp_path, other), code=1).lines(label)
    assert mirror.run(code=1).lines(label)
    assert other in mirror.evidence(label)[0]["checkpoints"]


def test_a_checkpoint_that_no_trusted_key_signed_accuses_nobody(log, mirror, tmp_path):
    log.entries = filler(3)
    foreign = checkpoint_of(filler(9), log.origin, new_private_key())
    for text in (foreign, log.checkpoint().replace("\n3\n", "\n9\n")):
        assert "no trusted key signed" in mirror.run(*saved(tmp_path, text), code=2).said
    mirror.run()


def test_the_checkpoint_in_an_export_must_be_of_the_same_log(log, mirror, games, anyone):
    export = anyone.get(f"/v1/games/{games[0].id}/export").ok
    log.origin, size, _ = Note.read(export["log"]["checkpoint"]).checkpoint
    log.entries = [*filler(size), entry_of(games[0].receipt)]
    log.give(games[0].id, export)
    assert mirror.run(code=1).lines("FORKED")


def test_a_new_id_names_each_lost_entry_until_the_loss_is_accepted(log, mirror, games):
    log.entries = filler(300)
    log.enter(*games)
    mirror.run()
    lost = [(7, log.entries[7]), (301, log.entries[301])]
    log.origin = "rummy/second"
    del log.entries[301], log.entries[7]
    log.asked_for("")
    for _ in range(2):
        ran = mirror.run(code=1)
        assert "it lost 2" in ran.lines("NEW ID")[0] and "--accept-loss" in ran.said
        assert [games[1].id in line for line in ran.lines("LOST")] == [False, True]
    assert not log.asked_for("/export")
    evidence = sorted(mirror.evidence("LOST"), key=proved)
    assert [proved(each)[0] for each in evidence] == lost
    assert evidence[1]["export"]["receipt"] == games[1].receipt
    assert games[1].id in mirror.run("--accept-loss").lines("LOST, ACCEPTED")[1]
    assert "LOST" not in mirror.run("--recheck").said


def test_a_new_id_needs_accepting_even_if_nothing_is_lost(log, mirror, tmp_path):
    log.entries = filler(3)
    mirror.run()
    earlier = saved(tmp_path, log.checkpoint(filler(2)))
    log.origin = "rummy/second"
    assert "none is lost" in mirror.run(code=1).lines("NEW ID")[0]
    mirror.run("--accept-loss")
    mirror.run(*earlier)
    log.origin = "rummy/third"
    mirror.run(code=1)


def test_one_of_two_equal_entries_can_be_lost(log, mirror):
    log.entries = filler(2) * 2
    mirror.run()
    log.origin, log.entries = "rummy/second", [*filler(2), *filler(1)]
    assert "Entry 3 " in "".join(mirror.run(code=1).lines("LOST"))
    assert len(mirror.evidence("LOST")) == 1


@pytest.mark.parametrize(("start", "told"), [(0, "none is lost"), (1, "some are lost")])
def test_a_given_checkpoint_of_an_id_that_the_mirror_never_saw(log, mirror, tmp_path, start, told):
    given = saved(tmp_path, log.checkpoint(filler(3, start)))
    log.origin, log.entries = "rummy/second", filler(5)
    assert told in mirror.run(*given, code=1).lines("NEW ID")[0]
    mirror.run(code=1)
    mirror.run("--accept-loss")
    mirror.run(*given)


def test_a_new_id_in_the_middle_of_a_run_is_no_fork(log, mirror):
    log.entries = filler(300)
    mirror.run()
    log.entries = filler(800)

    def restore():
        log.origin, log.entries = "rummy/second", filler(900, 1)

    log.answers["/v1/log/tile/entries/001"] = restore
    ran = mirror.run(code=1)
    assert ran.lines("NEW ID") and not ran.lines("FORKED")
    mirror.run("--accept-loss")


@pytest.mark.parametrize("entry", [b"\x1b[2Jnews", b"league t 3 " + b"0" * 64])
def test_an_entry_of_a_newer_release_is_copied_and_leaves_the_run_unfinished(
    log, mirror, games, entry
):
    log.entries = [entry, entry_of(games[0].receipt)]
    for _ in range(2):
        said = mirror.run(code=2).said
        assert "Upgrade rummy" in said and "has 2 entries" in said and ascii(entry)[2:-1] in said
    assert mirror.games() == {games[0].id}
