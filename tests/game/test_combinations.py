"""Rulesets drawn from all the parts. Each is refused with its reason, or is a whole game."""

from dataclasses import dataclass, replace
from random import Random

import pytest

import rummy_bots
from rummy_bots import hard
from rummy_game import lobby
from rummy_game.cards import JOKER, PACK, RANKS, packs
from rummy_game.commands import Buy, Discard, DrawStock, Pass
from rummy_game.moves.asking import ASK_BEFORE_GOING_OUT
from rummy_game.moves.building import BuildBooks, LayOffForTheSide, MeldForTheSide
from rummy_game.moves.buying import draw_after_buying
from rummy_game.moves.dealers_duties import LayOutRedThrees, PickUpFoot
from rummy_game.moves.declaring import DeclareAllGrouped, WildByCut
from rummy_game.moves.discarding import DiscardCard
from rummy_game.moves.drawing import (
    DrawFromStock,
    DrawTwo,
    TakeDeep,
    TakeFreely,
    TakeToPlay,
    TakeUnlessWild,
)
from rummy_game.moves.dropping import DropOut
from rummy_game.moves.first_meld import after_a_first_meld
from rummy_game.moves.going_down import LayOffOnceDown, MeetContract, SwapForJoker
from rummy_game.moves.knocking import KnockAfterFirstTurn, KnockAnyTime, KnockWithin, LimitByUpcard
from rummy_game.moves.offering import PLAY_FROM_AN_OFFER
from rummy_game.moves.passing import PassOnUpcard, PassToEndHand
from rummy_game.moves.tabling import LayMeld, LayOffCards
from rummy_game.moves.taking_the_pile import PassUnlessThePileFits, TakeThePile
from rummy_game.rules import Rules, Ruleset, Unplayable
from rummy_game.rules.book_scoring import BookScoring
from rummy_game.rules.books import Needs, RankMelding
from rummy_game.rules.contracts import Contract
from rummy_game.rules.finish import Finish
from rummy_game.rules.least_count import LeastCount
from rummy_game.rules.melding import Melding
from rummy_game.rules.options import Switch
from rummy_game.rules.scoring import (
    EarnAndCollect,
    Penalties,
    PointAHand,
    Scoring,
    TabledLessHeld,
    Tally,
)
from rummy_game.rules.showdown import GinScoring, LowestCollects
from rummy_game.rules.stock import EmptyStock, PlayOnWhilePossible
from rummy_game.rules.wilds import DEUCES, JOKERS
from rummy_game.rulesets import RULESETS, rules_of
from rummy_game.shuffle import Secret
from rummy_game.view import view_of
from rummy_proof.audit import audit
from rummy_proof.chain.export import read_export
from rummy_proof.views import review
from rummy_refusals import Refusal
from tests.support.exports import KEY, export_of
from tests.support.invariants import assert_every_card_exists_once, assert_legal_is_exact
from tests.support.rulesets import added_tables, registered
from tests.support.tables import Table

SEEDS = range(160)
MORE = [pytest.param(seed, marks=pytest.mark.slow) for seed in range(160, 1000)]


@dataclass(frozen=True)
class ACardAPoint(Scoring):
    """A scoring of which the bots have never heard."""

    def at_the_end(self, table, hands):
        return (Tally(seat, 1, "held", x) for seat, cards in enumerate(hands) for x in cards)


