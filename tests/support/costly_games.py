"""Games that are cheap to reach and costly to think about, played on the pure engine."""

from rummy_game.commands import Buy, Discard, DrawStock, Pass, Resign
from rummy_game.events import Practice
from rummy_proof import times
from tests.support.signing import Dealt
from tests.support.tables import cards

LONG_SUIT = cards("2H 3H 3H 4H 4H 5H 6H 7H 7H 9H 9H TH QH KH AH JK JK JK JK")


def long_suit(people, hand=1, held=LONG_SUIT, number=0):
    """Five people at `contract`. In that hand one has bought up `held`, and is now to play."""

    game = f"c{hand}{number:014}"

    def play(decks):
        practice = Practice(dealer=4, decks=decks)
        dealt = _seated(
            "contract", people, game, practice=practice, options={"buys": None}, hints=True
        )
        dealt.play(until=lambda now: now.table.hand == hand)
        return dealt, _buy_up(dealt, len(held))

    pack = tuple(_seated("contract", people, game).view().rules.pack)
    earlier = tuple(pack[n::2] + pack[1 - n :: 2] for n in (0, 1) * 3)[: hand - 1]
    # A first pass, on a deck of any order, shows which of its cards the buyer gets.
    _, places = play((*earlier, pack))
    rest, wanted = list(pack), iter(held)
    for card in held:
        rest.remove(card)
    deck = tuple(next(wanted) if n in places else rest.pop() for n in range(len(pack)))
    return play((*earlier, deck))[0]


def _buy_up(dealt, count):
    """Each seat throws what it drew, and the first to play buys. Returns the places in the deck
    of the buyer's cards."""
    buyer, size, drawn = dealt.to_act, len(dealt.view().cards), None
    places, pack = {5 * n for n in range(size)}, len(dealt.view().rules.pack)
    while True:
        seat, phase, top = dealt.to_act, dealt.table.now.phase, pack - dealt.table.stock_count
        if phase == "play":
            if seat == buyer and len(places) + 1 == count:
                return {*places, drawn}
            dealt.move(seat, Discard(dealt.records[-1].private.card))
        elif phase == "buy" and seat == buyer and drawn and len(places) + 2 < count:
            places |= {drawn, top}
            dealt.move(seat, Buy())
        elif phase == "buy":
            dealt.move(seat, Pass())
        else:
            dealt.move(seat, DrawStock())
        if dealt.table.now.phase == "play" and phase != "play":
            drawn = pack - dealt.table.stock_count - 1


def left_to_hard_bots(person, target, number=0):
    """`indian`, in which the one person resigned at once. Its audit runs every bot again."""
    dealt = _seated(
        "indian", [person], f"d{number:015}", bots=["hard"] * 2, options={"target": target}
    )
    return dealt.move(0, Resign()).play()


def _seated(ruleset, people, game, **asked):
    dealt = Dealt(ruleset, "p" * len(people), game=game, turn_seconds=None, **asked)
    dealt.names, dealt.now = people, times.now()
    return dealt.start()
