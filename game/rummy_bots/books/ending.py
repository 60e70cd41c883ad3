"""Whether to go out, or to play into the foot."""

from typing import Final

from rummy_bots.books.position import Position
from rummy_bots.books.tabling import NEVER
from rummy_bots.choices import Choice
from rummy_bots.wording import doing, for_going_out
from rummy_game.commands import GoDown, Play, TakeDiscard
from rummy_game.moves.building import planner
from rummy_game.rules import book_plans
from rummy_game.rules.books import BOOK, size_of
from rummy_game.turns import after, way_to_empty_the_hand

BEYOND_THE_REST: Final = 30
_AN_UNSEEN_CARD: Final = 13
_GOING_OUT: Final = 100


def reconsider(position: Position, choices: list[Choice]) -> list[Choice]:
    view = position.view
    if not (step := way_to_empty_the_hand(view)):
        return choices
    others = [each for each in choices if each.command != step]
    best = max((each.value for each in others), default=0) + BEYOND_THE_REST
    if view.own.foot_count:
        if isinstance(step, Play) and _spoils_a_clean_meld(position):
            return choices
        return [Choice(step, best, f"You can {doing(view, step)}, and reach your foot."), *others]
    cost = len(view.cards) > 1 and cost_of_going_out(position, view.seat)
    if not cost:
        return [Choice(step, best, for_going_out(view, step), goes_out=True), *others]
    return [_holding_back(position, each, cost) for each in choices]


def _holding_back(position: Position, choice: Choice, cost: str) -> Choice:
    command = choice.command
    then = isinstance(command, Play | GoDown | TakeDiscard) and after(position.view, command)
    if then and len(then.cards) < book_plans.KEPT:
        return Choice(command, NEVER, choice.reason, f"It goes out, though {cost}.")
    return choice._replace(reason=f"You could go out, but {cost}. {choice.reason}")


def _spoils_a_clean_meld(position: Position) -> bool:
    layings = book_plans.way_out(planner(position.view), position.view.cards) or ()
    spoilt = {x.onto for x in layings if not position.melding.wilds.isdisjoint(x.cards)}
    return any(meld.id in spoilt for meld in position.kept_clean)


def cost_of_going_out(position: Position, seat: int) -> str:
    """The reason why `seat`, the bot's own or a partner's, should not go out now.

    Empty if the side gains by it, or will get no better chance.
    """
    view, table = position.view, position.table
    if table.stock_count <= len(table.seats):
        return ""
    rivals = [side for side in position.sides if seat not in side]
    ours = view.own.score + _standing(position, seat) + _GOING_OUT + _to_come(position, seat)
    theirs = max(table.seats[x].score + _standing(position, x) for x, *_ in rivals)
    finish = view.rules.finish
    if table.hand == finish.hands or (finish.target and max(ours, theirs) >= finish.target):
        return "" if ours > theirs else "that would lose the game"
    partners = [each for each in table.side_of(seat) if each != seat]
    gain = _GOING_OUT + sum(_at_stake(position, side) for side in rivals) // len(rivals)
    gain -= sum(_to_come(position, x) for x in partners) + _prospects(position, seat)
    if gain >= position.weights.lead:
        return ""
    if caught := [each for each in partners if table.seats[each].card_count > BOOK]:
        return (
            f"{'you' if view.seat in caught else 'your partner'} would be caught with a full hand"
        )
    return "your side has more to gain than theirs by playing on"


def _at_stake(position: Position, side: tuple[int, ...]) -> int:
    """What another side loses if the hand ends now."""
    return sum(_to_come(position, seat) for seat in side) + _prospects(position, side[0])


def _held(position: Position, seat: int) -> int:
    if seat == position.view.seat:
        return sum(map(position.value, position.view.cards))
    own = position.table.seats[seat]
    unseen = own.card_count - len(own.picked_up) + own.foot_count
    return sum(map(position.value, own.picked_up)) + _AN_UNSEEN_CARD * unseen


def _to_come(position: Position, seat: int) -> int:
    """What a seat loses by being caught. Its cards count double: they are subtracted, and would
    mostly have scored."""
    return 2 * _held(position, seat)


def _prospects(position: Position, seat: int) -> int:
    """Roughly, what the side's unfinished melds may yet earn."""
    melds = position.table.melds_of(seat)
    return sum(12 * (len(x.cards) - 2) * (len(x.cards) - 2) for x in melds if len(x.cards) < BOOK)


def _standing(position: Position, seat: int) -> int:
    """The side's points, were the hand to end now."""
    table, side = position.table, position.table.side_of(seat)
    threes = sum(len(table.seats[x].red_threes) for x in side)
    points = sum(table.seats[x].hand_points - _held(position, x) for x in side)
    points += sum(size_of(meld).bonus for meld in table.melds_of(seat))
    return points + _GOING_OUT * threes * (1 if table.seats[seat].is_down else -1)
