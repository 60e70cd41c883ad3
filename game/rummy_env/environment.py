"""The AEC environment. An episode is one game."""

import operator
from collections.abc import Mapping
from random import Random
from typing import Any, Final, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from rummy_bots import LEVELS, Bot
from rummy_env.actions import ACTIONS, actions_for
from rummy_env.observations import LARGEST, Observer
from rummy_env.rendering import as_text
from rummy_game import Game, Refusal, View
from rummy_game.commands import Command
from rummy_game.decide import decide
from rummy_game.game import random_seed
from rummy_game.view import view_of

Observation: TypeAlias = dict[str, NDArray[Any]]

_RENDER_MODES: Final = ["ansi", "human"]


class RummyEnv(AECEnv[str, Observation, int | None]):  # type: ignore[misc]
    """The agent `player_N` has seat N. A winner gets 1 and a loser -1, when the game ends."""

    def __init__(
        self,
        ruleset: str,
        seats: int | None = None,
        options: Mapping[str, object] | None = None,
        *,
        bots: Mapping[int, str | Bot] | None = None,
        render_mode: str | None = None,
    ) -> None:
        """`bots` gives a level or a function for each seat that no agent plays."""
        try:
            first = Game.start(ruleset, seats, options).view()
        except Refusal as refusal:
            raise ValueError(refusal.detail) from None
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"render_mode must be one of {', '.join(_RENDER_MODES)}.")
        self.metadata = {
            "name": f"rummy_{ruleset}_v0",
            "render_modes": _RENDER_MODES,
            "is_parallelizable": False,
        }
        self.render_mode, self._setting = render_mode, (ruleset, seats, dict(options or {}))
        self._bots = _seated(bots or {}, count := len(first.table.seats))
        self._seats = {f"player_{seat}": seat for seat in range(count) if seat not in self._bots}
        self._observer, self._seeds = Observer(first), Random(random_seed())
        self.layout = self._observer.layout
        self._chosen: tuple[int, ...] = ()
        """The actions so far of a move that takes several."""
        self._open: dict[tuple[int, ...], Command] = {}
        """The legal commands that begin with those actions, by all of their actions."""
        self.possible_agents, self.agents = list(self._seats), list[str]()
        self.action_spaces = {x: spaces.Discrete(len(ACTIONS)) for x in self._seats}
        self.observation_spaces = {x: _space_of(self._observer.size) for x in self._seats}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A `seed` deals what `Game.start` deals with it, and fixes the episodes that follow."""
        if seed is None:
            seed = self._seeds.getrandbits(64)
        else:
            self._seeds.seed(seed := operator.index(seed))
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._go_on(Game.start(*self._setting, seed=seed))

    def observe(self, agent: str) -> Observation:
        self._check_reset()
        mask, is_due = bytearray(len(ACTIONS)), agent == self.agent_selection
        view, chosen = (self._view, self._chosen) if is_due else (self.view(agent), ())
        step = len(chosen)
        for actions in self._open if is_due else ():
            mask[actions[step]] = 1
        return {
            "observation": self._observer.observe(view, chosen),
            "action_mask": np.frombuffer(mask, np.int8),
        }

    def view(self, agent: str | None = None) -> View:
        """What the agent sees, as a bot is given it."""
        self._check_reset()
        return self.game.view(self._seats[agent or self.agent_selection])

    def step(self, action: int | None) -> None:
        """An action that the mask does not allow raises `ValueError`, and changes nothing."""
        if not self.agents:
            raise RuntimeError("No episode is going on. Call reset().")
        # Only a wrapper truncates.
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            if self.agents:
                self._view = self.view()
            return
        chosen = (*self._chosen, -1 if action is None else operator.index(action))
        if command := self._open.get(chosen):
            # The command is one of `legal`, so it needs none of the checks of `Game.play`.
            facts, state = decide(self.game.state, self._view.seat, command)
            self._go_on(Game(state, [fact.event for fact in facts]))
            return
        if not (still := {x: y for x, y in self._open.items() if x[: len(chosen)] == chosen}):
            allowed = dict.fromkeys(actions[len(self._chosen)] for actions in self._open)
            named = ", ".join(f"{each} ({ACTIONS[each]})" for each in allowed)
            raise ValueError(f"The mask does not allow action {action}. It allows {named}.")
        self._open, self._chosen = still, chosen

    def render(self) -> str | None:
        """The table as the agent to act sees it."""
        text = as_text(self.view())
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _go_on(self, game: Game) -> None:
        """Let the bots play, until an agent must act or the game is over."""
        while self._bots and not game.is_over and (bot := self._bots.get(game.to_act)):
            game = game.play(bot(game.view()))
        self.game = game
        if game.is_over:
            self._end()
        seat = self._seats[self.agents[0]] if game.is_over else game.to_act
        self.agent_selection = f"player_{seat}"
        self._view, self._chosen = view_of(game.state, seat), ()
        self._open = {actions_for(each): each for each in self._view.legal()}
        if self.render_mode == "human":
            self.render()

    def _end(self) -> None:
        table = self.game.table
        is_drawn = len(table.winners) in (0, len(table.seats))
        for agent, seat in self._seats.items():
            self.rewards[agent] = 0.0 if is_drawn else 1.0 if seat in table.winners else -1.0
            self.terminations[agent] = True
            self.infos[agent] = {"scores": table.scores, "winners": table.winners}
        self._accumulate_rewards()

    def _check_reset(self) -> None:
        if not hasattr(self, "game"):
            raise RuntimeError("Call reset() first.")


def _seated(bots: Mapping[int, str | Bot], seats: int) -> dict[int, Bot]:
    if not (isinstance(bots, Mapping) and bots.keys() < set(range(seats))):
        raise ValueError(
            f"bots is like {{1: 'medium'}}, for seats from 0 to {seats - 1}. One must stay free."
        )
    for bot in bots.values():
        if not (callable(bot) or bot in LEVELS):
            raise ValueError(f"{bot!r} is neither {', '.join(LEVELS)} nor a function.")
    return {seat: LEVELS[bot] if isinstance(bot, str) else bot for seat, bot in bots.items()}


def _space_of(size: int) -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(-LARGEST, LARGEST, (size,), np.float32),
        action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
    )
