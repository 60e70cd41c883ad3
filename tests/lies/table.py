"""What a dishonest operator might try, and what each reader must make of it.

A new row is tried on the Python client, the JavaScript client, the browser and `rummy verify`.
The victim resigns at its first turn. An outcome is one of:

- the code of a finding;
- `asks` or `gives up`, where the client will not go on and accuses nobody;
- `proved`, or `unproved:` and the topics that are not proved. JavaScript never proves `score`,
  `moves` or `bots`, so those are left out for it. The browser must show what JavaScript finds;
- for `verify`, a verdict and then its finding or its unproved topics. It is given the game as the
  liar last told it to the Python client, and that client's receipts.
"""

from collections.abc import Callable
from typing import NamedTuple

from tests.lies.about_the_deal import (
    PEN,
    a_deal_at_once,
    another_card,
    hides_cancellations,
    leaves_matches,
)
from tests.lies.about_the_play import (
    a_plain_seat_resigns,
    a_shortened_legal,
    another_revision,
    end_the_fresh_hand,
    false_points,
    resign_for_the_bot,
    resign_for_the_victim,
    run_the_clock_fast,
    stop_in_place_of_a_move,
)
from tests.lies.about_the_record import (
    a_new_key,
    cut_before_the_receipt,
    endorsed,
    endorsed_by_a_withdrawn_key,
    endorsed_by_itself,
    lose_the_game,
    unendorsed,
)
from tests.lies.about_the_table import (
    a_bot_in_the_hosts_name,
    a_false_default,
    a_hidden_practice_deck,
    a_person_for_a_freed_bot,
    a_person_for_an_added_bot,
    a_person_for_the_bot_that_a_guest_saw,
    another_game,
    another_partner,
    leave_for_the_victim,
)
from tests.lies.games import BIG_GIN, DUEL, LONG_HAND, MATCH, NO_BIG_GIN, OPEN_TABLE, WITH_TWO_BOTS
from tests.lies.hooks import (
    after_the_deal,
    in_data,
    in_each,
    in_events,
    in_seat,
    in_the_request,
    once_full,
)

NOTHING_DEALT = "sound: deal score moves movers bots"
"""What `verify` says of a table that it cannot know to be false, since nobody played at it."""


class Lie(NamedTuple):
    tell: Callable
    """Sets the liar's hooks. It may return how the victim comes to the table, in place of `way`."""
    python: str
    javascript: str
    verify: str
    way: dict = {"create": DUEL}  # noqa: RUF012
    gets_a_reveal: bool = True


def in_the_lobby(tell, python, javascript, verify=NOTHING_DEALT, **way):
    return Lie(tell, python, javascript, verify, way or {"create": DUEL}, gets_a_reveal=False)


