"""Made-up listings, and an archive that holds them as release 0.2.0 did."""

from itertools import islice

import msgspec
from alembic import command
from alembic.config import Config
from sqlalchemy import column, create_engine, insert, table

from rummy_events.projections.listing import Listing, Sitter
from rummy_events.store.redis import keys
from rummy_proof import times

START = "2026-01-01T00:00:00.000Z"


def made_up(number, host, players, *, status="finished", ruleset="gin", public=False, **more):
    """Two games are created each second. The first seat wins."""
    at = times.later(START, number // 2)
    seats = tuple(Sitter(x, None, (number + n) % 7 == 0, 10 + n) for n, x in enumerate(players))
    return Listing(
        id=f"{number * 0x9E3779B97F4A7C15 % 2**64:016x}",
        seq=600,
        created_at=at,
        status=status,
        ruleset=ruleset,
        options={"target": 500},
        visibility="public" if public else "private",
        turn_seconds=120,
        host=host,
        seats=seats,
        winners=(0,) if status == "finished" else (),
        at=at,
        **{"practice": False, **more},
    )


def make_released_archive(url, store, listings):
    """In an empty database. Its `members` stay empty, since the upgrade only drops them."""
    engine, listings = (
        create_engine(url.replace("postgresql:", "postgresql+psycopg:")),
        iter(listings),
    )
    with engine.begin() as db:
        config = Config(attributes={"connection": db})
        config.set_main_option("script_location", "rummy_events:migrations")
        command.upgrade(config, "4")
        identity = store.get(keys.ARCHIVE()).decode()
        db.execute(insert(table("identity", column("id"))).values(id=identity))
        while rows := [_row(each) for each in islice(listings, 5000)]:
            db.execute(insert(table("games", *map(column, rows[0]))), rows)
    engine.dispose()


def _row(game):
    same = {
        name: getattr(game, name) for name in ("id", "seq", "status", "ruleset", "host", "series")
    }
    is_public, listing = game.visibility == "public", msgspec.json.encode(game)
    return {**same, "created": game.place[0], "is_public": is_public, "listing": listing}
