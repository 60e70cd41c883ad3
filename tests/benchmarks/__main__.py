"""`make bench` runs every benchmark; `make bench ONLY="bot_game memory"` runs some."""

import os
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

NAMES = sorted(path.stem for path in Path(__file__).parent.glob("[a-z]*.py"))

print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
for name in sys.argv[1:] or NAMES:
    module = import_module(f"tests.benchmarks.{name}")
    print(f"\n{name}: {module.__doc__.splitlines()[0]}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        for label, figure in module.run(Path(folder)):
            print(f"  {label}: {figure}", flush=True)
