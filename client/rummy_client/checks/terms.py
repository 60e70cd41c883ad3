"""The table that a player agreed to, to compare with the one that the record sets."""

from collections import Counter
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from rummy_client.checks.findings import Wrong
from rummy_client.errors import NotProvable, TooNew
from rummy_events.views.tables import GameView
from rummy_game import refusals
from rummy_game.events import FORMAT, GameCreated
from rummy_game.lobby import USUAL_TURN_SECONDS, NewGame
from rummy_game.rulesets import REVISIONS, pinned_by
from rummy_game.table import Table


class Terms(Struct):
    setup: GameCreated
    bots: list[str | None]
    """By seat."""
    added_bots: list[str] | None
    """Those that the player has since seated as host. None where somebody else may seat them."""

    def check_setup(self, setup: GameCreated) -> None:
        agreed = asdict(self.setup)
        if self.bots.count(None) < 2:
            # One person alone may always have hints, so a view cannot tell what was set.
            del agreed["hints"]
        for name, value in agreed.items():
            if (found := getattr(setup, name)) != value:
                detail = f"The record sets {name} to {found}, and the player agreed to {value}."
                raise Wrong(1, "wrong_setup", detail)

    def check_bots(self, table: Table, seq: int) -> None:
        others = Counter[str]()
        for number, (seat, bot) in enumerate(zip(table.seats, self.bots, strict=True)):
            if bot and seat.bot != bot:
                raise Wrong(seq, "wrong_setup", f"Seat {number} should have the {bot} bot.")
            if seat.bot and not bot:
                others[seat.bot] += 1
        if self.added_bots is not None and others - Counter(self.added_bots):
            raise Wrong(seq, "wrong_setup", "A bot is seated that the host did not ask for.")


def check_known(view: Any) -> None:
    """Before a view is read, since a newer release may give it another shape."""
    match view:
        case {"format": int(number)} if number > FORMAT:
            raise TooNew(f"it is in format {number}")
        case {"ruleset": str(name), "revision": int(revision)}:
            if (name, revision) not in REVISIONS:
                raise TooNew(f"it is played by revision {revision} of {name[:40]}")
            if view.get("format", 1) == 1:
                raise NotProvable("This table is of format 1, which has no signed seats.")


def asked_for(asked: NewGame, host: str, created: GameView) -> Terms:
    """Only the revision and the commitment are the server's to choose. The defaults are not."""
    _check_options_known(created)
    if not (ruleset := REVISIONS.get((asked.ruleset, created.revision))):
        raise NotProvable(f"The server set a table of {created.ruleset}, not {asked.ruleset}.")
    try:
        seats, options = ruleset.settle_seats(asked.seats), ruleset.settle_options(asked.options)
    except refusals.Refusal as refusal:
        raise TooNew(f"the server allows what this release does not ({refusal.detail})") from None
    people, clock = seats - len(asked.bots), asked.turn_seconds
    if clock == "usual":
        clock = USUAL_TURN_SECONDS if people > 1 else None
    setup = GameCreated(
        format=FORMAT,
        ruleset=ruleset.id,
        revision=ruleset.revision,
        seats=seats,
        options=options,
        commitment=created.commitment,
        host=host,
        visibility=asked.visibility,
        turn_seconds=clock,
        practice=None,
        hints=asked.hints,
    )
    return Terms(setup, [*[None] * people, *asked.bots], added_bots=[])


def shown_in(view: GameView) -> Terms:
    if view.practice:
        raise NotProvable("This is a practice table, where the host may choose the cards.")
    _check_options_known(view)
    return Terms(_setup_in(view), [seat.bot for seat in view.seats], added_bots=None)


def _setup_in(view: GameView) -> GameCreated:
    return GameCreated(
        format=FORMAT,
        ruleset=view.ruleset,
        revision=view.revision,
        seats=len(view.seats),
        options=view.options,
        commitment=view.commitment,
        host=view.host,
        visibility=view.visibility,
        turn_seconds=view.turn_seconds,
        practice=None,
        hints=view.hints,
    )


def _check_options_known(view: GameView) -> None:
    try:
        pinned_by(_setup_in(view))
    except refusals.TooNew as error:
        raise TooNew(error.detail.rstrip(".")) from None
