"""Random bytes that follow from the running test's seed, in the test's process and its children.

A shared server outlives each test, and either of its API processes may take a request. So the seed
and the count of draws are kept in a folder that all the processes read.

Child processes import this file at start-up, before gevent patches them, so it imports nothing
from the product.
"""

import os
from functools import partial
from hashlib import sha256, shake_256
from pathlib import Path
from types import SimpleNamespace

FOLDER_VARIABLE = "TEST_SEED_FOLDER"


def current_seed():
    return (Path(os.environ[FOLDER_VARIABLE]) / "seed").read_text()


def use_seed(seed):
    folder = Path(os.environ[FOLDER_VARIABLE])
    (folder / "next-seed").write_text(seed)
    (folder / "next-seed").replace(folder / "seed")


def _name_for(purpose):
    return f"{sha256(current_seed().encode()).hexdigest()}-{purpose}"


def rewind():
    """Repeat this seed's draws. A store refuses a game id twice, so go on with another store."""
    for draws in Path(os.environ[FOLDER_VARIABLE]).glob(_name_for("*")):
        draws.unlink()


def draw(purpose, size):
    """The next bytes for that purpose. Draws for one purpose never shift those for another."""
    if not (folder := os.environ.get(FOLDER_VARIABLE)):
        return os.urandom(size)  # Benchmarks share the tests' helpers, and have no seed.
    name = _name_for(purpose)
    # An append is atomic, so each draw gets a number of its own without a lock.
    with (Path(folder) / name).open("ab", buffering=0) as draws:
        draws.write(b".")
        return shake_256(f"{name} {draws.tell()}".encode()).digest(size)


def server_bytes(size):
    return draw("server", size)


def new_entropy():
    """For a seat that the test plays itself."""
    return draw("seat", 32).hex()


def _seed_server(module):
    module.create_app = partial(module.create_app, random_bytes=server_bytes)


def _seed_client(module):
    module.secrets = SimpleNamespace(token_hex=lambda size: draw("client", size).hex())


def _seed_library(module):
    module.secrets = SimpleNamespace(token_bytes=partial(draw, "library"))


SEEDERS = {
    "rummy_service.launch.api_process": _seed_server,
    "rummy_client.games": _seed_client,
    "rummy_game.game": _seed_library,
}
"""Each module whose random bytes decide a deal, and the function that seeds it once imported."""
