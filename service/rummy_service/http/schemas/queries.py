"""Query strings."""

import re
from typing import Annotated, Any, Final, Literal, get_args

from flask import request
from marshmallow import Schema, ValidationError, fields, post_load, pre_load, validate
from msgspec import Meta

from rummy_events.projections.feed import Cursor
from rummy_game.rulesets import RULESETS
from rummy_game.schema_types import RulesetId
from rummy_game.table import Status
from rummy_proof.views.tables import GameStatus
from rummy_proof.views.tournaments import TournamentStatus
from rummy_service.actions.views import SeatOrAll
from rummy_service.http.schemas.fields import (
    LARGEST,
    CardList,
    MomentField,
    Text,
    game_id,
    matching,
    one_of,
    player_or_me,
)
from rummy_tournament import state

# Clients treat every cursor as opaque, whatever it is here.
_OPAQUE: Final = {"shape": str}
_AS_SEEN: Final = {"shape": Annotated[int, Meta(ge=0, le=LARGEST)]}
_BY_CREATION: Final = r"[0-9a-f]{12}-[\w.-]{0,64}\Z"
_RESUME: Final = "Last-Event-ID"
_CURSOR: Final = "^(?:([0-9]{1,18})-([0-9]{1,18})-([0-9]{1,18}))?$"


def number(least: int = 0, **more: Any) -> fields.Integer:
    return fields.Integer(validate=validate.Range(least, LARGEST), **more)


def _pattern(pattern: str) -> object:
    return Annotated[str, Meta(pattern=pattern)]


