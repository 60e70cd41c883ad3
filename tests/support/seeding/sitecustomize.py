"""Seeds every Python process that a test starts. Python runs this file if it is on `PYTHONPATH`."""

import sys
from importlib.machinery import PathFinder

from seeded_random import SEEDERS


class SeedOnImport:
    @staticmethod
    def find_spec(name, path, target=None):
        if name not in SEEDERS or not (spec := PathFinder.find_spec(name, path)):
            return None
        run = spec.loader.exec_module

        def run_and_seed(module):
            run(module)
            SEEDERS[name](module)

        spec.loader.exec_module = run_and_seed
        return spec


sys.meta_path.insert(0, SeedOnImport)
