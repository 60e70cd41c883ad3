"""The pure engine: a view with its legal list, and random gin play.

`RULESETS="conquian gin"` in the environment measures only those.
"""

import gc
import time
from contextlib import suppress
from random import Random

import msgspec
from msgspec.structs import replace

from rummy_bots.loose import is_built_up
from rummy_game.cards import RANKS, without
from rummy_game.decide import decide
from rummy_game.events import turn_of
from rummy_game.moves.building import BuildBooks
from rummy_game.moves.going_down import MeetContract
from rummy_game.rules.books import RED_THREES
from rummy_game.view import view_of
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.chain.timeline import Point, Timeline
from rummy_proof.views.tables import seen_from
from tests.benchmarks._tools import chosen_rulesets, ms, percentile, timed
from tests.support.canasta_positions import at_books
from tests.support.conquian_positions import conquian, dense_position
from tests.support.tables import Table, at_random, playable_house_rules, position

AT = "2026-03-01T10:15:00.000Z"


def view_seconds(state):
    timeline = Timeline(Point(1, AT), AT, AT, False, 1, 1, {}, {})
    game, seat = RecordedGame(state, 1, "", AT, timeline), state.table.now.to_act[0]
    return timed(lambda: msgspec.json.encode(seen_from(game, seat, {})))[0]


def in_play(ruleset):
    states, seed = [], 0
    while len(states) < 5000:
        seats = ruleset.seats[(seed := seed + 1) % len(ruleset.seats)]
        table, choose = Table(ruleset.id, seats, seed=seed), at_random(seed)
        while table.table.status == "playing" and len(table.outcomes) < 4000:
            states.append(table.state)
            table.play(choose(table.view()))
    return states


def with_30_cards(ruleset):
    """Before and after drawing, with a long discard pile, and under each contract."""
    pack = Table(ruleset.id, ruleset.seats[-1]).view().rules.pack
    for seed in range(700):
        deck = Random(seed).sample(pack, len(pack))
        held, pile = " ".join(deck[:30]), " ".join(deck[30:-16])
        table = position(ruleset.id, held, upcard=pile, seats=ruleset.seats[-1])
        yield table.state
        yield table.change(hand=1 + seed % 7, now=turn_of(0, "play")).state


def with_60_cards(ruleset):
    """As after taking a great pile: down or not, with few wild cards or many, at both phases."""
    pack = [x for x in Table(ruleset.id).view().rules.pack if x not in RED_THREES]
    for seed in range(600):
        rng = Random(seed)
        wilds = [x for x in pack if x == "JK" or x[0] == "2"]
        held = rng.sample(wilds, rng.randrange(13))
        ours = [f"{x}C {x}D {x}H" for x in rng.sample("456789TJQKA", seed % 2 * rng.randint(1, 6))]
        naturals = without([x for x in pack if x not in wilds], " ".join(ours).split())
        top, *more = rng.sample(naturals, 61 - len(held))
        for phase in ("draw", "play"):
            yield at_books(
                ruleset.id, " ".join(held + more), ours=ours, pile=top, phase=phase
            ).state


def with_long_suits(ruleset):
    """The hardest hands to find a contract in: one or two suits, and every joker."""
    for seed in range(1400):
        rng = Random(seed)
        pool = [rank + suit for rank in RANKS for suit in rng.choice(["H", "HH", "HS", "HHS"])]
        held = " ".join(rng.sample(pool, rng.randint(9, min(15, len(pool)))) + ["JK"] * 4)
        table = position(ruleset.id, held, seats=5)
        yield table.change(hand=1 + seed % 7, now=turn_of(0, "play")).state


