"""Building a side's books: going down with a minimum, melding, laying off, and going out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass
from typing import ClassVar, TypeVar

from rummy_game.cards import JOKER
from rummy_game.commands import Command, GoDown, LayOff, Meld, Play, TakeDiscard, cards_in
from rummy_game.events import By, Event
from rummy_game.melds import TableMeld
from rummy_game.moves.asking import AnswerPartner, AskPartner, needs_a_yes
from rummy_game.moves.dealers_duties import LayOutRedThrees
from rummy_game.moves.discarding import DiscardCard
from rummy_game.moves.drawing import DrawFromStock
from rummy_game.moves.going_down import GoingDown, arranged, going_down
from rummy_game.moves.passing import PassToEndHand
from rummy_game.moves.tabling import LayMeld, LayOffCards, meld_on_table
from rummy_game.rules import Move, Rules, View, book_plans
from rummy_game.rules.book_plans import KEPT, Planner
from rummy_game.rules.book_scoring import BookScoring
from rummy_game.rules.books import (
    BOOK,
    RED_THREES,
    THREES,
    Books,
    Needs,
    RankMelding,
    books_in,
    rank_of,
)
from rummy_game.rules.sets import SHORTEST_SET
from rummy_game.table import Table
from rummy_refusals import Code, Refusal

_C = TypeVar("_C", bound=Command)


@dataclass(frozen=True)
class BuildBooks(GoingDown):
    """A side's first melds. It also says what the side needs to go out."""

    minimum: Callable[[Table, int], int]
    """Gives the points that a seat's first melds must be worth."""
    needs: Needs
    book: str = "book"
    """The players' word for a book, such as canasta."""

    def goal(self, table: Table, seat: int | None) -> str:
        whose = "a side" if seat is None else "your side"
        has = Books() if seat is None else books_in(table.melds_of(seat))
        if lacking := self.lacking(has):
            return f"To go out, {whose} needs {lacking}."
        if seat is not None and _has_a_foot_left(table, seat):
            return "To go out, all of your side must reach their feet."
        return f"{whose.capitalize()} has the {self.book}s that it needs to go out."

    def lacking(self, has: Books) -> str:
        """The books still needed, as in `1 more clean book and 2 dirty books`. Empty if none."""
        kinds = zip(("", "clean ", "dirty "), astuple(self.needs), (sum(has), *has), strict=True)
        return " and ".join(
            f"{needed - made} {'more ' if made else ''}{kind}{self.book}{'s' * (needed - made > 1)}"
            for kind, needed, made in kinds
            if needed > made
        )

    def first_meld(self, table: Table, seat: int) -> int:
        return self.minimum(table, seat)

    def offer(self, view: View) -> Iterator[GoDown]:
        """One way to go down: a way that goes out, or else one with the fewest wild cards."""
        if view.own.is_down:
            return
        least = self.minimum(view.table, view.seat)
        everything = tuple(x.cards for x in book_plans.way_out(planner(view), view.cards) or ())
        ways = list(allowed(self, view, [GoDown(everything)] if everything else []))
        melds = None if ways else book_plans.going_down(planner(view), view.cards, least)
        yield from [GoDown(melds)] if melds else ways

    def make(self, view: View, command: GoDown, by: By) -> list[Event]:
        if view.own.is_down:
            raise Refusal("wrong_phase", "Your side is down already. Lay new melds one at a time.")
        melds = arranged(view, command)
        if not melds:
            raise Refusal("contract_not_met", "Going down needs a meld.")
        for place, meld in enumerate(melds):
            _check_is_first_of_its_rank(view, meld, melds[:place])
        goes_out = _check_what_is_left(view, command, melds, melds, "invalid_meld")
        points = sum(map(view.rules.scoring.value, cards_in(command)))
        least = self.minimum(view.table, view.seat)
        # Going out waives the minimum, except when taking the pile (the phase is then "draw").
        if points < least and not (goes_out and view.table.now.phase == "play"):
            detail = f"Your side's first melds must be worth {least}, and these make {points}."
            raise Refusal("contract_not_met", detail)
        return going_down(view, melds, by)

    def objections(self, rules: Rules) -> Iterator[str]:
        if not (rules.builds_books and isinstance(rules.scoring, BookScoring)):
            yield "books need RankMelding and BookScoring"
        usual = (DrawFromStock, DiscardCard, PassToEndHand, AskPartner, AnswerPartner)
        others = [x for x in rules.moves if x.lists_every_way and not isinstance(x, usual)]
        if others or not (
            rules.allows(Meld) and rules.allows(LayOff) and rules.allows(TakeDiscard)
        ):
            yield "books have their own ways to take the pile, meld and lay off, and no others"
        if not any(isinstance(duty, LayOutRedThrees) for duty in rules.duties):
            yield "books need red threes to be laid out"
        if rules.twist or rules.empty_stock.reshuffles:
            yield "books are built with no twist and no reshuffle"


class ForBooks:
    """Mixed into each move that makes sense only beside `BuildBooks`."""

    lists_every_way: ClassVar[bool] = False

    def objections(self, rules: Rules) -> Iterator[str]:
        if not rules.builds_books:
            yield f"{type(self).__name__} is for games in which books are built"


