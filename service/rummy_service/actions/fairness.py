"""Reports on a player's luck, and on possible collusion with the people they play with."""

from typing import Final

from rummy_proof.fairness.luck import LuckReport, luck_report
from rummy_proof.fairness.partners import (
    MOST_PARTNERS,
    PartnersReport,
    partners_report,
    people_met,
)
from rummy_refusals import Refusal
from rummy_service.access.caller import Caller
from rummy_service.actions.players import check_exists
from rummy_service.wiring import Services

_OWN_GAMES: Final = 1000
_GAMES_OF_A_PARTNER: Final = 200


def get_luck(services: Services, caller: Caller, player: str, ruleset: str | None) -> LuckReport:
    """A player's luck is private, unlike their record of wins.

    Comparing two reports would reveal what the player was dealt in a private game.
    """
    player = caller.as_player() if player == "me" else player
    if player != caller.player and not caller.is_operator:
        raise Refusal("forbidden", "Only the player and the operator may read a player's luck.")
    check_exists(services, player)
    games = services.figures.newest(player, _OWN_GAMES, ruleset).values()
    luck = [game.luck[game.players.index(player)] for game in games]
    return services.throttle.compute(luck_report, luck)


def get_partners(services: Services, caller: Caller, player: str) -> PartnersReport:
    caller.check_operator()
    check_exists(services, player)
    games = services.figures.newest(player, _OWN_GAMES)
    for partner, _ in people_met(player, games.values())[:MOST_PARTNERS]:
        theirs = services.figures.newest(partner, _GAMES_OF_A_PARTNER)
        games |= {name: game for name, game in theirs.items() if player not in game.players}
    return services.throttle.compute(partners_report, player, games)
