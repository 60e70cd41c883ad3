"""A compiled simulator of single hands of one-pack rummy, for `train.py`.

The real engine is a hundred times too slow for training. This need only be near the real rules,
because strength is always measured in the arena.
"""

from typing import NamedTuple

import numpy as np
from numba import njit, types
from numba.extending import intrinsic, overload, overload_method, register_jitable

from rummy_bots.hard import features as f
from rummy_bots.hard.features import DRAW, KNOCK, THROW, After, Scene
from rummy_game.rules import deadwood
from rummy_game.rules.deadwood import value_of

BRANCHES, SIZE = 4, len(f.features(Scene(*[0] * 12), After(*[0] * 6)))
HIDDEN = 32
COLLECTING, SHEDDING, KNOCKING = range(3)
GAMES = {"collecting": COLLECTING, "shedding": SHEDDING, "knocking": KNOCKING}

_VALUES = np.array([value_of(suit) for suit in range(2**13)])
_BITS = np.array(list(deadwood.BIT.values()))
# A hand's state is one array. It holds these per-seat fields, then the table's fields, then the
# stock and the pile.
HAND, KNOWN, THROWN, POINTS, STYLE = range(0, 30, 6)
GAME, SEATS, SEAT, HIGH, RUNS, SETS, LEFT, PILED, TURNS, SHUFFLES, OVER, DRAWN = range(30, 42)
STOCK, PILE, LENGTH = 42, 94, 146
LEARNT, STEADY, HASTY = range(3)
# A move is an array: the fields of `After`, then at this index how the move ends.
END = 6

# Compiles without reference counting, for functions that allocate no array.
compiled = njit(_nrt=False, fastmath=True)


class Net(NamedTuple):
    inner: np.ndarray
    bias: np.ndarray
    outer: np.ndarray
    last: np.ndarray


@intrinsic
def _ones(_, bits):
    return types.int64(bits), lambda context, builder, signature, args: builder.ctpop(args[0])


@overload_method(types.Integer, "bit_count")
def _bit_count(bits):
    def count(bits):
        return _ones(bits)

    return count


overload(value_of)(
    lambda mask: (
        lambda mask: (
            _VALUES[mask & 8191]
            + _VALUES[mask >> 16 & 8191]
            + _VALUES[mask >> 32 & 8191]
            + _VALUES[mask >> 48 & 8191]
        )
    )
)
for _each in list(vars(f).values()):
    if getattr(_each, "__module__", "") == f.__name__ and not isinstance(_each, type):
        register_jitable(_each)


@njit
def best_melded(hand, runs, sets):
    """The cards of the best melds, and of what can then be laid off on `runs` and `sets`."""
    # Once it is settled which cards go into sets the runs follow, so each such choice is tried.
    alike, best = hand & f.ranks_with(hand, 3), 0
    chosen = alike
    while True:
        if chosen & f.ranks_with(chosen, 3) == chosen:
            found = chosen | f.in_runs(hand ^ chosen)
            if runs | sets:
                found |= hand & f.fitting(runs, sets, 0)
                found |= hand & f.beside(hand & f.beside(runs))
            best = found if value_of(found) > value_of(best) else best
        if not chosen or not alike & f.in_runs(hand):
            return best
        chosen = chosen - 1 & alike


@njit
def lay(hand, runs, sets, high, melds, lay_offs):
    """Table cards greedily, sets first or runs first. Returns the better hand, runs and sets."""
    best = (hand, runs, sets)
    for sets_first in (False, True):
        left, r, s = hand, runs, sets
        for step in range(3 * melds):
            if step != 1 and (step == 2 or sets_first):
                new = left & f.ranks_with(left, 3)
                left, s = left ^ new, s | new
            elif step == 1:
                new = f.in_runs(f.rungs(left, high))
                left, r = left & ~f.cards_on(new, high), r | new
        for _ in range(13 * lay_offs):
            next_to = f.beside(r) & ~r & f.rungs(left, high)
            if not next_to:
                break
            left, r = left & ~f.cards_on(next_to, high), r | next_to
        alike = left & f.ranks_with(s, 1) * lay_offs
        if (left ^ alike).bit_count() < best[0].bit_count():
            best = (left ^ alike, r, s | alike)
    return best


