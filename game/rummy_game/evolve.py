"""The reducer. It only moves cards and copies numbers, so no change of rules breaks an old game.

The table is folded from public events alone, so it cannot come to hold a hidden card.
"""

from typing import Any, TypeAlias, TypeVar, assert_never

from msgspec.structs import replace

from rummy_game import events
from rummy_game.cards import without
from rummy_game.events import By, Event, Private
from rummy_game.melds import TableMeld, of_naturals, read_jokers, recorded
from rummy_game.shuffle import Secret
from rummy_game.state import Hidden, State
from rummy_game.table import Bid, Credit, Question, Seat, Table
from rummy_game.transfers import Transfer, held_after, transfer_in

_T = TypeVar("_T")
_TurnEnd: TypeAlias = (
    events.Discarded | events.Forced | events.Knocked | events.BigGinShown | events.Declared
)


def begin(game: str, event: Event, private: Private) -> State:
    if not isinstance(event, events.GameCreated):
        raise ValueError(f"a game starts with game_created, not {event.type}")
    seats = tuple(Seat(reserved_for=event.reserved_for(each)) for each in range(event.seats))
    return State(
        Table(game, event, seats),
        Hidden(Secret(bytes.fromhex(private.secret)), private.invite, hands=((),) * event.seats),
    )


def evolve(state: State, event: Event, private: Private) -> State:
    table, hidden = state.table, state.hidden
    if transfer := transfer_in(event):
        table, hidden = _move_public(table, transfer), _move_hidden(hidden, transfer, private)
    elif isinstance(event, events.HandDealt):
        hidden = replace(hidden, hands=private.hands, stock=private.stock, feet=private.feet)
    elif isinstance(event, events.StockReshuffled):
        hidden = replace(hidden, stock=private.stock)
    elif isinstance(event, events.CardTurned):
        hidden = replace(hidden, stock=hidden.stock[1:])
    return State(_note(table, event), hidden)


def evolve_table(table: Table, event: Event) -> Table:
    transfer = transfer_in(event)
    return _note(_move_public(table, transfer) if transfer else table, event)


def _move_public(table: Table, transfer: Transfer) -> Table:
    seat, gives, takes = table.seats[transfer.seat], transfer.gives, transfer.takes
    stock, pile, picked_up = table.stock_count, table.discard_pile, seat.picked_up
    count = seat.card_count - len(gives) + len(takes)
    if table.reshuffled:
        shown = sum(card in table.reshuffled and card not in picked_up for card in gives)
        held = max(seat.from_reshuffle - shown, 0) + (transfer.source == "stock")
        seat = replace(seat, from_reshuffle=held)
    if transfer.target == "pile":
        pile, seat = pile + gives, replace(seat, thrown=seat.thrown + gives)
    elif transfer.target == "red_threes":
        seat = replace(seat, red_threes=seat.red_threes + gives)
    if transfer.source == "stock":
        count, stock = count + 1, stock - 1
    elif transfer.source == "pile":
        pile = pile[: -len(takes)]
    elif transfer.source == "foot":
        count, seat = count + seat.foot_count, replace(seat, foot_count=0)
    for card in gives:
        if card in picked_up:
            picked_up = without(picked_up, (card,))
    seat = replace(seat, card_count=count, picked_up=picked_up + takes)
    seats = _put(table.seats, transfer.seat, seat)
    return replace(table, seats=seats, stock_count=stock, discard_pile=pile)


def _move_hidden(hidden: Hidden, transfer: Transfer, private: Private) -> Hidden:
    held, stock, feet = held_after(hidden.hands[transfer.seat], transfer), hidden.stock, hidden.feet
    if transfer.source == "stock":
        held, stock = (*held, private.card), stock[1:]
    elif transfer.source == "foot":
        held, feet = held + private.cards, _put(feet, transfer.seat, ())
    return Hidden(
        hidden.secret, hidden.invite, _put(hidden.hands, transfer.seat, held), stock, feet
    )


def _note(table: Table, event: Event) -> Table:
    """Record all that an event says besides its transfer, which `table` has already had."""
    match event:
        case events.StockDrawn() | events.RedThreeLaid():
            return replace(table, now=event.next)
        case events.Discarded() | events.Forced():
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
        case events.CardTurned():
            pile, stock = (*table.discard_pile, event.card), table.stock_count - 1
            return replace(table, discard_pile=pile, stock_count=stock, now=event.next)
        case events.Arranged():
            return _arranged(table, event)
        case events.PartnerAsked():
            return replace(table, question=Question(table.now.phase or "play"), now=event.next)
        case events.PartnerAnswered():
            question = Question(event.next.phase or "play", event.allow)
            return replace(table, question=question, now=event.next)
        case events.Knocked() | events.BigGinShown():
            return replace(_discarded(table, event), knock=event)
        case events.Declared():
            return replace(_discarded(table, event), declaration=event)
        case events.Dropped():
            return _dropped(table, event)
        case events.WentDown():
            for number in table.side_of(event.seat):
                table = _change_seat(table, number, down_in_turn=table.turns_finished)
            return table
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
                reshuffled=table.discard_pile[:-1],
                seats=tuple(replace(seat, from_reshuffle=0) for seat in table.seats),
            )
        case events.HandEnded():
            return _hand_ended(table, event)
        case events.GameEnded():
            scores = zip(table.seats, event.scores, strict=True)
            seats = tuple(replace(seat, score=score) for seat, score in scores)
            return replace(table, seats=seats, status="finished", winners=event.winners)
        case events.Resigned():
            attendance = table.seats[event.seat].attendance
            attendance = attendance._replace(turns_at_resigning=attendance.turns)
            return _change_seat(table, event.seat, resigned=True, attendance=attendance)
        case events.WentAway() | events.Returned():
            seat, is_away = table.seats[event.seat], isinstance(event, events.WentAway)
            attendance = seat.attendance._replace(is_away=is_away, missed_in_a_row=0)
            return _change_seat(table, event.seat, attendance=attendance)
        case events.FootTaken() | events.ClockRestarted():
            return table
        case events.GameStopped():
            return replace(table, stopped_by=event.by)
        case events.SeatTaken():
            sitter = event.player, event.bot, event.entropy, event.key, event.seal
            seat = Seat(*sitter, reserved_for=table.seats[event.seat].reserved_for)
            return replace(table, seats=_put(table.seats, event.seat, seat))
        case events.EntropyRevealed():
            return _change_seat(table, event.seat, entropy=event.entropy)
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
        upcard=event.upcard or "",
        cut=event.cut,
        discard_pile=(*event.covered, event.upcard) if event.upcard else (),
        hands_drawn=table.hands_drawn,
        sides=event.sides,
        offers=table.offers,
    )


