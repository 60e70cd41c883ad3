from rummy_game.cards import packs
from rummy_game.moves.discarding import DiscardCard
from rummy_game.moves.drawing import DrawFromStock, TakeFreely
from rummy_game.moves.tabling import LayMeld, LayOffCards
from rummy_game.rules import Rules, Ruleset
from rummy_game.rules.finish import Finish
from rummy_game.rules.melding import Melding
from rummy_game.rules.options import (
    ROUND_THE_CORNER,
    Chosen,
    Switch,
    hands,
    jokers,
    target,
)
from rummy_game.rules.scoring import Penalties
from rummy_game.rules.stock import EmptyStock
from rummy_game.rules.wilds import DEUCES, JOKERS, NO_WILDS


def _rules(seats: int, options: Chosen) -> Rules:
    deuces = DEUCES if options["wild_deuces"] else NO_WILDS
    wilds = deuces | (JOKERS if options["jokers"] else NO_WILDS)
    return Rules(
        pack=packs(1, jokers=options["jokers"]),
        hand_sizes=({2: 10, 3: 7, 4: 7, 5: 6, 6: 6}[seats],),
        moves=(DrawFromStock(), TakeFreely(), LayMeld(), LayOffCards(), DiscardCard()),
        melding=Melding(options["ace_high"], wilds, round_the_corner=options["round_the_corner"]),
        empty_stock=EmptyStock(reshuffles=2),
        scoring=Penalties(joker=15, wilds=deuces, rummy_bonus=options["rummy_bonus"]),
        finish=Finish(hands=options["hands"], target=options["target"], lowest_wins=True),
    )


BASIC = Ruleset(
    id="basic",
    revision=1,
    name="Basic Rummy",
    summary=(
        "Be the first to meld, lay off or discard all your cards: everyone else adds up what they "
        "hold. The top discard may always be taken. Aces are low. The lowest total wins."
    ),
    seats=range(2, 7),
    options={
        "hands": hands(5),
        "target": target(None),
        "ace_high": Switch("An ace may also follow the king in a run.", default=False),
        "round_the_corner": ROUND_THE_CORNER,
        "jokers": jokers(most=2),
        "wild_deuces": Switch("Twos are wild, and worth 15.", default=False),
        "rummy_bonus": Switch(
            "Going out in the turn of one's first play doubles the others' points.", default=False
        ),
    },
    rules=_rules,
    place=2,
    first_options=("hands", "ace_high"),
    presets={
        "With jokers": {"jokers": 2},
        "Deuces wild": {"wild_deuces": True},
        "Round the corner": {"round_the_corner": True},
    },
)
