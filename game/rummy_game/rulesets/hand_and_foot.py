from rummy_game.cards import packs
from rummy_game.moves.asking import ASK_BEFORE_GOING_OUT
from rummy_game.moves.building import BuildBooks, LayOffForTheSide, MeldForTheSide
from rummy_game.moves.dealers_duties import LayOutRedThrees, PickUpFoot
from rummy_game.moves.discarding import DiscardCard
from rummy_game.moves.drawing import DrawTwo
from rummy_game.moves.taking_the_pile import TakeThePile
from rummy_game.rules import Rules, Ruleset
from rummy_game.rules.book_scoring import BookScoring
from rummy_game.rules.books import RED_THREES, Needs, RankMelding
from rummy_game.rules.finish import Finish
from rummy_game.rules.options import ASK_PARTNER, Chosen, Number, Switch, hands, target
from rummy_game.rules.stock import EmptyStock
from rummy_game.rules.wilds import DEUCES, JOKERS
from rummy_game.table import Table


def _minimum(table: Table, seat: int) -> int:
    return (50, 90, 120, 150)[min(table.hand_as_played, 4) - 1]


def _rules(seats: int, options: Chosen) -> Rules:
    clean, dirty = options["clean_books"], options["dirty_books"]
    three_wilds = options.get("three_wilds", False)
    return Rules(
        pack=packs(seats + 1, jokers=2 * (seats + 1)),
        hand_sizes=(11,),
        has_partners=seats in (4, 6),
        covers=JOKERS | DEUCES | RED_THREES,
        duties=(LayOutRedThrees(), PickUpFoot(11)),
        moves=(
            DrawTwo(),
            TakeThePile(most=7, is_always_frozen=True),
            BuildBooks(_minimum, Needs(clean=clean, dirty=dirty)),
            MeldForTheSide(),
            LayOffForTheSide(),
            DiscardCard(),
            *(ASK_BEFORE_GOING_OUT if options.get("ask_partner") else ()),
        ),
        melding=RankMelding(
            closes_books=True,
            naturals_a_wild=0 if three_wilds else 2,
            naturals_outnumber=three_wilds,
            melds_black_threes=False,
        ),
        empty_stock=EmptyStock(never_drawn=1),
        scoring=BookScoring(),
        finish=Finish(hands=options["hands"], target=options["target"]),
    )


HAND_AND_FOOT = Ruleset(
    id="hand_and_foot",
    revision=1,
    name="Hand and Foot",
    summary=(
        "Canasta with one pack more than there are players. Play out your hand, then pick up your "
        "foot and play that too. Seven of a rank close a book, and a side needs both clean and "
        "dirty ones to go out. Four or six play as two sides, and others play alone."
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

HAND_AND_FOOT_2 = HAND_AND_FOOT.extended(
    {
        "three_wilds": Switch("A meld's natural cards need only outnumber its wild ones.", False),
        "ask_partner": ASK_PARTNER,
    },
    seats=range(2, 7),
    presets={
        "Ask your partner": {"ask_partner": True},
        "Short game": {"hands": 2, "clean_books": 1, "dirty_books": 1},
    },
)
