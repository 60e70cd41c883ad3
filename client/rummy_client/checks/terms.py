"""The table that a player agreed to, to compare with the one that the record sets."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

import rummy_refusals
from rummy_client.checks.findings import Wrong
from rummy_client.errors import NotProvable, TooNew
from rummy_game.events import FORMAT, Event, GameCreated, SeatFreed, SeatTaken
from rummy_game.lobby import MATCH_HOST, NewGame, again, first_bots, setting
from rummy_game.rulesets import REVISIONS, pinned_by, with_extensions
from rummy_game.table import Table
from rummy_proof.chain.game_records import GameRecord
from rummy_proof.views.tables import GameView
from rummy_tournament.games import ruleset_of, table_for
from rummy_tournament.state import Tournament


class Terms(Struct):
    setup: GameCreated
    bots: list[str | None]
    """The bot's level in each seat, or None for a person's seat."""
    role: Literal["host", "app", "guest", "entrant"] = "guest"
    """A `host` knows of every bot and every freed seat. A player whose `app` set the table knows
    which bots came with it. A `guest` knows only what the table showed. An `entrant` in a
    tournament knows who belongs in each seat."""
    changes: list[str | int] = []
    """The host's changes that the player made or accepted: a bot's level, or a seat to free."""

    def check_setup(self, setup: GameCreated) -> None:
        agreed = asdict(self.setup)
        # A view does not show a reservation that has ended, so the record may have more than were
        # agreed. `check_seats` checks those when the table is full.
        for seat, player in enumerate(agreed.pop("players")):
            if player and player != setup.reserved_for(seat):
                raise Wrong(1, "wrong_setup", f"Seat {seat} should be reserved for {player}.")
        if self.bots.count(None) < 2:
            # One person alone may always have hints, so a view cannot tell what was set.
            del agreed["hints"]
        if self.setup.practice and self.role == "guest":
            # A view does not show which hand of an earlier game a practice table repeats.
            del agreed["played_as"]
        for name, value in agreed.items():
            if (found := getattr(setup, name)) != value:
                detail = f"The record sets {name} to {found}, and the player agreed to {value}."
                raise Wrong(1, "wrong_setup", detail)

    def sets_the_same_game(self, other: "Terms") -> bool:
        """Compare the setups without reservations and hints, which a view may not show as set."""
        return (
            replace(self.setup, players=other.setup.players, hints=other.setup.hints) == other.setup
        )

    def check_freeing(self, event: SeatFreed, seq: int) -> None:
        if event.by == "clock" and self.setup.host != MATCH_HOST:
            raise Wrong(seq, "wrong_setup", "The clock frees a seat only in a quick match.")
        if event.by == "host" and self.role == "entrant":
            raise Wrong(seq, "wrong_setup", "A tournament never frees a seat.")
        if event.by == "host" and self.setup.host == MATCH_HOST:
            raise Wrong(seq, "wrong_setup", "A quick match has no host to free a seat.")

    def check_seats(self, table: Table, freed: Collection[int], seq: int) -> None:
        """Check a full table's reservations and bots. A freed seat need not keep its agreed bot."""
        for number, seat in enumerate(table.seats):
            bot = None if number in freed else self.bots[number]
            if seat.reserved_for not in (None, self.setup.reserved_for(number)):
                raise Wrong(seq, "wrong_setup", f"Seat {number} should not have been reserved.")
            if bot and seat.bot != bot:
                raise Wrong(seq, "wrong_setup", f"Seat {number} should have the {bot} bot.")
            if self.role == "entrant" and seat.player != self.setup.reserved_for(number):
                raise Wrong(seq, "wrong_setup", f"The tournament gave seat {number} to another.")
            if seat.bot and not bot and self.setup.host == MATCH_HOST:
                raise Wrong(seq, "wrong_setup", "A quick match has no host to seat a bot.")

    def check_first_bots(self, records: Sequence[GameRecord]) -> None:
        """Check the bots that the table was created with.

        This is skipped for a guest, who may have first seen the table after the host changed it.
        """
        if self.role == "guest":
            return
        for event in (each.event for each in records[1 : records[0].last]):
            if isinstance(event, SeatTaken) and event.bot not in self.bots[event.seat :][:1]:
                raise Wrong(1, "wrong_setup", "The table came with a bot that was not asked for.")

    def unknown_changes(
        self, events: Iterable[Event], replaced: Collection[int]
    ) -> Iterator[SeatTaken | SeatFreed]:
        """The host's changes among `events` that the player has not agreed to.

        A host must know of every change. Anybody else is asked only about the seats in which a bot
        that they saw has been `replaced`.
        """
        agreed = Counter(self.changes)
        for event in events:
            match event:
                case SeatTaken(bot=str()) | SeatFreed(by="host"):
                    agreed[change := change_in(event)] -= 1
                    if agreed[change] < 0 and (self.role == "host" or change in replaced):
                        yield event