@compiled
def scene_of(s):
    seat, seats = s[SEAT], s[SEATS]
    hidden = hold = threw = nearly = 0
    fewest, following = 99, (seat + 1) % seats
    for other in range(seats):
        if other != seat:
            count = s[HAND + other].bit_count()
            hidden, hold = hidden | s[HAND + other], hold | s[KNOWN + other]
            threw, fewest, nearly = (
                threw | s[THROWN + other],
                min(fewest, count),
                nearly + (count <= 2),
            )
    for place in range(s[LEFT]):
        hidden |= s[STOCK + place]
    near = s[KNOWN + following], s[THROWN + following]
    counts = s[HAND + following].bit_count(), fewest, nearly
    return Scene(
        hidden & ~hold, *near, hold, threw, s[LEFT], s[TURNS] // seats, seats, *counts, s[HIGH]
    )


@compiled
def put(moves, count, hand, melded, runs, sets, tabled, thrown, end):
    for place, value in enumerate((hand & ~melded, melded, runs, sets, tabled, thrown, end)):
        moves[count, place] = value
    return count + 1


@compiled
def endings(s, hand, taken, moves, every_way):
    """Write the ways to finish the turn to `moves`, and count them. Going out is listed alone."""
    count, high = 0, s[HIGH]
    if s[GAME] == KNOCKING:
        rest, usual = hand & ~taken, best_melded(hand, 0, 0)
        while rest:
            card = rest & -rest
            rest ^= card
            melded = best_melded(hand ^ card, 0, 0) if card & usual else usual
            if melded == hand ^ card:
                return put(moves, 0, melded, melded, 0, 0, 0, card, KNOCK)
            for end in range(1 + (value_of(hand ^ card ^ melded) <= 10)):
                count = put(moves, count, hand ^ card, melded, 0, 0, 0, card, end)
        return count
    most = 0
    for way, (melds, lay_offs) in enumerate(((1, 1), (0, 0), (1, 0), (0, 1))):
        left, runs, sets = lay(hand, s[RUNS], s[SETS], high, melds, lay_offs)
        most = left if way == 0 else most
        if (
            (way and left == most)
            or (way > 1 and left == hand)
            or (s[GAME] == COLLECTING and left & taken)
        ):
            if way == 0 or most == hand:
                break
            continue
        if left.bit_count() <= 1:
            return put(moves, 0, 0, 0, runs, sets, hand ^ left, left, THROW)
        rest = left & ~taken
        while rest:
            card = rest & -rest
            rest ^= card
            melded = f.in_melds(left ^ card, high)
            count = put(moves, count, left ^ card, melded, runs, sets, hand ^ left, card, THROW)
        if not every_way:
            break
    return count


@compiled
def row_of(scene, m):
    return f.features(scene, After(m[0], m[1], m[2], m[3], m[4], m[5]))


@compiled
def judged(net, scene, move, hidden):
    for unit in range(len(hidden)):
        hidden[unit] = net.bias[unit]
    row, inner = row_of(scene, move), net.inner
    for place in range(SIZE):
        value = np.float32(row[place])
        for unit in range(HIDDEN):
            hidden[unit] += inner[place, unit] * value
    total = net.last[move[END]]
    for unit in range(len(hidden)):
        total += max(hidden[unit], np.float32(0)) * net.outer[unit, move[END]]
    return total


