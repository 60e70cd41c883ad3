"""The fewest cards that a turn can leave, by trying everything. It shares no code with the search:
it only asks `arrange`, `extend` and `make` whether something is allowed."""

from contextlib import suppress
from functools import cache
from itertools import combinations, permutations, product

from rummy_game import commands
from rummy_game.cards import JOKER, in_order, without
from rummy_game.moves.first_meld import MeetMinimum
from rummy_game.moves.going_down import MeetContract
from rummy_refusals import Refusal


def fewest_left(view):
    rules, table = view.rules, view.table
    if first_meld := rules.move(MeetMinimum):
        return fewest_left_keeping_one(view, first_meld.minimum)
    if (going_down := rules.move(MeetContract)) and not view.own.is_down:
        return min(map(len, left_by_going_down(view, going_down)), default=len(view.cards))
    is_settled = not going_down or view.own.down_in_turn != table.turns_finished

    @cache
    def fewest(cards, melds):
        options = [len(cards)]
        for group in groups_in(cards) if rules.allows(commands.Meld) else ():
            for meld in arranged(rules.melding, group):
                options.append(
                    fewest(without(cards, group), tuple(sorted((*melds, meld), key=repr)))
                )
        for (n, meld), card in product(enumerate(melds), set(cards) if is_settled else ()):
            for grown, gained in changed(rules, meld, card):
                held = in_order(without(cards, [card]) + gained)
                options.append(fewest(held, (*melds[:n], grown, *melds[n + 1 :])))
        return min(options)

    return fewest(view.cards, table.melds)


def fewest_left_keeping_one(view, minimum, using=None):
    """None if the seat cannot go down `using` that card."""
    melding, value = view.rules.melding, view.rules.scoring.value

    def new_melds(cards, melds):
        for group in groups_in(cards):
            for meld in arranged(melding, group) if len(group) < len(cards) else ():
                yield without(cards, group), tuple(sorted((*melds, meld), key=repr)), meld

    def plays(cards, melds):
        yield from (each[:2] for each in new_melds(cards, melds))
        for (n, meld), size in product(enumerate(melds), range(1, min(len(cards), 4))):
            for group, end in product(set(combinations(cards, size)), (None, "low", "high")):
                with suppress(Refusal):
                    grown = melding.extend(meld, group, end)[0]
                    yield without(cards, group), (*melds[:n], grown, *melds[n + 1 :])

    def swaps(cards, melds):
        for (n, meld), size in product(enumerate(melds), (1, 2)):
            is_in_order = size == 1 if meld.kind == "run" else (size, len(meld.cards)) == (2, 3)
            for given in set(combinations(cards, size)) if is_in_order else ():
                places = zip(meld.cards, meld.stands_for, strict=True)
                run = tuple(due if due in given else card for card, due in places)
                alike = in_order({*meld.cards, *given} - {JOKER})
                if meld.kind == "run" and run != meld.cards:
                    freed = type(meld)(meld.id, "run", run, meld.stands_for)
                elif JOKER in meld.cards and len(alike) == 4 and len({x[0] for x in alike}) == 1:
                    freed = type(meld)(meld.id, "set", alike, alike)
                else:
                    continue
                held = (*without(cards, given), JOKER)
                for left, table in plays(held, (*melds[:n], freed, *melds[n + 1 :])):
                    if left.count(JOKER) < held.count(JOKER):
                        yield left, table

    @cache
    def once_down(cards, melds):
        further = (*plays(cards, melds), *swaps(cards, melds))
        return min([len(cards), *(once_down(*each) for each in further)])

    @cache
    def going_down(cards, melds, points, owed):
        found = {once_down(cards, melds)} if points >= max(minimum, 1) and not owed else set()
        for left, table, meld in () if found else new_melds(cards, melds):
            worth = sum(value(due[0] + "S") for due in meld.stands_for)
            found |= going_down(left, table, points + worth, None if owed in meld.cards else owed)
        return found

    if view.own.is_down:
        return once_down(view.cards, view.table.melds)
    found = going_down(view.cards, view.table.melds, 0, using)
    return min(found, default=None if using else len(view.cards))


def groups_in(cards):
    """Every choice of three or more that is all of one rank or all of one suit, wilds aside."""
    alike = {
        in_order(x for x in cards if x[0] in "2" or x == JOKER or x[part] == card[part])
        for card in cards
        for part in (0, 1)
    }
    return {
        group
        for pool in alike
        for size in range(3, len(pool) + 1)
        for group in combinations(pool, size)
    }


@cache
def arranged(melding, group):
    wild = [card for card in group if card in melding.wilds]
    naturals = [card for card in group if card not in melding.wilds]
    found = set()
    for low in (naturals, sorted(naturals, key=lambda card: card[0] == "A")):
        for places, order in product(
            combinations(range(len(group)), len(wild)), set(permutations(wild))
        ):
            wilds, rest = iter(order), iter(low)
            with suppress(Refusal):
                found.add(
                    melding.arrange(
                        tuple(next(wilds if n in places else rest) for n in range(len(group)))
                    )
                )
    return found


def changed(rules, meld, card):
    for end in (None, "low", "high") if rules.allows(commands.LayOff) else ():
        with suppress(Refusal):
            yield rules.melding.extend(meld, (card,), end)[0], ()
    for place, pair in enumerate(zip(meld.cards, meld.stands_for, strict=True)):
        if rules.allows(commands.SwapJoker) and pair == (JOKER, card):
            cards = (*meld.cards[:place], card, *meld.cards[place + 1 :])
            yield type(meld)(meld.id, meld.kind, cards, meld.stands_for), (JOKER,)


def left_by_going_down(view, move):
    contract, melding = move.contract(view.table), view.rules.melding
    melds = [x for group in sorted(groups_in(view.cards)) for x in arranged(melding, group)]

    def choices(cards, kinds, chosen):
        if not kinds:
            with suppress(Refusal):
                move.make(view, commands.GoDown(chosen), "player")
                yield cards
        for meld in melds if kinds else ():
            if meld.kind == kinds[0] and all(
                meld.cards.count(x) <= cards.count(x) for x in meld.cards
            ):
                yield from choices(without(cards, meld.cards), kinds[1:], (*chosen, meld.cards))

    return choices(view.cards, ["run"] * contract.runs + ["set"] * contract.sets, ())
