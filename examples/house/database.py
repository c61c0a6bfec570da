"""The tables and their transactions, on SQLite or PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import sqlalchemy as sql
from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, Table, Text
from sqlalchemy.exc import OperationalError

metadata = sql.MetaData()

# Every Update is kept and none is changed, since they are the evidence in a dispute.
updates = Table(
    "updates",
    metadata,
    Column("game", Text, primary_key=True),
    Column("step", Integer, primary_key=True),
    Column("body", Text),
)
games = Table(
    "games",
    metadata,
    Column("game", Text, primary_key=True),
    Column("started", Text),
    Column("ended", Text),
    Column("outcome", Text),
    Column("currency", Text),
    Column("chip_value", BigInteger),
)
ledger = Table(
    "ledger",
    metadata,
    Column("game", Text, primary_key=True),
    Column("account", Text, primary_key=True),
    Column("name", Text),
    Column("paid_in", BigInteger),
    Column("paid_out", BigInteger),
)
# A seed that has served one game may be known, and then protects nobody.
hashes = Table("hashes", metadata, Column("hash", Text, primary_key=True))
deals = Table(
    "deals",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("game", Text, unique=True),
    Column("public_key", Text, index=True),
    # When the house stops waiting, by its own clock. Null once the game has ended.
    Column("due", Double, index=True),
)
seats = Table(
    "seats",
    metadata,
    Column("game", Text, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("account", Text, index=True),
    Column("name", Text),
    Column("paid_in", BigInteger),
    Column("seed", Text),
    Column("has_declined", Boolean, default=False),
)
lobby = Table(
    "lobby",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("account", Text, unique=True),
    Column("name", Text),
    Column("seed_hash", Text),
    Column("terms", Text),
    Column("last_asked", Double),
)
# One row. `seconds` counts only the time in which the house and the service were both up.
clock = Table("clock", metadata, Column("seconds", Double), Column("last_tick", Double))


class Database:
    def __init__(self, address: str) -> None:
        url = (
            sql.make_url(address)
            if "://" in address
            else sql.URL.create("sqlite", database=address)
        )
        self.is_sqlite = url.get_backend_name() == "sqlite"
        waiting = {"timeout": 20} if self.is_sqlite else {"connect_timeout": 10}
        # A seed must not reach the log in an error's text.
        self.engine = sql.create_engine(
            url, connect_args=waiting, pool_pre_ping=True, hide_parameters=True
        )
        if self.is_sqlite:
            # So that reading never holds up writing. It fails if another process is doing it.
            with self.engine.connect() as db, suppress(OperationalError):
                db.exec_driver_sql("PRAGMA journal_mode = WAL")

    @contextmanager
    def reading(self) -> Iterator[sql.Connection]:
        """One snapshot, however many queries are made."""
        snapshot = "BEGIN" if self.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        with self.engine.begin() as db:
            db.exec_driver_sql(snapshot)
            yield db

    @contextmanager
    def writing(self) -> Iterator[sql.Connection]:
        """Writers take turns, so what one has read stays true until it commits."""
        turn = "BEGIN IMMEDIATE" if self.is_sqlite else "SELECT pg_advisory_xact_lock(4275)"
        with self.engine.begin() as db:
            db.exec_driver_sql(turn)
            yield db
