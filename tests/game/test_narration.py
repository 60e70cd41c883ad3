"""An event does not say whether its game is a tournament's, so its words must fit either kind."""

from rummy_game import narrate
from rummy_game.events import GameCancelled, GameStopped


def test_a_host_who_ends_a_game_is_called_its_organiser():
    assert narrate(GameStopped("host")) == "The organiser stops the game."
    assert narrate(GameCancelled("host")) == "The organiser cancels the game."
    assert narrate(GameStopped("operator")) == "The operator stops the game."
