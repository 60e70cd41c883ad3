"""Ratings for each ruleset: a projection of the rated games, in the order in which they ended.

Each result stores its player's skill after that game. A ruleset's bookmark is the first game that
still has to be rated, so a game that arrives late just moves the bookmark back. Every writer holds
the bookmark's lock.
"""

from collections.abc import Iterable
from functools import partial
from itertools import groupby
from typing import Final, TypeAlias

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Double,
    Index,
    Integer,
    String,
    Table,
    TextClause,
    bindparam,
    delete,
    insert,
    select,
    text,
    tuple_,
    union,
    update,
)

from rummy_events.games.aggregate import GameAggregate
from rummy_events.projections.bradley_terry import Skill
from rummy_events.projections.skill import Places, after_a_game, places_at, sides_at
from rummy_events.store.archive.database import Database, upsert
from rummy_events.store.archive.tables import SCHEMA
from rummy_events.store.projection import Projection
from rummy_proof import times
from rummy_proof.chain.fold import RecordedGame

# These conditions hold for every row. A query includes one to select the matching partial index.
IN_ORDER_OF_ENDING: Final = text("ended >= 0")
IN_ORDER_OF_RATING: Final = text("games >= 0")


def _only_for(condition: TextClause, name: str, *columns: str) -> Index:
    """A partial index. No planner can choose it for a query that lacks the condition."""
    return Index(name, *columns, sqlite_where=condition, postgresql_where=condition)


RESULTS: Final = Table(
    "results",
    SCHEMA,
    Column("game", String, primary_key=True),
    Column("player", String, primary_key=True),
    Column("ruleset", String, nullable=False),
    Column("ended", BigInteger, nullable=False),
    Column("place", Integer),
    Column("side", Integer),
    Column("mu", Double),
    Column("sigma", Double),
    Column("games", Integer),
    _only_for(IN_ORDER_OF_ENDING, "results_in_order", "ruleset", "ended", "game"),
    _only_for(text("games IS NOT NULL"), "results_by_player", "player", "ruleset", "ended", "game"),
)
"""Each person's place in a rated game and, once it is worked out, their skill after it."""

RATINGS: Final = Table(
    "ratings",
    SCHEMA,
    Column("player", String, primary_key=True),
    Column("ruleset", String, primary_key=True),
    Column("hundredths", Integer, nullable=False),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("games", Integer, nullable=False),
    _only_for(IN_ORDER_OF_RATING, "ratings_in_order", "ruleset", "hundredths", "player"),
)

BOOKMARKS: Final = Table(
    "bookmarks",
    SCHEMA,
    Column("ruleset", String, primary_key=True),
    Column("ended", BigInteger),
    Column("game", String),
)
"""The first of a ruleset's results that is still to be rated. Null when none is."""

_Mark: TypeAlias = tuple[int, str]

# SQLite has one writer at a time, so a transaction is kept short.
_BATCH: Final = 50
_ORDER: Final = (RESULTS.c.ended, RESULTS.c.game)
_SKILL: Final = (RATINGS.c.mu, RATINGS.c.sigma, RATINGS.c.games)
_LATEST: Final = (
    select(RESULTS.c.mu, RESULTS.c.sigma, RESULTS.c.games)
    .where(RESULTS.c.player == bindparam("player"), RESULTS.c.ruleset == bindparam("ruleset"))
    .where(RESULTS.c.games.is_not(None))
    .order_by(*(each.desc() for each in _ORDER))
    .limit(1)
)
_LATEST_BEFORE: Final = _LATEST.where(
    tuple_(*_ORDER) < tuple_(*(bindparam(each.name, type_=each.type) for each in _ORDER))
)
_KEEP: Final = update(RESULTS).where(
    RESULTS.c.game == bindparam("of_game"), RESULTS.c.player == bindparam("of_player")
)


class Ratings(Projection[RecordedGame]):
    follows, kept_in = GameAggregate.name, "archive"

    def __init__(self, database: Database) -> None:
        self._database = database

    def is_changed_by(self, before: RecordedGame, after: RecordedGame) -> bool:
        return after.table.is_over

    def update(self, head: RecordedGame) -> None:
        """Store the game's result, if it counts, for `catch_up` to rate."""
        if places := places_at(head.table):
            self._database.run(partial(_replace, head, places))

    def rebuild(self, head: RecordedGame) -> None:
        """This also forgets a result that the game no longer has, as after a restore."""
        if head.table.setup.rated:
            self._database.run(partial(_replace, head, places_at(head.table)))

    def catch_up(self) -> int:
        """Rate a batch of waiting games in each ruleset. Returns how many rulesets had any."""
        due = self._database.rows(select(BOOKMARKS.c.ruleset).where(BOOKMARKS.c.game.is_not(None)))
        for (ruleset,) in due:
            self._database.run(partial(_rate_some, ruleset))
        return len(due)

    def finish_rebuild(self) -> None:
        """Rate every result again, from the first. Old ratings stay until new ones replace them."""
        rulesets = union(select(RESULTS.c.ruleset), select(RATINGS.c.ruleset))
        for (ruleset,) in self._database.rows(rulesets):
            self._database.run(partial(_start_over, ruleset))
        while self.catch_up():
            pass

    def of_player(self, player: str) -> dict[str, Skill]:
        """The player's skill, by ruleset."""
        query = select(RATINGS.c.ruleset, *_SKILL).where(RATINGS.c.player == player)
        return {ruleset: Skill(*skill) for ruleset, *skill in self._database.rows(query)}

    def best(self, ruleset: str, below: tuple[int, str] | None, count: int) -> dict[str, Skill]:
        """A page of the leaderboard, best first.

        The page starts after `below`, which is a rating in hundredths and its player.
        """
        order = (RATINGS.c.hundredths, RATINGS.c.player)
        query = (
            select(RATINGS.c.player, *_SKILL).filter_by(ruleset=ruleset).where(IN_ORDER_OF_RATING)
        )
        query = query.where(tuple_(*order) < below) if below else query
        rows = self._database.rows(query.order_by(*(each.desc() for each in order)).limit(count))
        return {player: Skill(*skill) for player, *skill in rows}