def change_in(event: SeatTaken | SeatFreed) -> str | int:
    return event.bot if isinstance(event, SeatTaken) and event.bot else event.seat


def check_known(view: Any) -> None:
    """Refuse a game that this client cannot check.

    Call this before parsing the view, because a newer release may give it another shape.
    """
    match view:
        case {"format": int(number)} if number > FORMAT:
            raise TooNew(f"it is in format {number}")
        case {"ruleset": str(name), "revision": int(revision)}:
            if (name, revision) not in REVISIONS:
                raise TooNew(f"it is played by revision {revision} of {name[:40]}")
            if view.get("format", 1) == 1:
                raise NotProvable("This table is of format 1, which has no signed seats.")


def asked_for(asked: NewGame, host: str, created: GameView) -> Terms:
    """The terms of a table that the player asked for.

    Only the revision and the commitment come from the server. The client fills in defaults itself.
    """
    _check_options_known(created)
    if not (ruleset := REVISIONS.get((asked.ruleset, created.revision))):
        raise NotProvable(f"The server set a table of {created.ruleset}, not {asked.ruleset}.")
    try:
        setup = setting(with_extensions(ruleset), asked, host, created.commitment)
        return Terms(setup, _first_bots(setup, asked), role="host")
    except rummy_refusals.Refusal as refusal:
        raise TooNew(f"the server allows what this release does not ({refusal.detail})") from None


def of_a_match(ruleset: str, seats: int | None, offered: GameView) -> Terms:
    """The terms of a quick match: public and rated, with default options and no bots."""
    asked = NewGame(ruleset, seats or len(offered.seats), visibility="public", rated=True)
    return asked_for(asked, MATCH_HOST, offered)


def of_a_rematch(old: Table, offered: GameView) -> Terms:
    return asked_for(again(old), old.setup.host, offered)


def of_a_tournament(tournament: Tournament, offered: GameView) -> Terms:
    """The terms that follow from the tournament's record. Only the commitment is the table's."""
    asked = table_for(tournament, offered.id)
    setup = setting(ruleset_of(tournament), asked, tournament.id, offered.commitment)
    return Terms(setup, _first_bots(setup, asked), role="entrant")


def _first_bots(setup: GameCreated, asked: NewGame) -> list[str | None]:
    bots = {each.seat: each.bot for each in first_bots(setup, asked.bots)}
    return [bots.get(seat) for seat in range(setup.seats)]


def shown_in(view: GameView, may_be_practice: bool = False) -> Terms:
    if view.practice and not may_be_practice:
        raise NotProvable(
            "This is a practice table, where the host may choose the cards. To sit there all the "
            "same, join with practice=True."
        )
    _check_options_known(view)
    return Terms(_setup_in(view), [seat.bot for seat in view.seats])


def of_another_device(view: GameView) -> Terms:
    """What is shown of a table at which another device sat down.

    The record is not held to these terms. That device checked its own before it signed the reveal.
    """
    _check_options_known(view)
    return Terms(_setup_in(view), [None] * len(view.seats))


def _setup_in(view: GameView) -> GameCreated:
    ruleset = REVISIONS.get((view.ruleset, view.revision))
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
        practice=view.practice,
        hints=view.hints,
        rated=view.rated,
        players=tuple(seat.reserved_for for seat in view.seats),
        extended=bool(ruleset and ruleset.extends),
    )


def _check_options_known(view: GameView) -> None:
    try:
        pinned_by(_setup_in(view))
    except rummy_refusals.TooNew as error:
        raise TooNew(error.detail.rstrip(".")) from None
