"""The reasons for which a request is refused.

The rules and the event store both refuse requests, and neither may import the other.
"""

from typing import Literal, TypeAlias

Code: TypeAlias = Literal[
    "already_seated",
    "bad_signature",
    "cannot_discard_taken_card",
    "card_not_held",
    "contract_not_met",
    "discard_must_be_played",
    "forbidden",
    "game_full",
    "game_not_playing",
    "hand_in_progress",
    "idempotency_key_reused",
    "invalid_declaration",
    "invalid_lay_off",
    "invalid_meld",
    "invalid_request",
    "last_token",
    "not_found",
    "not_in_ruleset",
    "not_ready",
    "not_seated",
    "not_your_turn",
    "quota_reached",
    "rate_limited",
    "stale_view",
    "stock_empty",
    "too_much_deadwood",
    "too_new",
    "unauthorized",
    "wrong_phase",
]


class Refusal(Exception):
    """A refused request, which changes nothing.

    `detail` is shown to the player, so it never says where a hidden card is.
    """

    def __init__(self, code: Code, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail


class TooNew(Refusal):
    """A stream that a newer release wrote. It is not damaged, and is left to that release."""

    def __init__(self, unknown: str, noun: str = "game") -> None:
        super().__init__("too_new", f"This {noun} has {unknown}, which this release does not know.")


def invalid(field: str, reason: str) -> Refusal:
    return Refusal("invalid_request", f"{field}: {reason}")
