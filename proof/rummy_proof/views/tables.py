"""A game at one event, as a client draws it. Each function adds to the public table.

The types are the API's own, so that a field added to the rules' state is not published with it.
"""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from rummy_game.cards import in_order
from rummy_game.commands import Command, Discard, Return
from rummy_game.events import MeldKind, Options, Phase, Practice, Stopper, Visibility
from rummy_game.moves.building import building_of
from rummy_game.moves.drawing import TakeDeep
from rummy_game.moves.dropping import DropOut
from rummy_game.moves.going_down import MeetContract
from rummy_game.moves.knocking import KnockWithin
from rummy_game.moves.offering import card_on_offer
from rummy_game.moves.taking_the_pile import TakeThePile
from rummy_game.results import Effect
from rummy_game.rules import Rules
from rummy_game.rules.books import Book, size_of
from rummy_game.rules.showdown import Showdown
from rummy_game.rulesets import rules_at
from rummy_game.schema_types import BotLevel, Card, Cards, Hash, Melds, RulesetId, SeatNumbers
from rummy_game.table import Status, Table
from rummy_game.view import view_of
from rummy_proof.chain import clock
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.chain.wire import Moment
from rummy_proof.views.receipts import ReceiptView

Names: TypeAlias = Mapping[str | None, str]
GameStatus: TypeAlias = Annotated[Status, Meta(title="Status")]
Permission: TypeAlias = Annotated[
    Literal["not_asked", "asked", "given", "refused"], Meta(title="Permission")
]


class SeatView(Struct, frozen=True, gc=False):
    """A free seat has neither `player` nor `bot`."""

    seat: int
    player: str | None
    name: str | None
    """A person's own text. Never render it as markup."""
    bot: BotLevel | None
    key: Hash | None
    """The public key of a signed seat."""
    reserved_for: str | None
    """The player who is invited to this seat, until the first deal."""
    away: bool
    """Whether the clock ended two of this seat's turns in a row. A bot plays the seat until its
    player sends `return`."""
    dropped: bool
    """Whether the seat has left this hand, in rulesets that allow that."""
    eliminated: bool
    """Whether the seat's score has put it out of the game, in rulesets that eliminate players."""
    rejoins_left: int
    """How many more times the seat may stay in when a hand would eliminate it."""
    resigned: bool
    card_count: int
    picked_up: Cards
    """Cards that everyone saw this seat take, and that it still holds."""
    down: bool
    """Whether the seat has gone down in this hand, in rulesets that have `go_down`."""
    buys: int
    """Discards bought in this hand."""
    score: int
    """The total from finished hands. Once the game is over, it includes any bonuses for the
    game."""
    hand_points: int
    """The points that the seat's side has earned so far in the current hand."""
    first_meld: int | None
    """The least that the first melds of the seat's side must still be worth. Null once the side is
    down, or if the ruleset has no minimum."""
    red_threes: Cards
    """The red threes that the seat has laid out."""
    foot_count: int
    """The number of cards in the seat's foot, until it is picked up."""
    rating_change: int | None = None
    """What a rated game has done to this player's `display`, with any ruling. It can come a moment
    after the end. Null if the game does not count."""
    cards: Cards | UnsetType = UNSET
    """Only with all cards face up."""
    foot: Cards | UnsetType = UNSET
    """Only with all cards face up, in rulesets that have one."""


class MeldView(Struct, frozen=True, gc=False):
    id: int
    """From 1. An `arrange` numbers all the melds afresh."""
    kind: MeldKind
    cards: Cards
    owner: int
    """The seat that laid it."""
    laid_by: SeatNumbers
    """For each card, the seat that put it there."""
    stands_for: tuple[str, ...]
    """What each card plays as. A natural card plays as itself. A wild card plays as a card in a
    run, and as a rank in a set."""
    book: Book | None
    """Only once the meld has the seven cards of a book or a canasta, in rulesets that have those.
    It is `dirty` if it has a wild card."""


class ContractView(Struct, frozen=True, gc=False):
    sets: int
    runs: int
    uses_every_card: bool


class You(Struct, frozen=True, gc=False):
    seat: int
    cards: Cards
    legal: list[Command]
    """Every command that you may send now, except `resign`. It is empty unless you must act. While
    you are away it holds only `return`."""
    legal_is_complete: bool
    """False if `legal` is shortened, for example to one way of going down and to lay-offs of single
    cards. Other commands may then be allowed too."""
    melds: Melds | None
    """Your best melds, in rulesets where melds are held in the hand. Otherwise null."""
    deadwood: int | None
    """The count of all your cards that are not in `melds`, including any that you have yet to
    discard. In rulesets where hands are declared, `melds` lists only the melds that keep their
    cards out of this count."""
    deadwood_without: dict[str, int] | None
    """For each card that you may discard now, the `deadwood` that it would leave. Null wherever
    `deadwood` is."""
    drop_points: int | None
    """What a `drop` would cost you now, in rulesets that allow one."""


