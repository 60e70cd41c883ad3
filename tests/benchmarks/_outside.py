"""Opponents that `hard` was not tuned against."""

from rummy_bots import hard, medium
from rummy_game import Game, commands
from rummy_game.cards import RANKS, face_value, rank
from rummy_game.decide import decide
from rummy_game.view import view_of


def follows_the_advice(view):
    """A second reading of the advice in the rules, sharing no code with `medium`."""
    legal = view.legal()
    best = max(legal, key=lambda each: len(getattr(getattr(each, "play", each), "cards", ())))
    if not isinstance(best, commands.Discard):
        return best

    def use(card):
        others = [each for each in view.cards if each != card]
        near = sum(c[1] == card[1] and abs(rank(c) - rank(card)) <= 2 for c in others)
        return 3 * near + 2 * sum(c[0] == card[0] for c in others), -face_value(card)

    return commands.Discard(min(view.cards, key=use))


TAKE, DRAW, PASS, KNOCK = 52, 53, 54, 55
SPIEL_CARDS = [each + suit for suit in "SCDH" for each in RANKS]


class SpielGin:
    """Our engine referees. An OpenSpiel state mirrors each hand, for its bot to look at."""

    def __init__(self, pyspiel, state, seat):
        game, first = pyspiel.load_game("gin_rummy"), state.table.now.turn
        self.bot = pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), int(seat != first))
        self.mirror, hands = game.new_initial_state(), state.hidden.hands
        for card in (*hands[first], *hands[1 - first], *state.table.discard_pile):
            self.mirror.apply_action(SPIEL_CARDS.index(card))

    def choose(self):
        action = self.bot.step(self.mirror)
        if action == KNOCK:
            self.mirror.apply_action(KNOCK)
            return commands.Knock(SPIEL_CARDS[self.bot.step(self.mirror)])
        simple = {TAKE: commands.TakeDiscard(), DRAW: commands.DrawStock(), PASS: commands.Pass()}
        return simple.get(action) or commands.Discard(SPIEL_CARDS[action])

    def see(self, event, private):
        actions = {"discard_taken": TAKE, "stock_drawn": DRAW, "passed": PASS}
        if event.type in actions:
            self.mirror.apply_action(actions[event.type])
        if event.type in ("stock_drawn", "discarded"):
            self.mirror.apply_action(SPIEL_CARDS.index(private.card or event.card))


def against_openspiel(deal):
    """Both seats of one deal. Also counts the moves in which `medium` had to stand in."""
    import pyspiel

    wins = {"hard": 0.0, "stand-ins": 0}
    for seat in (0, 1):
        state, hand = Game.start("gin", seed=deal).state, 0
        while not state.table.winners:
            if hand != (hand := state.table.hand):
                spiel = SpielGin(pyspiel, state, 1 - seat)
            view = view_of(state, state.table.now.turn)
            if view.seat == seat:
                command = hard.choose(view)
            elif not spiel or (command := spiel.choose()) not in view.legal():
                # OpenSpiel lets a taken card be thrown back. After that the mirror is of no use.
                command, spiel = medium.choose(view), None
                wins["stand-ins"] += 1
            facts, state = decide(state, view.seat, command)
            if spiel and state.table.hand == hand and not state.table.winners:
                spiel.see(*facts[0])
                spiel = None if spiel.mirror.is_terminal() else spiel
        wins["hard"] += (seat in state.table.winners) / len(state.table.winners) / 2
    return wins
