from rummy_game.cards import packs
from rummy_game.events import Options
from rummy_game.moves.discarding import DiscardCard
from rummy_game.moves.drawing import DrawFromStock, TakeDeep
from rummy_game.moves.passing import PassToEndHand
from rummy_game.moves.tabling import LayMeld, LayOffCards
from rummy_game.rules import Rules, Ruleset
from rummy_game.rules.finish import Finish
from rummy_game.rules.melding import Melding
from rummy_game.rules.options import target
from rummy_game.rules.scoring import TabledLessHeld
from rummy_game.rules.stock import PlayOnWhilePossible


def _rules(seats: int, options: Options) -> Rules:
    return Rules(
        pack=packs(2 if seats >= 5 else 1),
        hand_sizes=(13 if seats == 2 else 7,),
        moves=(
            DrawFromStock(),
            PassToEndHand(),
            TakeDeep(),
            LayMeld(),
            LayOffCards(),
            DiscardCard(),
        ),
        melding=Melding(ace_high=True),
        empty_stock=PlayOnWhilePossible(),
        scoring=TabledLessHeld(ace=15),
        finish=Finish(target=options["target"], turn_limit=300),
    )


FIVE_HUNDRED = Ruleset(
    id="five_hundred",
    revision=1,
    name="Rummy 500",
    summary=(
        "You score the cards that you table, less those that you hold. You may take several "
        "discards if you play the deepest at once. An ace is worth 15, or 1 below a 2. "
        "The highest score wins."
    ),
    seats=range(2, 9),
    options={"target": target(500)},
    rules=_rules,
    place=4,
)