class Page(Schema):
    longest = 1000

    limit = number(
        1, load_default=LARGEST, metadata={"shape": Annotated[int, Meta(ge=1, le=LARGEST)]}
    )
    """A page holds at most 1,000 items, whatever you ask for."""
    cursor: fields.Field[Any] = number(load_default=0, metadata=_OPAQUE)
    """The `next` of the previous page."""

    @post_load
    def cap(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        """Cap `limit` at the page size. Asking for more is no error: `next` gives the rest."""
        return {**data, "limit": min(data["limit"], self.longest)}


class ShortPage(Page):
    longest = 50


class Rematch(Schema):
    renew = fields.Boolean(load_default=False)
    """If the rematch was cancelled, or one of its people no longer has a seat kept there, set a new
    table in its place. The old game's `rematch` then names the new one."""


class After(Schema):
    after = number(load_default=None, metadata=_AS_SEEN)
    """The last `seq` that you have seen."""


class Waiting(After):
    wait = fields.Float(validate=validate.Range(0), load_default=0)
    """Seconds to wait for an event later than `after`. A request for a view with no `after` waits
    for the game's next event. More than 30 counts as 30."""


class EventsPage(Page, Waiting):
    pass


class StreamQuery(After):
    last_event_id = number(
        data_key=_RESUME, metadata={"place": "header", "shape": _pattern("^[0-9]*$")}
    )
    """The last `seq` that you have seen. It overrides `after`."""

    @pre_load
    def prefer_the_header(self, data: Any, **_: Any) -> Any:
        resume = request.headers.get(_RESUME, "").strip()
        others = {name: value for name, value in data.items() if name != "after"}
        return {**others, _RESUME: resume} if resume else data

    @post_load
    def settle(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        after = data.pop("last_event_id", data["after"] or 0)
        return {**data, "after": after}


class GameStreamQuery(StreamQuery):
    views = fields.Boolean(load_default=False)
    """Also send your `View`, as a message with `event: view` and no `id`. It comes when the stream
    opens, and after each batch that leaves you a move to make or ends the game, unless your own
    request made that batch. It always follows the events that it includes."""


class _CursorField(fields.Field[Cursor | None]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Cursor | None:
        if not (places := re.fullmatch(_CURSOR, value.strip())):
            raise ValidationError("Must be a `next` of the feed.")
        return Cursor(*map(int, places.groups())) if places[0] else None


class FeedStart(Schema):
    after = _CursorField(load_default=None, metadata={"shape": _pattern(_CURSOR)})
    """The `next` of your previous request. If left out, the feed starts with everything that needs
    you now."""


class FeedQuery(FeedStart):
    wait = fields.Float(validate=validate.Range(0), load_default=0)
    """Seconds to wait for a notice. More than 30 counts as 30."""


class FeedStreamQuery(FeedStart):
    last_event_id = fields.String(
        data_key=_RESUME, metadata={"place": "header", "shape": _pattern(_CURSOR)}
    )
    """The last `id` that you received. It overrides `after`."""

    @pre_load
    def prefer_the_header(self, data: Any, **_: Any) -> Any:
        return {"after": request.headers.get(_RESUME, "").strip() or data.get("after", "")}


class GameFilters(Schema):
    status = one_of(get_args(Status), GameStatus, load_default=None)
    ruleset = one_of(RULESETS, RulesetId, load_default=None)
    player = player_or_me(load_default=None)
    """Games that this player hosts, sits in or is invited to. An id, or `me`."""
    opponent = player_or_me(load_default=None)
    """Games in which this player has a seat. If you are a player and leave out `player`, you get
    only your own games."""
    series = Text(64, load_default=None)
    since = MomentField(load_default=None, metadata={"shape": str})
    """Games created at this time or later. Give an ISO 8601 date or time. The default time zone is
    UTC."""
    until = MomentField(load_default=None, metadata={"shape": str})
    """Games created before this time."""


class GamesPage(Page, GameFilters):
    longest = 100

    cursor = matching(_BY_CREATION, "a `next`", load_default="", metadata=_OPAQUE)
    turn = fields.String(validate=validate.OneOf(["mine"]), load_default=None)
    """Games that are waiting for your move, reveal or return."""


class TournamentsPage(Page):
    longest = 100

    cursor = matching(_BY_CREATION, "a `next`", load_default="", metadata=_OPAQUE)
    status = one_of(get_args(state.Status), TournamentStatus, load_default=None)
    player = player_or_me(load_default=None)
    """Tournaments that this player or app directs or has entered. An id, or `me`."""


class ExportsQuery(GameFilters):
    status = one_of(["finished", "cancelled"], Literal["finished", "cancelled"], load_default=None)
    """Both, if left out."""
    after = game_id(load_default=None)
    """The id of the last game that you received whole."""


class LeaderboardPage(Page):
    longest = 100

    ruleset = one_of(RULESETS, RulesetId, required=True)
    cursor = matching(r"-?[0-9]{1,9}_[0-9a-f]{16}\Z", "a `next`", load_default="", metadata=_OPAQUE)


class StandingsQuery(Schema):
    host = player_or_me(required=True)
    """The id of a player or an app, or `me`."""
    series = Text(64, required=True)


class SeriesQuery(Schema):
    series = Text(64, required=True)


class LuckQuery(Schema):
    ruleset = one_of(RULESETS, RulesetId, load_default=None)
    """All rulesets together if left out."""


class FramesPage(Page):
    hand = number(1, load_default=None)
    """All hands if left out."""


class OwnDisputesPage(ShortPage):
    cursor = matching(r"[0-9a-f]{0,64}\Z", "a `next`", load_default="")


class DisputesPage(OwnDisputesPage):
    ruled = fields.Boolean(load_default=False)
    """List the disputes that have a ruling, instead of those that have none."""


class _SeatOrAll(fields.Field[SeatOrAll]):
    pattern = re.compile("^([0-9]{1,3}|all)$")

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> SeatOrAll:
        if not self.pattern.fullmatch(value):
            raise ValidationError("Must be a seat's number, or `all`.")
        return "all" if value == "all" else int(value)


class ViewQuery(Waiting):
    at = number(1, load_default=None)
    """Show the table just after this event. Such a view has no receipt."""
    seat = _SeatOrAll(load_default=None, metadata={"shape": _pattern(_SeatOrAll.pattern.pattern)})
    """Show the table as this seat saw it, or with `all` cards face up. Until a hand has finished,
    you can ask only for your own seat."""


class ChosenCards(Schema):
    cards = CardList(required=True, metadata={"shape": str})
    """Up to 30 of your cards, with commas between them: `5H,6H,JK`."""


class PlayersPage(Page):
    cursor = matching(
        "^([0-9a-f]{16})?$", "the `next` of a page", load_default="", metadata=_OPAQUE
    )
    """The `next` of the previous page."""


class PlayerSearch(PlayersPage):
    name = fields.String(load_default=None, validate=validate.Length(max=200))
    """Any part of the name. Case and accents are ignored."""
    suspended = fields.Boolean(load_default=None)

    @pre_load
    def tidy(self, data: dict[str, str], **_: Any) -> dict[str, str]:
        """A form sends its empty fields too."""
        return {name: tidy for name, value in data.items() if (tidy := " ".join(value.split()))}
