"""A seat's view as text."""

from rummy_game import View
from rummy_game.cards import spell


def as_text(view: View) -> str:
    table = view.table
    due = (
        "the game is over" if table.is_over else f"{table.now.phase}, seat {table.now.turn}'s turn"
    )
    lines = [
        f"{table.setup.ruleset}, hand {table.hand}: {due}",
        f"Stock: {table.stock_count}. Discards: {spell(table.discard_pile) or 'none'}",
        *([f"Cut: {table.cut}"] if table.cut else []),
    ]
    for meld, credit in zip(table.melds, table.credits, strict=True):
        lines.append(f"Meld {meld.id}, of seat {credit.owner}: {spell(meld.cards)}")
    for number, seat in enumerate(table.seats):
        cards = spell(view.cards) if number == view.seat else f"{seat.card_count} cards"
        lines.append(f"Seat {number} has {seat.score} points, and holds {cards or 'nothing'}")
    return "\n".join(lines)
