from rummy_game.moves.discarding import DiscardCard
from rummy_game.moves.drawing import DrawFromStock, TakeToPlay
from rummy_game.moves.tabling import LayMeld, LayOffCards
from rummy_game.rules import Rules, Ruleset
from rummy_game.rules.finish import Finish
from rummy_game.rules.melding import Melding
from rummy_game.rules.options import (
    Chosen,
    Switch,
    hands,
    target,
)
from rummy_game.rules.scoring import EarnAndCollect
from rummy_game.rules.stock import PlayOnWhilePossible


def _rules(seats: int, options: Chosen) -> Rules:
    take = TakeToPlay(for_lay_off=options["take_for_lay_off"])
    floor = options["target"] and -options["target"]
    return Rules(
        hand_sizes=(7,),
        moves=(DrawFromStock(), take, LayMeld(), LayOffCards(), DiscardCard()),
        melding=Melding(ace_high=True),
        empty_stock=PlayOnWhilePossible(),
        scoring=EarnAndCollect(),
        finish=Finish(hands=options["hands"], target=options["target"], floor=floor),
    )


STRAIGHT = Ruleset(
    id="straight",
    revision=1,
    name="Straight Rummy",
    summary=(
        "Every card that you meld or lay off earns its value, and going out collects the cards "
        "that the others hold. The top discard may be taken only to be played at once. "
        "Aces are high or low. The highest score wins."
    ),
    seats=range(4, 5),
    options={
        "target": target(500, "The game ends at this score, or at its negative."),
        "hands": hands(None),
        "take_for_lay_off": Switch("The top discard may be taken for a lay-off.", default=True),
    },
    rules=_rules,
    place=1,
    first_options=("target", "take_for_lay_off"),
    presets={"Short game": {"target": 150}},
)
