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

import rummy_bots
from rummy_game import consequences, lobby
from rummy_game.cards import PACK
from rummy_game.decide import decide
from rummy_game.events import Fact, Resigned
from rummy_game.view import view_of
from rummy_proof.chain import clock
from tests.support.exports import KEY, PRIVATE_KEY, as_listed, endorsement_of, public_key
from tests.support.lying_proxy import follow_with, of_type, problem
from tests.support.signing import Pen

DUEL = {"ruleset": "basic", "seats": 2, "bots": ["easy"], "options": {"hands": 2}}
"""Each seat opens a hand, so the victim gets a turn whatever the cards."""
WITH_TWO_BOTS = {**DUEL, "seats": 3, "bots": ["easy", "easy"], "options": {"hands": 3}}
"""Its hands are played out and scored after the victim has resigned."""
LONG_HAND = {**DUEL, "ruleset": "canasta"}
"""Going out takes two canastas, so the first hand outlasts each seat's first turn."""
MATCH = {"ruleset": "five_hundred", "seats": 2}
PEN = Pen("the operator")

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


def in_events(change):
    return lambda liar: setattr(liar, "on_events", change)


def in_each(kind, change):
    return in_events(lambda events: [change(event) for event in of_type(events, kind)])


def in_data(kind, **changes):
    return in_each(kind, lambda event: event["data"].update(changes))


def in_seat(number, **changes):
    return in_each(
        "seat_taken", lambda x: x["data"]["seat"] == number and x["data"].update(changes)
    )


def in_the_request(**changes):
    def tell(liar):
        liar.on_request = lambda path, body: body.update(changes) if path == "/v1/games" else None

    return tell


def once_full(kind, **data):
    return in_events(lambda events: len(events) == 3 and follow_with(events, kind, **data))


def is_reveal(path, body):
    is_accepted = path.endswith("/commands") and "events" in body
    return is_accepted and body["events"][0]["type"] == "entropy_revealed"


def another_game(event):
    event["game"] = "another"


def a_deal_at_once(events):
    if len(events) == 3:
        turn = {"turn": 0, "phase": "draw", "to_act": [0]}
        deal = {"hand": 1, "dealer": 1, "upcard": "AS", "card_counts": [1, 1], "stock_count": 49}
        follow_with(events, "hand_dealt", **deal, next=turn)
        events[-1].update(last=3, private={"cards": ["KS"]})


def another_card(event):
    cards = event["private"]["cards"]
    cards[0] = next(card for card in PACK if card not in cards)


def show_as_a_bot(body):
    for seat in body.get("view", body).get("seats", ()):
        if isinstance(seat, dict) and seat.get("name") == "Stooge":
            seat["bot"] = "easy"


def a_person_for_an_added_bot(*, is_disguised):
    def tell(liar):
        def seat_a_person(path, body):
            if not (path.endswith("/seats") and "bot" in body):
                return None
            game = path.removesuffix("/seats")
            liar.stooge().sit(game, invite=liar.as_victim().view(game)["invite"])
            view = liar.as_victim().view(game)
            return 200, (is_disguised and show_as_a_bot(view)) or view, {}

        liar.on_request = seat_a_person
        liar.on_reply = lambda path, body: (is_disguised and show_as_a_bot(body)) or None

    return tell


def a_person_for_a_freed_bot(*, is_disguised):
    def tell(liar):
        def swap(path, body):
            if path == "/v1/games" and "id" in body:
                game = f"/v1/games/{body['id']}"
                assert liar.as_victim().delete(f"{game}/seats/1").ok
                assert liar.stooge().sit(game, invite=body["invite"]).ok
            elif is_disguised:
                show_as_a_bot(body)

        liar.on_reply = swap

    return tell


def a_person_for_the_bot_that_a_guest_saw(liar):
    host = liar.stooge()
    view = host.view(game := host.create(**DUEL))

    def swap(path, body):
        if path.endswith("/seats"):
            assert host.delete(f"{game}/seats/1").ok
            assert liar.stooge().sit(game, invite=view["invite"]).ok

    liar.on_request = swap
    return {"join": view["id"], "invite": view["invite"]}


def a_bot_in_the_hosts_name(liar):
    def add(path, body):
        if path == "/v1/games" and "id" in body:
            assert liar.as_victim().sit(f"/v1/games/{body['id']}", bot="hard").ok

    liar.on_reply = add


def leave_for_the_victim(liar):
    def leave(path, body):
        if path.endswith("/seats"):
            assert liar.as_victim().delete(f"{path}/me").ok

    liar.on_reply = leave


def another_partner(liar):
    host = liar.stooge()
    game = host.create("canasta", seats=4, bots=["easy"])
    liar.on_request = lambda path, body: body.update(seat=1) if path.endswith("/seats") else None
    view = host.sit(game).ok
    return {"join": view["id"], "invite": view["invite"], "seat": 2}


def leaves_matches(times):
    """The stooge sees the victim's reveal, and so the deal, before it makes its own."""

    def tell(liar):
        stooges = []

        def sit_or_decide(path, body):
            game = path.rpartition("/")[0]
            if path.endswith("/seats"):
                stooges.append(stooge := liar.stooge())
                assert stooge.sit(game, key=PEN.key, seal=PEN.seal(body["id"])).ok
            elif is_reveal(path, body) and len(stooges) <= times:
                assert stooges[-1].delete(f"{game}/seats/me").ok
            elif is_reveal(path, body):
                for command in ({"type": "reveal", "entropy": PEN.entropy}, {"type": "resign"}):
                    signed = PEN.signed(stooges[-1].view(game), command)
                    assert stooges[-1].post(f"{game}/commands", signed).ok

        liar.on_reply = sit_or_decide

    return tell


