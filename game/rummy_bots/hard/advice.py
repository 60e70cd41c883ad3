"""Whether a move that was made is worth a remark, and that remark."""

from typing import Final, NamedTuple

from rummy_bots import hard
from rummy_bots.choices import Choice
from rummy_bots.wording import doing
from rummy_game.commands import (
    Arrange,
    Command,
    Declare,
    Discard,
    GoDown,
    Knock,
    Play,
    SwapJoker,
    TakeDiscard,
)
from rummy_game.rules import View, deadwood
from rummy_game.turns import after, way_out

_WORTH_TELLING: Final = 2
_PAST: Final = {
    "take": "took",
    "meld": "melded",
    "lay": "laid",
    "go": "went",
    "swap": "swapped",
    "throw": "threw",
    "knock": "knocked",
    "buy": "asked to buy",
    "draw": "drew",
    "pass": "passed",
    "drop": "dropped",
    "declare": "declared",
    "use": "used",
    "force": "forced",
    "turn": "turned",
    "ask": "asked",
    "say": "said",
}


class Advice(NamedTuple):
    better: Command
    cost: float
    points: int | None
    words: str


def better_than(view: View, played: Command) -> Advice | None:
    choices, played = hard.appraise(view), _as_listed(view, played)
    best, own = choices[0], next((each for each in choices if each.command == played), None)
    if played == best.command or (best.goes_out and _still_goes_out(view, played)):
        return None
    if not (own or best.goes_out):
        return None
    cost = best.value - (own or choices[:2][-1]).value
    if cost < _WORTH_TELLING and not best.goes_out:
        return None
    points = round(cost) if hard.values_are_points(view) and not best.goes_out else None
    did = " ".join(_PAST.get(word, word) for word in doing(view, played).split())
    words = f"You {did}. Better was to {doing(view, best.command)}. {_why(view, best, own)}"
    if points:
        words += f" That cost about {points} points."
    return Advice(best.command, cost, points, words)


def _as_listed(view: View, played: Command) -> Command:
    """A player may lay their melds in any order."""
    if not isinstance(played, Arrange):
        return played
    listed = (each for each in view.legal() if isinstance(each, Arrange))
    return next(each for each in listed if {*each.melds} == {*played.melds})


def _still_goes_out(view: View, played: Command) -> bool:
    if isinstance(played, Play | GoDown | SwapJoker | TakeDiscard):
        return not (then := after(view, played)).cards or way_out(then) is not None
    if isinstance(played, Knock):
        return not deadwood.least(tuple(card for card in view.cards if card != played.card))[1]
    if isinstance(played, Arrange):
        return not after(view, played).cards
    return isinstance(played, Declare) or (isinstance(played, Discard) and len(view.cards) == 1)


def _why(view: View, best: Choice, own: Choice | None) -> str:
    """One reason, which repeats neither move."""
    if best.goes_out:
        end = "gone gin" if view.rules.knocks else "declared" if view.rules.declares else "gone out"
        return f"You could have {end}."
    if own and own.flaw and not isinstance(best.command, Knock):
        return own.flaw
    if isinstance(best.command, TakeDiscard):
        return "That was worth more than a new card was likely to be."
    return "That made more of your cards." if best.reason.startswith("You can") else best.reason
