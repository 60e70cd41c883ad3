"""Commands and hints."""

from typing import Final

from rummy_game.commands import Command
from rummy_service.access.caller import Caller
from rummy_service.actions import moves
from rummy_service.actions.moves import CommandResult, Hint, Plays, SentCommand
from rummy_service.http.auth import PLAYER, SIGNED_IN
from rummy_service.http.routes.shared import IDEMPOTENCY_KEY, idempotency_key
from rummy_service.http.routing import Answer, Body, Query, Route
from rummy_service.http.schemas.commands import load_command
from rummy_service.http.schemas.queries import ChosenCards
from rummy_service.wiring import Services

_EXAMPLES: Final = {
    "draw": {"type": "draw_stock"},
    "take": {"type": "take_discard", "play": {"type": "meld", "cards": ["5H", "6H", "7H"]}},
    "discard": {"type": "discard", "card": "KC", "expected_seq": 41},
}


@Route(
    "POST /v1/games/<game_id>/commands",
    PLAYER,
    Answer("The events that the command caused, and your view just after them."),
    body=Body(Command, load_command, examples=_EXAMPLES),
    parameters=[IDEMPOTENCY_KEY],
    is_play=True,
)
def send_command(
    services: Services, caller: Caller, game_id: str, body: SentCommand
) -> CommandResult:
    """Make a move

    You can post any item of the view's `you.legal` as it is, or `resign`. A signed seat adds
    `signed` to its commands, and its first command is `reveal`.
    """
    with services.throttle.moving():
        return moves.send_command(services, caller, game_id, body, idempotency_key())


@Route(
    "GET /v1/games/<game_id>/hint",
    SIGNED_IN,
    Answer("A command that you may send now, and why."),
    problems=[403],
)
def get_hint(services: Services, caller: Caller, game_id: str) -> Hint:
    """Ask what the hard bot would do in your place

    It uses only what you have seen. The view's `hints` says whether you may ask.
    """
    return moves.get_hint(services, caller, game_id)


@Route(
    "GET /v1/games/<game_id>/plays",
    SIGNED_IN,
    Answer("The commands that would table just those cards."),
    query=ChosenCards(),
    problems=[403],
)
def list_plays(services: Services, caller: Caller, game_id: str, query: Query) -> Plays:
    """Ask how some cards of yours can be tabled

    Use this when `legal` is shortened. The server puts the cards in order, and divides them among
    melds. If you have not drawn yet, each command takes the top discard and plays it with these
    cards.
    """
    return moves.list_plays(services, caller, game_id, **query)
