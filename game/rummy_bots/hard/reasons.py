"""Why one would make a move, or not."""

from collections.abc import Sequence

from rummy_bots.hard.counting import CardCounter
from rummy_bots.wording import doing
from rummy_game import commands
from rummy_game.cards import Cards, without
from rummy_game.commands import Command
from rummy_game.rules import View, deadwood
from rummy_game.turns import Tabling


def for_taking(view: View, plays: Sequence[Tabling]) -> str:
    top = view.table.discard_pile[-1]
    if use := next((play for play in plays if top in getattr(play, "cards", ())), None):
        return f"{top} lets you {doing(view, use)} at once."
    return f"{top} suits your hand better than a new card is likely to."


def for_a_move(count: CardCounter, command: Command, could_play: bool) -> tuple[str, str]:
    """What speaks for a move after the draw, and what plainly speaks against it."""
    view = count.view
    if not isinstance(command, commands.Discard | commands.Knock) or not command.card:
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
