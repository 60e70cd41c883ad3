"""Reading a server's public log as a stranger would, with none of the product's code."""

from base64 import b64decode
from hashlib import sha256

import requests

from tests.support.merkle import root_by_the_rfc
from tests.support.servers import eventually


def fetched(caller, path):
    """The status and the bytes."""
    if isinstance(caller.server, str):
        reply = requests.get(f"{caller.server}/v1/log/{path}", timeout=60)
        return reply.status_code, reply.content
    reply = caller.server.test_client().get(f"/v1/log/{path}")
    return reply.status_code, reply.data


def read_log(caller):
    """Its origin and its entries, which are checked against the checkpoint's root."""
    note = eventually(lambda: (reply := fetched(caller, "checkpoint"))[0] == 200 and reply[1])
    origin, size, root = note.decode().split("\n")[:3]
    entries = []
    for number, start in enumerate(range(0, int(size), 256)):
        width = min(int(size) - start, 256)
        _, data = fetched(caller, f"tile/entries/{number:03}" + (f".p/{width}" * (width < 256)))
        while data:
            end = 2 + int.from_bytes(data[:2])
            entries.append(data[2:end])
            data = data[end:]
    assert (len(entries), root_by_the_rfc(entries)) == (int(size), b64decode(root))
    return origin, [each.decode("ascii") for each in entries]


def entry_for(view, effect=None):
    """The entry of an ended game, or of a ruling on it."""
    game, digest = view["id"], view["receipt"]["hash"]
    text = f"ruling {game} {digest} {effect}" if effect else f"game {game} {view['seq']} {digest}"
    is_public = view["visibility"] == "public"
    return text if is_public else f"private {sha256(text.encode()).hexdigest()}"


def resigned(player, **more):
    """The last view of a public game against a bot, which the player gave up at once."""
    game = player.create("canasta", **{"seats": 2, "bots": ["easy"], "visibility": "public"} | more)
    assert player.sit(game).ok
    return player.command(game, "resign").ok["view"]


def rule(operator, view, kind, key=None, **effect):
    body = {"effect": {"type": kind, **effect}, "note": "So it is."}
    return operator.post(f"/v1/games/{view['id']}/rulings", body, key=key)


def assert_has_every_game(operator):
    """Each ended game has its entry, in the order of the ends. Returns how many there are."""
    ended = []
    for listing in operator.all_of("/v1/games"):
        if listing["status"] in ("finished", "cancelled"):
            game = f"/v1/games/{listing['id']}"
            ended.append((operator.events(game)[-1]["at"], entry_for(operator.view(game))))
    assert read_log(operator)[1] == [entry for _, entry in sorted(ended)]
    return len(ended)
