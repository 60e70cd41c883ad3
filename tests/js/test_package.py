"""The npm package, as a stranger installs it in an empty folder."""

import json
import re
import shutil
import subprocess

import pytest

from tests.support.node import ROOT, node, tool
from tests.support.programs import needs

pytestmark = pytest.mark.slow

DECLARATIONS = ROOT / "client/js/declarations"
PLAYED = {"verdict": "proved", "hands": [1, 2], "drawn": "QS"}
STRICTEST = ["--strict", "--exactOptionalPropertyTypes", "--noUncheckedIndexedAccess"]
PLATFORMS = {
    "bare": {"module": "nodenext", "lib": ["es2022"], "types": []},
    "node": {"module": "nodenext", "lib": ["es2022"], "types": ["node"]},
    "browser": {"module": "esnext", "moduleResolution": "bundler", "types": []},
}


def run(*command, cwd):
    done = subprocess.run(
        command, cwd=cwd, capture_output=True, text=True, timeout=200, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def npm(*words, cwd):
    """With an empty cache and no network, so that the package can bring nothing with it."""
    return run(needs("npm"), *words, "--offline", "--cache", cwd / ".npm", cwd=cwd)


def project_with(package, folder):
    (folder / "package.json").write_text('{"type": "module"}')
    npm("install", "--no-audit", "--no-fund", package, cwd=folder)
    assert [each.name for each in folder.glob("node_modules/[!.]*")] == ["rummy-client"]
    shutil.copy(ROOT / "tests/js/consumer.ts", folder)
    return folder


def compile_for(platform, project):
    options = {"target": "es2022", "typeRoots": [str(ROOT / "node_modules/@types")]}
    config = {"compilerOptions": options | PLATFORMS[platform], "files": ["consumer.ts"]}
    (project / "tsconfig.json").write_text(json.dumps(config))
    run(tool("tsc"), *STRICTEST, cwd=project)


def played_in(project, server):
    program = """const { play } = await import("./consumer.js");
        console.log(JSON.stringify(await play(process.argv[1])));"""
    return json.loads(node("--input-type=module", "-e", program, server.url, cwd=project))


@pytest.fixture(scope="module")
def from_tarball(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tarball")
    name = npm("pack", "--silent", ROOT / "client/js", cwd=folder).strip()
    return project_with(folder / name, folder)


def test_the_tarball_plays_a_proved_game_from_strict_typescript(from_tarball, server):
    for platform in PLATFORMS:
        compile_for(platform, from_tarball)
    assert played_in(from_tarball, server) == PLAYED


def test_a_git_url_gives_the_client_and_nothing_else(server, tmp_path):
    repository, project = tmp_path / "repository", tmp_path / "project"
    git = [needs("git"), "-c", "user.name=Ada", "-c", "user.email=ada@example.com"]
    run(*git, "init", repository, cwd=tmp_path)
    run(*git, "--work-tree", ROOT, "add", "--all", cwd=repository)
    run(*git, "commit", "--no-gpg-sign", "--message", "The checkout", cwd=repository)
    project.mkdir()
    project_with(f"git+{repository.as_uri()}", project)

    package = project / "node_modules/rummy-client"
    found = {str(each.relative_to(package)) for each in package.rglob("*") if each.is_file()}
    assert {x for x in found if not x.startswith("client/js/")} == {"README.md", "package.json"}
    compile_for("bare", project)
    assert played_in(project, server) == PLAYED


@pytest.mark.parametrize(
    "platform",
    [
        ["--platform=browser", "--conditions=workerd,worker"],
        ["--platform=node", "--conditions=edge-light"],
    ],
    ids=["workerd", "edge-light"],
)
def test_a_bundle_plays_without_nodes_modules(platform, from_tarball, server, tmp_path):
    options = ["--bundle", "--minify", "--format=iife", "--global-name=consumer", *platform]
    bundle = run(tool("esbuild"), "consumer.ts", *options, cwd=from_tarball)
    assert not re.search(r'"node:', bundle)
    (tmp_path / "bundle.js").write_text(bundle)
    played, why = json.loads(node("tests/js/edge.js", tmp_path / "bundle.js", server.url))
    assert played == PLAYED
    assert why == "This runtime has no folders, so the client needs a store."


def test_the_repository_and_the_folder_are_the_same_package():
    whole, folder = (
        json.loads((ROOT / x / "package.json").read_text()) for x in (".", "client/js")
    )
    for field in ("name", "version", "description", "type", "engines", "exports", "types"):
        assert json.dumps(whole[field]).replace("./client/js/", "./") == json.dumps(folder[field])
    # npm installs the lint tools for a git URL if it finds any of these.
    assert not {"scripts", "workspaces", "dependencies"} & (whole.keys() | folder.keys())


def test_no_public_type_is_any():
    files = list(DECLARATIONS.iterdir())
    assert len(files) > 1
    for file in files:
        code = re.sub(r"/\*.*?\*/|//[^\n]*", "", file.read_text(), flags=re.DOTALL)
        # The types outside this folder are those of the source, and have `any` in them.
        assert not re.search(r'\bany\b|"\.\./', code), file.name


def test_each_call_and_option_in_the_manual_is_declared():
    manual = (ROOT / "docs/javascript-client.md").read_text()
    rows = "".join(re.findall(r"^\| Call \| Does \|\n((?:\|.*\n)+)", manual, re.MULTILINE))
    calls = " ".join(re.findall(r"^\| (`.*?) \|", rows, re.MULTILINE))
    methods = re.findall(r"\.(\w+)|(\w+)\(", calls)
    options = re.findall(r"\w+", " ".join(re.findall(r"\{(.*?)\}", calls)))
    in_prose = re.findall(r"`(?:client|game|app|entry)\.(\w+)[(`]", manual)
    named = {*map("".join, methods), *options, *in_prose}
    assert {"playTurn", "timeout", "changedKeys", "signOutOthers"} <= named

    declared = "".join(each.read_text() for each in DECLARATIONS.iterdir())
    assert named - set(re.findall(r"(\w+)\??[(<:]", declared)) == set()
