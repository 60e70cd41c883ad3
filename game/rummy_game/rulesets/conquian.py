from rummy_game.cards import packs
from rummy_game.moves.offering import PLAY_FROM_AN_OFFER
from rummy_game.rules import Rules, Ruleset
from rummy_game.rules.finish import Finish
from rummy_game.rules.melding import Melding
from rummy_game.rules.options import Chosen, hands, target
from rummy_game.rules.scoring import PointAHand
from rummy_game.rules.stock import PlayOnWhilePossible

_RANKS = "A234567JQK"


def _rules(seats: int, options: Chosen) -> Rules:
    return Rules(
        pack=packs(1, ranks=_RANKS),
        hand_sizes=(10,),
        moves=PLAY_FROM_AN_OFFER,
        melding=Melding(ace_high=False, ranks=_RANKS, longest_run=8),
        empty_stock=PlayOnWhilePossible(),
        scoring=PointAHand(),
        finish=Finish(hands=options["hands"], target=options["target"]),
    )


CONQUIAN = Ruleset(
    id="conquian",
    revision=1,
    name="Conquian",
    summary=(
        "The ancestor of Rummy, with no eights, nines or tens. No card is drawn into the hand: "
        "meld the card on offer at once, rearranging your melds as you like, or let it go. "
        "The first to meld eleven cards wins the hand."
    ),
    seats=range(2, 3),
    options={"target": target(3), "hands": hands(None)},
    rules=_rules,
    place=11,
    presets={"First hand won": {"target": 1}},
)
