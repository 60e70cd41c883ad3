"""A finished hand, told on the terminal."""

import re
from typing import Final

import click

from rummy_game.cards import in_order, spell
from rummy_game.events import FootTaken, GameEnded, RedThreeLaid, StockDrawn
from rummy_game.narration import narrate
from rummy_proof.views.hands import FinishedHand

_CARD: Final = re.compile(r"\b([A2-9TJQK])([CDHS])\b")
_SUITS: Final = {"C": ("♣", "green"), "D": ("♦", "yellow"), "H": ("♥", "red"), "S": ("♠", "cyan")}


def tell(hand: FinishedHand, seat: int | None) -> None:
    """Print a hand as `seat` saw it. With no seat, show every card."""
    click.secho(f"\nHand {hand.number}", bold=True)
    for number, cards in enumerate(hand.steps[0].record.private.hands):
        if seat in (None, number):
            _say("", f"Seat {number} is dealt {spell(in_order(cards))}")
    for record, *_ in hand.steps:
        event = record.event
        sees = isinstance(event, StockDrawn | RedThreeLaid) and seat in (None, event.seat)
        _say(record.seq, narrate(event, record.private.card if sees else ""))
        if isinstance(event, FootTaken) and seat in (None, event.seat):
            _say("", f"It holds {spell(in_order(record.private.cards))}")
    click.secho("\n        Points  Total", bold=True)
    sheet = hand.score_sheet()
    for side in hand.dealt.sides or [(number,) for number in range(len(hand.ended.points))]:
        lines = [each for each in sheet if each.seat == side[0]]
        items = [(each.card or each.reason, each.points) for each in lines]
        if hand.ended.bonuses:
            # A hand that scores books has too many cards to list, so total the points by reason.
            reasons = dict.fromkeys(each.reason for each in lines)
            items = [(why, sum(x.points for x in lines if x.reason == why)) for why in reasons]
        told = _painted(", ".join(f"{what.replace('_', ' ')} {worth:+}" for what, worth in items))
        points, score = hand.ended.points[side[0]], hand.ended.scores[side[0]]
        seats = "+".join(map(str, side))
        click.echo(f"Seat {seats:<3}{points:>+6}  {score:>5}  {told}".rstrip())
    if (
        isinstance(end := hand.steps[-1].record.event, GameEnded)
        and end.scores != hand.ended.scores
    ):
        click.secho("\n         Bonus  Final", bold=True)
        for number, (score, final) in enumerate(zip(hand.ended.scores, end.scores, strict=True)):
            click.echo(f"Seat {number}  {final - score:>+6}  {final:>5}")


def _say(seq: int | str, text: str) -> None:
    click.echo(f"{click.style(f'{seq:>6}', dim=True)}  {_painted(text)}")


def _painted(text: str) -> str:
    def paint(card: re.Match[str]) -> str:
        symbol, colour = _SUITS[card[2]]
        return click.style(card[1].replace("T", "10") + symbol, fg=colour)

    return _CARD.sub(paint, text)
