"""Who may run a tournament, and until when. As at a table, a `player` of None is the operator."""

from rummy_refusals import Refusal
from rummy_tournament.events import Official
from rummy_tournament.state import Tournament


def official(state: Tournament, player: str | None, action: str) -> Official:
    if player is None:
        return "operator"
    if player != state.terms.director:
        raise Refusal("forbidden", f"Only the director may {action}.")
    return "director"


def impartial_official(state: Tournament, player: str | None, action: str) -> Official:
    """A director who withdraws after the start is still in the standings, so is not impartial."""
    by = official(state, player, action)
    if player is not None and state.takes_part(player):
        raise Refusal(
            "forbidden", f"You entered this tournament, so only the operator may {action}."
        )
    return by


def check_not_ended(state: Tournament) -> None:
    if state.has_ended:
        raise Refusal("game_not_playing", f"This tournament is {state.status}.")
