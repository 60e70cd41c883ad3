"""Adds the packages that the client shares with the server, which lie outside this folder."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SharedPackages(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        # An sdist has no repository around it, so it holds its own copies.
        is_sdist = (root / "PKG-INFO").exists()
        for package in map(Path, self.config["packages"]):
            source = root / (package.name if is_sdist else package)
            build_data["force_include"][str(source)] = package.name
