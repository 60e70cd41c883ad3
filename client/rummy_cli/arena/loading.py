"""Finds a bot by the name that it has on the command line."""

import sys
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from operator import attrgetter
from pathlib import Path
from pkgutil import iter_modules, resolve_name
from types import ModuleType

import click

from rummy_bots import LEVELS, Bot

_folders: list[Path] = []
"""Those that bots have been loaded from."""


@cache
def find(name: str) -> Bot:
    """Load a bot: a level, `module:function` in the current folder, or `path/file.py:function`."""
    if name in LEVELS:
        return LEVELS[name]
    module, _, function = name.rpartition(":")
    if not module:
        raise click.UsageError(f"{name!r} is neither {', '.join(LEVELS)} nor module:function.")
    try:
        if module.endswith(".py"):
            bot: Bot = attrgetter(function)(_run(Path(module).expanduser().resolve()))
        else:
            _import_from(Path.cwd())
            bot = resolve_name(name)
    except (Exception, SystemExit) as error:
        raise click.ClickException(f"Cannot load {name}: {type(error).__name__}: {error}") from None
    if not callable(bot):
        raise click.ClickException(f"Cannot load {name}: it is not a function.")
    return bot


@cache
def _run(path: Path) -> ModuleType:
    """By its path, as its name may be another bot's, or like `random.py` or `my-bot.py`."""
    _import_from(path.parent)
    name = path.stem
    while name in sys.modules:
        name += "_"
    spec = spec_from_file_location(name, path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _import_from(folder: Path) -> None:
    """Two versions of a bot have modules of the same names, and each must get its own."""
    own = {each.name for each in iter_modules([str(folder)])}
    for name, module in list(sys.modules.items()):
        if (top := name.partition(".")[0]) in own:
            file = Path(getattr(module, "__file__", None) or "")
            others = (other for other in _folders if other != folder)
            if any(file == x / f"{top}.py" or file.is_relative_to(x / top) for x in others):
                del sys.modules[name]
    _folders.append(folder)
    sys.path.insert(0, str(folder))