def hides_cancellations(liar):
    """Each reveal is answered as a lost place would be, and that table is then said to be over."""
    leaves_matches(99)(liar)
    leave, refused = liar.on_reply, set()

    def refuse(path, body):
        leave(path, body)
        return problem(409, "game_full") if is_reveal(path, body) else None

    def deny(path, body):
        game = "/".join(path.split("/")[:4])
        if body and body.get("type") == "reveal":
            refused.add(game)
        elif game in refused:
            refused.remove(game)
            hidden.add(game)
            return problem(409, "game_full")
        return (200, {"status": "finished"}, {}) if game in hidden else None

    hidden = set()
    liar.on_reply, liar.on_request = refuse, deny


def after_the_deal(act):
    def tell(liar):
        liar.on_reply = lambda path, body: (is_reveal(path, body) and act(liar, body)) or None

    return tell


def end_the_fresh_hand(liar, reply):
    def end(game):
        ended = consequences._end_hand(game.state, "stock_empty")
        return consequences.carry_out(game.state, [ended]), game.at

    liar.append(reply["view"]["id"], end)


def run_the_clock_fast(liar, reply):
    """The record's times are all in order. It is only that they have not passed."""

    def move(game):
        if game.table.seats[0].attendance.missed:
            return None
        seat = game.table.now.to_act[0]
        by, at = ("bot", game.at) if seat else ("clock", max(game.at, clock.deadline(game)))
        command = rummy_bots.choose(view_of(game.state, seat), by)
        return decide(game.state, seat, command, by, rummy_bots.mark_for(game.table, seat, by)), at

    while liar.append(reply["view"]["id"], move):
        pass


def stop_in_place_of_a_move(liar):
    def stop(game):
        return lobby.call_off(game.state, None), game.at

    def intercept(path, body):
        if path.endswith("/commands") and body["type"] != "reveal":
            liar.append(path.split("/")[3], stop)

    liar.on_request = intercept


def resign_for_the_victim(liar, reply):
    assert liar.as_victim().command(f"/v1/games/{reply['view']['id']}", "resign").ok


def resign_for_the_bot(liar, reply):
    def resign(game):
        return consequences.carry_out(game.state, [Fact(Resigned(1, "bot"))]), game.at

    liar.append(reply["view"]["id"], resign)


def a_plain_seat_resigns(liar):
    host = liar.stooge()
    view = host.sit(game := host.create(**OPEN_TABLE)).ok
    after_the_deal(lambda liar, reply: host.command(game, "resign").ok and None)(liar)
    return {"join": view["id"], "invite": view["invite"]}


def false_points(events):
    for event in events:
        for name in {"points", "scores"} & event["data"].keys():
            if event["type"] in ("hand_ended", "game_ended"):
                event["data"][name][0] += 471


def another_revision(events):
    for resigned in of_type(events, "resigned"):
        for event in events[resigned["seq"] :]:
            if "bot" in event["data"]:
                event["data"]["bot"]["revision"] = 99


def cut_before_the_receipt(liar):
    def cut(path, body):
        for name in {"items", "events"} & body.keys():
            if resigned := of_type([x for x in body[name] if "type" in x], "resigned"):
                del body[name][body[name].index(resigned[0]) :]

    liar.on_reply = cut
    liar.download = lambda story: story[: of_type(story, "resigned")[0]["seq"] - 1]


def lose_the_game(liar):
    def deny(path, body):
        is_lost = liar.has_heard_a_reveal and body is None and path.startswith("/v1/games/")
        return problem(404, "not_found") if is_lost else None

    liar.on_request, liar.download = deny, lambda story: None


def a_new_key(list_it, *, in_mid_game=False):
    """`list_it` changes the reply of `/v1/keys`, given the private key that was used before."""

    def tell(liar):
        old = liar.private_key

        def switch(path, body):
            if is_reveal(path, body) if in_mid_game else path == "/v1/games" and "id" in body:
                liar.private_key = PRIVATE_KEY
            if path == "/v1/keys" and liar.private_key == PRIVATE_KEY:
                list_it(body, old)

        liar.on_reply = switch

    return tell


def unendorsed(listing, old):
    listing["items"].insert(0, {"key": KEY, "current": True})


def endorsed(listing, old):
    listing["items"].insert(0, as_listed(endorsement_of(KEY, old)))


def endorsed_by_itself(listing, old):
    listing["items"].insert(0, as_listed(endorsement_of(KEY) | {"old": public_key(old)}))


def endorsed_by_a_withdrawn_key(listing, old):
    listing.update(items=[as_listed(endorsement_of(KEY, old))], withdrawn=[public_key(old)])


def a_false_default(liar):
    def list_it(path, body):
        for ruleset in body["items"] if path == "/v1/rulesets" else ():
            if ruleset["id"] == "gin":
                ruleset["options"]["knock_limit"]["default"] = 1

    in_the_request(options={"knock_limit": 1})(liar)
    liar.on_reply = list_it


def a_hidden_practice_deck(liar):
    in_the_request(practice={"decks": [["AS", "KC"]]})(liar)
    liar.on_reply = lambda path, body: body.update(practice=None) if "you" in body else None


def a_shortened_legal(liar):
    def shorten(path, body):
        if you := body.get("view", body).get("you"):
            del you["legal"][1:]

    liar.on_reply = shorten


def in_the_lobby(tell, python, javascript, verify=NOTHING_DEALT, **way):
    return Lie(tell, python, javascript, verify, way or {"create": DUEL}, gets_a_reveal=False)


OPEN_TABLE = {**DUEL, "bots": []}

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
