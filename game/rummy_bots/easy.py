"""A beginner: plays what it sees, overlooks the pile half the time, and keeps pairs at most."""

from hashlib import sha256
from typing import Final

from rummy_bots.books.asking import would_go_out
from rummy_bots.drawing import Draws, draws
from rummy_bots.loose import is_built_up, loose
from rummy_bots.plans import plan_for
from rummy_game import commands
from rummy_game.cards import Card, face_value, without
from rummy_game.commands import Command
from rummy_game.moves.discarding import throwable
from rummy_game.moves.drawing import plays_on_taking
from rummy_game.moves.going_down import MeetContract
from rummy_game.rules import View, deadwood
from rummy_game.rules.books import BOOK, THREES
from rummy_game.turns import way_to_empty_the_hand

_KNOCKS_ON: Final = 25
_LONG_MELD: Final = 5


def choose(view: View) -> Command:
    legal, phase = view.legal(), view.table.now.phase
    if view.rules.arranges:
        return _use_or_let_go(view, legal)
    if phase == "ask":
        return commands.Answer(allow=len(view.cards) <= BOOK)
    if phase == "play" and would_go_out(view):
        return commands.Ask()
    if phase != "play":
        return _draw(view, draws(legal))
    if view.rules.builds_books:
        return _build_or_throw(view, legal)
    if view.rules.knocks:
        return _knock_or_throw(view, legal)
    if declarations := [each for each in legal if isinstance(each, commands.Declare)]:
        return declarations[0]
    if plays := [each for each in legal if isinstance(each, commands.Play | commands.GoDown)]:
        return max(plays, key=lambda play: len(getattr(play, "cards", ())))
    cards = list(throwable(view))
    aims_at_a_contract = view.rules.move(MeetContract) and not view.own.is_down
    if aims_at_a_contract or (is_built_up(view.rules) and not view.own.is_down):
        spare = plan_for(view, view.cards).spare if aims_at_a_contract else loose(view, view.cards)
        cards = [card for card in cards if card in spare] or cards
    if not aims_at_a_contract and _pseudo_random(view, "throw") % 4:
        cards = [card for card in cards if not _has_a_mate(view, card)] or cards
    return commands.Discard(cards[_pseudo_random(view, "card") % len(cards)])


def _draw(view: View, choice: Draws) -> Command:
    """Take the top discard only for a meld, and never look below it."""
    overlooks = choice.buy or _pseudo_random(view, "look") % 2
    return choice.choose(wants_the_top=not overlooks and _sees_a_use(view, choice))


def _sees_a_use(view: View, choice: Draws) -> bool:
    if view.rules.declares:
        with_top = loose(view, (*view.cards, view.table.discard_pile[-1]))
        return len(with_top) < len(loose(view, view.cards))
    if view.rules.builds_books:
        return bool(choice.takes)
    goes_down = any(isinstance(take.play, commands.GoDown) for take in choice.takes)
    return goes_down or any(plays_on_taking(view))


def _has_a_mate(view: View, card: Card) -> bool:
    if card in view.rules.melding.wilds:
        return True
    beside = view.rules.melding.runs.beside(card)
    return any(each[0] == card[0] or each in beside for each in without(view.cards, (card,)))


def _pseudo_random(view: View, about: str) -> int:
    table = view.table
    return int.from_bytes(
        sha256(f"{table.id}:{table.hand}:{table.turns_finished}:{about}".encode()).digest()
    )


def _knock_or_throw(view: View, legal: list[Command]) -> Command:
    """Throw the highest loose card, however promising. Knock if the deadwood is then low."""
    hand = deadwood.mask_of(view.cards)
    unmelded = hand & ~deadwood.melded_in(hand)
    allowed = throwable(view)
    choices = [card for card in deadwood.cards_of(unmelded) if card in allowed]
    card = max(choices or allowed, key=face_value)
    is_low = deadwood.value_of(unmelded) - face_value(card) <= _KNOCKS_ON
    knock = commands.Knock(card)
    return knock if is_low and knock in legal else commands.Discard(card)


def _build_or_throw(view: View, legal: list[Command]) -> Command:
    """Go out when possible, spend wild cards on any long meld, and never guard the pile."""
    wilds = view.rules.melding.wilds
    for play in (each for each in legal if isinstance(each, commands.Play | commands.GoDown)):
        if not isinstance(play, commands.Play) or wilds.isdisjoint(play.cards):
            return way_to_empty_the_hand(view) or play
    lay_offs = [each for each in legal if isinstance(each, commands.LayOff)]
    long = (x for x in lay_offs if _LONG_MELD <= len(view.table.melds[x.meld - 1].cards) < BOOK)
    cards = [card for card in view.cards if card not in wilds] or list(view.cards)
    ranks = [card[0] for card in cards]
    if _pseudo_random(view, "throw") % 4:
        cards = [card for card in cards if ranks.count(card[0]) == 1 or card[0] == THREES] or cards
    throw = commands.Discard(cards[_pseudo_random(view, "card") % len(cards)])
    return way_to_empty_the_hand(view) or next(long, throw)


def _use_or_let_go(view: View, legal: list[Command]) -> Command:
    """Meld all that it sees, overlook one offer in four, and never force."""
    ways = [each for each in legal if isinstance(each, commands.Arrange)]
    others = [each for each in legal if not isinstance(each, commands.Arrange | commands.Force)]
    if ways and (not others or _pseudo_random(view, f"look {view.table.stock_count}") % 4):
        return max(ways, key=lambda way: len(commands.cards_in(way)))
    lone = [x for x in others if isinstance(x, commands.Discard) and not _has_a_mate(view, x.card)]
    choices = lone or others
    return choices[_pseudo_random(view, "card") % len(choices)]