class MeldForTheSide(ForBooks, LayMeld):
    is_the_way_out = False

    def offer(self, view: View) -> Iterator[Meld]:
        """For each rank, offers all its cards, three of them, and a pair with a wild card."""
        if not view.own.is_down:
            return iter(())
        naturals, wilds = melding_of(view).sort(view.cards)
        most, opened = BOOK if melding_of(view).closes_books else None, open_melds(view)
        ways = [
            Meld(cards)
            for rank, alike in naturals.items()
            if rank not in opened
            for cards in (alike[:most], alike[:SHORTEST_SET], alike[:2] + wilds[:1])
            if len(cards) >= SHORTEST_SET
        ]
        out = first_step_out(view)
        return allowed(self, view, [out, *ways] if isinstance(out, Meld) else ways)

    def make(self, view: View, command: Meld, by: By) -> list[Event]:
        _check_down(view)
        events, melds = super().make(view, command, by), view.table.melds_of(view.seat)
        _check_is_first_of_its_rank(view, meld := melding_of(view).arrange(command.cards), melds)
        _check_what_is_left(view, command, [meld], (*melds, meld), "invalid_meld")
        return events


class LayOffForTheSide(ForBooks, LayOffCards):
    def offer(self, view: View) -> Iterator[LayOff]:
        """For each meld, offers all the natural cards that fit, one of them, a joker, and a two."""
        naturals, wilds = melding_of(view).sort(view.cards)
        singly = [(card,) for card in {card == JOKER: card for card in wilds}.values()]
        ways = [
            LayOff(meld.id, cards)
            for rank, meld in open_melds(view).items()
            for room in [BOOK - len(meld.cards) if melding_of(view).closes_books else None]
            for cards in (naturals.get(rank, ())[:room], naturals.get(rank, ())[:1], *singly)
            if cards
        ]
        out = first_step_out(view)
        return allowed(self, view, [out, *ways] if isinstance(out, LayOff) else ways)

    def make(self, view: View, command: LayOff, by: By) -> list[Event]:
        before, melds = meld_on_table(view, command.meld), view.table.melds_of(view.seat)
        if before not in melds:
            raise Refusal("invalid_lay_off", "That meld is the other side's. Play on your own.")
        events = super().make(view, command, by)
        grown, _ = melding_of(view).extend(before, command.cards)
        after = [grown if meld is before else meld for meld in melds]
        _check_what_is_left(view, command, [grown], after, "invalid_lay_off")
        return events


def melding_of(view: View) -> RankMelding:
    assert isinstance(view.rules.melding, RankMelding)
    return view.rules.melding


def building_of(rules: Rules) -> BuildBooks:
    assert isinstance(rules.way_out, BuildBooks)
    return rules.way_out


def open_melds(view: View) -> dict[str, TableMeld]:
    """The side's melds that can still take cards, by rank."""
    melds = view.table.melds_of(view.seat)
    return {rank_of(meld): meld for meld in melds if melding_of(view).is_open(meld)}


def planner(view: View) -> Planner:
    has_a_foot = view.own.foot_count > 0
    is_held_back = _has_a_foot_left(view.table, view.seat) or needs_a_yes(view)
    to_go_out = None if is_held_back else building_of(view.rules).needs
    needs = Needs() if has_a_foot else to_go_out
    melds = view.table.melds_of(view.seat)
    return Planner(melding_of(view), view.rules.scoring.value, needs, melds, has_a_foot)


def first_step_out(view: View) -> Play | None:
    """For a side that is down: the next play towards going out, or towards the foot."""
    layings = book_plans.way_out(planner(view), view.cards) if view.own.is_down else None
    if not layings:
        return None
    cards, onto, _ = layings[0]
    return Meld(cards) if onto is None else LayOff(onto, cards)


def allowed(move: Move[_C], view: View, commands: Iterable[_C]) -> Iterator[_C]:
    for command in dict.fromkeys(commands):
        with suppress(Refusal):
            move.make(view, command, "player")
            yield command


def _has_a_foot_left(table: Table, seat: int) -> bool:
    return any(table.seats[each].foot_count for each in table.side_of(seat))


def _check_down(view: View) -> None:
    if not view.own.is_down:
        detail = "Your side must go down first, with all its first melds at once."
        raise Refusal("contract_not_met", detail)


def _check_is_first_of_its_rank(view: View, meld: TableMeld, melds: Sequence[TableMeld]) -> None:
    melding = melding_of(view)
    if any(rank_of(each) == rank_of(meld) and melding.is_open(each) for each in melds):
        kind = "open meld" if melding.closes_books else "meld"
        raise Refusal("invalid_meld", f"A side has only one {kind} of a rank. Add to that one.")


def _check_what_is_left(
    view: View,
    play: Play | GoDown,
    touched: Sequence[TableMeld],
    melds: Sequence[TableMeld],
    code: Code,
) -> bool:
    """Refuse a play that leaves too few cards, or that melds black threes too early.

    `melds` are the side's melds after the play. Returns whether the player must now go out.
    """
    held = [card for card in view.cards if card not in RED_THREES]
    goes_out = len(held) - len(cards_in(play)) < KEPT and not view.own.foot_count
    if goes_out and (lacking := building_of(view.rules).lacking(books_in(melds))):
        raise Refusal(code, f"You must keep two cards until your side has {lacking}.")
    if goes_out and _has_a_foot_left(view.table, view.seat):
        who = "your partner" if len(view.table.side_of(view.seat)) == 2 else "each partner"
        raise Refusal(code, f"You must keep two cards until {who} has picked up their foot.")
    if goes_out and needs_a_yes(view):
        why = "Your partner said no." if view.table.question else "Ask your partner first."
        raise Refusal(code, f"{why} Without a yes, you must keep two cards.")
    if not goes_out and any(rank_of(meld) == THREES for meld in touched):
        raise Refusal(code, "Black threes may be melded only as you go out.")
    return goes_out
