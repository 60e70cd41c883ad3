from rummy_game.cards import packs
from rummy_game.moves.building import BuildBooks, LayOffForTheSide, MeldForTheSide
from rummy_game.moves.dealers_duties import LayOutRedThrees, PickUpFoot
from rummy_game.moves.discarding import DiscardCard
from rummy_game.moves.drawing import DrawTwo
from rummy_game.moves.taking_the_pile import TakeThePile
from rummy_game.rules import Rules, Ruleset
from rummy_game.rules.book_scoring import BookScoring
from rummy_game.rules.books import RED_THREES, Needs, RankMelding
from rummy_game.rules.finish import Finish
from rummy_game.rules.options import Chosen, Number, hands, target
from rummy_game.rules.stock import EmptyStock
from rummy_game.rules.wilds import DEUCES, JOKERS
from rummy_game.table import Table


def _minimum(table: Table, seat: int) -> int:
    return (50, 90, 120, 150)[min(table.hand_as_played, 4) - 1]


def _rules(seats: int, options: Chosen) -> Rules:
    clean, dirty = options["clean_books"], options["dirty_books"]
    return Rules(
        pack=packs(5, jokers=10),
        hand_sizes=(11,),
        has_partners=True,
        covers=JOKERS | DEUCES | RED_THREES,
        duties=(LayOutRedThrees(), PickUpFoot(11)),
        moves=(
            DrawTwo(),
            TakeThePile(most=7, is_always_frozen=True),
            BuildBooks(_minimum, Needs(clean=clean, dirty=dirty)),
            MeldForTheSide(),
            LayOffForTheSide(),
            DiscardCard(),
        ),
        melding=RankMelding(closes_books=True, naturals_a_wild=2, melds_black_threes=False),
        empty_stock=EmptyStock(never_drawn=1),
        scoring=BookScoring(),
        finish=Finish(hands=options["hands"], target=options["target"]),
    )


HAND_AND_FOOT = Ruleset(
    id="hand_and_foot",
    revision=1,
    name="Hand and Foot",
    summary=(
        "Canasta with five packs, for two pairs of partners. Play out your hand, then pick up your "
        "foot and play that too. Seven of a rank close a book, and a side needs both clean and "
        "dirty ones to go out."
    ),
    seats=range(4, 5),
    options={
        "hands": hands(4),
        "target": target(None),
        "clean_books": Number("Books with no wild card that going out needs.", 2, 0, 5, "books"),
        "dirty_books": Number("Books with a wild card that going out needs.", 2, 0, 5, "books"),
    },
    rules=_rules,
    place=10,
)
