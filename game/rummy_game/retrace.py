"""From a recorded event back to the command that caused it, so that it can be judged again."""

from rummy_game import commands, events
from rummy_game.commands import Command, Play
from rummy_game.events import Action, Event


def command_behind(action: Action, following: Event | None) -> Command:
    """`following` is the next event, if the same request caused it."""
    match action:
        case events.StockDrawn() | events.DiscardDeclined():
            return commands.DrawStock()
        case events.DiscardTaken():
            play = _play(following) if isinstance(following, events.Tabled) else None
            return commands.TakeDiscard(len(action.cards), play)
        case events.Tabled():
            return _play(action)
        case events.Discarded():
            return commands.Discard(action.card)
        case events.Knocked():
            return commands.Knock(action.card, action.melds)
        case events.Passed():
            return commands.Pass()
        case events.BuyAsked():
            return commands.Buy()
        case events.WentDown():
            return commands.GoDown(action.melds)
        case events.JokerSwapped():
            return commands.SwapJoker(action.meld, action.card)
        case events.Resigned():
            return commands.Resign()
    raise TypeError(f"no command causes a {type(action).__name__}")


def _play(event: events.Tabled) -> Play:
    if isinstance(event, events.LaidOff):
        return commands.LayOff(event.meld, event.cards, event.end)
    return commands.Meld(event.cards)
