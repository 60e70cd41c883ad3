"""The reducer. It only moves cards and copies numbers, so no change of rules breaks an old game.

The table is folded from public events alone, so it cannot come to hold a hidden card.
"""

from typing import TypeVar, assert_never

from msgspec.structs import replace

from rummy_game import events
from rummy_game.cards import JOKER, Cards, without
from rummy_game.events import By, Event, Private
from rummy_game.melds import TableMeld, read_jokers, recorded
from rummy_game.shuffle import Secret
from rummy_game.state import Hidden, State
from rummy_game.table import Bid, Credit, Seat, Table

_T = TypeVar("_T")


def begin(game: str, event: Event, private: Private) -> State:
    if not isinstance(event, events.GameCreated):
        raise ValueError(f"a game starts with game_created, not {event.type}")
    reserved = (*event.players, *[None] * (event.seats - len(event.players)))
    return State(
        Table(game, event, seats=tuple(Seat(reserved_for=each) for each in reserved)),
        Hidden(Secret(bytes.fromhex(private.secret)), private.invite, hands=((),) * event.seats),
    )


def evolve(state: State, event: Event, private: Private) -> State:
    return State(evolve_table(state.table, event), _evolve_hidden(state.hidden, event, private))


def evolve_table(table: Table, event: Event) -> Table:
    match event:
        case events.StockDrawn():
            seat = table.seats[event.seat]
            return replace(
                table,
                seats=_put(table.seats, event.seat, replace(seat, card_count=seat.card_count + 1)),
                stock_count=table.stock_count - 1,
                now=event.next,
            )
        case events.Discarded():
            return _discarded(table, event)
        case events.Melded() | events.LaidOff():
            return _tabled(table, event)
        case events.DiscardTaken():
            return _discard_taken(table, event)
        case events.Passed():
            if event.seat == table.now.turn:
                table = _turn_ended(table, event.seat, event.by)
            return replace(table, passed=(*table.passed, event.seat), now=event.next)
        case events.DiscardDeclined() | events.BuyAsked():
            bids, offers = (*table.bids, Bid(event.seat, event.by)), table.offers + (not table.bids)
            return replace(table, bids=bids, offers=offers, now=event.next)
        case events.Knocked():
            return replace(_discarded(table, event), knock=event)
        case events.Declared():
            return replace(_discarded(table, event), declaration=event)
        case events.Dropped():
            return _dropped(table, event)
        case events.WentDown():
            return _went_down(table, event)
        case events.RedThreeLaid():
            return _red_three_laid(table, event)
        case events.FootTaken():
            seat = table.seats[event.seat]
            seat = replace(seat, card_count=seat.card_count + seat.foot_count, foot_count=0)
            return replace(table, seats=_put(table.seats, event.seat, seat))
        case events.JokerSwapped() | events.JokerFreed():
            return _joker_swapped(table, event)
        case events.HandDealt():
            return _hand_dealt(table, event)
        case events.StockReshuffled():
            return replace(
                table,
                stock_count=event.stock_count,
                discard_pile=table.discard_pile[-1:],
                reshuffles=table.reshuffles + 1,
            )
        case events.HandEnded():
            return _hand_ended(table, event)
        case events.GameEnded():
            scores = zip(table.seats, event.scores, strict=True)
            seats = tuple(replace(seat, score=score) for seat, score in scores)
            return replace(table, seats=seats, status="finished", winners=event.winners)
        case events.Resigned():
            seat = replace(table.seats[event.seat], resigned=True)
            return replace(table, seats=_put(table.seats, event.seat, seat))
        case events.WentAway() | events.Returned():
            seat, is_away = table.seats[event.seat], isinstance(event, events.WentAway)
            attendance = seat.attendance._replace(is_away=is_away, missed_in_a_row=0)
            seat = replace(seat, attendance=attendance)
            return replace(table, seats=_put(table.seats, event.seat, seat))
        case events.ClockRestarted():
            return table
        case events.GameStopped():
            return replace(table, stopped_by=event.by)
        case events.SeatTaken():
            sitter = event.player, event.bot, event.entropy, event.key, event.seal
            seat = Seat(*sitter, reserved_for=table.seats[event.seat].reserved_for)
            return replace(table, seats=_put(table.seats, event.seat, seat))
        case events.EntropyRevealed():
            seat = replace(table.seats[event.seat], entropy=event.entropy)
            return replace(table, seats=_put(table.seats, event.seat, seat))
        case events.SeatLeft():
            seat = Seat(reserved_for=table.seats[event.seat].reserved_for)
            return replace(table, seats=_put(table.seats, event.seat, seat))
        case events.SeatFreed():
            return replace(table, seats=_put(table.seats, event.seat, Seat()))
        case events.GameCancelled():
            return replace(table, status="cancelled", withheld=event.withheld)
        case events.GameCreated():
            raise ValueError("a game is created only once")
        case _:
            assert_never(event)


