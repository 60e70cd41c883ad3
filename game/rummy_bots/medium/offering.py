"""Games in which a card on offer is melded at once or let go."""

from rummy_bots import offers
from rummy_game.cards import Card, Cards, without
from rummy_game.commands import Arrange, Command, Discard, DrawStock, Force, Pass, cards_in
from rummy_game.moves.offering import card_on_offer, melded_by
from rummy_game.rules import View
from rummy_game.rules.arrangements import arrangements


def choose(view: View) -> Command:
    """Use every card that fits, unless that spoils a hand which needs only one more."""
    legal, card = view.legal(), card_on_offer(view.table)
    if view.table.now.phase == "play":
        thrown = min(view.cards, key=lambda each: _worth(view, each))
        return Force(thrown) if offers.is_worth_forcing(view, thrown) else Discard(thrown)
    ways = [each for each in legal if isinstance(each, Arrange)]
    decline = next((each for each in legal if isinstance(each, DrawStock | Pass)), None)
    safe = [way for way in ways if _leaves_a_safe_discard(view, way)]
    ways = safe if decline else safe or ways
    if card and ways and (not decline or _wants(view, card)):
        return max(ways, key=lambda way: len(cards_in(way)))
    assert decline is not None
    return Force(card) if card and offers.is_worth_forcing(view, card) else decline


def _leaves_a_safe_discard(view: View, way: Arrange) -> bool:
    return any(card not in cards_in(way) and not offers.loses(view, card) for card in view.cards)


def _wants(view: View, card: Card) -> bool:
    if view.table.now.phase == "turned" and offers.loses(view, card):
        return True
    return not _is_one_short(view, view.cards)


def _is_one_short(view: View, hand: Cards) -> bool:
    """Whether some card that is still to come would meld the whole hand."""
    own, seen = (*hand, *melded_by(view.table, view.seat)), set(view.cards_seen())
    coming = (card for card in view.rules.pack if card not in seen)
    return any(any(arrangements(view.rules.melding, (card, *own))) for card in coming)


def _worth(view: View, card: Card) -> tuple[bool, bool, int]:
    """Keep what would lose the hand, then pairs and neighbours, then what fits their melds."""
    beside = view.rules.melding.runs.beside(card)
    own = (*without(view.cards, (card,)), *melded_by(view.table, view.seat))
    mates = sum(each[0] == card[0] or each in beside for each in own)
    return offers.loses(view, card), mates > 0, mates + offers.fits_their_melds(view, card)