def draw_rules(seed):
    """Left to chance nearly all would be refused, so a part mostly suits those drawn before it."""
    rng = Random(seed)
    if seed % 16 == 1:
        return with_the_parts_of_books(rng)
    if seed % 16 == 9:
        return with_a_card_on_offer(rng)
    if seed % 4 == 3:
        return with_the_parts_of_large_hands(rng, *draw_rules(seed - 1))

    def pick(suiting, others=()):
        return rng.choice([*suiting, *others] if rng.random() < 0.07 else suiting)

    def some(*parts, suit=True):
        return [part for part in parts if pick([True, True, False] if suit else [False], [True])]

    family = rng.choice(["melds", "melds", "contracts", "knocks"])
    knocks, seats = family == "knocks", rng.choice([2, 2, 3, 4, 6])
    every_wild = [frozenset(), JOKERS, DEUCES, JOKERS | DEUCES]
    wilds = pick([frozenset()] if knocks else every_wild, every_wild)
    pack = packs(
        pick([1] if knocks else [1, 2], [2]), jokers=pick([1, 2, 4] if JOKER in wilds else [0], [2])
    )
    melding = Melding(
        pick([False] if knocks else [False, True], [True]),
        wilds,
        shortest_run=pick([3] if knocks else [3, 3, 4], [4, 5]),
        suits_repeat=pick([False] if knocks else [False, True], [True]),
    )
    contracts = [
        Contract(1, 0),
        Contract(0, 1),
        Contract(2, 0),
        Contract(1, 1),
        Contract(0, 2, True),
    ]
    going_down = MeetContract(tuple(pick(contracts, [Contract(1, 1, True)]) for _ in "12"))
    ways_out = {
        "melds": [LayMeld()],
        "contracts": [going_down],
        "knocks": [KnockAnyTime(), KnockAfterFirstTurn(), KnockWithin(10), KnockWithin(40)],
    }
    lay_offs = {"melds": [LayOffCards()], "contracts": [LayOffOnceDown(), LayOffCards()]}
    takes = [TakeFreely(), TakeDeep(), TakeToPlay(True), TakeToPlay(False)]
    stocks = [EmptyStock(), EmptyStock(2), EmptyStock(never_drawn=2), PlayOnWhilePossible()]
    stock = pick(stocks, [EmptyStock(1, never_drawn=2), PlayOnWhilePossible(1)])
    buying = draw_after_buying(seconds=5, buys_a_hand=rng.choice([1, 3]))
    moves = [
        *pick([[DrawFromStock()], [DrawFromStock()], buying], [[], [DrawFromStock(), *buying]]),
        *pick([[each] for each in (takes[:1] if knocks else takes)], [[], takes[1:2], takes[:2]]),
        pick(ways_out[family], [x for each in ways_out.values() for x in each]),
        *some(pick(lay_offs.get(family, [LayOffCards()]), [LayOffOnceDown()]), suit=not knocks),
        *some(SwapForJoker(), suit=family == "contracts" and JOKER in pack),
        *some(PassOnUpcard()),
        *some(PassToEndHand(), suit=isinstance(stock, PlayOnWhilePossible)),
        DiscardCard(),
    ]
    rng.shuffle(moves)
    ace, bonuses = pick([1] if knocks else [1, 15], [11]), {"gin_bonus": 20, "undercut_bonus": 7}
    by_cards = [kind(ace) for kind in (Penalties, TabledLessHeld, EarnAndCollect, ACardAPoint)]
    gin = GinScoring(ace, big_gin_bonus=(None, 31)[seed % 3 > 0], **bonuses)
    by_knock = [LowestCollects(ace, **bonuses), *[gin] * (seats == 2)]
    scoring = pick(by_knock if knocks else by_cards, [*by_cards, GinScoring(**bonuses)])
    finish = Finish(
        pick(
            [False, True] if scoring.lowest_wins is None else [scoring.lowest_wins], [False, True]
        ),
        hands=rng.choice([1, 2, 3]),
        target=rng.choice([None, 40]),
        floor=rng.choice([None, -40]),
        turn_limit=rng.choice([7, 60, 60]),
    )
    sizes = tuple(pick([7, 7, 10 if seats < 5 else 7], [1, 13]) for _ in "12")
    return seats, Rules(sizes, tuple(moves), melding, stock, scoring, finish, pack)


