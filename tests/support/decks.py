"""Stacked decks, for tests that would fail on some deals. Any hand can end on its first turn."""

from random import Random

from rummy_game.rulesets import RULESETS


def fixed_decks(ruleset, seats, hands):
    """Shuffled, but the same in every run."""
    pack = (rules := RULESETS[ruleset]).rules(seats, rules.settle_options({})).pack
    return [Random(hand).sample(pack, len(pack)) for hand in range(hands)]


def fixed_deals(ruleset, seats, hands=1):
    """A value for `practice`. Seat 0 plays first.

    The play is the same in every run too, unless `easy` sits in. Its whims come from the game's id.
    """
    return {"dealer": seats - 1, "decks": fixed_decks(ruleset, seats, hands)}