def held_after(cards: Cards, event: Event) -> Cards:
    """The mover's cards after `event`, leaving out any that the event gave it face down."""
    match event:
        case events.Discarded() | events.Knocked() | events.Declared() | events.RedThreeLaid():
            return without(cards, (event.card,))
        case events.Tabled():
            return without(cards, event.cards)
        case events.DiscardTaken():
            return cards + event.cards
        case events.JokerSwapped() | events.JokerFreed():
            return (*without(cards, event.cards), JOKER)
    return cards


def _evolve_hidden(hidden: Hidden, event: Event, private: Private) -> Hidden:
    hands, stock, feet = hidden.hands, hidden.stock, hidden.feet
    match event:
        case events.StockDrawn():
            hands, stock = _put(hands, event.seat, (*hands[event.seat], private.card)), stock[1:]
        case events.Action():
            hands = _put(hands, event.seat, held_after(hands[event.seat], event))
        case events.RedThreeLaid():
            held = held_after(hands[event.seat], event) + (private.card,) * event.replaced
            hands, stock = _put(hands, event.seat, held), stock[event.replaced :]
        case events.FootTaken():
            hands, feet = _put(hands, event.seat, private.cards), _put(feet, event.seat, ())
        case events.HandDealt():
            hands, stock, feet = private.hands, private.stock, private.feet
        case events.StockReshuffled():
            stock = private.stock
    return Hidden(hidden.secret, hidden.invite, hands, stock, feet)


def _hand_dealt(table: Table, event: events.HandDealt) -> Table:
    return Table(
        table.id,
        table.setup,
        seats=tuple(
            _with_a_new_hand(seat, count, event.foot_count)
            for seat, count in zip(table.seats, event.card_counts, strict=True)
        ),
        status="playing",
        hand=event.hand,
        hands_finished=table.hands_finished,
        dealer=event.dealer,
        now=event.next,
        stock_count=event.stock_count,
        upcard=event.upcard,
        cut=event.cut,
        discard_pile=(*event.covered, event.upcard),
        sides=event.sides,
        offers=table.offers,
    )


def _with_a_new_hand(seat: Seat, cards: int, foot: int) -> Seat:
    sitter = seat.player, seat.bot, seat.entropy, seat.key, seat.seal
    standing = seat.resigned, seat.score, seat.attendance, seat.hands_won, seat.eliminated_in
    return Seat(*sitter, *standing, card_count=cards, foot_count=foot)


def _hand_ended(table: Table, event: events.HandEnded) -> Table:
    if event.reason == "went_out" and table.now.turn is not None:
        table = _turn_ended(table, table.now.turn, table.tabled_by)
    results = enumerate(zip(table.seats, event.points, event.scores, strict=True))
    seats = tuple(
        replace(
            seat,
            score=score,
            hand_points=0,
            hands_won=seat.hands_won + (points > 0),
            eliminated_in=event.hand if number in event.eliminated else seat.eliminated_in,
        )
        for number, (seat, points, score) in results
    )
    return replace(table, seats=seats, hands_finished=event.hand, now=event.next)


def _went_down(table: Table, event: events.WentDown) -> Table:
    seats = table.seats
    for seat in table.side_of(event.seat):
        seats = _put(seats, seat, replace(seats[seat], down_in_turn=table.turns_finished))
    return replace(table, seats=seats)


def _red_three_laid(table: Table, event: events.RedThreeLaid) -> Table:
    seat = _shed(table.seats[event.seat], (event.card,))
    laid = (*seat.red_threes, event.card)
    seat = replace(seat, card_count=seat.card_count + event.replaced, red_threes=laid)
    seats, left = _put(table.seats, event.seat, seat), table.stock_count - event.replaced
    return replace(table, seats=seats, stock_count=left, now=event.next)