def with_the_parts_of_books(rng):
    """Those of both games mixed, and now and then one that belongs elsewhere."""
    seats, plays_on = rng.choice([2, 3, 4, 6]), rng.random() < 0.5
    has_partners, wild_limit = seats > 3 and rng.random() < 0.8, rng.randrange(3)
    needs = Needs(*(rng.randrange(2) for _ in "123"))
    moves = [
        rng.choice([DrawFromStock(), DrawTwo()]),
        TakeThePile(rng.choice([None, 3]), is_always_frozen=rng.random() < 0.3),
        BuildBooks(lambda table, seat: 40, needs),
        MeldForTheSide(),
        LayOffForTheSide(),
        DiscardCard(),
        *[PassUnlessThePileFits()] * plays_on,
        *ASK_BEFORE_GOING_OUT * (rng.random() < (0.8 if has_partners else 0.1)),
    ]
    if rng.random() < 0.2:
        strangers = [TakeFreely(), LayMeld(), LayOffOnceDown(), PassOnUpcard(), DropOut(1, 2)]
        moves[rng.randrange(1, 5)] = rng.choice(strangers)
    return seats, Rules(
        (rng.choice([5, 11]),),
        tuple(moves),
        RankMelding(
            closes_books=rng.random() < 0.5,
            naturals_a_wild=2 * (wild_limit == 2),
            naturals_outnumber=wild_limit == 1,
        ),
        PlayOnWhilePossible() if plays_on else EmptyStock(never_drawn=rng.randrange(2)),
        BookScoring(doubles_going_out_concealed=True),
        Finish(hands=2, turn_limit=60),
        packs(rng.choice([2, 3]), jokers=4),
        has_partners=has_partners,
        covers=rng.choice([frozenset(), JOKERS | DEUCES]),
        duties=(LayOutRedThrees(), *[PickUpFoot(3)] * rng.randrange(2)),
    )


def with_a_card_on_offer(rng):
    """Other packs, hands and melds, and now and then a part that belongs elsewhere."""
    ranks = rng.choice(["A234567JQK", "A234567JQK", RANKS])
    melding = Melding(
        ace_high=rng.random() < 0.3,
        shortest_run=rng.choice([3, 3, 4]),
        ranks=ranks,
        longest_run=rng.choice([None, 4, 8]),
    )
    rules = Rules(
        (rng.choice([5, 7, 10]),),
        PLAY_FROM_AN_OFFER,
        melding,
        PlayOnWhilePossible(),
        PointAHand(),
        Finish(hands=2, turn_limit=rng.choice([3, 60])),
        packs(1, ranks=ranks),
    )
    strangers = [
        {"moves": (*PLAY_FROM_AN_OFFER, TakeFreely())},
        {"moves": PLAY_FROM_AN_OFFER[:-1]},
        {"pack": packs(2, ranks=ranks)},
        {"scoring": ACardAPoint()},
        {"empty_stock": EmptyStock(1)},
        {"twist": WildByCut()},
        {"duties": (PickUpFoot(3),)},
        {"has_partners": True},
        {"covers": DEUCES},
    ]
    return rng.choice([2] * 9 + [3]), replace(rules, **rng.choice([{}] * 18 + strangers))


