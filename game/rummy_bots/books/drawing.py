"""Values drawing from the stock against taking the pile."""

from math import fsum
from typing import Final

from rummy_bots.books.position import Position
from rummy_bots.choices import Choice
from rummy_bots.wording import FOR_THE_STOCK
from rummy_game.cards import Card
from rummy_game.commands import Command, DrawStock, TakeDiscard, cards_in
from rummy_game.moves.drawing import DrawFromStock
from rummy_game.rules.books import RED_THREES, THREES

_FRESH: Final = 22


def appraise(position: Position, command: Command) -> Choice:
    if not (isinstance(command, TakeDiscard) and command.play):
        drawing = position.view.rules.move(DrawFromStock)
        if isinstance(command, DrawStock) and drawing:
            return Choice(command, _FRESH * drawing.cards, FOR_THE_STOCK)
        return Choice(command, 0, "The stock is empty, and the pile is of no use to you.")
    *rest, top = position.taking.taken(position.table)
    spent = sum(card in position.melding.wilds for card in cards_in(command.play))
    value = position.weights.take_worth + fsum(_worth(position, card) for card in rest)
    value += 2 * _FRESH * (not position.view.own.is_down) - spent * position.weights.wild_worth
    more = f", and brings {len(rest)} more card{'s' * (len(rest) > 1)}" if rest else ""
    flaw = "It spends a wild card on a small pile." if spent else "The pile holds little of use."
    return Choice(command, value, f"{top} builds your side's melds{more}.", flaw)


def _worth(position: Position, card: Card) -> float:
    if card in RED_THREES:
        return 100
    if card in position.melding.wilds:
        return 2 * _FRESH
    if card[0] in position.opened:
        return 1.5 * _FRESH
    # Where the hand must be emptied to get on, a card that fits nothing costs a turn.
    is_a_burden = position.melding.closes_books or position.is_ending
    if card[0] == THREES:
        return -_FRESH if is_a_burden else _FRESH / 2
    if card[0] in position.naturals:
        return _FRESH
    return -_FRESH * position.may_go_out if is_a_burden else _FRESH / 2
