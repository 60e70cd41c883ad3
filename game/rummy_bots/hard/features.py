"""The network's inputs: a position after a move, as numbers. For one pack with no wild cards.

`scripts/train.py` compiles these functions, so they use only integers and tuples. A set of cards is
a mask of `deadwood.BIT`. A mask of *rungs* is the same, except that an ace which may be high also
has the bit above the king's.
"""

from typing import Final, NamedTuple

from rummy_game.rules.deadwood import ONE_RANK, value_of

_PACK: Final = 0x1FFF * ONE_RANK
_RUNGS: Final = 0x3FFF * ONE_RANK
_LOW: Final = 0b111 * ONE_RANK

THROW, KNOCK, DRAW = range(3)
"""How a move ends. `DRAW` is the hand as it stands, before a card from the stock."""


class Scene(NamedTuple):
    """The part of the position that no choice in this turn changes."""

    unseen: int
    next_holds: int
    """What the next player was seen to take."""
    next_threw: int
    others_hold: int
    others_threw: int
    stock: int
    rounds: int
    seats: int
    next_count: int
    fewest: int
    nearly_out: int
    """How many others have one card or two."""
    ace_high: int


class After(NamedTuple):
    loose: int
    melded: int
    """Cards that are kept in the hand, but make melds."""
    runs: int
    """The rungs of the table's runs."""
    sets: int
    tabled: int
    """The cards that this move puts on the table."""
    thrown: int


def rungs(cards: int, ace_high: int) -> int:
    return cards | (cards & ONE_RANK * ace_high) << 13


def cards_on(ladder: int, ace_high: int) -> int:
    return ladder & _PACK | ladder >> 13 & ONE_RANK * ace_high


def beside(ladder: int) -> int:
    return (ladder << 1 | ladder >> 1) & _RUNGS


def ranks_with(cards: int, least: int) -> int:
    """All four cards of each rank that `cards` has at least `least` of. `least` is 1 to 3."""
    a, b, c, d = cards, cards >> 16, cards >> 32, cards >> 48
    if least == 1:
        found = a | b | c | d
    elif least == 2:
        found = (a | b) & (c | d) | a & b | c & d
    else:
        found = a & b & (c | d) | c & d & (a | b)
    return (found & 0x1FFF) * ONE_RANK


def in_runs(ladder: int) -> int:
    starts = ladder & ladder >> 1 & ladder >> 2
    return starts | starts << 1 | starts << 2


def in_melds(cards: int, ace_high: int) -> int:
    return cards_on(in_runs(rungs(cards, ace_high)), ace_high) | cards & ranks_with(cards, 3)


def fitting(runs: int, sets: int, ace_high: int) -> int:
    """The cards that can be laid off."""
    return cards_on(beside(runs) & ~runs, ace_high) | ranks_with(sets, 1) & ~sets


def kin(cards: int, ace_high: int) -> int:
    return cards_on(beside(rungs(cards, ace_high)), ace_high) | ranks_with(cards, 1)


def _completing(one: int, other: int, ace_high: int) -> int:
    """The cards that make a run with one of `one` and one of `other`."""
    a, b = rungs(one, ace_high), rungs(other, ace_high)
    below, above = (a >> 1 & b >> 2) | (b >> 1 & a >> 2), (a << 1 & b << 2) | (b << 1 & a << 2)
    between = (a << 1 & b >> 1) | (b << 1 & a >> 1)
    return cards_on((below | above | between) & _RUNGS, ace_high)


def _ways_to_meld(card: int, one: int, other: int, ace_high: int) -> int:
    """How many pairs, of one of `one` and one of `other`, make a meld with `card`."""
    alike, own = ranks_with(card, 1) & ~card, rungs(card, ace_high)
    a, b = rungs(one, ace_high), rungs(other, ace_high)
    ways = (alike & one).bit_count() * (alike & other).bit_count() - (
        alike & one & other
    ).bit_count()
    for first, second in ((a, b), (b, a)):
        ways += (own & first >> 1 & second >> 2).bit_count()
        ways += (own & first << 1 & second << 2).bit_count()
        ways += (own & first << 1 & second >> 1).bit_count()
    return ways


def _highest(cards: int) -> int:
    ranks, value = (cards | cards >> 16 | cards >> 32 | cards >> 48) & 0x1FFF, 0
    while ranks and value < 10:
        ranks, value = ranks >> 1, value + 1
    return value


def features(scene: Scene, after: After) -> tuple[int, ...]:
    unseen, high, thrown = scene.unseen, scene.ace_high, after.thrown
    fits = fitting(after.runs, after.sets, high)
    ready, loose = after.loose & fits, after.loose & ~fits
    count, melded = loose.bit_count(), after.melded

    run_outs, set_outs = _completing(loose, loose, high) & unseen, ranks_with(loose, 2) & unseen
    outs = run_outs | set_outs
    in_a_run = loose & _completing(loose, unseen, high)
    in_a_pair = loose & ranks_with(set_outs, 1)
    alone = loose & ~(in_a_run | in_a_pair)
    own_runs = in_runs(rungs(melded, high))
    growth = fitting(own_runs, melded & ranks_with(melded, 3), high) & unseen
    gaps = beside(after.runs | own_runs) & rungs(unseen | scene.others_hold, high)
    near = loose & cards_on(beside(gaps), high)
    hopeful = alone & (_completing(unseen, unseen, high) | ranks_with(unseen, 2))
    wanted, unwanted = kin(scene.next_holds, high), kin(scene.next_threw, high)
    held = (after.loose | melded).bit_count()
    return (
        count,
        value_of(loose),
        _highest(loose),
        int(count == 0),
        int(count == 1),
        int(count == 2),
        min(held, 4),
        melded.bit_count(),
        value_of(melded),
        ready.bit_count(),
        value_of(ready),
        run_outs.bit_count(),
        set_outs.bit_count(),
        value_of(outs),
        (outs & kin(scene.others_threw, high)).bit_count(),
        (outs & kin(scene.others_hold, high)).bit_count(),
        outs.bit_count() * int(count <= 3),
        growth.bit_count(),
        growth.bit_count() * int(count <= 2),
        in_a_run.bit_count(),
        in_a_pair.bit_count(),
        (in_a_run & in_a_pair).bit_count(),
        alone.bit_count(),
        value_of(alone),
        _highest(alone),
        hopeful.bit_count(),
        (kin(loose, high) & unseen).bit_count(),
        near.bit_count(),
        value_of(near),
        value_of(loose & wanted),
        (loose & kin(scene.others_hold, high)).bit_count(),
        after.tabled.bit_count(),
        value_of(after.tabled),
        (fits & unseen).bit_count(),
        value_of(fits & unseen),
        (fits & scene.others_hold).bit_count(),
        value_of(thrown),
        int(thrown & fits != 0),
        _ways_to_meld(thrown, unseen, unseen, high),
        _ways_to_meld(thrown, unseen & ~unwanted, unseen & ~unwanted, high),
        _ways_to_meld(thrown, scene.next_holds, unseen | scene.next_holds, high),
        int(thrown & wanted != 0),
        int(thrown & ranks_with(scene.next_threw, 1) != 0),
        (unseen & _LOW).bit_count(),
        scene.next_holds.bit_count(),
        min(scene.stock, 32),
        min(scene.rounds, 20),
        scene.seats,
        scene.next_count,
        scene.fewest,
        scene.nearly_out,
    )
