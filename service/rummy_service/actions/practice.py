"""A practice game on the deck of a hand that has been played."""

from dataclasses import replace
from typing import NamedTuple

from rummy_game.deal import deck_behind
from rummy_game.events import Practice
from rummy_game.lobby import NewGame
from rummy_game.refusals import invalid
from rummy_game.rulesets import find_ruleset
from rummy_service.access.caller import Caller
from rummy_service.actions.history import finished_hand
from rummy_service.wiring import Parts


class PastHand(NamedTuple):
    game: str
    hand: int


def on_the_deck_of(parts: Parts, caller: Caller, past: PastHand, asked: NewGame) -> NewGame:
    hand, ruleset = finished_hand(parts, caller, *past), find_ruleset(asked.ruleset)
    record, _, then = hand.steps[0]
    # Seats that were eliminated had no cards, so the same hands fall to a smaller table.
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
    return replace(asked, practice=Practice(dealer=dealer, decks=(deck,)))
