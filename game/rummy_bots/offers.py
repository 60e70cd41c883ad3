"""What a card on offer would do for the other seat, as far as their melds show."""

from rummy_game.cards import Card
from rummy_game.moves.offering import can_be_forced, melded_by
from rummy_game.rules import View
from rummy_game.rules.arrangements import arrangements


def fits_their_melds(view: View, card: Card) -> bool:
    """Whether the other seat could use the card with nothing from its hand."""
    theirs = melded_by(view.table, view.table.left_of(view.seat))
    return any(arrangements(view.rules.melding, (card, *theirs)))


def cards_they_hold(view: View) -> int:
    return view.table.seats[view.table.left_of(view.seat)].card_count


def loses(view: View, card: Card) -> bool:
    """Whether the other seat surely wins the hand with that card."""
    return not cards_they_hold(view) and fits_their_melds(view, card)


def is_worth_forcing(view: View, card: Card) -> bool:
    """Forcing only takes a choice from the other seat, so it is right unless they win by it.

    If they would not have used the card, it makes them throw one that they wanted.
    """
    return card in can_be_forced(view) and cards_they_hold(view) > 0
