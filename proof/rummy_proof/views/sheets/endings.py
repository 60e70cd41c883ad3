"""Who ended a hand or won a game, and why.

`table` is as it stood just before that end, and `events` are those since the hand's deal.
"""

from collections.abc import Iterator, Sequence
from typing import assert_never

from rummy_game.absence import may_win
from rummy_game.events import BigGinShown, Event, HandEnded, Resigned
from rummy_game.narration import seats
from rummy_game.rules.scoring import Tally
from rummy_game.rules.showdown import GinScoring, deadwood_count
from rummy_game.rulesets import rules_at
from rummy_game.table import Table
from rummy_tournament.ids import tournament_of


def of_hand(
    table: Table, ended: HandEnded, events: Sequence[Event], tallies: Sequence[Tally]
) -> str:
    given_up = [x.seat for x in events if isinstance(x, Resigned) and x.by == "clock"]
    return _sentences(
        _how_it_ended(table, ended, events, tallies),
        *_over_the_limit(table, ended),
        *(_left(table, events, seat) for seat in given_up),
    )


def of_game(table: Table, winners: Sequence[int], events: Sequence[Event]) -> str:
    if table.stopped_by:
        return _sentences(_stop(table), "nobody wins")
    wins = f"{seats(winners)} {'win' if len(winners) > 1 else 'wins'}"
    barred = list(_barred(table, winners, events))
    if table.contenders and table.is_uncontested:
        return _sentences(*barred, f"{wins} as the last {'side' if table.sides else 'player'} left")
    if not winners:
        return _sentences(_bound_reached(table), *barred, "nobody wins")
    finish = rules_at(table).finish
    best = "lowest" if finish.lowest_wins else "highest"
    among = " of those who can" if barred else ""
    total = f"{wins} with the {best} total{among}, {_figure(table.scores[winners[0]])}"
    has_bonuses = finish.final_scores(table, winners) != table.scores
    return _sentences(_bound_reached(table), *barred, total + " before the bonuses" * has_bonuses)


def note_on(table: Table, events: Sequence[Event], seat: int) -> str:
    if table.seats[seat].is_eliminated:
        return "out"
    if not table.seats[seat].resigned:
        return ""
    return "absent" if _was_absent(table, events, seat) else "resigned"


def _how_it_ended(
    table: Table, ended: HandEnded, events: Sequence[Event], tallies: Sequence[Tally]
) -> str:
    rules = rules_at(table)
    match ended.reason:
        case "went_out":
            how = "melded eleven cards" if rules.arranges else "went out"
            return f"seat {rules.way_out.seat_out(table)} {how}"
        case "knock":
            return _knock(table, ended, tallies)
        case "declared":
            assert table.declaration
            return f"seat {table.declaration.seat} declared"
        case "dropped":
            left = (number for number, seat in enumerate(table.seats) if seat.is_in_the_hand)
            return f"all but one player dropped. That leaves the hand to {seats(left)}"
        case "resigned":
            gone = (x.seat for x in events if isinstance(x, Resigned) and x.by != "clock")
            return f"{seats(gone)} resigned, so the hand scores nothing"
        case "stopped":
            return "the game was stopped, so the hand scores nothing"
        case "stock_empty":
            return f"the stock ran out{_if_drawn(table, ended)}"
        case "turn_limit":
            turns = rules.finish.turn_limit
            return f"the hand reached its limit of {turns} turns{_if_drawn(table, ended)}"
        case _:
            assert_never(ended.reason)


def _if_drawn(table: Table, ended: HandEnded) -> str:
    if rules_at(table).scoring.stake(table):
        return ". The hand is drawn, and its point goes to the next one that is won"
    return ". Nobody went out" if any(ended.points) else ". Nobody scores"


