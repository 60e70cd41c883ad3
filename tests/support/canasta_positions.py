"""A position in a game of books, set up in the words of the rules."""

from random import Random

from msgspec.structs import replace

from rummy_game.cards import without
from rummy_game.events import Practice, turn_of
from rummy_game.rules.books import RED_THREES
from rummy_game.table import Credit
from tests.support.tables import Table, cards

KINGS = "KC KC KD KD KH KH KS"


def at_books(ruleset, holding, *, ours=(), theirs=(), pile="4C 5C", phase="draw", **more):
    """Seat 0 is to act. A side with melds is down, and a partner's melds are those of seat 2.

    Cards that are not named are spare ones, never red threes. Nobody has a foot unless it is named.
    """
    seats, scores = more.pop("seats", 4), more.pop("scores", (0, 0))
    others, feet = more.pop("others", ()), more.pop("feet", {})
    stock, threes = more.pop("stock", None), more.pop("threes", {})
    partners, hand = more.pop("partners", ()), more.pop("hand", 1)
    table = Table(ruleset, seats, options=more, practice=Practice(dealer=seats - 1, decks=()))
    rules, laid = table.view().rules, [(0, ours), (2, partners), (1, theirs)]
    melds = [(owner, cards(each)) for owner, texts in laid for each in texts]
    named = " ".join([holding, pile, stock or "", *others, *feet.values(), *threes.values()])
    spare = without(rules.pack, (*cards(named), *(x for _, meld in melds for x in meld)))
    spare = [card for card in spare if card not in RED_THREES]
    Random(0).shuffle(spare)
    hands = [cards(each) for each in (holding, *others)]
    hands += [(spare.pop(), spare.pop()) for _ in range(seats - len(hands))]
    stock = tuple(spare) if stock is None else cards(stock)
    feet = tuple(cards(feet.get(n, "")) for n in range(seats)) if rules.foot else ()

    def seated(number, seat):
        is_down = any(owner in table.table.side_of(number) for owner, _ in melds)
        own = [x for owner, meld in melds if owner == number for x in meld]
        return replace(
            seat,
            card_count=len(hands[number]),
            foot_count=len(feet[number]) if feet else 0,
            red_threes=cards(threes.get(number, "")),
            score=scores[number % 2],
            hand_points=sum(map(rules.scoring.value, own)),
            down_in_turn=0 if is_down else None,
            first_tabled_in_turn=0 if own else None,
        )

    return table.change(
        hidden=replace(table.state.hidden, hands=tuple(hands), stock=stock, feet=feet),
        seats=tuple(seated(*each) for each in enumerate(table.table.seats)),
        hand=hand,
        hands_finished=hand - 1,
        discard_pile=cards(pile),
        now=turn_of(0, phase),
        turns_finished=8,
        stock_count=len(stock),
        melds=tuple(rules.melding.arrange(meld, n) for n, (_, meld) in enumerate(melds, 1)),
        credits=tuple(Credit(owner, (owner,) * len(meld)) for owner, meld in melds),
    )


def stacked_books(ruleset, *hands, then="", feet=()):
    """A new game in which seat 0 plays first. Short hands are filled up with spare cards."""
    rules = Table(ruleset, len(hands)).view().rules
    named = cards(" ".join([*hands, *feet, then]))
    spare = [x for x in without(rules.pack, named) if x[0] not in "23J"]

    def singly(texts, size):
        full = [(*cards(x), *(spare.pop() for _ in range(size - len(cards(x))))) for x in texts]
        return [card for each in zip(*full, strict=True) for card in each]

    deck = singly(hands, rules.hand_size(1)) + singly(feet or [""] * len(hands), rules.foot)
    return {"dealer": len(hands) - 1, "decks": [[*deck, *cards(then)]]}


def dealt_books(ruleset, *hands, **more):
    practice = stacked_books(ruleset, *hands, **more)
    decks = tuple(map(tuple, practice["decks"]))
    return Table(ruleset, len(hands), practice=Practice(dealer=practice["dealer"], decks=decks))
