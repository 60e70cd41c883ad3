from rummy_game.moves.discarding import DiscardCard
from rummy_game.moves.drawing import DrawFromStock, TakeFreely
from rummy_game.moves.knocking import KnockWithin, LimitByUpcard
from rummy_game.moves.passing import PassOnUpcard
from rummy_game.rules import Rules, Ruleset
from rummy_game.rules.finish import Finish
from rummy_game.rules.melding import Melding
from rummy_game.rules.options import (
    Chosen,
    Number,
    Switch,
    hands,
    points,
    target,
)
from rummy_game.rules.showdown import GinScoring
from rummy_game.rules.stock import EmptyStock


def _rules(seats: int, options: Chosen) -> Rules:
    knock = KnockWithin(options["knock_limit"])
    return Rules(
        hand_sizes=(10,),
        moves=(DrawFromStock(), PassOnUpcard(), TakeFreely(), knock, DiscardCard()),
        melding=Melding(ace_high=False),
        empty_stock=EmptyStock(never_drawn=2),
        scoring=GinScoring(
            gin_bonus=options["gin_bonus"],
            undercut_bonus=options["undercut_bonus"],
            big_gin_bonus=options.get("big_gin_bonus"),
        ),
        finish=Finish(
            hands=options["hands"],
            target=options["target"],
            box_bonus=options["box_bonus"],
            game_bonus=options["game_bonus"],
        ),
        twist=LimitByUpcard() if options["oklahoma"] else None,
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
        "target": target(100),
        "hands": hands(None),
        "knock_limit": points("The most deadwood with which one may knock.", 10, most=100),
        "oklahoma": Switch(
            "The upcard's value is the limit for knocking, and an ace allows only gin. "
            "A spade counts double.",
            default=False,
        ),
        "gin_bonus": points("For a knock with no deadwood.", 25),
        "undercut_bonus": points("For a defender who is as low as the knocker.", 25),
        "box_bonus": points("Added at the end, for each hand won.", 0),
        "game_bonus": points("Added for the winner, and doubled if the loser won no hand.", 0),
    },
    rules=_rules,
    place=6,
    first_options=("knock_limit", "target"),
)

GIN_2 = GIN.extended(
    {
        "big_gin_bonus": Number(
            "For a knock with all eleven cards in melds, in place of the bonus for gin.",
            default=None,
            minimum=0,
            maximum=1000,
            if_null="No Big Gin",
        )
    },
    presets={
        "Oklahoma": {"oklahoma": True, "target": 150},
        "With Big Gin": {"big_gin_bonus": 31},
        "With box and game bonuses": {"box_bonus": 25, "game_bonus": 100},
        "Gin or nothing": {"knock_limit": 0},
    },
)