LIES = {
    "no lie at all": Lie(lambda liar: None, "proved", "proved", "sound:"),
    # The setting of the table
    "format 1": in_the_lobby(
        in_data("game_created", format=1), "wrong_setup", "wrong_seat", "faulty: illegal_move"
    ),
    "another commitment": in_the_lobby(
        in_data("game_created", commitment="ab" * 32), "wrong_setup", "wrong_setup"
    ),
    "no commitment": in_the_lobby(
        in_each("game_created", lambda event: event["data"].pop("commitment")),
        "malformed",
        "malformed",
        "unreadable:",
    ),
    "another host": in_the_lobby(
        in_data("game_created", host="f" * 16), "wrong_setup", "wrong_setup"
    ),
    "a billion seats": in_the_lobby(
        in_data("game_created", seats=10**9), "illegal_move", "malformed", "faulty: illegal_move"
    ),
    "another game's id": in_the_lobby(
        in_events(lambda events: list(map(another_game, events))),
        "bad_receipt",
        "broken_chain",
        f"{NOTHING_DEALT} record",
    ),
    "a hidden practice deck": in_the_lobby(a_hidden_practice_deck, "wrong_setup", "wrong_setup"),
    "a false default": in_the_lobby(
        a_false_default, "wrong_setup", "wrong_setup", create={"ruleset": "gin", "bots": ["easy"]}
    ),
    "a short clock": in_the_lobby(in_the_request(turn_seconds=1), "wrong_setup", "wrong_setup"),
    "a public table": in_the_lobby(
        in_the_request(visibility="public"), "wrong_setup", "wrong_setup"
    ),
    "more hands": in_the_lobby(in_the_request(options={"hands": 3}), "wrong_setup", "wrong_setup"),
    "more seats": in_the_lobby(in_the_request(**WITH_TWO_BOTS), "wrong_setup", "wrong_setup"),
    "a house rule named at its default": Lie(
        lambda liar: None, "proved", "proved", "sound:", {"create": NO_BIG_GIN}
    ),
    "a dropped house rule": in_the_lobby(
        in_the_request(**NO_BIG_GIN), "wrong_setup", "wrong_setup", create=BIG_GIN
    ),
    "an added house rule": in_the_lobby(
        in_the_request(**BIG_GIN), "wrong_setup", "wrong_setup", create=NO_BIG_GIN
    ),
    # Who sits
    "a harder bot": in_the_lobby(in_the_request(bots=["hard"]), "wrong_setup", "wrong_setup"),
    "a bot in an open seat": in_the_lobby(
        in_the_request(bots=["hard"]), "wrong_setup", "wrong_setup", create=OPEN_TABLE
    ),
    "a swapped key": in_the_lobby(in_seat(0, key=PEN.key), "wrong_seat", "wrong_view"),
    "a swapped seal": in_the_lobby(in_seat(0, seal="ab" * 32), "wrong_seat", "wrong_seat"),
    "the seal dropped": in_the_lobby(
        in_seat(0, key="", seal=""), "wrong_deal", "malformed", "faulty: wrong_deal"
    ),
    "a bot with entropy": in_the_lobby(
        in_seat(1, entropy="c0ffee"), "illegal_move", "wrong_seat", "faulty: illegal_move"
    ),
    "a person for the first bot": in_the_lobby(
        in_seat(1, bot=None, player="f" * 16), "wrong_setup", "wrong_seat", "faulty: illegal_move"
    ),
    "a person for an added bot": in_the_lobby(
        a_person_for_an_added_bot(is_disguised=False),
        "wrong_setup",
        "wrong_setup",
        create=OPEN_TABLE,
        addBot="easy",
    ),
    "a person shown as an added bot": in_the_lobby(
        a_person_for_an_added_bot(is_disguised=True),
        "wrong_setup",
        "wrong_view",
        create=OPEN_TABLE,
        addBot="easy",
    ),
    "a person for a freed bot": in_the_lobby(
        a_person_for_a_freed_bot(is_disguised=False), "asks", "asks"
    ),
    "a person shown as a freed bot": in_the_lobby(
        a_person_for_a_freed_bot(is_disguised=True), "wrong_setup", "wrong_view"
    ),
    "a person for the bot that a guest saw": in_the_lobby(
        a_person_for_the_bot_that_a_guest_saw, "asks", "asks"
    ),
    "a bot in the host's name": in_the_lobby(
        a_bot_in_the_hosts_name, "asks", "asks", create=OPEN_TABLE
    ),
    "another partner": in_the_lobby(another_partner, "wrong_seat", "wrong_seat"),
    # The deal
    "a deal without the reveal": in_the_lobby(
        in_events(a_deal_at_once), "wrong_deal", "wrong_deal", "faulty: wrong_deal"
    ),
    "a move before the deal": in_the_lobby(
        once_full("resigned", seat=1, by="bot"),
        "illegal_move",
        "out_of_place",
        "faulty: illegal_move",
    ),
    "leaving in the victim's name": in_the_lobby(
        leave_for_the_victim,
        "unproved: deal score moves movers bots",
        "unproved: deal movers record",
    ),
    "one deal turned down": Lie(
        leaves_matches(1), "unproved: deal", "unproved: deal", "sound:", {"match": MATCH}
    ),
    "every deal turned down": Lie(
        leaves_matches(99), "gives up", "gives up", NOTHING_DEALT, {"match": MATCH}
    ),
    "cancellations hidden behind refusals": Lie(
        hides_cancellations, "gives up", "gives up", NOTHING_DEALT, {"match": MATCH}
    ),
    "an empty seed": Lie(
        in_data("hand_ended", seed=""),
        "broken_commitment",
        "malformed",
        "faulty: broken_commitment",
    ),
    "another seed": Lie(
        in_data("hand_ended", seed="ab" * 32),
        "broken_commitment",
        "broken_commitment",
        "faulty: broken_commitment",
    ),
    "no seed": Lie(
        in_each("hand_ended", lambda event: event["data"].pop("seed")),
        "malformed",
        "malformed",
        "unreadable:",
    ),
    "a wrong private card": Lie(
        in_each("hand_dealt", another_card), "wrong_cards", "wrong_view", "sound:"
    ),
    # The play
    "a fresh hand ended as an empty stock": Lie(
        after_the_deal(end_the_fresh_hand), "wrong_score", "wrong_score", "faulty: wrong_score"
    ),
    "a clock that runs fast": Lie(
        after_the_deal(run_the_clock_fast),
        "early_clock",
        "early_clock",
        NOTHING_DEALT,
        {"create": {**LONG_HAND, "turn_seconds": 60}},
    ),
    "a stop in place of a move": Lie(
        stop_in_place_of_a_move,
        "unproved: movers",
        "unproved: movers",
        "sound: movers",
    ),
    "a resignation in the victim's name": Lie(
        after_the_deal(resign_for_the_victim),
        "unproved: movers",
        "unproved: movers",
        "sound: movers",
    ),
    "a resignation in a plain seat's name": Lie(
        a_plain_seat_resigns, "unproved: deal movers", "unproved: movers", "sound: deal movers"
    ),
    "a bot that resigns": Lie(
        after_the_deal(resign_for_the_bot), "illegal_move", "wrong_mover", "faulty: illegal_move"
    ),
    "the victim's signature dropped": Lie(
        in_each("resigned", lambda event: event["data"].pop("signed")),
        "move_denied",
        "wrong_move",
        "sound: movers",
    ),
    "a bot of another revision": Lie(
        in_events(another_revision),
        "unproved: bots",
        "proved",
        "incomplete: bots",
        {"create": WITH_TWO_BOTS},
    ),
    "a shortened legal": Lie(a_shortened_legal, "proved", "proved", "sound:"),
    # The result
    "false points that add up": Lie(
        in_events(false_points),
        "wrong_score",
        "wrong_view",
        "faulty: wrong_score",
        # In a second hand the totals would not add up, which a reader might notice first.
        {"create": {**WITH_TWO_BOTS, "options": {"hands": 1}}},
    ),
    "scores that do not add up": Lie(
        in_data("hand_ended", scores=[-99, 0]), "wrong_score", "wrong_score", "faulty: wrong_score"
    ),
    "too few scores": Lie(
        in_data("hand_ended", scores=[0]), "malformed", "wrong_score", "faulty: wrong_score"
    ),
    "the loser as the winner": Lie(
        in_data("game_ended", winners=[0]), "wrong_score", "wrong_score", "faulty: wrong_score"
    ),
    # The record
    "a game cut before its receipt": Lie(
        cut_before_the_receipt,
        "contradicted_receipt",
        "malformed",
        "incomplete: deal score moves movers bots record",
        {"create": LONG_HAND},
    ),
    "a game left out": Lie(lose_the_game, "missing_game", "missing_game", "missing"),
    # The server's key
    "an honest rotation in mid-game": Lie(
        a_new_key(endorsed, in_mid_game=True), "proved", "proved", "sound:"
    ),
    "a throwaway key": Lie(
        a_new_key(unendorsed), "unproved:", "unproved: record", "unauthenticated:"
    ),
    "a forged endorsement": Lie(
        a_new_key(endorsed_by_itself), "unproved:", "unproved: record", "unauthenticated:"
    ),
    "an endorsement by a withdrawn key": Lie(
        a_new_key(endorsed_by_a_withdrawn_key),
        "unproved: record",
        "unproved: record",
        "unauthenticated: record",
    ),
}
