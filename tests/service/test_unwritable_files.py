"""A command that cannot write a file names that file and the cause, in one line."""

import resource
import subprocess

import pytest

from tests.support.servers import RUMMY, Server, clean_environ, complaint

pytestmark = pytest.mark.slow


def test_a_backup_that_cannot_be_written_names_the_file_that_was_asked_for(tmp_path):
    (tmp_path / "a-file").touch()
    with Server(tmp_path) as server:
        for folder in (tmp_path / "missing", tmp_path / "a-file"):
            said = complaint("backup", folder / "backup.gz", "--data", server.data)
            assert said.endswith(f"Cannot write {folder}/backup.gz: there is no folder {folder}.")
        file = tmp_path / ("long" * 100)
        said = complaint("backup", file, "--data", server.data)
        assert said.endswith(f"Cannot write {file}: File name too long.")


def test_a_key_that_cannot_be_written_leaves_the_old_one(tmp_path):
    (key := tmp_path / "signing-key").write_text("11" * 32)
    done = subprocess.run(
        [*RUMMY, "rotate-key", "--data", tmp_path],
        env=clean_environ(PYTHONDONTWRITEBYTECODE="1"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.stderr == f"Error: Cannot write {tmp_path}/public-keys: File too large.\n"
    assert (done.returncode, key.read_text()) == (1, "11" * 32)