@compiled
def by_rule(s, move, style):
    """Value a move as `medium` would. `HASTY` just throws the highest loose card."""
    card, loose, knocks = move[5], move[0], s[GAME] == KNOCKING
    if move[END] == DRAW:
        return 0.0
    worth = 500.0 * move[END] + value_of(card) + (10.0 * value_of(move[1]) if knocks else 0)
    if style == STEADY and move[END] == THROW and not (knocks and loose.bit_count() < 4):
        taken = 0
        for other in range(s[SEATS]):
            taken |= s[KNOWN + other] * (other != s[SEAT])
        worth -= (
            13 * (f.beside(card) & loose).bit_count()
            + 7 * ((card << 2 | card >> 2) & loose).bit_count()
        )
        worth -= 12 * (f.ranks_with(card, 1) & loose).bit_count() + 6 * (
            f.kin(card, 0) & taken != 0
        )
    return worth


@compiled
def options(s, net, moves, values, hidden):
    """Fill in the moves of the seat to act and their values, and return how many there are.

    Before the draw there are at most two: the pile and the stock.
    """
    hand, style = s[HAND + s[SEAT]], s[STYLE + s[SEAT]]
    top = 0 if s[DRAWN] else s[PILE + s[PILED] - 1]
    if (
        top
        and style != LEARNT
        and not top & (f.in_melds(hand | top, s[HIGH]) | f.fitting(s[RUNS], s[SETS], s[HIGH]))
        | f.beside(hand)
    ):
        count = 0
    else:
        count = endings(s, hand | top, top, moves, style == LEARNT)
    scene = scene_of(s) if style == LEARNT else Scene(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
    for n in range(count):
        values[n] = (
            judged(net, scene, moves[n], hidden) if style == LEARNT else by_rule(s, moves[n], style)
        )
    if not top:
        return count
    if count:
        best = values[:count].argmax()
        for part in range(END + 1):
            moves[0, part] = moves[best, part]
        values[0], count = values[best], 1
        if moves[0, 0] == 0 and (s[GAME] == KNOCKING or moves[0, 1] == 0):
            return 1
        if style != LEARNT or s[TURNS] > 100:
            values[0] = 999 if top & (moves[0, 4] | moves[0, 1]) or moves[0, END] == KNOCK else -999
    if s[LEFT]:
        melded = best_melded(hand, 0, 0) if s[GAME] == KNOCKING else f.in_melds(hand, s[HIGH])
        count = put(moves, count, hand, melded, s[RUNS], s[SETS], 0, 0, DRAW)
        values[count - 1] = judged(net, scene, moves[count - 1], hidden) if style == LEARNT else 0
    return count


@compiled
def finish(s, out):
    s[OVER] = 1
    for seat in range(s[SEATS] * (s[GAME] != KNOCKING)):
        held = value_of(s[HAND + seat])
        if s[GAME] == COLLECTING and out >= 0:
            s[POINTS + out] += held
        else:
            s[POINTS + seat] -= held


@njit
def make(s, move):
    seat = s[SEAT]
    if move[END] == DRAW:
        s[LEFT] -= 1
        s[HAND + seat], s[DRAWN] = s[HAND + seat] | s[STOCK + s[LEFT]], 1
        return
    if not s[DRAWN]:
        s[PILED] -= 1
        s[KNOWN + seat] |= s[PILE + s[PILED]]
    loose, melded, s[RUNS], s[SETS], tabled, card, end = move
    s[HAND + seat], s[PILE + s[PILED]], s[DRAWN] = loose | melded, card, 0
    s[KNOWN + seat] &= loose | melded
    s[THROWN + seat] |= card
    s[POINTS + seat] += value_of(tabled) * (s[GAME] == COLLECTING)
    s[PILED], s[TURNS], s[SEAT] = s[PILED] + 1, s[TURNS] + 1, (seat + 1) % s[SEATS]
    if end == KNOCK:
        theirs, open_to = s[HAND + 1 - seat], melded * (loose != 0)
        saved = best_melded(theirs, f.in_runs(open_to), open_to & f.ranks_with(open_to, 3))
        lead = value_of(theirs & ~saved) - value_of(loose)
        s[POINTS + seat] = lead + (25 if not loose else -25 if lead <= 0 else 0)
    if end == KNOCK or not loose | melded:
        finish(s, seat)
    elif s[GAME] == SHEDDING and not s[LEFT] and s[SHUFFLES] < 2:
        s[LEFT], s[SHUFFLES] = s[PILED] - 1, s[SHUFFLES] + 1
        s[STOCK : STOCK + s[LEFT]] = np.random.permutation(s[PILE : PILE + s[LEFT]])
        s[PILE], s[PILED] = card, 1
    elif s[TURNS] >= 300 or (s[GAME] != COLLECTING and s[LEFT] <= 2 * (s[GAME] == KNOCKING)):
        finish(s, -1)


@njit
def play_out(s, net, moves, values, hidden):
    """Play the hand to its end. Returns by how much seat 0 beats the others' average."""
    while not s[OVER]:
        count = options(s, net, moves, values, hidden)
        if count:
            make(s, moves[values[:count].argmax()])
        else:
            finish(s, -1)
    return s[POINTS] - s[POINTS + 1 : POINTS + s[SEATS]].mean()


@njit
def deal(game, has_learnt):
    s = np.zeros(LENGTH, np.int64)
    seats = (4, (2, 3, 4, 4, 5, 6, 6, 6)[np.random.randint(8)], 2)[game]
    size = 10 if seats == 2 else 7 if seats < 5 else 6
    s[STOCK : STOCK + 52] = np.random.permutation(_BITS)
    s[GAME], s[SEATS], s[SEAT], s[LEFT] = game, seats, np.random.randint(seats), 51 - seats * size
    s[HIGH], s[PILE], s[PILED] = game == COLLECTING, s[STOCK + s[LEFT]], 1
    for seat in range(seats):
        s[HAND + seat] = s[STOCK + 52 - (seat + 1) * size : STOCK + 52 - seat * size].sum()
        s[STYLE + seat] = (
            HASTY if np.random.random() < (0.4 if game == KNOCKING else 0.05) else STEADY
        )
        if has_learnt and (seat == 0 or np.random.random() < 0.2):
            s[STYLE + seat] = LEARNT
    return s


@njit
def gather(game, net, has_learnt, seed, wanted):
    """Sample `wanted` decisions of seat 0: each tried move's features, end, points and weight."""
    np.random.seed(seed)
    rows, ends = np.zeros((wanted, BRANCHES, SIZE), np.int16), np.zeros((wanted, BRANCHES), np.int8)
    points, heed = (
        np.zeros((wanted, BRANCHES), np.float32),
        np.zeros((wanted, BRANCHES), np.float32),
    )
    moves, values, hidden = (
        np.zeros((64, 7), np.int64),
        np.zeros(64),
        np.zeros(len(net.bias), np.float32),
    )
    found = hands = 0
    total = 0.0
    while found < wanted:
        s = deal(game, has_learnt)
        path = [(s.copy(), moves[:0].copy()) for _ in range(0)]
        while not s[OVER]:
            count = options(s, net, moves, values, hidden)
            if not count:
                finish(s, -1)
                break
            order = np.argsort(-values[:count])
            if s[SEAT] == 0:
                if count > BRANCHES:
                    order[BRANCHES - 1] = order[np.random.randint(BRANCHES - 1, count)]
                path.append((s.copy(), moves[order[:BRANCHES]]))
            make(s, moves[order[0]])
        later = play_out(s, net, moves, values, hidden)
        total, hands = total + later, hands + 1
        for before, tried in path:
            if len(tried) < 2 or found == wanted:
                continue
            scene = scene_of(before)
            for n in range(len(tried)):
                for place, value in enumerate(row_of(scene, tried[n])):
                    rows[found, n, place] = value
                ends[found, n], heed[found, n] = tried[n, END], 0.4 if n == BRANCHES - 1 else 1
                points[found, n] = later
                if n:  # The first is the move that was played.
                    branch = before.copy()
                    make(branch, tried[n])
                    points[found, n] = play_out(branch, net, moves, values, hidden)
            found += 1
    return rows, ends, points, heed, total / hands
