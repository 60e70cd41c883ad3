"""The `rummy` script. Both distributions install this same one, so either may come last."""

import sys
from contextlib import suppress
from importlib import metadata

from rummy_cli.main import main


def run() -> None:
    versions = {}
    for name in ("rummy-client", "rummy-service"):
        with suppress(metadata.PackageNotFoundError):
            versions[name] = metadata.version(name)
    if len(set(versions.values())) > 1:
        both = " and ".join(f"{name} {version}" for name, version in versions.items())
        sys.exit(
            f"Error: {both} are both installed, and have overwritten each other's files. Run "
            "`pip uninstall rummy-client rummy-service`, then install one version."
        )
    for commands in metadata.entry_points(group="rummy.commands"):
        commands.load()
    main(prog_name="rummy")
