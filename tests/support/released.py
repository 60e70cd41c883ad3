"""Opening copies of what release 0.2.0 stored. `tests/histories/README.md` describes the files."""

import json
import os
import tarfile

from tests.support.histories import FOLDER
from tests.support.servers import Server

STORED = FOLDER / "0.2.0"
LEFT = json.loads((STORED / "left.json").read_text())


def unpack(name, folder):
    with tarfile.open(STORED / f"{name}.tar.gz") as archive:
        archive.extractall(folder, filter="data")


def released_clients(folder):
    """The code of both clients, and the `PYTHONPATH` on which it is found in place of today's.

    The file is `git archive d5588b0 client game events`.
    """
    with tarfile.open(FOLDER.parent / "client/clients-0.2.0.tar.gz") as archive:
        archive.extractall(folder, filter="data")
    return os.pathsep.join(str(folder / each) for each in ("client", "game", "events"))


def released_server(folder):
    unpack("data-folder", folder)
    return Server(folder, RUMMY_RATE_LIMIT="off")


def python_folders(folder, server):
    """The folder of `player/` and `app/`. They name their server, which has a new port now."""
    unpack("python-client", folder)
    for path in [*folder.rglob("player.json"), *folder.rglob("app.json")]:
        path.write_text(path.read_text().replace(LEFT["address"], server.url))
    return folder / "python"


def javascript_folder(folder, server):
    """The folder inside it is named after its server, which has a new port now."""
    unpack("javascript-client", folder)
    (inner,) = (folder / "javascript").iterdir()
    inner.rename(inner.with_name(server.url.replace("://", "_").replace(":", "_")))
    return folder / "javascript"
