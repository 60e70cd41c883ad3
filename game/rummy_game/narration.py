"""Events in plain words."""

from collections.abc import Iterable
from typing import Final, assert_never

from rummy_game import events
from rummy_game.cards import Card, Cards, spell, without
from rummy_game.events import Ending, Event
from rummy_game.rules.scoring import Reason, Tally

_ENDINGS: Final[dict[Ending, str]] = {
    "went_out": "a player went out",
    "stock_empty": "the stock ran out",
    "turn_limit": "it reached the limit on turns",
    "knock": "a player knocked",
    "declared": "a player declared",
    "dropped": "all but one seat dropped",
    "resigned": "all but one side resigned",
    "stopped": "the game was stopped",
}

_MOST_SPELLED: Final = 10

_FREED: Final = {
    "host": "The host frees seat {seat}.",
    "clock": "The player in seat {seat} has gone.",
    "player": "The invitation to seat {seat} is declined.",
}

_REASONS: Final[dict[Reason, str]] = {
    "tabled": "for playing {card}",
    "collected": "for {card}, left in another hand",
    "held": "for holding {card}",
    "deadwood": "for the deadwood {card}",
    "gin": "for a knock with no deadwood",
    "big_gin": "for Big Gin",
    "undercut": "for a knock that was beaten",
    "rummy": "as all the winner's cards went in one turn, which counts double",
    "spade": "as the upcard was a spade, which counts double",
    "dropped": "for dropping",
    "most": "for the part of the count that is over the maximum",
    "not_drawn": "for not having had a turn, which counts half",
    "least": "to make up the least that a loser pays",
    "clean": "for seven of a rank with no wild card",
    "dirty": "for seven of a rank with a wild card",
    "red_three": "for the red three {card}",
    "went_out": "for going out",
    "concealed": "for going out concealed",
    "carried": "for the drawn hands before this one",
}


def narrate(event: Event, drawn: Card = "") -> str:
    """One sentence. It names a card drawn from the stock only if `drawn` gives it."""
    match event:
        case events.GameCreated():
            return f"A game of {event.ruleset} is set for {event.seats} seats."
        case events.SeatTaken():
            return f"{'A bot' if event.bot else 'A player'} takes seat {event.seat}."
        case events.EntropyRevealed():
            return f"Seat {event.seat} reveals its share of the shuffle."
        case events.SeatLeft():
            return f"The player in seat {event.seat} leaves."
        case events.SeatFreed():
            return _FREED[event.by].format(seat=event.seat)
        case events.GameCancelled() if event.withheld:
            cause = "left the full table" if event.by == "player" else "did not reveal in time"
            return f"The game is cancelled: {seats(event.withheld)} {cause}."
        case events.GameCancelled():
            return f"The {_official(event.by)} cancels the game."
        case events.HandDealt() if not event.upcard:
            return f"Seat {event.dealer} deals hand {event.hand}."
        case events.HandDealt():
            cut = f" The cut is {event.cut}." if event.cut else ""
            turned = (
                f"{spell(event.covered)} and then {event.upcard}" if event.covered else event.upcard
            )
            return f"Seat {event.dealer} deals hand {event.hand} and turns up {turned}.{cut}"
        case events.RedThreeLaid():
            replaced = f", and gets {drawn or 'a card'} from the stock" * event.replaced
            return f"Seat {event.seat} lays out {event.card}{replaced}."
        case events.FootTaken():
            return f"Seat {event.seat} picks up their foot."
        case events.StockDrawn():
            return _did(event, f"draws {drawn or 'a card'} from the stock")
        case events.CardTurned():
            return _did(event, f"turns up {event.card}")
        case events.Arranged():
            return _did(event, f"uses {event.card}, and has {_groups(event.melds)}")
        case events.Forced():
            thrown = "throws and forces" if event.from_hand else "forces"
            return _did(event, f"{thrown} {event.card} on {seats(event.next.to_act)}")
        case events.DiscardTaken() if event.seat != event.next.turn:
            return _did(event, f"buys {spell(event.cards)}")
        case events.DiscardTaken():
            is_long = len(event.cards) > _MOST_SPELLED
            taken = f"{len(event.cards)} cards" if is_long else spell(event.cards)
            return _did(event, f"takes {taken} from the discard pile")
        case events.Melded():
            return _did(event, f"melds {spell(event.cards)}{_earning(event)}")
        case events.LaidOff():
            onto = spell(without(event.result, event.cards))
            return _did(event, f"lays off {spell(event.cards)} on {onto}{_earning(event)}")
        case events.Discarded():
            return _did(event, f"discards {event.card}")
        case events.Knocked():
            return _did(event, f"knocks, throwing {event.card} and showing {_groups(event.melds)}")
        case events.BigGinShown():
            return _did(event, f"knocks with Big Gin, showing {_groups(event.melds)}")
        case events.Declared():
            return _did(
                event, f"declares, throwing {event.card} and showing {_groups(event.melds)}"
            )
        case events.Dropped():
            return _did(event, f"drops, for {event.points}")
        case events.Passed():
            return _did(event, "passes")
        case events.DiscardDeclined():
            return _did(event, "declines the top discard")
        case events.BuyAsked():
            return _did(event, "asks to buy it")
        case events.PartnerAsked():
            return _did(event, f"asks {seats(event.next.to_act)} for leave to go out")
        case events.PartnerAnswered():
            return _did(event, "says yes" if event.allow else "says no")
        case events.WentDown():
            return _did(event, "goes down")
        case events.JokerSwapped() | events.JokerFreed():
            given = spell(event.cards)
            return _did(event, f"swaps {given} for a joker, leaving {spell(event.result)}")
        case events.WentAway():
            return f"Seat {event.seat} is away. A bot plays for them until they return."
        case events.Returned():
            return _did(event, "is back")
        case events.ClockRestarted():
            return "The server was down, so the clock starts again."
        case events.GameStopped() if event.by == "clock":
            return "The game is stopped, as nobody has returned."
        case events.GameStopped():
            return f"The {_official(event.by)} stops the game."
        case events.Resigned() if event.by == "clock":
            return f"Seat {event.seat} has been away for too long, and is resigned."
        case events.Resigned():
            return _did(event, "resigns")
        case events.StockReshuffled():
            return f"The discards are shuffled into a new stock of {event.stock_count}."
        case events.HandEnded():
            shown = "".join(_laid_open(*each) for each in enumerate(event.showdown))
            out = "".join(f" Seat {seat} is eliminated." for seat in event.eliminated)
            back = "".join(f" Seat {x} rejoins at {event.scores[x]}." for x in event.rejoined)
            return f"Hand {event.hand} ends: {_ENDINGS[event.reason]}.{shown}{out}{back}"
        case events.GameEnded() if not event.winners:
            return "The game ends with no winner."
        case events.GameEnded():
            totals = ", ".join(map(str, event.scores))
            return f"The game is won by {seats(event.winners)}. The final scores are {totals}."
        case _:
            assert_never(event)