def _dropped(table: Table, event: events.Dropped) -> Table:
    table = _turn_ended(table, event.seat, event.by)
    seat = table.seats[event.seat]
    seat = replace(seat, dropped=True, hand_points=seat.hand_points + event.points)
    seats = _put(table.seats, event.seat, seat)
    return replace(table, seats=seats, turns_finished=table.turns_finished + 1, now=event.next)


def _turn_ended(table: Table, number: int, by: By) -> Table:
    seat = replace(table.seats[number], attendance=table.seats[number].attendance.after_a_turn(by))
    return replace(table, seats=_put(table.seats, number, seat))


def _discarded(table: Table, event: events.Discarded | events.Knocked | events.Declared) -> Table:
    seat = _shed(table.seats[event.seat], (event.card,))
    attendance = seat.attendance.after_a_turn(event.by)
    seat = replace(seat, thrown=(*seat.thrown, event.card), attendance=attendance)
    return replace(
        table,
        seats=_put(table.seats, event.seat, seat),
        discard_pile=(*table.discard_pile, event.card),
        turns_finished=table.turns_finished + 1,
        just_taken=None,
        thrower=event.seat,
        passed=(),
        bids=(),
        now=event.next,
    )


def _discard_taken(table: Table, event: events.DiscardTaken) -> Table:
    seat, in_turn = _gain(table.seats[event.seat], event.cards), event.seat == event.next.turn
    return replace(
        table,
        seats=_put(table.seats, event.seat, seat if in_turn else replace(seat, buys=seat.buys + 1)),
        discard_pile=table.discard_pile[: -len(event.cards)],
        just_taken=event.cards[0] if in_turn and len(event.cards) == 1 else None,
        now=event.next,
    )


def _joker_swapped(table: Table, event: events.JokerSwapped | events.JokerFreed) -> Table:
    seat = _gain(_shed(table.seats[event.seat], event.cards), (JOKER,))
    meld = replace(table.melds[event.meld - 1], cards=event.result)
    if meld.kind == "set":
        meld = replace(meld, stands_for=read_jokers("set", event.result))
    return replace(
        table,
        seats=_put(table.seats, event.seat, seat),
        melds=_put(table.melds, event.meld - 1, meld),
        credits=_credited(table, meld, event.seat),
        just_taken=None if table.just_taken in event.cards else table.just_taken,
    )


def _tabled(table: Table, event: events.Tabled) -> Table:
    seat = _shed(table.seats[event.seat], event.cards)
    first = table.turns_finished if seat.first_tabled_in_turn is None else seat.first_tabled_in_turn
    seat = replace(seat, hand_points=seat.hand_points + event.points, first_tabled_in_turn=first)
    meld = recorded(event)
    return replace(
        table,
        seats=_put(table.seats, event.seat, seat),
        melds=_put(table.melds, event.meld - 1, meld),
        credits=_credited(table, meld, event.seat),
        tabled_by=event.by,
        just_taken=None if table.just_taken in event.cards else table.just_taken,
    )


def _credited(table: Table, meld: TableMeld, seat: int) -> tuple[Credit, ...]:
    """The table's credits, with each card that is new to `meld` credited to `seat`."""
    if meld.id > len(table.credits):
        return (*table.credits, Credit(seat, (seat,) * len(meld.cards)))
    was, credit = table.melds[meld.id - 1], table.credits[meld.id - 1]
    earlier: dict[tuple[str, str], list[int]] = {}
    for card, due, giver in zip(was.cards, was.stands_for, credit.cards, strict=True):
        earlier.setdefault((card, due), []).append(giver)
    places = zip(meld.cards, meld.stands_for, strict=True)
    givers = tuple(earlier[each].pop(0) if earlier.get(each) else seat for each in places)
    return _put(table.credits, meld.id - 1, Credit(credit.owner, givers))


def _gain(seat: Seat, cards: Cards) -> Seat:
    return replace(seat, card_count=seat.card_count + len(cards), picked_up=seat.picked_up + cards)


def _shed(seat: Seat, cards: Cards) -> Seat:
    picked_up = seat.picked_up
    for card in cards:
        if card in picked_up:
            picked_up = without(picked_up, (card,))
    return replace(seat, card_count=seat.card_count - len(cards), picked_up=picked_up)


def _put(items: tuple[_T, ...], place: int, item: _T) -> tuple[_T, ...]:
    return (*items[:place], item, *items[place + 1 :])