class GameView(Struct, frozen=True, gc=False):
    id: str
    seq: int
    """The last event that this view includes."""
    status: GameStatus
    format: int
    """The format of the game's record. Only format 2 has signed seats."""
    ruleset: RulesetId
    revision: int
    options: Options
    practice: Practice | None
    commitment: Hash
    visibility: Visibility
    host: str
    """The player, app or tournament that set the table, or `server` for a quick match."""
    rated: bool
    turn_seconds: int | None
    hints: bool
    """Whether a seat may ask for a hint."""
    hand: int
    """From 1. It is 0 before the first deal."""
    goal: str
    """What a seat must do in this hand to be rid of its cards, in a player's words."""
    commands: tuple[str, ...]
    """The `type` of each move that these rules have."""
    contract: ContractView | None
    """What must be laid down in this hand, in rulesets that have contracts."""
    first_meld: int | None
    """The least that your first melds must be worth together, in rulesets that ask for one. A
    spectator gets it only if it is the same for every seat."""
    knock_limit: int | None
    """The most deadwood with which one may knock in this hand, where there is a limit."""
    stake: int | None
    """What this hand is worth to its winner, in rulesets where the cards do not decide that."""
    doubled: bool
    """Whether this hand's points count double, as they do in Oklahoma gin after a spade upcard."""
    cut: Card | None
    """The card that was set aside to say what is wild in this hand, in rulesets that have one."""
    dealer: int | None
    turn: int | None
    to_act: SeatNumbers
    to_reveal: SeatNumbers
    """Once the table is full, the signed seats that have yet to send `reveal`."""
    phase: Phase | None
    deadline: Moment | None
    """When the clock will move for the seats that must act, or stop waiting for the seats that must
    reveal."""
    expires_at: Moment | None
    """When a table that is still waiting will be cancelled."""
    seats: list[SeatView]
    sides: list[SeatNumbers]
    """The seats that score and win together. Without partners, each is a side of its own."""
    lowest_wins: bool
    wilds: Cards
    """The cards that are wild now."""
    stock_count: int
    discard_pile: Cards
    """Bottom to top."""
    on_offer: Card | None
    """The card that `arrange` must use, in rulesets that have that. It is the top of the pile."""
    permission: Permission | None
    """Whether the seat in turn may go out, where it must `ask` its partner."""
    pile_is_spread: bool
    """Whether more than the top card of the discard pile can be taken. If so, show the whole
    pile."""
    pile_is_frozen: bool
    """Whether you need two natural cards in your hand to take the discard pile. For a spectator it
    is true only if that holds for every seat."""
    pile_is_always_frozen: bool
    """Whether these rules keep the discard pile frozen, whatever it holds."""
    pile_take_count: int | None
    """How many cards you would get, in rulesets where the discard pile is taken whole or in a
    block."""
    pile_take_limit: int | None
    """The most that `pile_take_count` can be, in rulesets where the pile is taken in a block."""
    melds_belong_to_sides: bool
    """Whether a side plays only on its own melds, and builds them into books."""
    book_name: str | None
    """What the players call a meld of seven cards, if `melds_belong_to_sides`."""
    melds: list[MeldView]
    you: You | None
    """Null for a spectator."""
    winners: SeatNumbers
    """It can be empty in a finished game, so test `status` for the end."""
    stopped_by: Stopper | None
    stops_at: Moment | None
    """The game waits while all its people are away. This is when it will be stopped if none
    returns."""
    ruled: Effect | None = None
    """The effect of the operator's latest ruling. It is no part of the record, which gives
    `winners`."""
    ruled_winners: SeatNumbers | None = None
    """Who wins under `ruled`."""
    name: str | None = None
    """The host's own text. Never render it as markup."""
    series: str | None = None
    """The host's own text, shared by games that belong together."""
    rematch: str | None = None
    """The id of the next table, once a player has asked for one."""
    tournament: str | None = None
    """The id of the tournament that the game is part of."""
    invite: str | UnsetType = UNSET
    """Only in the host's view."""
    stock: Cards | UnsetType = UNSET
    """Top first. Only with all cards face up."""
    receipt: ReceiptView | UnsetType = UNSET


def seen_from(game: RecordedGame, seat: int | None, names: Names) -> GameView:
    """What that seat sees; with no seat, what a spectator sees."""
    public = _public(game, names, seat)
    if seat is None:
        return public
    view = view_of(game.state, seat)
    melds, deadwood = view.rules.scoring.best_held(view.cards) or (None, None)
    legal, is_complete = view.legal(), view.lists_every_move()
    if view.own.resigned or view.own.is_away:
        may_return = view.own.is_away and game.table.status == "playing"
        legal, is_complete = [Return()] if may_return else [], True
    drop = view.rules.move(DropOut) if view.own.is_in_the_hand else None
    cost = drop.cost(view) if drop else None
    thrown = (each.card for each in legal if isinstance(each, Discard))
    after = None if deadwood is None else view.rules.scoring.counts_without(view.cards, thrown)
    you = You(seat, view.cards, legal, is_complete, melds, deadwood, after, cost)
    return replace(public, you=you)


