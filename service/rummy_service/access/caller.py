"""Who is calling, and what that entitles them to."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass, field

from rummy_game.refusals import Refusal


@dataclass(frozen=True)
class Caller:
    """A player, the operator, or else a stranger."""

    player: str | None = None
    is_operator: bool = False
    credential: str = field(default="", repr=False)
    """The digest of the player's token, for checking later that it is still theirs."""
    has_wrong_token: bool = False
    address: str = ""
    invite: str | None = field(default=None, repr=False)
    has_hung_up: Callable[[], bool] = lambda: False

    @property
    def name(self) -> str:
        """Empty for a stranger."""
        return self.player or ("operator" if self.is_operator else "")

    @property
    def account(self) -> str:
        """What limits count against. For a wrong token that is its address, to slow guessing."""
        return self.name or self.address

    def check_token(self) -> None:
        """Sending none is allowed."""
        if self.has_wrong_token:
            raise Refusal(
                "unauthorized", "This token is not valid. Send `Authorization: Bearer TOKEN`."
            )

    def check_signed_in(self) -> None:
        self.check_token()
        if not self.name:
            raise Refusal(
                "unauthorized", "Send `Authorization: Bearer TOKEN`, from POST /v1/players."
            )

    def check_operator(self) -> None:
        self.check_signed_in()
        if not self.is_operator:
            raise Refusal("forbidden", "Only the operator may do this.")

    def as_player(self) -> str:
        """The player's id. Anybody else is refused."""
        if self.player is None:
            self.check_signed_in()
            raise Refusal("forbidden", "The operator's token does not play. Use a player's token.")
        return self.player


def same_secret(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())
