"""A bot for gin that tries each discard in games sampled from its view, and throws the best.

rummy arena --ruleset gin --games 1000 examples/searching_bot.py:play medium --versus medium
"""

from rummy_game import Game, View, commands, way_out

SAMPLES = 32
DRAWS = 4
GIFT = 6  # What it costs, in points of deadwood, to throw a card that the other can meld.


def play(view: View):
    legal = view.legal()
    if out := way_out(view):
        return out
    if knocks := [move for move in legal if isinstance(move, commands.Knock)]:
        return min(knocks, key=lambda move: deadwood(view, set(view.cards) - {move.card}))
    if view.table.now.phase != "play":
        top = view.table.discard_pile[-1]
        melds_at_once = top not in loose(view, [*view.cards, top])
        return commands.TakeDiscard() if melds_at_once and len(legal) > 1 else legal[0]
    unmelded = loose(view, view.cards)
    # Every discard is tried in the same games, so that their luck cancels out.
    games = [Game.sample(view, seed) for seed in range(SAMPLES)]
    throws = [move for move in legal if move.card in unmelded] or legal
    return min(throws, key=lambda move: sum(cost(game, move) for game in games))


def cost(game: Game, move) -> float:
    """The deadwood after the next few draws, a fifth of the deadwood now, and any gift."""
    ours, theirs = game.view(), game.view(1 - game.to_act)
    kept = [card for card in ours.cards if card != move.card]
    is_a_gift = move.card not in loose(theirs, [*theirs.cards, move.card])
    later = deadwood(ours, [*kept, *game.stock[:DRAWS]])
    return later + deadwood(ours, kept) / 5 + GIFT * is_a_gift


def deadwood(view: View, cards) -> int:
    """The count of the best ten of these cards."""
    values = sorted(map(view.rules.scoring.value, loose(view, cards)), reverse=True)
    return sum(values[len(cards) - 10 :])


def loose(view: View, cards) -> set:
    melds, _ = view.rules.scoring.best_held(tuple(cards))
    return set(cards).difference(*melds)