def face_up(game: RecordedGame, names: Names) -> GameView:
    """The view with every card shown. Use this only on a hand that has since finished."""
    public, hidden = _public(game, names), game.state.hidden
    seats = [replace(each, cards=in_order(hidden.hands[each.seat])) for each in public.seats]
    for number, foot in enumerate(hidden.feet):
        seats[number] = replace(seats[number], foot=in_order(foot))
    return replace(public, seats=seats, stock=hidden.stock)


def _public(game: RecordedGame, names: Names, seat: int | None = None) -> GameView:
    table, setup, rules = game.table, game.table.setup, rules_at(game.table)
    knock, taking = rules.move(KnockWithin), rules.move(TakeThePile)
    return GameView(
        id=table.id,
        seq=game.seq,
        status=table.status,
        format=setup.format,
        ruleset=setup.ruleset,
        revision=setup.revision,
        options=setup.options,
        practice=setup.practice,
        commitment=setup.commitment,
        visibility=setup.visibility,
        host=setup.host,
        rated=setup.rated,
        turn_seconds=setup.turn_seconds,
        hints=table.allows_hints,
        hand=table.hand,
        goal=rules.way_out.goal(table, seat),
        commands=rules.command_names,
        contract=_contract(table, rules),
        first_meld=_first_meld(table, rules, seat),
        knock_limit=knock.limit if knock else None,
        stake=rules.scoring.stake(table),
        doubled=isinstance(rules.scoring, Showdown) and rules.scoring.is_doubled,
        cut=table.cut or None,
        dealer=table.dealer,
        turn=table.now.turn,
        to_act=table.now.to_act,
        to_reveal=table.to_reveal,
        phase=table.now.phase,
        deadline=clock.running(game),
        expires_at=clock.expires_at(game),
        seats=_seats(table, rules, names),
        sides=list(rules.sides(setup.seats)),
        lowest_wins=rules.finish.lowest_wins,
        wilds=in_order(rules.melding.wilds),
        stock_count=table.stock_count,
        discard_pile=table.discard_pile,
        on_offer=card_on_offer(table) if rules.arranges else None,
        permission=_permission(table) if rules.asks_partner else None,
        pile_is_spread=rules.move(TakeDeep) is not None,
        pile_is_frozen=taking is not None and taking.is_frozen(rules, table, seat),
        pile_is_always_frozen=taking is not None and taking.is_always_frozen,
        pile_take_count=len(taking.taken(table)) if taking else None,
        pile_take_limit=taking.most if taking else None,
        melds_belong_to_sides=rules.builds_books,
        book_name=building_of(rules).book if rules.builds_books else None,
        melds=[
            MeldView(
                meld.id,
                meld.kind,
                meld.cards,
                *credit,
                meld.stands_for,
                size_of(meld).book if rules.builds_books else None,
            )
            for meld, credit in zip(table.melds, table.credits, strict=True)
        ],
        you=None,
        winners=table.winners,
        stopped_by=table.stopped_by,
        stops_at=clock.stops_at(game),
    )


def _seats(table: Table, rules: Rules, names: Names) -> list[SeatView]:
    return [
        SeatView(
            seat=number,
            player=seat.player,
            name=names.get(seat.player),
            bot=seat.bot,
            key=seat.key or None,
            reserved_for=seat.reserved_for,
            away=seat.is_away,
            dropped=seat.dropped,
            eliminated=seat.is_eliminated,
            rejoins_left=rules.finish.rejoins - seat.rejoins if seat.is_a_contender else 0,
            resigned=seat.resigned,
            card_count=seat.card_count,
            picked_up=seat.picked_up,
            down=seat.is_down,
            buys=seat.buys,
            score=seat.score,
            hand_points=sum([table.seats[each].hand_points for each in table.side_of(number)]),
            first_meld=None if seat.is_down else rules.way_out.first_meld(table, number),
            red_threes=seat.red_threes,
            foot_count=seat.foot_count,
        )
        for number, seat in enumerate(table.seats)
    ]


def _first_meld(table: Table, rules: Rules, seat: int | None) -> int | None:
    seats = range(len(table.seats)) if seat is None else [seat]
    minimums = {rules.way_out.first_meld(table, each) for each in seats}
    return minimums.pop() if len(minimums) == 1 else None


def _permission(table: Table) -> Permission:
    if not table.question:
        return "not_asked"
    if table.now.phase == "ask":
        return "asked"
    return "given" if table.question.is_allowed else "refused"


def _contract(table: Table, rules: Rules) -> ContractView | None:
    if not (going_down := rules.move(MeetContract)):
        return None
    contract = going_down.contract(table)
    return ContractView(contract.sets, contract.runs, contract.uses_every_card)
