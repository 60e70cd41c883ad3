"""Games in which a card on offer is melded at once or let go.

Every move lets one card go: the one on offer, or a discard. It is judged by the winning layouts
that are left without that card, and by what the card may do for the other seat.
"""

from collections.abc import Iterator
from typing import Final

from rummy_bots import offers
from rummy_bots.choices import Choice
from rummy_bots.hard.layouts import Layouts
from rummy_bots.wording import doing
from rummy_game.cards import Card
from rummy_game.commands import Arrange, Command, Discard, Force, cards_in
from rummy_game.moves.offering import card_on_offer, melded_by
from rummy_game.rules import View
from rummy_game.rules.deadwood import BIT, mask_of

_BEST: Final = 10
"""The value of the best move. The others are in proportion to their promise."""
_ODDS: Final = 20
# Without this, all moves would be equal in a hand that can no longer be won.
_A_DRAW: Final = 0.001
_FOR_THE_FIRST_LOOK: Final = 1.1
_FOR_FORCING: Final = 1.05
_FOR_FEEDING: Final = 0.7


def appraise(view: View) -> list[Choice]:
    legal = view.legal()
    if len(legal) == 1 and not isinstance(legal[0], Arrange | Discard):
        return [Choice(legal[0], _BEST, _why_decline(view))]
    choices = list(_Judge(view).choices(legal))
    best = max(each.value for each in choices) or 1
    return [each._replace(value=_BEST * each.value / best) for each in choices]


class _Judge:
    def __init__(self, view: View) -> None:
        self._view, self._card = view, card_on_offer(view.table)
        self._is_theirs = view.table.now.phase == "draw"
        self._melded = mask_of(melded_by(view.table, view.seat))
        own = self._melded | mask_of(view.cards) | (BIT[self._card] if self._card else 0)
        unseen = mask_of(view.rules.pack) & ~mask_of(view.cards_seen())
        self._layouts = Layouts(view.rules.melding, view.rules.pack, own, unseen, _ODDS)
        self._safety = {card: _safety(view, card) for card in (*view.cards, self._card) if card}

    def choices(self, legal: list[Command]) -> Iterator[Choice]:
        for command in legal:
            if isinstance(command, Arrange):
                yield self._using(command)
            elif isinstance(command, Force):
                yield self._forcing(command)
            elif isinstance(command, Discard):
                yield self._throwing(command)
            elif self._card:
                yield self._declining(command, self._card)

    def _using(self, command: Arrange) -> Choice:
        view, cards = self._view, cards_in(command)
        left = [card for card in view.cards if card not in cards]
        melded = mask_of(cards)
        value = max((self._promise(melded, x) * self._safety[x] for x in left), default=1)
        flaw = "It leaves you fewer ways to meld the rest."
        return Choice(
            command, value, f"You can {doing(view, command)}, which brings you nearer.", flaw
        )

    def _forcing(self, command: Force) -> Choice:
        card = command.card
        if not offers.is_worth_forcing(self._view, card):
            return Choice(command, 0, f"You can force {card}.", f"{card} is their last card.")
        value = self._promise(self._melded, card) * _FOR_FORCING * self._for_letting_go(card)
        reason = f"You do not need {card}. Forced to use it, they must throw a card of their own."
        return Choice(command, value, reason, f"You had a use for {card}.")

    def _throwing(self, command: Discard) -> Choice:
        card = command.card
        value = self._promise(self._melded, card) * self._safety[card]
        reason = f"Without {card} you keep the most ways to meld all your cards."
        return Choice(command, value, reason, self._flaw(card))

    def _declining(self, command: Command, card: Card) -> Choice:
        value = self._promise(self._melded, card) * self._for_letting_go(card)
        flaw = f"You had a use for {card}." if self._is_theirs else self._flaw(card)
        return Choice(command, value, _why_decline(self._view), flaw)

    def _for_letting_go(self, card: Card) -> float:
        """A card from the other seat cannot feed them, and the next one is ours to turn."""
        return _FOR_THE_FIRST_LOOK if self._is_theirs else self._safety[card]

    def _promise(self, melded: int, gone: Card) -> float:
        return _A_DRAW + self._layouts.promise(melded, BIT[gone])

    def _flaw(self, card: Card) -> str:
        if self._safety[card] < 1:
            return f"{card} fits their melds."
        return f"You had more ways to win with {card}."


def _safety(view: View, card: Card) -> float:
    """What is left of a move's promise if it offers that card to the other seat."""
    if not offers.fits_their_melds(view, card):
        return 1
    return _FOR_FEEDING if offers.cards_they_hold(view) else 0


def _why_decline(view: View) -> str:
    card = card_on_offer(view.table)
    return f"You are better off without {card}." if card else "Nothing is on offer yet."
