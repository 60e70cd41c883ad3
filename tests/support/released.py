"""Opening copies of what release 0.2.0 stored. `tests/histories/README.md` describes the files."""

import json
import tarfile

from tests.support.histories import FOLDER
from tests.support.servers import Server

STORED = FOLDER / "0.2.0"
LEFT = json.loads((STORED / "left.json").read_text())


def unpack(name, folder):
    with tarfile.open(STORED / f"{name}.tar.gz") as archive:
        archive.extractall(folder, filter="data")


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
