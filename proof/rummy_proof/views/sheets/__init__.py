"""Score sheets for people. The table, replays and disputes all draw these, and know no rules."""

from collections.abc import Sequence

from rummy_game.cards import in_order
from rummy_game.consequences import tallies
from rummy_game.events import UNSCORED, GameEnded, HandEnded
from rummy_game.rulesets import rules_at
from rummy_proof.chain.fold import GameStep
from rummy_proof.views.sheets import endings
from rummy_proof.views.sheets.lines import Reckoning, bonus_lines
from rummy_proof.views.sheets.shapes import FinalSheet, ScoreSheet, SheetRow


def sheet_of(steps: Sequence[GameStep], ended: HandEnded) -> ScoreSheet:
    """`steps` run from a hand's deal up to the next deal, or to the end of the game."""
    table = next(before.table for record, before, _ in steps if record.event is ended)
    rules, events = rules_at(table), [step.record.event for step in steps]
    scored = () if ended.reason in UNSCORED else steps
    every = [each for record, before, _ in scored for each in tallies(before.state, record.event)]
    rows = []
    for side in rules.sides(len(table.seats)):
        # Each partner is given all the side's tallies.
        own = Reckoning(table, ended, side, [each for each in every if each.seat == side[0]])
        rows.append(
            SheetRow(
                seats=side,
                before=table.scores[side[0]],
                lines=own.lines(),
                points=ended.points[side[0]],
                score=ended.scores[side[0]],
                notes=tuple(endings.note_on(table, events, seat) for seat in side),
                melds=own.melds(),
                unscored=own.unscored(),
            )
        )
    last = events[-1]
    return ScoreSheet(
        ending=endings.of_hand(table, ended, events, every),
        wilds=in_order(rules.melding.wilds),
        rows=rows,
        final=_final(steps, last) if isinstance(last, GameEnded) else None,
    )


def _final(steps: Sequence[GameStep], ended: GameEnded) -> FinalSheet:
    table = steps[-1].before.table
    rows = [
        SheetRow(
            seats=side,
            before=table.scores[side[0]],
            lines=bonus_lines(table, ended.winners, side[0]),
            points=ended.scores[side[0]] - table.scores[side[0]],
            score=ended.scores[side[0]],
        )
        for side in rules_at(table).sides(len(table.seats))
    ]
    events = [step.record.event for step in steps]
    return FinalSheet(endings.of_game(table, ended.winners, events), ended.winners, rows)
