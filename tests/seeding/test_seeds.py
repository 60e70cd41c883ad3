"""The same seed gives a test the same deals, and another seed gives others."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.api import Caller, seat_people
from tests.support.programs import needs
from tests.support.seeding.seeded_random import current_seed, rewind, use_seed

ROOT = Path(__file__).parents[2]
SAMPLES = "tests/seeding/sample_deals.py"


def deals(anyone):
    games = [seat_people(anyone, 2) for _ in range(4)]
    return [tuple(ada.view(game)["you"]["cards"]) for game, (ada, _) in games]


def test_a_seed_gives_the_same_deals_in_process_and_in_a_server(anyone, server, travel):
    first = deals(anyone)
    for other_store in (travel.anyone, Caller(server.url)):
        rewind()
        assert deals(other_store) == first
    use_seed(f"not {current_seed()}")
    assert len({*first, *deals(anyone), *deals(Caller(server.url))}) == 12


def run_pytest(*words):
    command = [sys.executable, "-m", "pytest", "-q", "-rP", *words]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False).stdout


def deals_in(output):
    return dict(re.findall(r"^DEAL (\w+) (.+)", output, re.MULTILINE))


@pytest.mark.slow
def test_the_printed_seed_repeats_every_kind_of_deal_in_any_order_and_no_other_seed_does():
    needs("node"), needs("chromium", "chromium-browser", "google-chrome")
    first = deals_in(output := run_pytest(SAMPLES, "-n", "2"))
    assert "1 failed, 8 passed" in output and len(set(first.values())) == 8, output

    seed = re.search(r"The seed of this run was (\d+)", output)[1]
    assert shlex.join(["--seed", seed, f"{SAMPLES}::test_that_fails"]) in output

    backwards = [f"{SAMPLES}::{name}" for name in sorted(first, reverse=True)]
    assert deals_in(run_pytest("--seed", seed, *backwards)) == first

    others = deals_in(run_pytest("--seed", str(int(seed) + 1), SAMPLES))
    assert len({*first.values(), *others.values()}) == 16