def _knock(table: Table, ended: HandEnded, tallies: Sequence[Tally]) -> str:
    """The rules tally an undercut whenever the knocker loses, even if it is worth nothing."""
    assert table.knock
    knocker, counts = table.knock.seat, list(map(deadwood_count, ended.showdown))
    is_undercut = any(each.reason == "undercut" for each in tallies)
    if not isinstance(rules_at(table).scoring, GinScoring):
        winner = ended.points.index(max(ended.points)) if is_undercut else knocker
        tie = ", as a tie goes to the knocker or the next in turn" * (counts.count(min(counts)) > 1)
        return f"seat {knocker} knocked. Seat {winner} has the lowest count{tie}"
    if isinstance(table.knock, BigGinShown):
        return f"seat {knocker} had Big Gin"
    if not counts[knocker]:
        return f"seat {knocker} went gin"
    own, theirs = counts[knocker], counts[1 - knocker]
    undercut = f". Seat {1 - knocker} undercut them, with a count of {theirs} against {own}"
    return f"seat {knocker} knocked{undercut * is_undercut}"


def _over_the_limit(table: Table, ended: HandEnded) -> Iterator[str]:
    finish = rules_at(table).finish
    for seat in ended.eliminated:
        total = ended.scores[seat]
        yield f"with {total} against a limit of {finish.target}, seat {seat} is out of the game"
    for seat in ended.rejoined:
        reached = table.scores[seat] + ended.points[seat]
        left = finish.rejoins - table.seats[seat].rejoins - 1
        yield (
            f"seat {seat} reached {reached} and rejoins at {ended.scores[seat]}, "
            f"with {left or 'no'} rejoin{'s' * (left != 1)} left"
        )


def _stop(table: Table) -> str:
    if table.stopped_by == "clock":
        return "the game was stopped, as nobody came back"
    is_directed = table.stopped_by == "host" and tournament_of(table.id)
    return f"the {'tournament' if is_directed else table.stopped_by} stopped the game"


def _bound_reached(table: Table) -> str:
    finish, scores = rules_at(table).finish, table.scores
    if not table.contenders:
        return "the last players all reached the limit in the same hand"
    if finish.target is not None and not finish.eliminates and max(scores) >= finish.target:
        reached = seats(seat for seat, score in enumerate(scores) if score >= finish.target)
        bound = "limit" if finish.lowest_wins else "target"
        return f"{reached} reached the {bound} of {finish.target}"
    if finish.floor is not None and min(scores) <= finish.floor:
        fallen = seats(seat for seat, score in enumerate(scores) if score <= finish.floor)
        return f"{fallen} fell to the floor of {_figure(finish.floor)}"
    return f"the game ends after {table.hands_finished} hand{'s' * (table.hands_finished > 1)}"


def _barred(table: Table, winners: Sequence[int], events: Sequence[Event]) -> Iterator[str]:
    """Why each seat that could not win, whatever its score, could not."""
    eliminated, candidates = [], {*may_win(table), *winners}
    for number, seat in enumerate(table.seats):
        if number in candidates:
            continue
        if seat.is_eliminated:
            eliminated.append(number)
        elif seat.resigned:
            yield _left(table, events, number)
        else:
            missed, turns = seat.attendance.missed, seat.attendance.turns
            yield f"seat {number} missed {missed} of {turns} turns, more than half, and cannot win"
    if eliminated:
        yield f"{seats(eliminated)} reached the limit of {rules_at(table).finish.target}"


def _left(table: Table, events: Sequence[Event], seat: int) -> str:
    if any(isinstance(x, Resigned) and (x.seat, x.by) == (seat, "clock") for x in events):
        return f"seat {seat} was away for too long, and is out of the game"
    if _was_absent(table, events, seat):
        return f"seat {seat} was away, and is out of the game"
    return f"seat {seat} resigned"


def _was_absent(table: Table, events: Sequence[Event], seat: int) -> bool:
    """Of a resignation in an earlier hand, the table remembers only whether the seat was away."""
    chose = any(isinstance(x, Resigned) and x.seat == seat and x.by != "clock" for x in events)
    return table.seats[seat].attendance.is_away and not chose


def _figure(points: int) -> str:
    return str(points).replace("-", "−")


def _sentences(*parts: str) -> str:
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts)
