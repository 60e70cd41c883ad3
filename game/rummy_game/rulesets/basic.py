from rummy_game.events import Options
from rummy_game.moves.discarding import DiscardCard
from rummy_game.moves.drawing import DrawFromStock, TakeFreely
from rummy_game.moves.tabling import LayMeld, LayOffCards
from rummy_game.rules import Rules, Ruleset
from rummy_game.rules.finish import Finish
from rummy_game.rules.melding import Melding
from rummy_game.rules.options import HANDS, Switch
from rummy_game.rules.scoring import Penalties
from rummy_game.rules.stock import EmptyStock


def _rules(seats: int, options: Options) -> Rules:
    return Rules(
        hand_sizes=({2: 10, 3: 7, 4: 7, 5: 6, 6: 6}[seats],),
        moves=(DrawFromStock(), TakeFreely(), LayMeld(), LayOffCards(), DiscardCard()),
        melding=Melding(ace_high=bool(options["ace_high"])),
        empty_stock=EmptyStock(reshuffles=2),
        scoring=Penalties(),
        finish=Finish(hands=options["hands"], lowest_wins=True, turn_limit=300),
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
        "hands": HANDS,
        "ace_high": Switch("An ace may also follow the king in a run.", default=False),
    },
    rules=_rules,
    place=2,
)
