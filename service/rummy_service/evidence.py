"""A game as it stands, for a replay or a dispute. These must work on a damaged game too."""

from rummy_events.errors import DamagedGame
from rummy_events.game import Game
from rummy_events.receipts import Receipt
from rummy_service.auth import Caller
from rummy_service.wiring import parts


def game_and_receipt(who: Caller, game_id: str) -> tuple[Game, Receipt | None]:
    """Of a damaged game: the part before the damage, and no receipt."""
    try:
        game = parts().ledger.load_afresh(game_id)
    except DamagedGame as damage:
        if damage.intact is None:
            raise
        who.admit(damage.intact)
        return damage.intact, None
    who.admit(game)
    return game, parts().signer.sign(game)
