"""The bodies of requests about tournaments."""

from typing import Any, ClassVar, get_args

from marshmallow import fields, post_load, validate

from rummy_game.events import Visibility
from rummy_game.lobby import MAX_TURN_SECONDS
from rummy_game.rulesets import RULESETS
from rummy_game.schema_types import RulesetId
from rummy_proof.views.tournaments import TournamentFormat
from rummy_service.actions.tournaments.running import NamedTournament, NewEntry
from rummy_service.http.schemas.bodies import AskedOptions
from rummy_service.http.schemas.fields import (
    BuildingObject,
    Flag,
    JsonObject,
    MomentField,
    Text,
    one_of,
    player_id,
    whole,
)
from rummy_tournament.events import Format
from rummy_tournament.terms import MOST_ENTRIES, MOST_ROUNDS, NewTournament


class TournamentGameRequest(JsonObject):
    """The settings of every game, as for a table."""

    ruleset = fields.String(required=True, metadata={"shape": RulesetId})
    seats = whole(1)
    """Defaults as for a table, except that `round_robin` gets two sides."""
    options = fields.Dict(metadata={"shape": AskedOptions})
    turn_seconds = whole(1, MAX_TURN_SECONDS)
    """There is always a clock. The default is 60."""
    rated = Flag()


class TournamentRequest(JsonObject):
    format = one_of(get_args(Format), TournamentFormat, required=True)
    """`round_robin` needs tables of two sides."""
    game = fields.Nested(TournamentGameRequest, required=True)
    rounds = whole(1, MOST_ROUNDS, allow_none=True)
    """`swiss` needs it, and no other format takes it."""
    name = Text(64, allow_none=True)
    """At most 64 characters. It is not part of the record."""
    visibility = one_of(["private", "public"], Visibility)
    """The default is `private`."""
    starts_at = MomentField(allow_none=True, metadata={"shape": str})
    """An ISO 8601 time. The default time zone is UTC. If there are not two entries by then, the
    tournament is cancelled. Null, the default, waits for the director."""
    show_seconds = whole(5)
    """The time to sit down at a new table: up to a day, or one turn's time if that is longer. The
    default is 120."""
    break_seconds = whole(0, allow_none=True)
    """The time between rounds. The default is 30. Null waits for the director."""
    most_entries = whole(2, MOST_ENTRIES)
    """The default is the most allowed: 31 for `round_robin`, and otherwise 1,000."""

    example: ClassVar = {"format": "swiss", "rounds": 3, "game": {"ruleset": next(iter(RULESETS))}}

    @post_load
    def build(self, data: dict[str, Any], **_: Any) -> NamedTournament:
        name, game = data.pop("name", None), data.pop("game")
        return NamedTournament(NewTournament(**game, **data), name)


class TournamentName(JsonObject):
    name = Text(64, required=True, allow_none=True)
    """At most 64 characters. Null erases it."""


class EntryRequest(BuildingObject):
    invite = fields.String(allow_none=True)
    """Needed for a private tournament, except by its director."""
    partners = fields.List(player_id(), validate=validate.Length(max=16))
    """Where the game has partners: the others of your side. The entry stands once each of you has
    named all the others."""

    builds = NewEntry
