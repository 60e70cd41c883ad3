"""What follows automatically from moves: deals, reshuffles, and the ends of hands and games."""

from collections.abc import Collection, Iterable
from itertools import repeat

from msgspec.structs import replace

from rummy_game import absence
from rummy_game.cards import in_order
from rummy_game.deal import Dealing, deal, dealt_with, next_dealer, reshuffle
from rummy_game.events import (
    NOBODY,
    UNSCORED,
    Bonus,
    CardTurned,
    Dropped,
    Ending,
    Event,
    Fact,
    GameEnded,
    HandEnded,
    Private,
    StockDrawn,
    StockReshuffled,
    Tabled,
    turn_of,
)
from rummy_game.evolve import evolve
from rummy_game.melds import recorded
from rummy_game.rules import Rules
from rummy_game.rules.scoring import Tally
from rummy_game.rulesets import rules_at, rules_of
from rummy_game.state import Outcome, State
from rummy_game.table import Table
from rummy_game.view import view_of


def carry_out(state: State, facts: Iterable[Fact], overdue: Collection[int] = ()) -> Outcome:
    """Apply `facts`, then all that follows from them until a seat must act.

    `overdue` lists the seats that have been away for too long, because the rules read no clock.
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
    """Attach the card to each draw from the stock. A move cannot, as it does not see the stock."""
    stock = iter(state.hidden.stock)

    def completed(event: Event) -> Fact:
        if isinstance(event, StockDrawn):
            return Fact(event, Private(card=next(stock)))
        return Fact(replace(event, card=next(stock)) if isinstance(event, CardTurned) else event)

    return list(map(completed, events))


def tallies(before: State, event: Event) -> list[Tally]:
    """The points that an event scores, card by card. Each partner gets all the side's points."""
    own: Iterable[Tally] = ()
    if isinstance(event, Tabled):
        own = rules_at(before.table).scoring.for_tabling(event.seat, event.cards, recorded(event))
    elif isinstance(event, Dropped):
        own = [Tally(event.seat, event.points, "dropped", None)]
    elif isinstance(event, HandEnded):
        own = _closing_tallies(before)
    return [each._replace(seat=seat) for each in own for seat in before.table.side_of(each.seat)]


def _closing_tallies(state: State) -> list[Tally]:
    """What the cards still held are worth, were the hand to end now."""
    table, hidden = state.table, state.hidden
    if table.is_left_to_one:
        return []
    seats = zip(table.seats, hidden.hands, hidden.feet or repeat(()), strict=False)
    hands = tuple(() if seat.dropped else in_order(held + foot) for seat, held, foot in seats)
    return list(rules_at(table).scoring.at_the_end(table, hands))


def _deal(state: State) -> Fact:
    table, rules = state.table, rules_of(state.table.setup)
    dealer, each = next_dealer(state), rules.hand_size(table.hand + 1 + table.hands_skipped)
    dealing = Dealing(rules.pack, each, rules.foot, rules.covers, rules.has_upcard, rules.cuts)
    dealt, hidden = deal(state, dealer, dealing)
    first = turn_of(table.dealt_after(dealer)[0], rules.opening)
    sides = rules.sides(len(table.seats)) if rules.has_partners else ()
    return Fact(replace(dealt, next=first, sides=sides, ranks=rules.melding.ranks), hidden)


def _between_hands(state: State, overdue: Collection[int]) -> list[Fact]:
    table, finish = state.table, rules_of(state.table.setup).finish
    if table.stopped_by:
        return [Fact(GameEnded(table.scores, winners=()))]
    if resigning := absence.given_up_on(table, overdue):
        return list(map(Fact, resigning))
    if table.is_uncontested or finish.is_reached(table):
        winners = finish.winners(table, absence.may_win(table))
        return [Fact(GameEnded(finish.final_scores(table, winners), winners))]
    return [_deal(state)]


def _during_hand(state: State) -> list[Fact]:
    table, rules = state.table, rules_of(state.table.setup)
    for duty in rules.duties:
        if event := duty.due(table, state.hidden.hands):
            return [Fact(event, dealt_with(state, event))]
    if reason := _ending(table, rules):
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


def _ending(table: Table, rules: Rules) -> Ending | None:
    if table.stopped_by:
        return "stopped"
    if rules.way_out.seat_out(table) is not None:
        return "went_out"
    if table.knock:
        return "knock"
    if table.declaration:
        return "declared"
    if table.is_uncontested:
        return "resigned"
    if table.is_left_to_one:
        return "dropped"
    if table.turns_finished >= rules.finish.turn_limit:
        return "turn_limit"
    # A live hand has no phase only after a pass or a red three on an empty stock.
    return None if table.now.phase else "stock_empty"


def _end_hand(state: State, reason: Ending) -> Fact:
    table, rules = state.table, rules_at(state.table)
    own, closing = [0] * len(table.seats), list[Tally]()
    if reason not in UNSCORED:
        own, closing = [seat.hand_points for seat in table.seats], _closing_tallies(state)
    for tally in closing:
        own[tally.seat] += tally.points
    points = [sum(own[each] for each in table.side_of(seat)) for seat in range(len(own))]
    bonuses = (x for x in closing if x.reason != "held" and rules.scoring.records_bonuses)
    totals = tuple(map(sum, zip(table.scores, points, strict=True)))
    scores, eliminated, rejoined = rules.finish.after_a_hand(table, totals)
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
            eliminated=eliminated,
            rejoined=rejoined,
            feet_left=tuple(map(in_order, state.hidden.feet)),
            bonuses=tuple(Bonus(x.seat, x.reason, x.points, x.card or "") for x in bonuses),
        )
    )