def explain(tally: Tally, *, has_a_partner: bool = False) -> str:
    cause = _REASONS[tally.reason].format(card=tally.card)
    who = "The side of seat" if has_a_partner else "Seat"
    return f"{who} {tally.seat} gets {tally.points:+} {cause}."


def seats(numbers: Iterable[int]) -> str:
    *others, last = [f"seat {number}" for number in numbers] or ["no seat"]
    return f"{', '.join(others)} and {last}" if others else last


def _official(by: str) -> str:
    """An event does not say whether its host is a person or a tournament. This word fits both."""
    return "organiser" if by == "host" else by


def _did(action: events.Action, what: str) -> str:
    hand = {"player": "", "bot": " (bot)", "clock": " (by the clock)"}[action.by]
    return f"Seat {action.seat}{hand} {what}."


def _earning(event: events.Tabled) -> str:
    return f", for {event.points}" if event.points else ""


def _groups(melds: Iterable[Cards]) -> str:
    return ", ".join(map(spell, melds)) or "no melds"


def _laid_open(seat: int, shown: events.Shown) -> str:
    if shown.count is not None:
        return _counted(seat, shown)
    laid_off = f", lays off {spell(shown.laid_off)}" if shown.laid_off else ""
    left = spell(shown.deadwood) or "nothing"
    return f" Seat {seat} has {_groups(shown.melds)}{laid_off}, and is left with {left}."


def _counted(seat: int, shown: events.Shown) -> str:
    groups, left = _groups(shown.melds), spell(shown.deadwood)
    if not shown.count:
        spare = f", and the wild {left} to spare" if left else ""
        return f" Seat {seat} has {groups}{spare}." if shown.melds else ""
    has = {0: "no pure run", 1: f"{groups} but no second run"}.get(len(shown.melds), groups)
    return f" Seat {seat} has {has}, and counts {shown.count} for {left}."
