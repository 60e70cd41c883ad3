"""Values plays to the table. No discard is valued above zero, so a positive play comes first."""

from typing import Final

from rummy_bots.books.position import Position
from rummy_bots.choices import Choice
from rummy_bots.wording import doing
from rummy_game.commands import GoDown, LayOff, Play, cards_in
from rummy_game.melds import TableMeld
from rummy_game.moves.building import building_of
from rummy_game.rules.books import BOOK, Size, rank_of, size_of

NEVER: Final = -500


def appraise(position: Position, play: Play | GoDown) -> Choice:
    cards = cards_in(play)
    wilds = sum(card in position.melding.wilds for card in cards)
    book = building_of(position.view.rules).book
    can = f"You can {doing(position.view, play)}"
    if isinstance(play, GoDown):
        gain = "lets your partner meld and " if position.view.rules.has_partners else ""
        return Choice(play, 50, f"{can}, which {gain}frees the pile.")
    meld = position.table.melds[play.meld - 1] if isinstance(play, LayOff) else None
    before = size_of(meld) if meld else Size()
    after = before.plus(Size(len(cards) - wilds, wilds))
    if after.bonus < before.bonus:
        return Choice(play, NEVER, can, "A wild card costs a clean meld its bonus.")
    if not wilds:
        return _naturally(position, play, before, after, can)
    if value := _use_of_a_wild(position, meld):
        return Choice(play, value, f"{can}, to build your side's {book}.")
    has_spare = len(position.wilds) > position.weights.spare_wilds or position.is_ending
    if has_spare and (meld not in position.kept_clean or position.table.stock_count <= 4):
        value = 2 + 3 * bool(before.wilds) + after.cards / 10 - 2 * (before.cards >= BOOK)
        return Choice(play, value, f"{can}, so that no wild card is caught in your hand.")
    return Choice(play, NEVER, can, f"A wild card is worth more when it completes a {book}.")


def _naturally(position: Position, play: Play, before: Size, after: Size, can: str) -> Choice:
    weights, rank, count = position.weights, play.cards[0][0], len(play.cards)
    is_near = after.cards + min(len(position.wilds), 2) >= BOOK > before.cards
    if not (is_near or position.is_ending or position.melding.closes_books):
        gives_up_a_pair = len(position.naturals[rank]) >= 2 > len(position.naturals[rank]) - count
        if position.is_frozen and gives_up_a_pair and weights.pair_worth * position.pile > 6:
            return Choice(play, NEVER, can, "A pair in your hand can take the frozen pile.")
    return Choice(play, 60 + count + (after.bonus - before.bonus) / 10, f"{can}, for your side.")


def _use_of_a_wild(position: Position, meld: TableMeld | None) -> float:
    """Positive if wild cards can make a book of that meld now, or it is nearly one. Otherwise 0."""
    if meld is None or len(meld.cards) >= BOOK or meld in position.kept_clean:
        return 0
    lacking = BOOK - len(meld.cards)
    whole = size_of(meld).plus(Size(0, lacking))
    if lacking <= len(position.wilds) and not position.melding.flaw(rank_of(meld), whole):
        return 30 + 5 * bool(meld.stand_ins) - lacking
    return 10 - lacking if len(meld.cards) >= position.weights.long_meld else 0
