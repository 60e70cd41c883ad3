from rummy_game.cards import packs
from rummy_game.moves.discarding import DiscardCard
from rummy_game.moves.drawing import DrawFromStock
from rummy_game.moves.first_meld import after_a_first_meld
from rummy_game.rules import Rules, Ruleset
from rummy_game.rules.finish import Finish
from rummy_game.rules.melding import Melding
from rummy_game.rules.options import REJOINS, Chosen, eliminating_target, hands, points
from rummy_game.rules.scoring import Penalties
from rummy_game.rules.stock import EmptyStock
from rummy_game.rules.wilds import JOKERS


def _rules(seats: int, options: Chosen) -> Rules:
    return Rules(
        pack=packs(2, jokers=2),
        hand_sizes=(13,),
        moves=(DrawFromStock(), *after_a_first_meld(options["first_meld"]), DiscardCard()),
        melding=Melding(ace_high=True, ace_low=False, wilds=JOKERS),
        empty_stock=EmptyStock(reshuffles=2),
        scoring=Penalties(ace=11, joker=15),
        finish=Finish(
            hands=options["hands"],
            target=options["target"],
            lowest_wins=True,
            eliminates=True,
            rejoins=options.get("rejoins", 0),
        ),
    )


KALOOKI = Ruleset(
    id="kalooki",
    revision=1,
    name="Kalooki",
    summary=(
        "The British game, not the Jamaican one: thirteen cards, wild jokers and high aces. Go "
        "down with melds worth 40, then meld and lay off until you discard your last card. The "
        "others add up what they hold. A high total puts you out, and the last player left wins."
    ),
    seats=range(2, 6),
    options={
        "target": eliminating_target(151),
        "hands": hands(None),
        "first_meld": points(
            "The least that one's first melds must be worth together.", 40, most=100
        ),
    },
    rules=_rules,
    place=8,
)

KALOOKI_2 = KALOOKI.extended(
    {"rejoins": REJOINS},
    presets={"With two rejoins": {"rejoins": 2}, "First meld of 51": {"first_meld": 51}},
)
