"""The table that a player agreed to, to compare with the one that the record sets."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

import rummy_refusals
from rummy_client.checks.findings import Wrong
from rummy_client.errors import NotProvable, TooNew
from rummy_game.events import FORMAT, GameCreated, SeatFreed, SeatTaken
from rummy_game.lobby import MATCH_HOST, USUAL_TURN_SECONDS, NewGame, again, seats_for_bots
from rummy_game.rulesets import REVISIONS, pinned_by
from rummy_game.table import Table
from rummy_proof.chain.game_records import GameRecord
from rummy_proof.views.tables import GameView


class Terms(Struct):
    setup: GameCreated
    bots: list[str | None]
    """The bot's level in each seat, or None for a person's seat."""
    added_bots: list[str] | None
    """The bots that the player has since added as host. None if somebody else may add bots."""
    freed: list[int] = []
    """The seats that the player has since freed as host."""
    is_own_apps: bool = False
    """Whether the player's app set the table, and so knows which bots came with it."""

    def check_setup(self, setup: GameCreated) -> None:
        agreed = asdict(self.setup)
        # A view does not show a reservation that has ended, so the record may have more than were
        # agreed. `check_seats` checks those when the table is full.
        for seat, player in enumerate(agreed.pop("players")):
            if player and player != _reserved(setup, seat):
                raise Wrong(1, "wrong_setup", f"Seat {seat} should be reserved for {player}.")
        if self.bots.count(None) < 2:
            # One person alone may always have hints, so a view cannot tell what was set.
            del agreed["hints"]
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
        if event.by == "host" and self.setup.host == MATCH_HOST:
            raise Wrong(seq, "wrong_setup", "A quick match has no host to free a seat.")

    def check_seats(self, table: Table, freed: Collection[int], seq: int) -> None:
        """Check a full table's reservations and bots. A freed seat need not keep its agreed bot."""
        for number, seat in enumerate(table.seats):
            bot = None if number in freed else self.bots[number]
            if seat.reserved_for not in (None, _reserved(self.setup, number)):
                raise Wrong(seq, "wrong_setup", f"Seat {number} should not have been reserved.")
            if bot and seat.bot != bot:
                raise Wrong(seq, "wrong_setup", f"Seat {number} should have the {bot} bot.")
            if seat.bot and not bot and self.setup.host == MATCH_HOST:
                raise Wrong(seq, "wrong_setup", "A quick match has no host to seat a bot.")

    def check_first_bots(self, records: Sequence[GameRecord]) -> None:
        """Check the bots that the table was created with.

        This is skipped for a guest, who may have first seen the table after the host changed it.
        """
        if self.added_bots is None and not self.is_own_apps:
            return
        for event in (each.event for each in records[1 : records[0].last]):
            if isinstance(event, SeatTaken) and event.bot not in self.bots[event.seat :][:1]:
                raise Wrong(1, "wrong_setup", "The table came with a bot that was not asked for.")

    def unknown_changes(
        self, records: Sequence[GameRecord], seal: str
    ) -> Iterator[SeatTaken | SeatFreed]:
        """The host's recorded changes that the player has not agreed to.

        A player who is the host must know of every change. A guest is asked only about bots that
        they saw and that have since been replaced.
        """
        is_host, replaced = self.added_bots is not None, self._replaced_bots(records, seal)
        bots, freed = Counter(self.added_bots), Counter(self.freed)
        for event in (each.event for each in records[records[0].last :]):
            if isinstance(event, SeatTaken) and event.bot and is_host:
                bots[event.bot] -= 1
                if bots[event.bot] < 0:
                    yield event
            elif isinstance(event, SeatFreed) and event.by == "host":
                freed[event.seat] -= 1
                if freed[event.seat] < 0 and (is_host or event.seat in replaced):
                    yield event

    def _replaced_bots(self, records: Sequence[GameRecord], seal: str) -> set[int]:
        """The seats that the player could see a bot in, and that have another occupant now."""
        seen = {(seat, bot) for seat, bot in enumerate(self.bots) if bot}
        latest: dict[int, str | None] = {}
        has_sat = False
        for event in (each.event for each in records if isinstance(each.event, SeatTaken)):
            latest[event.seat], has_sat = event.bot, has_sat or event.seal == seal
            if has_sat and event.bot:
                seen.add((event.seat, event.bot))
        return {seat for seat, bot in seen if latest.get(seat, bot) != bot}

    def accept(self, change: SeatTaken | SeatFreed) -> None:
        if isinstance(change, SeatFreed):
            self.freed.append(change.seat)
        elif change.bot and self.added_bots is not None:
            self.added_bots.append(change.bot)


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
        seats, options = ruleset.settle_seats(asked.seats), ruleset.settle_options(asked.options)
    except rummy_refusals.Refusal as refusal:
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
        rated=asked.rated,
        players=tuple(asked.players),
    )
    bots = dict(zip(seats_for_bots(seats, asked.players, len(asked.bots)), asked.bots, strict=True))
    return Terms(setup, [bots.get(seat) for seat in range(seats)], added_bots=[])


def of_a_match(ruleset: str, seats: int | None, offered: GameView) -> Terms:
    """The terms of a quick match: public and rated, with default options and no bots."""
    asked = NewGame(ruleset, seats or len(offered.seats), visibility="public", rated=True)
    return asked_for(asked, MATCH_HOST, offered)


def of_a_rematch(old: Table, offered: GameView) -> Terms:
    return asked_for(again(old), old.setup.host, offered)


def shown_in(view: GameView) -> Terms:
    if view.practice:
        raise NotProvable("This is a practice table, where the host may choose the cards.")
    _check_options_known(view)
    return Terms(_setup_in(view), [seat.bot for seat in view.seats], added_bots=None)


def _reserved(setup: GameCreated, seat: int) -> str | None:
    return setup.players[seat] if seat < len(setup.players) else None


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
        rated=view.rated,
        players=tuple(seat.reserved_for for seat in view.seats),
    )


def _check_options_known(view: GameView) -> None:
    try:
        pinned_by(_setup_in(view))
    except rummy_refusals.TooNew as error:
        raise TooNew(error.detail.rstrip(".")) from None
