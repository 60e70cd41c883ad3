"""What happens with nobody asking: deals, reshuffles, and the ends of hands and games."""

from collections.abc import Collection, Iterable

from rummy_game import absence
from rummy_game.cards import Cards, in_order
from rummy_game.deal import deal, next_dealer, reshuffle
from rummy_game.events import (
    NOBODY,
    UNSCORED,
    Dropped,
    Ending,
    Event,
    Fact,
    GameEnded,
    HandDealt,
    HandEnded,
    Private,
    StockDrawn,
    StockReshuffled,
    Tabled,
    turn_of,
)
from rummy_game.evolve import evolve
from rummy_game.melds import recorded
from rummy_game.rules.finish import Finish
from rummy_game.rules.scoring import Tally
from rummy_game.rulesets import rules_at, rules_of
from rummy_game.state import Outcome, State
from rummy_game.table import Table
from rummy_game.view import view_of


def carry_out(state: State, facts: Iterable[Fact], overdue: Collection[int] = ()) -> Outcome:
    """Apply `facts`, then all that follows from them until a seat must act.

    The rules read no clock, so they are told which seats have been away for too long.
    """
    happened, following = [], list(facts) or what_follows(state, overdue)
    while following:
        happened += following
        for event, private in following:
            state = evolve(state, event, private)
        following = what_follows(state, overdue)
    return Outcome(happened, state)


def what_follows(state: State, overdue: Collection[int] = ()) -> list[Fact]:
    table = state.table
    if table.status == "waiting":
        return [_deal(state)] if table.is_full and not table.to_reveal else []
    if table.status != "playing":
        return []
    if leaving := absence.going_away(table):
        return list(map(Fact, leaving))
    return _during_hand(state) if table.hand_is_live else _between_hands(state, overdue)


def with_drawn_cards(state: State, events: Iterable[Event]) -> list[Fact]:
    """Moves say that a card is drawn. Only the dealer knows which."""
    stock = iter(state.hidden.stock)
    return [
        Fact(event, Private(card=next(stock))) if isinstance(event, StockDrawn) else Fact(event)
        for event in events
    ]


def tallies(before: State, event: Event) -> list[Tally]:
    """The points that an event brings, card by card."""
    if isinstance(event, Tabled):
        scoring = rules_at(before.table).scoring
        return list(scoring.for_tabling(event.seat, event.cards, recorded(event)))
    if isinstance(event, Dropped):
        return [Tally(event.seat, event.points, "dropped", None)]
    return _closing_tallies(before) if isinstance(event, HandEnded) else []


def _closing_tallies(state: State) -> list[Tally]:
    """What the cards still held are worth, were the hand to end now."""
    if state.table.is_left_to_one:
        return []
    seats = zip(state.table.seats, state.hidden.hands, strict=True)
    hands: tuple[Cards, ...] = tuple(() if seat.dropped else in_order(held) for seat, held in seats)
    return list(rules_at(state.table).scoring.at_the_end(state.table, hands))


def _deal(state: State) -> Fact:
    table, rules = state.table, rules_of(state.table.setup)
    hand, dealer = table.hand + 1, next_dealer(state)
    upcard, cut, hidden = deal(
        state, dealer, rules.hand_size(hand), len(rules.pack), cuts=rules.cuts
    )
    first = turn_of(table.dealt_after(dealer)[0], rules.opening)
    counts = tuple(map(len, hidden.hands))
    return Fact(HandDealt(hand, dealer, upcard, counts, len(hidden.stock), first, cut), hidden)


def _between_hands(state: State, overdue: Collection[int]) -> list[Fact]:
    table, finish = state.table, rules_of(state.table.setup).finish
    if table.stopped_by:
        return [Fact(GameEnded(table.scores, winners=()))]
    if resigning := absence.given_up_on(table, overdue):
        return list(map(Fact, resigning))
    if len(table.contenders) <= 1 or finish.is_reached(table):
        winners = finish.winners(table, absence.may_win(table))
        return [Fact(GameEnded(finish.final_scores(table, winners), winners))]
    return [_deal(state)]


def _during_hand(state: State) -> list[Fact]:
    table, rules = state.table, rules_of(state.table.setup)
    if reason := _ending(table, rules.finish):
        return [_end_hand(state, reason)]
    if not table.now.to_act:
        owed = (event for move in rules.moves for event in move.once_all_have_answered(table))
        return with_drawn_cards(state, owed)
    if table.now.phase == "draw" and table.stock_count <= rules.empty_stock.never_drawn:
        legal = view_of(state, table.now.to_act[0]).legal()
        match rules.empty_stock.remedy(table, has_a_move=bool(legal)):
            case "reshuffle":
                return [Fact(StockReshuffled(len(table.discard_pile) - 1), reshuffle(state))]
            case "end_hand":
                return [_end_hand(state, "stock_empty")]
    return []


def _ending(table: Table, finish: Finish) -> Ending | None:
    if table.stopped_by:
        return "stopped"
    if table.seat_out is not None:
        return "went_out"
    if table.knock:
        return "knock"
    if table.declaration:
        return "declared"
    if len(table.contenders) == 1:
        return "resigned"
    if table.is_left_to_one:
        return "dropped"
    if table.turns_finished >= finish.turn_limit:
        return "turn_limit"
    # Nothing else leaves a live hand with no phase but a pass on an empty stock.
    return None if table.now.phase else "stock_empty"


def _end_hand(state: State, reason: Ending) -> Fact:
    table, rules = state.table, rules_at(state.table)
    points = [0] * len(table.seats)
    if reason not in UNSCORED:
        points = [seat.hand_points for seat in table.seats]
        for tally in _closing_tallies(state):
            points[tally.seat] += tally.points
    scores = tuple(map(sum, zip(table.scores, points, strict=True)))
    is_counted = reason not in (*UNSCORED, "dropped")
    return Fact(
        HandEnded(
            table.hand,
            reason,
            cards_left=tuple(map(in_order, state.hidden.hands)),
            points=tuple(points),
            scores=scores,
            seed=state.hidden.secret.seed(table.hand).hex(),
            next=NOBODY,
            showdown=rules.scoring.showdown(table, state.hidden.hands) if is_counted else (),
            eliminated=rules.finish.eliminated_by(table, scores),
        )
    )
