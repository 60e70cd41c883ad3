"""Gives the run a seed and each test a seed of its own, and says how to repeat a failure."""

import os
import secrets
import shlex
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.support.seeding.seeded_random import FOLDER_VARIABLE, SEEDERS, current_seed, use_seed


def pytest_addoption(parser):
    parser.addoption("--seed", type=int, help="Repeat the deals of the run that printed this seed.")


def pytest_configure(config):
    if hasattr(config, "workerinput"):
        config.option.seed = config.workerinput["seed"]
    elif config.option.seed is None:
        config.option.seed = secrets.randbelow(1_000_000)

    folder = TemporaryDirectory(prefix="test-seeds-")
    config.add_cleanup(folder.cleanup)
    os.environ[FOLDER_VARIABLE] = folder.name
    use_seed(str(config.option.seed))

    # `sitecustomize.py` does for child processes what the loop does for this one.
    paths = [str(Path(__file__).parent), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    for name, seed in SEEDERS.items():
        seed(import_module(name))


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node):
    node.workerinput["seed"] = node.config.option.seed


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    use_seed(f"{item.config.option.seed} {item.nodeid}")


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(fixturedef, request):
    """A shared fixture has its own seed, so that it does not matter which test asks first."""
    if fixturedef.scope == "function":
        return (yield)
    before, name = current_seed(), f"{fixturedef.baseid} {fixturedef.argname}"
    use_seed(f"{request.config.option.seed} {name} {request.param_index}")
    try:
        return (yield)
    finally:
        use_seed(before)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed:
        words = [".venv/bin/pytest", "--seed", str(item.config.option.seed), item.nodeid]
        report.sections.append(("To repeat its deals", shlex.join(words)))
    return report


def pytest_terminal_summary(terminalreporter, config):
    terminalreporter.write_line(f"The seed of this run was {config.option.seed}.")
