"""What callers are really sent, in two games that differ only in cards that they cannot see."""

import re
from random import Random

import pytest
from msgspec.structs import replace

import rummy_bots
from rummy_game.cards import PACK
from rummy_game.commands import Discard
from rummy_game.decide import decide
from rummy_game.rulesets import RULESETS, rules_at
from rummy_game.shuffle import Secret
from rummy_game.view import view_of
from tests.conftest import OPERATOR_TOKEN
from tests.support.api import Caller, seat_people
from tests.support.invariants import with_unseen_cards_shuffled
from tests.support.rulesets import first_seats

CARD = re.compile(r"\b[A2-9TJQK][CDHS]\b")


def bot_move(game):
    """As a bot would, except that it never ends the hand, nor tables so much that it must."""
    view = view_of(game.state, seat := game.table.now.to_act[0])
    for command in (rummy_bots.choose(view), *view.legal()):
        after = (outcome := decide(game.state, seat, command)).state
        least = 3 if isinstance(command, Discard) else 4
        if after.table.hand == 1 and len(after.hidden.hands[seat]) >= least:
            return outcome
    # In Conquian a forced card must be used, and then a card thrown, however few are left. It would
    # take more such turns than `positions` plays to end the hand.
    assert view.rules.arranges, "A seat that keeps three cards can always draw and discard."
    outcomes = [decide(game.state, seat, command) for command in view.legal()]
    going_on = [each for each in outcomes if each.state.table.hand == 1]
    return max(going_on, key=lambda each: len(each.state.hidden.hands[seat]))


def positions(app, ruleset):
    """A public game at a few moments of its first hand, and everyone who may look at it."""
    seats = min([x for x in first_seats(ruleset) if x >= 3] or [2])
    path, people = seat_people(Caller(app), seats, ruleset, visibility="public", hints=True)
    callers = [*enumerate(people), (None, Caller(app)), (None, Caller(app, OPERATOR_TOKEN))]
    ledger = app.extensions["rummy"].games
    game = ledger.load(path.rpartition("/")[2])
    for moves in (0, 1, 5, 5):
        for _ in range(moves):
            game = ledger.write(game.id, bot_move).head
        yield path, game, callers


@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_view_hint_or_refusal_depends_on_a_card_that_its_caller_cannot_see(
    ruleset, make_app, quiet_url
):
    app, rng = make_app(quiet_url), Random(ruleset)
    cache = app.extensions["rummy"].games._cache
    for path, game, callers in positions(app, ruleset):
        for seat, caller in callers:
            held = () if seat is None else game.state.hidden.hands[seat]
            others = rng.sample([card for card in PACK if card not in held], 3)
            refused = [{"type": "discard", "card": card} for card in others]
            refused += [{"type": "meld", "cards": [*held[:2], card]} for card in others]
            if rules_at(game.table).arranges:
                named = [*game.table.discard_pile[-1:], *held[:1]]
                hidden = [*game.state.hidden.stock[:1], *game.state.hidden.hands[not seat][:1]]
                refused += [{"type": "arrange", "melds": [[*named, x]]} for x in hidden]
                refused += [{"type": "force", "card": card} for card in hidden]
            twin = with_unseen_cards_shuffled(game.state, seat, rng)
            twin = replace(twin, hidden=replace(twin.hidden, secret=Secret(b"another")))
            assert twin.hidden.stock != game.state.hidden.stock
            sent = []
            # No stored game has a twin, since its cards follow from its commitment.
            for state in (twin, game.state):
                cache.put(game.id, (replace(game, state=state), ()))
                replies = [caller.get(path), caller.get(f"{path}/hint")]
                replies += [caller.post(f"{path}/commands", command) for command in refused]
                sent.append([reply.text for reply in replies])
                assert cache.get(game.id)[0].state is state
            assert sent[0] == sent[1]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_account_of_the_past_names_a_card_that_its_caller_has_not_seen(
    ruleset, make_app, quiet_url
):
    app = make_app(quiet_url)
    *_, (path, game, callers) = positions(app, ruleset)
    past = [step.after.state for step in app.extensions["rummy"].games.history(game.id)]
    routes = ["/events", "/export", "/hands", "/hands/1", "/refusals", "?seat=all", "?seat=0"]
    for seat, caller in callers:
        seen = {card for state in past for card in state.table.discard_pile}
        melds = [meld for state in past for meld in state.table.melds]
        # The view also names what each wild card stands for, the cut, and the cards it makes wild.
        seen |= {card for meld in melds for card in meld.cards + meld.stands_for}
        seen |= {card for seat in game.table.seats for card in seat.red_threes}
        seen |= {game.table.cut, *rules_at(game.table).melding.wilds}
        own = set() if seat is None else {x for state in past for x in state.hidden.hands[seat]}
        told = [caller.get(path + route).text for route in routes]
        told += [caller.get(f"{path}?at={seq}").text for seq in range(1, len(past) + 1)]
        assert set(CARD.findall(" ".join(told))) == (seen | own) & set(PACK)
