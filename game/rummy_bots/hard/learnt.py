"""Judging moves with a small network, for the kinds of game that `scripts/train.py` has taught it.

The weights and the features are integers, so every platform works out exactly the same values.
"""

import dataclasses
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from operator import mul
from typing import Final, NamedTuple

from msgspec import Struct, json

from rummy_bots import wording
from rummy_bots.choices import Choice
from rummy_bots.drawing import draws
from rummy_bots.hard import features, reasons
from rummy_bots.hard.counting import CardCounter
from rummy_bots.hard.features import DRAW, KNOCK, THROW, After, Scene
from rummy_game.cards import PACK, Card
from rummy_game.commands import Command, Discard, Knock, LayOff, Meld, TakeDiscard, cards_in
from rummy_game.moves.discarding import throwable
from rummy_game.moves.drawing import TakeFreely, TakeToPlay
from rummy_game.rules import Rules, View, deadwood
from rummy_game.rules.deadwood import BIT, mask_of
from rummy_game.rules.melding import Melding
from rummy_game.rules.scoring import EarnAndCollect, Penalties
from rummy_game.rules.showdown import GinScoring
from rummy_game.turns import Tabling, after, best_turn

ONE: Final = 4096
"""What stands for 1 in the weights."""

# After this many turns, take a discard only to play or knock. Otherwise two players could pass the
# same cards back and forth.
_LAST_IDLE_TAKE: Final = 100
_TAKES: Final = 4
_WHOLE_PACK: Final = mask_of(PACK)


class Net(Struct, frozen=True):
    inner: list[list[int]]
    bias: list[int]
    outer: list[list[int]]
    last: list[int]

    def value(self, scene: Scene, move: After, end: int) -> float:
        row = features.features(scene, move)
        units = zip(self.inner, self.bias, strict=True)
        hidden = [max(sum(map(mul, weights, row), bias), 0) for weights, bias in units]
        return sum(map(mul, self.outer[end], hidden), self.last[end]) / (ONE * ONE)


def net_for(rules: Rules) -> Net | None:
    if rules.pack != PACK or rules.melding != Melding(rules.melding.ace_high):
        return None
    scoring, melds_freely = rules.scoring, rules.allows(Meld) and rules.allows(LayOff)
    takes = {type(move) for move in rules.moves if move.command is TakeDiscard}
    if scoring == EarnAndCollect() and melds_freely and takes == {TakeToPlay}:
        return _read("collecting")
    if (
        scoring in (Penalties(), Penalties(rummy_bonus=True))
        and melds_freely
        and takes == {TakeFreely}
    ):
        return _read("shedding")
    usual_gin = [GinScoring(gin_bonus=25, undercut_bonus=25, is_doubled=x) for x in (False, True)]
    if isinstance(scoring, GinScoring):
        # Big Gin is rare, and `way_out` finds it without the network.
        scoring = dataclasses.replace(scoring, big_gin_bonus=None)
    if scoring in usual_gin and takes == {TakeFreely}:
        return _read("knocking")
    return None


class Judged(NamedTuple):
    command: Command
    value: float
    """In points: by how much the seat then beats the others' average in this hand."""
    plays: Sequence[Tabling] = ()
    """The plays of the whole turn that the command starts."""


def judge(view: View, net: Net) -> list[Judged]:
    """The candidate moves, best first."""
    weigh = _turns if view.table.now.phase == "play" else _draws
    best: dict[Command, Judged] = {}
    for each in sorted(weigh(view, _Judge(view, net)), key=lambda each: -each.value):
        best.setdefault(each.command, each)
    return list(best.values())


def appraise(count: CardCounter, net: Net) -> Iterator[Choice]:
    judged = judge(view := count.view, net)
    could_play = any(each.plays for each in judged)
    for command, value, plays in judged:
        if view.table.now.phase == "play":
            yield Choice(command, value, *reasons.for_a_move(count, command, could_play))
        elif isinstance(command, TakeDiscard):
            yield Choice(command, value, reasons.for_taking(view, plays))
        else:
            yield Choice(command, value, wording.FOR_THE_STOCK)


def _turns(view: View, judge: "_Judge") -> Iterator[Judged]:
    return (Judged((*plays, last)[0], value, plays) for value, plays, last in judge.endings(view))


def _draws(view: View, judge: "_Judge") -> Iterator[Judged]:
    decline, takes, _ = draws(view.legal())
    if decline:
        yield Judged(decline, judge.value(view, None, DRAW))
    for take in sorted(takes, key=lambda x: -len(cards_in(x.play)) if x.play else 0)[:_TAKES]:
        if not (taken := after(view, take)).cards:
            continue  # It goes out, which needs no judging.
        value, plays, last = max(judge.endings(taken), key=lambda each: each[0])
        is_idle = not (take.play or plays or isinstance(last, Knock))
        if not (decline and is_idle and view.table.turns_finished > _LAST_IDLE_TAKE):
            yield Judged(take, value, [take.play, *plays] if take.play else plays)


class _Judge:
    def __init__(self, view: View, net: Net) -> None:
        table, self._net = view.table, net
        others = [table.seats[seat] for seat in table.clockwise_after(view.seat)]
        self._on_the_table = mask_of(card for meld in table.melds for card in meld.cards)
        held = mask_of(card for each in others for card in each.picked_up)
        counts = [each.card_count for each in others]
        self._scene = Scene(
            unseen=_WHOLE_PACK & ~mask_of(view.cards_seen()),
            next_holds=mask_of(others[0].picked_up),
            next_threw=mask_of(others[0].thrown),
            others_hold=held,
            others_threw=mask_of(card for each in others for card in each.thrown),
            stock=table.stock_count,
            rounds=table.turns_finished // len(table.seats),
            seats=len(table.seats),
            next_count=counts[0],
            fewest=min(counts),
            nearly_out=sum(each <= 2 for each in counts),
            ace_high=int(view.rules.melding.ace_high),
        )

    def endings(self, view: View) -> Iterator[tuple[float, tuple[Tabling, ...], Discard | Knock]]:
        """Each way to finish the turn: its value, its plays if any, and its discard or knock."""
        if view.rules.knocks:
            for last in view.legal():
                if isinstance(last, Discard | Knock) and last.card:
                    end = KNOCK if isinstance(last, Knock) else THROW
                    yield self.value(view, last.card, end), (), last
            return
        everything = best_turn(view).plays
        kinds = (tuple(x for x in everything if isinstance(x, kind)) for kind in (Meld, LayOff))
        for plays in dict.fromkeys([everything, *kinds, ()]):
            then = view
            for play in plays:
                then = after(then, play)
            for card in throwable(then):
                yield self.value(then, card, THROW), plays, Discard(card)

    def value(self, view: View, card: Card | None, end: int) -> float:
        thrown, runs, sets, tabled = BIT[card] if card else 0, 0, 0, 0
        kept = mask_of(view.cards) & ~thrown
        for meld in view.table.melds:
            tabled |= (mask := mask_of(meld.cards))
            if meld.kind == "set":
                sets |= mask
            else:
                runs |= BIT[meld.cards[0]] * ((1 << len(meld.cards)) - 1)
        if view.rules.knocks:
            melded = deadwood.melded_in(kept)
        else:
            melded = features.in_melds(kept, self._scene.ace_high)
        move = After(kept & ~melded, melded, runs, sets, tabled & ~self._on_the_table, thrown)
        return self._net.value(self._scene, move, end)


@cache
def _read(name: str) -> Net:
    return json.decode(files(__package__).joinpath(f"weights/{name}.json").read_bytes(), type=Net)
