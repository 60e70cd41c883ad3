from rummy_game.cards import packs
from rummy_game.moves.declaring import DeclareAllGrouped, WildByCut
from rummy_game.moves.discarding import DiscardCard
from rummy_game.moves.drawing import DrawFromStock, TakeUnlessWild
from rummy_game.moves.dropping import DropOut
from rummy_game.rules import Rules, Ruleset
from rummy_game.rules.finish import Finish
from rummy_game.rules.least_count import LeastCount
from rummy_game.rules.melding import Melding
from rummy_game.rules.options import REJOINS, Chosen, eliminating_target, hands, points
from rummy_game.rules.stock import EmptyStock
from rummy_game.rules.wilds import JOKERS


def _rules(seats: int, options: Chosen) -> Rules:
    drop = DropOut(first=options["first_drop"], middle=options["middle_drop"])
    return Rules(
        pack=packs(2, jokers=2),
        hand_sizes=(13,),
        twist=WildByCut(),
        moves=(DrawFromStock(), TakeUnlessWild(), drop, DeclareAllGrouped(), DiscardCard()),
        melding=Melding(ace_high=True, wilds=JOKERS),
        empty_stock=EmptyStock(reshuffles=2),
        scoring=LeastCount(ace=10, joker=0, wilds=JOKERS, most=80, least=2),
        finish=Finish(
            hands=options["hands"],
            target=options["target"],
            lowest_wins=True,
            eliminates=True,
            rejoins=options.get("rejoins", 0),
        ),
    )


INDIAN = Ruleset(
    id="indian",
    revision=1,
    name="Indian Rummy",
    summary=(
        "Thirteen cards, with jokers and the rank of a cut card wild. Declare when all are in "
        "groups, with two runs of which one is pure. The others pay for their loose cards, or "
        "drop early for less. A high total puts you out, and the last player left wins."
    ),
    seats=range(2, 7),
    options={
        "target": eliminating_target(101),
        "hands": hands(None),
        "first_drop": points("For leaving a hand before one's first draw.", 20),
        "middle_drop": points("For leaving it later.", 40),
    },
    rules=_rules,
    place=7,
)

INDIAN_2 = INDIAN.extended(
    {"rejoins": REJOINS},
    presets={
        "101 pool with a rejoin": {"rejoins": 1},
        "201 pool": {"target": 201, "first_drop": 25, "middle_drop": 50},
        "Two deals": {"target": None, "hands": 2},
        "Three deals": {"target": None, "hands": 3},
        "Six deals": {"target": None, "hands": 6},
    },
)
