"""Work on whole tables, for upgrades, rebuilds and restores."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, Final

from sqlalchemy import Connection, Table

_BATCH: Final = 50_000


def begin_snapshot(db: Connection) -> None:
    """Every read in the rest of this transaction sees the archive as it was at one moment."""
    if db.dialect.name == "sqlite":
        db.exec_driver_sql("BEGIN")
    else:
        # The level can be set only before a transaction's first query, so a new one is begun.
        db.exec_driver_sql("COMMIT; BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")


def empty(db: Connection, *tables: Table) -> None:
    verb = "DELETE FROM" if db.dialect.name == "sqlite" else "TRUNCATE"
    for table in tables:
        db.exec_driver_sql(f"{verb} {table}")


def replace_rows(db: Connection, table: Table, rows: Iterable[Sequence[object]]) -> None:
    """Replace all of a table's rows.

    They are sorted first, since an index fills faster in order.
    """
    empty(db, table)
    db.exec_driver_sql(f"CREATE TEMPORARY TABLE gathered AS SELECT * FROM {table}")
    driver: Any = db.connection.driver_connection
    remaining = iter(rows)
    while batch := list(islice(remaining, _BATCH)):
        if db.dialect.name == "sqlite":
            marks = ", ".join("?" for _ in table.c)
            driver.executemany(f"INSERT INTO gathered VALUES ({marks})", batch)
        else:
            with driver.cursor().copy("COPY gathered FROM STDIN") as copy:
                for row in batch:
                    copy.write_row(row)
    order = ", ".join(table.primary_key.columns.keys())
    db.exec_driver_sql(f"INSERT INTO {table} SELECT * FROM gathered ORDER BY {order}")
    db.exec_driver_sql("DROP TABLE gathered")
