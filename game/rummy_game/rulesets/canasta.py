from rummy_game.cards import packs
from rummy_game.moves.asking import ASK_BEFORE_GOING_OUT
from rummy_game.moves.building import BuildBooks, LayOffForTheSide, MeldForTheSide
from rummy_game.moves.dealers_duties import LayOutRedThrees
from rummy_game.moves.discarding import DiscardCard
from rummy_game.moves.drawing import DrawFromStock, DrawTwo
from rummy_game.moves.taking_the_pile import PassUnlessThePileFits, TakeThePile
from rummy_game.rules import Rules, Ruleset
from rummy_game.rules.book_scoring import BookScoring
from rummy_game.rules.books import RED_THREES, Needs, RankMelding
from rummy_game.rules.finish import Finish
from rummy_game.rules.options import ASK_PARTNER, Chosen, Number, hands, target
from rummy_game.rules.stock import PlayOnWhilePossible
from rummy_game.rules.wilds import DEUCES, JOKERS
from rummy_game.table import Table


def _minimum(table: Table, seat: int) -> int:
    score = table.score_as_played(seat)
    return 15 if score < 0 else 50 if score < 1500 else 90 if score < 3000 else 120


def _rules(seats: int, options: Chosen) -> Rules:
    is_for_two = seats == 2
    needs = Needs(books=options.get("canastas") or (2 if is_for_two else 1))
    return Rules(
        pack=packs(2, jokers=4),
        hand_sizes=({2: 15, 3: 13, 4: 11}[seats],),
        has_partners=seats == 4,
        covers=JOKERS | DEUCES | RED_THREES,
        duties=(LayOutRedThrees(),),
        moves=(
            DrawTwo() if is_for_two else DrawFromStock(),
            TakeThePile(),
            PassUnlessThePileFits(),
            BuildBooks(_minimum, needs, book="canasta"),
            MeldForTheSide(),
            LayOffForTheSide(),
            DiscardCard(),
            *(ASK_BEFORE_GOING_OUT if options.get("ask_partner") else ()),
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
        "The classic game. Build melds of one rank, with jokers and twos wild, and fight for the "
        "whole discard pile. Seven cards make a canasta, which earns a bonus and lets you go out. "
        "Four play as partners, and fewer play alone."
    ),
    seats=range(2, 5, 2),
    options={"target": target(5000), "hands": hands(None)},
    rules=_rules,
    place=9,
)

CANASTA_2 = CANASTA.extended(
    {
        "canastas": Number(
            "Canastas that going out needs.", None, 1, 5, "canastas", "One, or two for two players"
        ),
        "ask_partner": ASK_PARTNER,
    },
    seats=range(2, 5),
    presets={"Ask your partner": {"ask_partner": True}, "Two canastas": {"canastas": 2}},
)