def with_the_parts_of_large_hands(rng, seats, rules):
    """A first meld or declaring in place of the way out, and drops, twists and elimination."""
    drawing = [x for x in rules.moves if x.command in (DrawStock, Buy, Pass, Discard)]
    melding = replace(rules.melding, round_the_corner=rng.random() < 0.3)
    family = rng.choice(["as it is"] * (1 + 5 * rules.knocks) + ["first meld", "declares"])
    if family == "first meld":
        melding = replace(melding, wilds=JOKERS, suits_repeat=rng.random() < 0.1)
        melding = replace(melding, ace_low=rng.random() < 0.5)
        moves = (*drawing, *after_a_first_meld(rng.choice([0, 30])))
        rules = replace(rules, moves=moves, pack=packs(2, jokers=2), scoring=Penalties(11))
    if family == "declares":
        melding = Melding(ace_high=rng.random() < 0.9, wilds=JOKERS)
        moves = (*drawing, rng.choice([TakeUnlessWild(), TakeFreely()]), DeclareAllGrouped())
        scoring = LeastCount(10, 0, wilds=JOKERS, most=80, least=2)
        rules = replace(rules, moves=moves, pack=packs(2, jokers=2), scoring=scoring)
    is_low = bool(rules.scoring.lowest_wins)
    twists = [LimitByUpcard()] if rules.knocks else [None, WildByCut()]
    rules = replace(
        rules,
        melding=rules.melding if rules.knocks else melding,
        moves=(*rules.moves, *[DropOut(5, 10)] * (is_low and rng.random() < 0.5)),
        twist=rng.choice([None] * 5 * (family == "first meld") + twists),
    )
    eliminates = is_low and rng.random() < 0.7
    rejoins = rng.randrange(3) if eliminates and rules.finish.target else 0
    finish = replace(rules.finish, lowest_wins=is_low, eliminates=eliminates, rejoins=rejoins)
    return seats, replace(rules, finish=finish)


def made(seats, rules):
    return Ruleset("drawn", 1, "Drawn", "", range(seats, seats + 1), {}, lambda *_: rules)


@pytest.mark.parametrize("seed", [*SEEDS, *MORE])
def test_a_ruleset_is_refused_with_the_reason_or_plays_to_a_sound_end(seed):
    seats, rules = draw_rules(seed)
    try:
        ruleset = made(seats, rules)
    except Unplayable as refusal:
        lead, _, reason = str(refusal).partition(": ")
        assert lead == f"drawn cannot be played by {seats}" and len(reason.split()) > 3
        return
    rng = Random(seed)

    def choose(view):
        """Every bot must know what to do wherever anyone's play may have led."""
        legal, hints = view.legal(), hard.appraise(view)
        choices = [bot(view) for bot in rummy_bots.LEVELS.values()]
        assert all(hint.command in legal and hint.reason for hint in hints)
        assert all(choice in legal for choice in choices)
        return rng.choice([*choices, *choices[1:], rng.choice(legal)])

    with registered(ruleset):
        game = Table("drawn", seats, seed=seed).play_out(choose)
        assert game.table.winners
        assert_every_card_exists_once(game)
        live = [each.state for each in game.outcomes if each.state.table.status == "playing"]
        richest = max(live, key=lambda x: len(view_of(x, x.table.now.to_act[0]).legal()))
        for state in (live[0], rng.choice(live), richest):
            assert_legal_is_exact(state)
        report, hands = audit(read_export(export_of(game)), [KEY])
        assert (report.verdict, report.complete) == ("sound", True)
        for hand in hands:
            sums = [sum(x.points for x in hand.score_sheet() if x.seat == n) for n in range(seats)]
            assert tuple(sums) == hand.ended.points
        assert all(mark.reason for mark in review.marks_in(hands[0], 0))


def test_the_draw_reaches_every_part_in_games_that_are_played():
    played, refused = [], 0
    for seats, rules in map(draw_rules, SEEDS):
        try:
            played.append(made(seats, rules) and rules)
        except Unplayable:
            refused += 1
    kinds = {type(x) for r in played for x in (*r.moves, r.scoring, r.empty_stock)}
    shipped = [
        each.rules(seats, each.settle_options(options))
        for each in RULESETS.values()
        for seats, options in [(each.seats[0], {}), *added_tables(each)]
    ]
    assert any(x.finish.rejoins for x in played)
    assert any(getattr(x.scoring, "big_gin_bonus", None) for x in played)
    assert any(getattr(x.melding, "naturals_outnumber", False) for x in played)
    assert kinds >= {type(x) for r in shipped for x in (*r.moves, r.scoring, r.empty_stock)}
    assert (
        len({x.melding.wilds for x in played}) == 4
        and len({type(x.twist) for x in played}) == 3
        and len(played) > refused > 10
    )


