"""A TypeScript client as a third party would generate it, against the real server."""

import subprocess

import pytest

from tests.support.node import ROOT, install_packages, node
from tests.support.programs import needs

MODULES = ROOT / "node_modules"


@pytest.mark.slow
def test_a_generated_client_compiles_plays_and_rejects_a_misspelt_option(server, tmp_path):
    install_packages()
    (tmp_path / "node_modules").symlink_to(MODULES)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    program = (ROOT / "tests/js/typed.ts").read_text()
    (tmp_path / "right.ts").write_text(program)
    (tmp_path / "wrong.ts").write_text(program.replace("target: 150", "targte: 150"))
    node(MODULES / ".bin/openapi-typescript", ROOT / "openapi.yaml", "-o", tmp_path / "rummy.ts")

    tsc = [needs("node"), MODULES / ".bin/tsc", "--strict", "--module", "nodenext"]
    said = subprocess.run(
        [*tsc, "--types", "node", "right.ts", "wrong.ts"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    ).stdout
    errors = [line for line in said.splitlines() if "error TS" in line]
    assert len(errors) == 1, said
    assert errors[0].startswith("wrong.ts") and "'targte' does not exist" in errors[0]
    assert node("right.js", server.url, cwd=tmp_path) == "to 150, won by seat 1\n"
