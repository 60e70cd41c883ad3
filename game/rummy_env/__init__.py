"""Every ruleset as a PettingZoo environment. The manual is docs/library.md."""

try:
    from rummy_env.environment import RummyEnv
except ModuleNotFoundError as error:
    advice = "rummy_env needs the extra `env`. Install it with: pip install './client[env]'"
    raise ModuleNotFoundError(f"{error}. {advice}", name=error.name) from None

from rummy_env.actions import ACTIONS, actions_for

env = RummyEnv

__all__ = ["ACTIONS", "RummyEnv", "actions_for", "env"]
