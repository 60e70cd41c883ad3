"""What must hold of a game under any rules."""

from collections import Counter
from itertools import chain, combinations, permutations

from msgspec.structs import replace

from rummy_game import commands
from rummy_game.cards import JOKER, PACK, without
from rummy_game.decide import judge
from rummy_game.events import Arranged, DiscardTaken, Tabled
from rummy_game.evolve import begin, evolve
from rummy_game.melds import recorded
from rummy_game.moves.building import BuildBooks
from rummy_game.moves.first_meld import MeetMinimum
from rummy_game.moves.going_down import LayOffOnceDown
from rummy_game.rulesets import rules_of
from rummy_game.state import State
from rummy_game.view import view_of
from rummy_refusals import Refusal

_ENDS = (None, "low", "high")


def assert_every_card_exists_once(game):
    first, *rest = game.facts
    state, pack = begin("test", *first), sorted(rules_of(first.event).pack)
    for fact in rest:
        state = evolve(state, *fact)
        table, hidden = state.table, state.hidden
        if table.hand:
            melded = [meld.cards for meld in table.melds]
            melded += [*hidden.feet, *(seat.red_threes for seat in table.seats)]
            assert (
                sorted(
                    chain(
                        *hidden.hands, hidden.stock, table.discard_pile, table.cut.split(), *melded
                    )
                )
                == pack
            )
            assert [x.foot_count for x in table.seats if hidden.feet] == list(map(len, hidden.feet))
            assert table.stock_count == len(hidden.stock)
            for seat, hand in zip(table.seats, hidden.hands, strict=True):
                assert seat.card_count == len(hand) and not Counter(seat.picked_up) - Counter(hand)


def assert_legal_is_exact(state):
    """Every listed command is accepted, and every accepted one does what a listed one does."""
    seat = state.table.now.to_act[0]
    view = view_of(state, seat)
    legal = view.legal()
    assert legal and len(set(legal)) == len(legal)
    for command in legal:
        assert accepts(state, seat, command), command
        for other in set(range(len(state.table.seats))) - set(state.table.now.to_act):
            assert not accepts(state, other, command)
    effects = [_effect(state, seat, command) for command in legal]
    assert view.rules.melding.wilds or len(set(effects)) == len(legal)
    for command in _conceivable(view):
        if accepts(state, seat, command) and _effect(state, seat, command) not in effects:
            assert _is_shorthand(view, command, legal), command


def answer(state, seat, command):
    try:
        return [fact.event for fact in judge(state, seat, command, "player")]
    except Refusal as refusal:
        return refusal.code, refusal.detail


def accepts(state, seat, command):
    return isinstance(answer(state, seat, command), list)


def with_unseen_cards_shuffled(state, seat, rng):
    """Another game that `seat`, or with None a spectator, cannot tell from this one."""
    hidden = state.hidden
    hands = [hand for number, hand in enumerate(hidden.hands) if number != seat]
    unseen = list(chain(*hands, hidden.stock, *hidden.feet))
    rng.shuffle(unseen)
    feet = tuple(tuple(unseen.pop() for _ in foot) for foot in hidden.feet)
    *hands, stock = [tuple(unseen.pop() for _ in pile) for pile in (*hands, hidden.stock)]
    if seat is not None:
        hands.insert(seat, hidden.hands[seat])
    return State(state.table, replace(hidden, hands=tuple(hands), stock=stock, feet=feet))