BASIC = Table("basic", 2).view().rules
GIN = Table("gin").view().rules
INDIAN, KALOOKI = (rules_of(Table(name).table.setup) for name in ("indian", "kalooki"))
CONQUIAN = Table("conquian").view().rules
TURN = (DrawFromStock(), DiscardCard())


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        (replace(BASIC, pack=packs(1, jokers=2)), "jokers, so they must be among the melding's"),
        (replace(BASIC, pack=PACK[:40]), "whole packs and then jokers"),
        (replace(BASIC, hand_sizes=(26,)), "52 cards leave no stock"),
        (replace(BASIC, moves=TURN), "exactly one way out"),
        (replace(BASIC, moves=(LayMeld(), DiscardCard())), "a way to draw from the stock"),
        (replace(BASIC, moves=(*BASIC.moves, TakeDeep())), "two moves answer to TakeDiscard"),
        (replace(BASIC, moves=(*BASIC.moves, SwapForJoker())), "there is no contract"),
        (replace(BASIC, moves=(*BASIC.moves, PassToEndHand())), "unless play goes on"),
        (replace(BASIC, moves=(*TURN, LayMeld(), PassOnUpcard())), "no way to take it"),
        (replace(BASIC, moves=(*TURN, MeetContract((Contract(4, 0),)))), "11 cards cannot make"),
        (replace(BASIC, empty_stock=EmptyStock(1, never_drawn=2)), "drawn to its last card"),
        (replace(BASIC, finish=Finish()), "with Penalties the lowest score must win"),
        (replace(BASIC, finish=Finish(True, hands=201)), "1 to 200 hands"),
        (replace(BASIC, scoring=GIN.scoring, finish=GIN.finish), "scores only a knock"),
        (replace(GIN, scoring=TabledLessHeld()), "does not score a knock"),
        (replace(GIN, melding=Melding(ace_high=True)), "deadwood is reckoned for one pack"),
        (replace(GIN, moves=(*TURN, KnockAnyTime(), TakeDeep())), "nothing may be melded"),
        (replace(GIN, moves=(*GIN.moves, DropOut(1, 2))), "the lowest score must win"),
        (replace(GIN, finish=Finish(eliminates=True)), "eliminate only where the lowest wins"),
        (replace(BASIC, twist=LimitByUpcard()), "but this game has none"),
        (replace(INDIAN, pack=packs(3, jokers=2)), "two packs and two jokers at most"),
        (replace(INDIAN, scoring=Penalties()), "does not score a declaration"),
        (replace(BASIC, finish=Finish(True, hands=1, rejoins=1)), "rejoin only where a `target`"),
        (replace(BASIC, moves=(*BASIC.moves, *ASK_BEFORE_GOING_OUT)), "no partner to ask"),
        (replace(BASIC, scoring=PointAHand(), finish=GIN.finish), "go together"),
        (replace(CONQUIAN, moves=(*CONQUIAN.moves, TakeFreely())), "no other moves"),
        (replace(CONQUIAN, pack=CONQUIAN.pack * 2), "only with one pack and no wild cards"),
        (replace(CONQUIAN, scoring=TabledLessHeld()), "go together"),
        (replace(CONQUIAN, duties=(PickUpFoot(3),)), "for games of books"),
        (replace(KALOOKI, twist=WildByCut()), "a first meld is reckoned for"),
    ],
)
def test_the_reason_names_what_does_not_fit(rules, reason):
    with pytest.raises(Unplayable, match=reason):
        made(2, rules)


def test_options_that_do_not_combine_are_refused_when_the_table_is_set():
    def rules(seats, options):
        return replace(GIN, melding=Melding(ace_high=options["ace_high"]))

    with registered(replace(made(2, GIN), options={"ace_high": Switch("", False)}, rules=rules)):
        asked = lobby.NewGame("drawn", options={"ace_high": True})
        with pytest.raises(Refusal, match="options: These do not make a game: deadwood"):
            lobby.create("game", "host", asked, Secret(b""), "")
