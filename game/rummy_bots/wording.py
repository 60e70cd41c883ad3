"""Moves in a player's words."""

from typing import Final

from rummy_bots.choices import Choice
from rummy_game import commands
from rummy_game.cards import spell
from rummy_game.commands import Command
from rummy_game.moves.taking_the_pile import TakeThePile
from rummy_game.rules import View

FOR_THE_STOCK: Final = "A new card promises more than the discard pile does."


def doing(view: View, command: Command) -> str:
    """The move as a phrase that can follow "you could"."""
    match command:
        case commands.TakeDiscard(count, play):
            is_whole = view.rules.move(TakeThePile) is not None
            taken = "the pile" if is_whole else spell(view.table.discard_pile[-count:])
            return f"take {taken} and {doing(view, play)}" if play else f"take {taken}"
        case commands.Meld(cards):
            return f"meld {spell(cards)}"
        case commands.LayOff(number, cards) if number <= len(view.table.melds):
            return f"lay off {spell(cards)} on {spell(view.table.melds[number - 1].cards)}"
        case commands.LayOff(_, cards):
            return f"lay off {spell(cards)}"
        case commands.GoDown(melds):
            return f"go down with {' and '.join(map(spell, melds))}"
        case commands.SwapJoker(_, _, cards, play) if cards and play:
            return f"swap {spell(cards)} for the joker and {doing(view, play)}"
        case commands.SwapJoker(_, card):
            return f"swap {card} for the joker"
        case commands.Declare(card):
            return f"throw {card} and declare"
        case commands.Discard(card):
            return f"throw {card}"
        case commands.Knock(None):
            return "knock with Big Gin"
        case commands.Knock(card):
            return f"throw {card} and knock"
        case commands.Buy():
            return f"buy {view.table.discard_pile[-1]}"
        case commands.Arrange(melds):
            lying = [meld.cards for meld in view.table.melds_of(view.seat)]
            changed = " and ".join(spell(meld) for meld in melds if meld not in lying)
            return f"use {view.table.discard_pile[-1]} in {changed}"
        case commands.Force(card):
            return f"force {card}"
        case commands.Ask():
            return "ask your partner"
        case commands.Answer(allow):
            return "say yes" if allow else "say no"
        case commands.DrawStock() if view.rules.arranges:
            return "turn up the next card"
        case commands.DrawStock():
            return "draw from the stock"
    return commands.name_of(command)


def as_a_hint(view: View, choice: Choice) -> str:
    """The move and its reason, with the move named only once."""
    command, reason = choice.command, choice.reason
    move = doing(view, command)
    order = move[0].upper() + move[1:]
    if isinstance(command, commands.Discard):
        order = f"Discard {command.card}"
    if f"You can {move}" in reason:
        return reason.replace(f"You can {move}", order)
    if choice.goes_out:
        return reason
    if isinstance(command, commands.TakeDiscard) and " lets you " in reason:
        order = order.partition(" and ")[0]
    subject, _, rest = reason.partition(" ")
    return f"{order}. It {rest}" if order.split()[1:] == [subject] else f"{order}. {reason}"


def for_going_out(view: View, command: Command) -> str:
    if isinstance(command, commands.Declare):
        return f"Without {command.card} all your cards are in groups, so you can declare."
    if command == commands.Knock():
        return "All your cards are in melds, so you can knock with Big Gin."
    end = "go gin" if view.rules.knocks else "declare" if view.rules.declares else "go out"
    return f"You can {doing(view, command)}, and {end}."