def _replace(game: RecordedGame, places: Places, db: Connection) -> None:
    ruleset, ended = game.table.setup.ruleset, times.epoch_milliseconds(game.at)
    is_its, mark = RESULTS.c.game == game.id, _lock(db, ruleset)
    old = db.execute(select(RESULTS.c.player, RESULTS.c.place, RESULTS.c.ended).where(is_its)).all()
    if set(map(tuple, old)) == {(*each, ended) for each in places.items()}:
        return
    db.execute(delete(RESULTS).where(is_its))
    for player, place in places.items():
        row = {"game": game.id, "player": player, "ruleset": ruleset, "ended": ended}
        db.execute(
            insert(RESULTS), {**row, "place": place, "side": sides_at(game.table).get(player)}
        )
    _publish(db, ruleset, (row.player for row in old))
    earliest = min([ended, *(row.ended for row in old)]), game.id
    _move_bookmark(db, ruleset, min(earliest, mark or earliest))


def _start_over(ruleset: str, db: Connection) -> None:
    _lock(db, ruleset)
    played = select(RESULTS.c.player).where(RESULTS.c.ruleset == ruleset)
    db.execute(delete(RATINGS).where(RATINGS.c.ruleset == ruleset, RATINGS.c.player.not_in(played)))
    _move_bookmark(db, ruleset, (0, ""))


def _rate_some(ruleset: str, db: Connection) -> None:
    if not (mark := _lock(db, ruleset)):
        return
    waiting = select(*_ORDER).where(
        IN_ORDER_OF_ENDING, RESULTS.c.ruleset == ruleset, tuple_(*_ORDER) >= mark
    )
    games = db.execute(waiting.distinct().order_by(*_ORDER).limit(_BATCH + 1)).all()
    in_batch = RESULTS.c.game.in_([each.game for each in games[:_BATCH]])
    rows = db.execute(select(RESULTS).where(in_batch).order_by(*_ORDER)).all()
    skills, since = {}, {"ruleset": ruleset, "ended": mark[0], "game": mark[1]}
    for player in {row.player for row in rows}:
        skills[player] = Skill(
            *db.execute(_LATEST_BEFORE, {**since, "player": player}).first() or ()
        )
    for game, grouped in groupby(rows, lambda row: row.game):
        results = list(grouped)
        sides = {row.player: row.side for row in results if row.side is not None}
        skills |= (new := after_a_game(skills, {row.player: row.place for row in results}, sides))
        db.execute(_KEEP, [{"of_game": game, "of_player": x, **new[x]._asdict()} for x in new])
    _publish(db, ruleset, skills)
    _move_bookmark(db, ruleset, (games[-1].ended, games[-1].game) if games[_BATCH:] else None)


def _publish(db: Connection, ruleset: str, players: Iterable[str]) -> None:
    """Set each player's rating from their last rated game.

    That way no rating goes back in time while older games are rated again.
    """
    for player in players:
        whose = {"player": player, "ruleset": ruleset}
        db.execute(delete(RATINGS).filter_by(**whose))
        if row := db.execute(_LATEST, whose).first():
            skill = Skill(*row)
            db.execute(
                insert(RATINGS), {**whose, **skill._asdict(), "hundredths": skill.hundredths}
            )


def _lock(db: Connection, ruleset: str) -> _Mark | None:
    """Lock the ruleset's bookmark and return it. Only a write takes a lock in both databases."""
    own = {"ruleset": ruleset}
    lock = upsert(db, BOOKMARKS).values(own).on_conflict_do_update(index_elements=own, set_=own)
    ended, game = db.execute(lock.returning(BOOKMARKS.c.ended, BOOKMARKS.c.game)).one()
    return None if game is None else (ended, game)


def _move_bookmark(db: Connection, ruleset: str, to: _Mark | None) -> None:
    ended, game = to or (None, None)
    db.execute(update(BOOKMARKS).filter_by(ruleset=ruleset).values(ended=ended, game=game))