def built_to_be_hard(ruleset):
    """A few suits and neighbouring ranks, with wild cards in the hand or to be freed."""
    for seed in range(1500):
        rng = Random(seed)
        suits, start = rng.choice(["H", "HH", "HS", "HHSS", "CDHS", "CCDDHHSS"]), rng.randrange(13)
        ranks = (RANKS * 2)[start : start + max(4, min(13, 16 // len(suits) + rng.randrange(3)))]
        more, melds = {"cut": rng.choice(RANKS) + "C"} if ruleset.id == "indian" else {}, []
        wilds = ["JK"] * 2 + [card[0] + suit for card in more.values() for suit in "DDHHSS"]
        pool = [rank + suit for rank in ranks for suit in suits]
        pool = [x for x in pool if x not in wilds and x[0] not in more.get("cut", " ")[0]]
        if not more and seed % 2:
            melds = [
                f"{RANKS[n]}H JK {RANKS[n + 2]}H"
                for n in rng.sample(range(1, 11), seed % 4 // 2 + 1)
            ]
            wilds = wilds[len(melds) :]
        held = rng.sample(wilds, rng.randint(min(len(wilds), 2), min(len(wilds), 5)))
        with suppress(ValueError):
            *held, top = rng.sample(held + rng.sample(pool, 14 - len(held)), 14)
            yield position(ruleset.id, " ".join(held), upcard=top, melds=melds, **more).state
            table = position(ruleset.id, " ".join([*held, top]), melds=melds, **more)
            yield table.change(now=turn_of(0, "play")).state
            # A seat that is down has laid three cards at least.
            table = position(ruleset.id, " ".join(held[:11]), melds=melds, **more)
            seats = (replace(table.table.seats[0], down_in_turn=0), *table.table.seats[1:])
            yield table.change(seats=seats, now=turn_of(0, "play")).state


def with_many_arrangements(_):
    """Eleven cards from a few neighbouring ranks and suits, with few of them melded or many."""
    yield from (dense_position(seed).state for seed in range(1500))
    for suits, ranks in [("CDHS", "567"), ("CDH", "4567"), ("CD", "234567"), ("C", "A234567JQK")]:
        offer, *held = [rank + suit for rank in ranks for suit in suits][:11]
        yield conquian(" ".join(held), offer=offer).state


def under_house_rules(ruleset):
    for seed in range(40):
        seats, options = playable_house_rules(ruleset.id, seed)
        table = Table(ruleset.id, seats, seed=seed, options=options).play_out(at_random(seed))
        yield from (each.state for each in table.outcomes[seats:-1][:150])


def gin_steps_a_second():
    rng, steps, start = Random(1), 0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < 3:
        state = Table("gin", seed=steps).state
        while state.table.hand < 10 and state.table.status == "playing":
            seat = state.table.now.to_act[0]
            state = decide(state, seat, rng.choice(view_of(state, seat).legal())).state
            steps += 1
    return steps / elapsed


def run(_):
    for ruleset in chosen_rulesets():
        kinds = {
            "in play": in_play,
            "under house rules": under_house_rules,
            "with 30 cards": with_30_cards,
        }
        rules = Table(ruleset.id).view().rules
        if rules.knocks or rules.arranges or is_built_up(rules):
            # These hands never grow past the deal and one draw.
            del kinds["with 30 cards"]
        if rules.move(BuildBooks):
            kinds = {"in play": in_play, "with 60 cards": with_60_cards}
        elif rules.arranges:
            kinds["built to be hard"] = with_many_arrangements
        elif is_built_up(rules):
            kinds["built to be hard"] = built_to_be_hard
        if rules.move(MeetContract):
            kinds["with long suits and four jokers"] = with_long_suits
        for label, states in kinds.items():
            positions = list(states(ruleset))
            # Or a collection of these thousands of games would be charged to one view.
            gc.freeze()
            seconds = list(map(view_seconds, positions))
            gc.unfreeze()
            yield (
                f"{ruleset.id} {label}, p99",
                f"{ms(percentile(seconds, 0.99))} (worst {ms(max(seconds))})",
            )
    yield "random gin", f"{gin_steps_a_second():,.0f} steps a second"