def _conceivable(view):
    """Far more commands than are legal: every group of held cards, played every way."""
    table, wilds = view.table, view.rules.melding.wilds
    stranger = next(card for card in PACK if card not in view.cards)
    reach = (*sorted(view.cards, key=lambda card: card not in wilds)[:9], *table.discard_pile[-2:])
    groups = [group for size in range(5) for group in combinations(reach, size)]
    groups += [tuple(c for c in view.cards if c[1] == suit) for suit in "CDHS"] + [(stranger,)]
    orders = [
        order
        for group in groups
        if _could_be_a_wild_run(group, wilds)
        for order in permutations(group)
    ]
    plays = [commands.Meld(group) for group in {*groups, *orders}]
    for number in range(1, len(table.melds) + 2):
        for group in (group for group in groups if len(group) < 3):
            ends = _ENDS if wilds.intersection(group) else (None,)
            plays += [commands.LayOff(number, group, end) for end in ends]
        yield from (commands.SwapJoker(number, card) for card in view.cards)
    freeing = [x for x in plays if JOKER in x.cards] if view.rules.move(MeetMinimum) else []
    for meld in (each for each in table.melds if JOKER in each.cards):
        given = {x for size in (1, 2) for x in combinations(view.cards, size)}
        on_it = [x for x in given if {card[0] for card in x} <= {due[0] for due in meld.stands_for}]
        freeing += [commands.LayOff(x.id, (JOKER,), end) for x in table.melds for end in _ENDS]
        yield from (commands.SwapJoker(meld.id, None, x, play) for x in on_it for play in freeing)
    yield from plays
    for count in (1, 2, 999):
        yield from (commands.TakeDiscard(count, play) for play in (None, *plays))
    yield from (commands.Discard(card) for card in (*view.cards, *reach, stranger, JOKER))
    yield from (commands.Knock(card) for card in (*view.cards, stranger, None))
    yield from (commands.Force(card) for card in (*view.cards, *reach, stranger))
    yield from (commands.Ask(), commands.Answer(allow=True), commands.Answer(allow=False))
    yield from _conceivable_arrangements(view, groups if view.rules.arranges else groups[:1])
    yield from (commands.Declare(card) for card in (*view.cards, stranger))
    yield from (commands.DrawStock(), commands.Pass(), commands.Buy(), commands.Drop())


def _conceivable_arrangements(view, groups):
    """Each group as a new meld, or added to a meld, or with a card that is borrowed from one."""
    lying = [meld.cards for meld in view.table.melds_of(view.seat)]
    for group in groups:
        yield commands.Arrange((*lying, group))
        for meld in lying if len(group) < 3 else ():
            others = [each for each in lying if each != meld]
            yield commands.Arrange((*others, meld + group))
            for card in meld:
                yield commands.Arrange((*others, without(meld, [card]), (card, *group)))


def _could_be_a_wild_run(group, wilds):
    suits = {card[1] for card in group if card not in wilds}
    return len(group) <= 4 and wilds.intersection(group) and len(suits) == 1


def _effect(state, seat, command):
    """The same cards on the same rungs are one play, whichever wild card lies where."""
    told = []
    for event in answer(state, seat, command):
        if isinstance(event, Tabled):
            meld = recorded(event)
            rungs = meld.stands_for if meld.kind == "run" else ()
            told.append((meld.id, tuple(sorted(event.cards)), rungs))
        elif isinstance(event, Arranged):
            told.append(frozenset(map(frozenset, event.melds)))
        else:
            told.append(event.cards if isinstance(event, DiscardTaken) else event)
    return tuple(told)


def _is_shorthand(view, command, legal):
    """What is accepted unlisted stands for listed commands, sent one after the other."""
    if view.rules.move(BuildBooks):
        return any(_is_alike(view, command, listed) for listed in legal)
    if isinstance(command, commands.TakeDiscard):
        return command.play and command.count == 1 and commands.TakeDiscard() in legal
    if not (isinstance(command, commands.LayOff) and view.rules.move(LayOffOnceDown)):
        return False
    singly = [x for x in legal if isinstance(x, commands.LayOff) and x.meld == command.meld]
    return len(command.cards) > 1 and singly


def _is_alike(view, command, listed):
    """In games of books `legal` has some play for each meld or rank that can take one."""
    if isinstance(command, commands.TakeDiscard | commands.GoDown):
        return type(listed) is type(command)
    if isinstance(command, commands.LayOff):
        return isinstance(listed, commands.LayOff) and listed.meld == command.meld
    ranks = [
        view.rules.melding.sort(x.cards)[0].keys()
        for x in (command, listed)
        if isinstance(x, commands.Meld)
    ]
    return len(ranks) == 2 and ranks[0] == ranks[1]
