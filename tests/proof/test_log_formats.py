"""The log's tree, tiles, checkpoints and entries, against published values and RFC 6962's text."""

import json
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

import pytest

from rummy_game.results import Effect
from rummy_proof.chain.ed25519 import PrivateKey
from rummy_proof.log.checkpoints import Checkpoint, Note
from rummy_proof.log.entries import EndEntry, PrivateEntry, RulingEntry, as_published, read_entry
from rummy_proof.log.tiles import Tile, TiledTree, bundle, unbundle
from rummy_proof.log.tree import Frontier, inclusion_proof, is_included, root_of
from tests.support.merkle import path_by_the_rfc, root_by_the_rfc, tile_by_the_spec

VECTORS = json.loads(Path(__file__).with_name("log.json").read_text("utf-8"))
ENTRIES = [f"game {i:016x} {i + 9} {'ab' * 32} public".encode() for i in range(300)]
HASH = "ab" * 32


def tiled(entries):
    return TiledTree(len(entries), lambda tile: tile_by_the_spec(entries, *tile))


def test_the_published_roots_proof_and_tiles():
    frontier, roots = Frontier(), {}
    for entry in ENTRIES:
        frontier.add(entry)
        roots[str(frontier.size)] = b64encode(frontier.root()).decode()
    assert VECTORS["roots"].items() <= roots.items()
    proof = inclusion_proof(tiled(ENTRIES).node, 5, 300)
    assert [b64encode(each).decode() for each in proof] == VECTORS["proof_of_5"]
    for path, digest in VECTORS["sha256_of"].items():
        tile = Tile.at(path)
        is_bundle = tile.level is None
        data = bundle(ENTRIES[256:]) if is_bundle else b"".join(tile_by_the_spec(ENTRIES, *tile))
        assert (tile.path, sha256(data).hexdigest()) == (path, digest)
        assert tile == Tile.in_tree(300, tile.level, tile.number)


@pytest.mark.parametrize("size", [0, 1, 2, 3, 7, 8, 13, 255, 256, 257, 513])
def test_roots_and_proofs_are_those_of_the_rfc(size):
    entries = [b"%d" % number for number in range(size)]
    node, root = tiled(entries).node, root_by_the_rfc(entries)
    assert root_of(node, size) == root
    assert root_of(node, size // 2) == root_by_the_rfc(entries[: size // 2])
    for index in {*range(min(size, 13)), size // 2, size - 1} & set(range(size)):
        proof = inclusion_proof(node, index, size)
        assert proof == path_by_the_rfc(index, entries)
        assert is_included(entries[index], index, proof, size, root)
        assert not is_included(b"other", index, proof, size, root)
        assert not is_included(entries[index], index + 1, proof, size, root)
        assert not is_included(entries[index], index - 1, proof, size, root)
        assert not is_included(entries[index], index, [*proof, root], size, root)


def test_the_published_checkpoint():
    checkpoint = Checkpoint("rummy/" + "0" * 32, 300, root_by_the_rfc(ENTRIES))
    text, key, other = VECTORS["checkpoint"], VECTORS["key"], PrivateKey("11" * 32)
    assert checkpoint.signed(PrivateKey(VECTORS["seed"])) == text
    witnessed = Note.read(text + "— witness.example AAAAAAAA\n")
    assert witnessed.checkpoint == checkpoint
    assert witnessed.signer_among([other.public_key, key]) == key
    assert witnessed.signer_among([other.public_key]) is None
    changed = Note.read(text.replace("\n300\n", "\n299\n"))
    assert (changed.named_among([key]), changed.signer_among([key])) == ([key], None)
    for bad in ("", text.partition("—")[0], text.replace("\n300\n", "\n0300\n"), text + "x\n"):
        with pytest.raises(ValueError, match="not a signed checkpoint"):
            Note.read(bad)


def test_a_tile_has_one_path():
    assert Tile(2, 1234067, 5).path == "tile/2/x001/x234/067.p/5"
    assert Tile.at("tile/entries/x001/000") == Tile(None, 1000)
    wrong = ["0/1", "00/000", "0/x000/001", "0/001/002", "0/000.p/0", "0/000.p/256", "0/000.p/01"]
    assert [Tile.at(f"tile/{each}") for each in wrong] == [None] * len(wrong)


def test_a_bundle_that_is_cut_short_is_refused():
    assert unbundle(bundle([b"a", b"", b"bc"])) == [b"a", b"", b"bc"]
    for end in (1, 2):
        with pytest.raises(ValueError, match="middle of an entry"):
            unbundle(bundle([b"a"])[:end])


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        (EndEntry("game", "3f9c", 12, HASH), f"game 3f9c 12 {HASH}"),
        (RulingEntry("3f9c", HASH, Effect("void")), f"ruling 3f9c {HASH} void"),
        (RulingEntry("3f9c", HASH, Effect("forfeit", 0)), f"ruling 3f9c {HASH} forfeit-0"),
    ],
)
def test_entries_are_read_as_they_were_written(entry, text):
    assert as_published(entry, is_public=True) == text.encode()
    assert read_entry(text.encode()) == entry
    digest = sha256(text.encode()).hexdigest()
    assert read_entry(as_published(entry, is_public=False)) == PrivateEntry(digest)
    assert read_entry(text.encode() + b"\n") is None
