from rummy_game.events import Options
from rummy_game.moves.discarding import DiscardCard
from rummy_game.moves.drawing import DrawFromStock, TakeFreely
from rummy_game.moves.knocking import KnockWithin
from rummy_game.moves.passing import PassOnUpcard
from rummy_game.rules import Rules, Ruleset
from rummy_game.rules.finish import Finish
from rummy_game.rules.melding import Melding
from rummy_game.rules.options import Number, target
from rummy_game.rules.showdown import GinScoring
from rummy_game.rules.stock import EmptyStock


def _rules(seats: int, options: Options) -> Rules:
    knock = KnockWithin(options["knock_limit"])
    return Rules(
        hand_sizes=(10,),
        moves=(DrawFromStock(), PassOnUpcard(), TakeFreely(), knock, DiscardCard()),
        melding=Melding(ace_high=False),
        empty_stock=EmptyStock(never_drawn=2),
        scoring=GinScoring(gin_bonus=25, undercut_bonus=25),
        finish=Finish(target=options["target"], turn_limit=300),
    )


GIN = Ruleset(
    id="gin",
    revision=1,
    name="Gin Rummy",
    summary=(
        "Nothing is laid down. Knock when your unmelded cards count 10 or less, and earn the "
        "difference. Gin, with none, earns 25 more, and so does a defender who is as low as the "
        "knocker after laying off. The highest score wins."
    ),
    seats=range(2, 3),
    options={
        "knock_limit": Number("The most deadwood with which one may knock.", 10, 0, 100),
        "target": target(100),
    },
    rules=_rules,
    place=6,
)
