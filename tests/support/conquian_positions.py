"""A position in Conquian, set up in the words of the rules."""

from random import Random

from msgspec.structs import replace

from rummy_game.cards import without
from rummy_game.events import Practice, turn_of
from rummy_game.table import Credit
from tests.support.tables import Table, cards

FORTY = tuple(rank + suit for suit in "CDHS" for rank in "A234567JQK")


def conquian(holding="", *, ours=(), theirs=(), other="", offer="", phase="draw", **more):
    """Seat 0 is to act. Spare cards bring each seat up to ten, and make the stock if it is unnamed.

    In `play` seat 0 has used a card, and so has eleven.
    """
    stock = more.pop("stock", None)
    table = Table("conquian", options=more, practice=Practice(dealer=1, decks=()))
    spare = list(
        without(FORTY, cards(" ".join([holding, other, offer, stock or "", *ours, *theirs])))
    )
    Random(0).shuffle(spare)

    def filled(hand, melds, size):
        lacking = size - len(cards(" ".join([hand, *melds])))
        assert lacking >= 0
        return (*cards(hand), *(spare.pop() for _ in range(lacking)))

    hands = filled(holding, ours, 10 + (phase == "play")), filled(other, theirs, 10)
    stock = tuple(spare) if stock is None else cards(stock)
    laid = [(seat, cards(x)) for seat, melds in enumerate((ours, theirs)) for x in melds]
    melding, seats = table.view().rules.melding, zip(table.table.seats, hands, strict=True)
    return table.change(
        hidden=replace(table.state.hidden, hands=hands, stock=stock),
        seats=tuple(replace(seat, card_count=len(hand)) for seat, hand in seats),
        discard_pile=cards(offer),
        now=turn_of(0, phase),
        stock_count=len(stock),
        melds=tuple(melding.arrange(meld, n) for n, (_, meld) in enumerate(laid, 1)),
        credits=tuple(Credit(seat, (seat,) * len(meld)) for seat, meld in laid),
    )


def dense_position(seed):
    """Both seats' cards come from a few suits and ranks, so that they meld in many ways."""
    rng = Random(seed)
    suits, ranks = rng.choice([(1, 10), (2, 7), (3, 5), (4, 4), (4, 3), (4, 10)])
    start = rng.randrange(11 - ranks)
    near = [x + y for x in "A234567JQK"[start : start + ranks] for y in rng.sample("CDHS", 4)]
    kept = rng.sample("CDHS", suits)
    order = rng.sample(FORTY, 40)
    order.sort(key=lambda card: card not in near or card[1] not in kept)
    offer, *own = rng.sample(order[:11], 11)
    ours, holding = _some_melds(own, rng)
    theirs, _ = _some_melds(order[11:], rng, least=rng.choice([0, 10]))
    phase = rng.choice(["draw", "turned"])
    return conquian(" ".join(holding), ours=ours, theirs=theirs, offer=offer, phase=phase)


def _some_melds(pool, rng, least=0):
    """Melds of ten cards at most, and the cards that are left."""
    melding, melds, room = Table("conquian").view().rules.melding, [], 10
    while (10 - room < least or rng.random() < 0.7) and (
        fitting := [x for x in melding.melds_in(pool) if len(x) <= room]
    ):
        meld = rng.choice(sorted(fitting))
        melds, pool, room = [*melds, " ".join(meld)], without(pool, meld), room - len(meld)
    return melds, pool


def stacked_conquian(first, second, then=""):
    """A value for `practice`. Seat 0 holds `first`, and plays first."""
    dealt = [card for each in zip(cards(first), cards(second), strict=True) for card in each]
    return {"dealer": 1, "decks": [[*dealt, *cards(then)]]}
