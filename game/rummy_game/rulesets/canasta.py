from rummy_game.cards import packs
from rummy_game.moves.building import BuildBooks, LayOffForTheSide, MeldForTheSide
from rummy_game.moves.dealers_duties import LayOutRedThrees
from rummy_game.moves.discarding import DiscardCard
from rummy_game.moves.drawing import DrawFromStock, DrawTwo
from rummy_game.moves.taking_the_pile import PassUnlessThePileFits, TakeThePile
from rummy_game.rules import Rules, Ruleset
from rummy_game.rules.book_scoring import BookScoring
from rummy_game.rules.books import RED_THREES, Needs, RankMelding
from rummy_game.rules.finish import Finish
from rummy_game.rules.options import Chosen, hands, target
from rummy_game.rules.stock import PlayOnWhilePossible
from rummy_game.rules.wilds import DEUCES, JOKERS
from rummy_game.table import Table


def _minimum(table: Table, seat: int) -> int:
    score = table.score_as_played(seat)
    return 15 if score < 0 else 50 if score < 1500 else 90 if score < 3000 else 120


def _rules(seats: int, options: Chosen) -> Rules:
    is_for_two = seats == 2
    return Rules(
        pack=packs(2, jokers=4),
        hand_sizes=(15 if is_for_two else 11,),
        has_partners=not is_for_two,
        covers=JOKERS | DEUCES | RED_THREES,
        duties=(LayOutRedThrees(),),
        moves=(
            DrawTwo() if is_for_two else DrawFromStock(),
            TakeThePile(),
            PassUnlessThePileFits(),
            BuildBooks(_minimum, Needs(books=2 if is_for_two else 1), book="canasta"),
            MeldForTheSide(),
            LayOffForTheSide(),
            DiscardCard(),
        ),
        melding=RankMelding(),
        empty_stock=PlayOnWhilePossible(),
        scoring=BookScoring(doubles_four_threes=True, doubles_going_out_concealed=True),
        finish=Finish(hands=options["hands"], target=options["target"]),
    )


CANASTA = Ruleset(
    id="canasta",
    revision=1,
    name="Canasta",
    summary=(
        "Two sides build melds of one rank, with jokers and twos wild, and fight for the whole "
        "discard pile. Seven cards make a canasta, which earns a bonus and lets you go out. Four "
        "play as partners, or two alone."
    ),
    seats=range(2, 5, 2),
    options={"target": target(5000), "hands": hands(None)},
    rules=_rules,
    place=9,
)
