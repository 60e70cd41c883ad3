"""Every ruleset as a PettingZoo environment. The manual is docs/library.md.

Bots may end a short game before an agent's first turn. An agent that drops or is eliminated stays
in `env.agents` until the end. `copy.deepcopy` and `pickle` keep the position.

The actions are one `Discrete` space, and `ACTIONS` names them. A move with one card or none is one
action. A longer one is a verb, then its numbers and cards, and then `done`. The masks lead to each
legal move and to no other. `actions_for(bot(env.view()))` lets a bot teach an agent.

An observation is a vector of floats that holds only the view and the agent's own move so far.
`env.layout` gives the slice of each part. Seats go clockwise from the agent's own.

    hand, top, pile, wilds, cut
        A count for each of the 53 cards, in pack order with the joker last.
    depth
        For each card, how far down the discard pile it lies, from 1.
    picked_up, thrown, melded
        53 numbers for each seat. Those of `thrown` are 0 or 1.
    phase
        1 for one of draw, play, offer, buy, ask, turned and forced.
    table
        The hand's number, the stock, turns finished, reshuffles, drawn hands in a row and the
        limit for knocking. Then 1 once a partner is asked, or 2 after a yes.
    seats
        For each seat, its cards, foot, score, points in this hand, buys and rejoins. Then whether
        it is down, has dropped, is eliminated, dealt, has the turn, must act and is on your side.
    melds
        For each meld, its owner, whether it is a run, its first card, its length and its wilds.
    chosen
        How often each part of a longer move has been chosen so far.
"""

try:
    from rummy_env.environment import RummyEnv
except ModuleNotFoundError as error:
    advice = "rummy_env needs the extra `env`. Install it with: pip install './client[env]'"
    raise ModuleNotFoundError(f"{error}. {advice}", name=error.name) from None

from rummy_env.actions import ACTIONS, actions_for

env = RummyEnv

__all__ = ["ACTIONS", "RummyEnv", "actions_for", "env"]
