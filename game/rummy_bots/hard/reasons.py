"""Moves in a player's words, and why one would make them."""

from collections.abc import Sequence
from typing import Final

from rummy_bots.hard.counting import Count
from rummy_game import commands
from rummy_game.cards import Cards, spell, without
from rummy_game.commands import Command
from rummy_game.rules import View, deadwood
from rummy_game.turns import Tabling

FOR_THE_STOCK: Final = "A new card promises more than the discard pile does."


def doing(view: View, command: Command) -> str:
    """What follows "you could"."""
    match command:
        case commands.TakeDiscard(count, play):
            taken = spell(view.table.discard_pile[-count:])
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
        case commands.Knock(card):
            return f"throw {card} and knock"
        case commands.Buy():
            return f"buy {view.table.discard_pile[-1]}"
        case commands.DrawStock():
            return "draw from the stock"
    return commands.name_of(command)


def for_going_out(view: View, command: Command) -> str:
    if isinstance(command, commands.Declare):
        return f"Without {command.card} all your cards are in groups, so you can declare."
    end = "go gin" if view.rules.knocks else "declare" if view.rules.declares else "go out"
    return f"You can {doing(view, command)}, and {end}."


def for_taking(view: View, plays: Sequence[Tabling]) -> str:
    top = view.table.discard_pile[-1]
    if use := next((play for play in plays if top in getattr(play, "cards", ())), None):
        return f"{top} lets you {doing(view, use)} at once."
    return f"{top} suits your hand better than a new card is likely to."


def for_a_move(count: Count, command: Command, could_play: bool) -> tuple[str, str]:
    """What speaks for a move after the draw, and what plainly speaks against it."""
    view = count.view
    if not isinstance(command, commands.Discard | commands.Knock):
        return f"You can {doing(view, command)}.", "It opens the table to the others too soon."
    card, left = command.card, 0
    melds: tuple[Cards, ...] = ()
    if view.rules.knocks:
        melds, left = deadwood.least(view.cards)[0], deadwood.least(without(view.cards, (card,)))[1]
    if isinstance(command, commands.Knock):
        against = f"With {left} left, playing on for gin or an undercut pays more."
        return f"Your deadwood is {left}, which should be the lowest.", against
    reason = count.why_throw(card)
    flaw = count.why_not_throw(card, is_melded=any(card in meld for meld in melds))
    if could_play:
        reason = f"Hold your play back, so that it opens nothing to the others yet. {reason}"
        flaw = flaw if count.fits_the_table(card) else "Cards that you hold back may never score."
    elif view.rules.knocks and commands.Knock(card) in view.legal():
        reason = f"You could knock, but gin or an undercut is worth waiting for. {reason}"
    return reason, flaw
