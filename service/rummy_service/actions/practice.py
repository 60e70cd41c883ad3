"""A practice game on the deck of a hand that has been played."""

from dataclasses import replace
from itertools import cycle, islice
from typing import NamedTuple

from msgspec import structs

from rummy_game.deal import deck_behind
from rummy_game.events import PlayedAs, Practice
from rummy_game.lobby import NewGame
from rummy_game.rulesets import find_ruleset, rules_at
from rummy_game.table import Table
from rummy_refusals import invalid
from rummy_service.access.caller import Caller
from rummy_service.actions.history import finished_hand
from rummy_service.wiring import Services


class PastHand(NamedTuple):
    game: str
    hand: int


def on_the_deck_of(services: Services, caller: Caller, past: PastHand, asked: NewGame) -> NewGame:
    hand, ruleset = finished_hand(services, caller, *past), find_ruleset(asked.ruleset)
    record, _, then = hand.steps[0]
    # Eliminated seats were dealt no cards. A table without them gets the same hands.
    dealt_to = [seat for seat, count in enumerate(hand.dealt.card_counts) if count]
    setup, dealer = then.table.setup, dealt_to.index(hand.dealt.dealer)
    if setup.ruleset == ruleset.id:
        options = {k: v for k, v in setup.options.items() if k in ruleset.options}
        asked = replace(
            asked, seats=asked.seats or len(dealt_to), options={**options, **asked.options}
        )
    seats, settled = ruleset.settle_seats(asked.seats), ruleset.settle_options(asked.options)
    ruleset.check_playable(seats, settled)
    deck = deck_behind(hand.dealt, record.private)
    if sorted(deck) != sorted(pack := ruleset.rules(seats, settled).pack):
        raise invalid(
            "practice.from",
            f"That hand had a pack of {len(deck)} cards, and this game's has {len(pack)}.",
        )
    if dealer >= seats:
        raise invalid(
            "practice.from", f"Seat {dealer} dealt that hand, so {seats} seats are too few."
        )
    asked = replace(asked, practice=Practice(dealer=dealer, decks=(deck,)))
    if setup.ruleset != ruleset.id or not _differs_from_a_first_hand(then.table):
        return asked
    # At a larger table the scores repeat. Partners sit opposite, so each side keeps its score.
    scores = islice(cycle(map(then.table.score_as_played, dealt_to)), seats)
    return replace(asked, played_as=PlayedAs(then.table.hand_as_played, tuple(scores)))


def _differs_from_a_first_hand(table: Table) -> bool:
    """Whether this hand's size, goals or first melds differ from those of a first hand.

    `played_as` is recorded only if they do, because earlier releases cannot verify a game with it.
    """
    first = structs.replace(
        table,
        hand=1,
        setup=structs.replace(table.setup, played_as=None),
        seats=tuple(structs.replace(seat, score=0) for seat in table.seats),
    )
    return _terms(table) != _terms(first)


def _terms(table: Table) -> object:
    rules, seats = rules_at(table), range(len(table.seats))
    goals = [(rules.way_out.goal(table, n), rules.way_out.first_meld(table, n)) for n in seats]
    return rules.hand_size(table.hand_as_played), goals
