from rummy_game.moves.discarding import DiscardCard
from rummy_game.moves.drawing import DrawFromStock, TakeFreely
from rummy_game.moves.knocking import KnockAfterFirstTurn, KnockAnyTime
from rummy_game.rules import Rules, Ruleset
from rummy_game.rules.finish import Finish
from rummy_game.rules.melding import Melding
from rummy_game.rules.options import (
    Chosen,
    Switch,
    hands,
    target,
)
from rummy_game.rules.showdown import LowestCollects
from rummy_game.rules.stock import EmptyStock


def _rules(seats: int, options: Chosen) -> Rules:
    knock = KnockAfterFirstTurn() if options.get("first_round") else KnockAnyTime()
    return Rules(
        hand_sizes=({2: 10, 3: 7, 4: 7, 5: 6}[seats],),
        moves=(DrawFromStock(), TakeFreely(), knock, DiscardCard()),
        melding=Melding(ace_high=False),
        empty_stock=EmptyStock(),
        scoring=LowestCollects(gin_bonus=25, undercut_bonus=10),
        finish=Finish(hands=options["hands"], target=options["target"]),
    )


KNOCK = Ruleset(
    id="knock",
    revision=1,
    name="Knock Rummy",
    summary=(
        "Nothing is laid down. Knock in place of any discard, and the lowest count of unmelded "
        "cards collects the difference from everyone. A knocker who loses pays 10 more. "
        "The highest total wins."
    ),
    seats=range(2, 6),
    options={"hands": hands(5), "target": target(None)},
    rules=_rules,
    place=3,
    first_options=("hands",),
)

KNOCK_2 = KNOCK.extended(
    {"first_round": Switch("Nobody may knock in their first turn of a hand.", default=False)},
    presets={"A turn for everyone": {"first_round": True}},
)
