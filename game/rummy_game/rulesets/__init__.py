"""Every ruleset, at every revision that a stored game may have pinned."""

from functools import lru_cache
from typing import Final

from rummy_game.events import GameCreated
from rummy_game.refusals import invalid
from rummy_game.rules import Rules, Ruleset
from rummy_game.rulesets.basic import BASIC
from rummy_game.rulesets.contract import CONTRACT
from rummy_game.rulesets.five_hundred import FIVE_HUNDRED
from rummy_game.rulesets.gin import GIN
from rummy_game.rulesets.knock import KNOCK
from rummy_game.rulesets.straight import STRAIGHT

# A ruleset's revisions stand oldest first, and none is ever removed.
_ALL: Final = (STRAIGHT, BASIC, KNOCK, FIVE_HUNDRED, CONTRACT, GIN)
_REVISIONS: Final = {(each.id, each.revision): each for each in _ALL}

RULESETS: Final = {each.id: each for each in _REVISIONS.values()}
"""What new games are played by."""


def find_ruleset(name: str, revision: int | None = None) -> Ruleset:
    if name not in RULESETS:
        raise invalid("ruleset", f"{name[:40]!r} is not one of {', '.join(RULESETS)}.")
    if revision is None:
        return RULESETS[name]
    if (name, revision) not in _REVISIONS:
        raise invalid("revision", f"This release does not know revision {revision} of {name}.")
    return _REVISIONS[name, revision]


def rules_of(setup: GameCreated) -> Rules:
    return _rules(setup.ruleset, setup.revision, setup.seats, tuple(setup.options.items()))


@lru_cache(maxsize=256)
def _rules(name: str, revision: int, seats: int, options: tuple[tuple[str, int], ...]) -> Rules:
    return find_ruleset(name, revision).rules(seats, dict(options))