def _with_a_new_hand(seat: Seat, cards: int, foot: int) -> Seat:
    sitter = seat.player, seat.bot, seat.entropy, seat.key, seat.seal
    standing = seat.resigned, seat.score, seat.attendance, seat.hands_won, seat.eliminated_in
    return Seat(*sitter, *standing, rejoins=seat.rejoins, card_count=cards, foot_count=foot)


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
            rejoins=seat.rejoins + event.rejoined.count(number),
        )
        for number, (seat, points, score) in results
    )
    drawn = 0 if any(event.points) else table.hands_drawn + 1
    table = replace(table, hands_finished=event.hand, hands_drawn=drawn, question=None)
    return replace(table, seats=seats, now=event.next)


def _arranged(table: Table, event: events.Arranged) -> Table:
    """The table's melds are listed by seat, and numbered afresh."""
    laid = [
        (seat, cards)
        for seat in range(len(table.seats))
        for cards in (
            event.melds if seat == event.seat else [x.cards for x in table.melds_of(seat)]
        )
    ]
    if not table.seats[event.seat].card_count:
        table = replace(_turn_ended(table, event.seat, event.by), arranged_out=event.seat)
    return replace(
        table,
        discard_pile=table.discard_pile[:-1],
        melds=tuple(of_naturals(number, cards) for number, (_, cards) in enumerate(laid, 1)),
        credits=tuple(Credit(seat, (seat,) * len(cards)) for seat, cards in laid),
        now=event.next,
    )


def _dropped(table: Table, event: events.Dropped) -> Table:
    points = table.seats[event.seat].hand_points + event.points
    table = _turn_ended(table, event.seat, event.by)
    table = _change_seat(table, event.seat, dropped=True, hand_points=points)
    return replace(table, turns_finished=table.turns_finished + 1, now=event.next)


def _turn_ended(table: Table, number: int, by: By) -> Table:
    return _change_seat(table, number, attendance=table.seats[number].attendance.after_a_turn(by))


def _discarded(table: Table, event: _TurnEnd) -> Table:
    seat = table.seats[event.seat]
    seat = replace(seat, attendance=seat.attendance.after_a_turn(event.by))
    return replace(
        table,
        seats=_put(table.seats, event.seat, seat),
        turns_finished=table.turns_finished + 1,
        just_taken=None,
        thrower=event.seat,
        passed=(),
        bids=(),
        question=None,
        now=event.next,
    )


def _discard_taken(table: Table, event: events.DiscardTaken) -> Table:
    if not (in_turn := event.seat == event.next.turn):
        table = _change_seat(table, event.seat, buys=table.seats[event.seat].buys + 1)
    just_taken = event.cards[0] if in_turn and len(event.cards) == 1 else None
    return replace(table, just_taken=just_taken, now=event.next)


def _joker_swapped(table: Table, event: events.JokerSwapped | events.JokerFreed) -> Table:
    meld = replace(table.melds[event.meld - 1], cards=event.result)
    if meld.kind == "set":
        meld = replace(meld, stands_for=read_jokers("set", event.result))
    return _with_meld(table, meld, event)


def _tabled(table: Table, event: events.Tabled) -> Table:
    seat = table.seats[event.seat]
    first = table.turns_finished if seat.first_tabled_in_turn is None else seat.first_tabled_in_turn
    points = seat.hand_points + event.points
    table = _change_seat(table, event.seat, hand_points=points, first_tabled_in_turn=first)
    return replace(_with_meld(table, recorded(event), event), tabled_by=event.by)


def _with_meld(
    table: Table, meld: TableMeld, event: events.Tabled | events.JokerSwapped | events.JokerFreed
) -> Table:
    return replace(
        table,
        melds=(*table.melds[: meld.id - 1], meld, *table.melds[meld.id :]),
        credits=_credited(table, meld, event.seat),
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


def _change_seat(table: Table, number: int, **changes: Any) -> Table:
    return replace(table, seats=_put(table.seats, number, replace(table.seats[number], **changes)))


def _put(items: tuple[_T, ...], place: int, item: _T) -> tuple[_T, ...]:
    changed = list(items)
    changed[place] = item
    return tuple(changed)
