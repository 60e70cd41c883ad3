"""Programs that only some tests need."""

import os
import shutil

import pytest


def needs(*names):
    """The path of the first that is installed. Without one the test is skipped, but never in CI."""
    for name in names:
        if path := shutil.which(name):
            return path
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return None
