"""Who is calling, and what that entitles them to."""

import hmac
from collections.abc import Callable

from msgspec import Struct

from rummy_refusals import Refusal


class Caller(Struct, frozen=True):
    """A player, an app, the operator, or else a stranger."""

    player: str | None = None
    is_operator: bool = False
    credential: str = ""
    """The digest of the player's token, for checking later that it is still theirs."""
    app: str | None = None
    is_of_an_app: bool = False
    token: str = ""
    """The token as it was sent, valid or not."""
    has_wrong_token: bool = False
    is_suspended: bool = False
    address: str = ""
    invite: str | None = None
    share: str | None = None
    has_hung_up: Callable[[], bool] = lambda: False

    def __repr__(self) -> str:
        """Leaves out the token and the other secrets."""
        return f"Caller({self.name!r})"

    @property
    def name(self) -> str:
        """The player's or app's id, or "operator". Empty for a stranger."""
        return self.player or self.app or ("operator" if self.is_operator else "")

    @property
    def account(self) -> str:
        """What limits count against: the caller's name, or else their address.

        A wrong token counts against its address, which slows guessing.
        """
        return self.name or self.address

    @property
    def shares_its_address(self) -> bool:
        """Whether the caller's address is limited as well as their account.

        An app's players are exempt, because all of them may call from the app's address.
        """
        return not (self.is_operator or self.app or self.is_of_an_app)

    @property
    def payer(self) -> str:
        """Who is charged when a limit must not grow with new sign-ups: usually the address."""
        return self.address if self.shares_its_address else self.name

    def check_token(self) -> None:
        """Refuse a wrong token. Sending no token is allowed."""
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
            whose = "An app's" if self.app else "The operator's"
            raise Refusal("forbidden", f"{whose} token does not play. Use a player's token.")
        return self.player

    def as_host(self) -> str:
        """The id of the player or app. Only those two can host tables and have a feed."""
        return self.app or self.as_player()

    def as_app(self) -> str:
        if self.app is None:
            self.check_signed_in()
            raise Refusal("forbidden", "Only an app may do this.")
        return self.app

    def check_may_write(self) -> None:
        if self.is_suspended:
            raise Refusal("forbidden", "You are suspended: you can read, and nothing else.")


def same_secret(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())
