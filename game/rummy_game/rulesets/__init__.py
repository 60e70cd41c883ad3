"""Every ruleset, at every revision that a stored game may have pinned.

Each module in this package is scanned for `Ruleset`s, so a new one needs no mention anywhere else.
"""

from functools import lru_cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Final

from rummy_game.events import FORMAT, GameCreated
from rummy_game.rules import Rules, Ruleset
from rummy_game.table import Table
from rummy_refusals import TooNew, invalid

REVISIONS: Final[dict[tuple[str, int], Ruleset]] = {}
"""Every ruleset by id and revision. A revision is never removed or changed."""

RULESETS: Final[dict[str, Ruleset]] = {}
"""The newest revision of each ruleset. New games use it, or one that it `extends`."""


def register(ruleset: Ruleset) -> None:
    if REVISIONS.setdefault((ruleset.id, ruleset.revision), ruleset) is not ruleset:
        raise ValueError(f"there are two of {ruleset.id} at revision {ruleset.revision}")
    if ruleset.revision >= RULESETS.get(ruleset.id, ruleset).revision:
        RULESETS[ruleset.id] = ruleset


def find_ruleset(name: str) -> Ruleset:
    if name not in RULESETS:
        raise invalid("ruleset", f"{name[:40]!r} is not one of {', '.join(RULESETS)}.")
    return RULESETS[name]


def with_extensions(ruleset: Ruleset) -> Ruleset:
    """The last revision that does no more than add to `ruleset`."""
    later = REVISIONS.get((ruleset.id, ruleset.revision + 1))
    return with_extensions(later) if later and later.extends is ruleset else ruleset


def pinned_by(setup: GameCreated) -> Ruleset:
    """The revision that a game began under. Raises `TooNew` if this release cannot play it."""
    if setup.format > FORMAT:
        raise TooNew(f"format {setup.format}")
    if not (ruleset := REVISIONS.get((setup.ruleset, setup.revision))):
        raise TooNew(f"revision {setup.revision} of {setup.ruleset[:40]!a}")
    for name in setup.options.keys() - ruleset.options.keys():
        raise TooNew(f"the option {name[:40]!a}")
    return ruleset


def rules_of(setup: GameCreated) -> Rules:
    return _rules(setup.ruleset, setup.revision, setup.seats, tuple(setup.options.items()))


def rules_at(table: Table) -> Rules:
    """The rules for the hand that was dealt last, with its twist applied."""
    return rules_of(table.setup).in_the_hand_at(table)


@lru_cache(maxsize=256)
def _rules(name: str, revision: int, seats: int, options: tuple[tuple[str, object], ...]) -> Rules:
    ruleset = REVISIONS[name, revision]
    return ruleset.rules(seats, ruleset.settle_options({}) | dict(options))


def _read_files() -> None:
    modules = [import_module(f"{__name__}.{each.name}") for each in iter_modules(__path__)]
    found = [x for module in modules for x in vars(module).values() if isinstance(x, Ruleset)]
    for ruleset in sorted(found, key=lambda each: (each.place, each.id)):
        register(ruleset)


_read_files()
