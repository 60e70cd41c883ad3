"""64 programs play a five-round Swiss through faults: `make tournament-faults`, with any `SEED`."""

import sys
import tempfile
from pathlib import Path

from tests.support.tournament_faults import play_through_faults

with tempfile.TemporaryDirectory() as name:
    seed = int(*sys.argv[1:])
    told = play_through_faults(Path(name), 64, 5, seed, pause=3, longest=3600)
    print(f"Seed {seed}. Each table was set once, and the export is sound: {told}")
