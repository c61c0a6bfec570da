"""Connections and transactions, on SQLite or PostgreSQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sql
from sqlalchemy.exc import OperationalError

# The longest wait for a connection. A transaction that is silent this long is ended.
WAIT_SECONDS = 5
# Set for each transaction and not for the session, which PgBouncer would hand to someone else.
_LIMITS = f"""
    SELECT set_config('%s', '{WAIT_SECONDS + 1}s', true),
           set_config('idle_in_transaction_session_timeout', '{WAIT_SECONDS}s', true)
"""
# libpq gives up on a server that has acknowledged nothing for four seconds, as in a failover.
_SILENCE = {"keepalives_idle": 1, "keepalives_interval": 1, "keepalives_count": 3}
_SILENCE |= {"tcp_user_timeout": 4000, "connect_timeout": WAIT_SECONDS}


class Database:
    def __init__(self, address: str) -> None:
        is_url = "://" in address
        url = sql.make_url(address) if is_url else sql.URL.create("sqlite", database=address)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        limits = {"timeout": WAIT_SECONDS} if self.is_sqlite else _SILENCE
        options: dict[str, int | None] = {k: v for k, v in limits.items() if k not in url.query}
        if url.get_backend_name() in ("postgres", "postgresql"):
            url = url.set(drivername="postgresql+psycopg")
            # A prepared statement belongs to a session too.
            options["prepare_threshold"] = None
        elif not self.is_sqlite or url.database in (None, "", ":memory:"):
            raise ValueError("it is neither a file nor a postgres:// address")
        # A password can stand in the query as well.
        self.name = url.set(query={}).render_as_string(hide_password=True)
        pool = {"pool_size": 20, "max_overflow": 0, "pool_timeout": WAIT_SECONDS}
        # A seed must not reach the log in an error's text.
        self.engine = sql.create_engine(
            url, connect_args=options, pool_pre_ping=True, hide_parameters=True, **pool
        )
        if self.is_sqlite:
            self._let_readers_pass_writers()

    @contextmanager
    def reading(self) -> Iterator[sql.Connection]:
        """One snapshot, however many queries are made."""
        with self._transaction("BEGIN", "REPEATABLE READ", "lock_timeout") as db:
            yield db

    @contextmanager
    def writing(self) -> Iterator[sql.Connection]:
        """Lock a game or the lobby first. What is read of it then stays true until the commit."""
        # Not `lock_timeout`, which starts again each time that a row passes to another waiter.
        with self._transaction("BEGIN IMMEDIATE", "READ COMMITTED", "statement_timeout") as db:
            yield db

    def at_once(self) -> sql.Connection:
        """Each statement commits by itself, so a process that freezes is left holding no lock."""
        return self.engine.connect().execution_options(isolation_level="AUTOCOMMIT")

    def is_kept_in(self, file: Path) -> bool:
        if not self.is_sqlite:
            return False
        with self.at_once() as db:
            main = db.exec_driver_sql("PRAGMA database_list").all()[0].file
            own = [Path(main + ending) for ending in ("", "-wal", "-shm")]
            return file.exists() and any(each.exists() and file.samefile(each) for each in own)

    def checkpoint(self) -> None:
        """It shuts writers out, since a commit meanwhile can corrupt SQLite before 3.51.3."""
        if self.is_sqlite:
            # The connection comes first: writers who wait for the lock may hold all the others.
            with self.at_once() as db, self.writing():
                db.exec_driver_sql("PRAGMA wal_checkpoint").all()

    def close(self) -> None:
        """After the last process has done this, SQLite's one file holds everything."""
        self.checkpoint()
        self.engine.dispose()

    @contextmanager
    def _transaction(self, on_sqlite: str, isolation: str, limit: str) -> Iterator[sql.Connection]:
        options = {} if self.is_sqlite else {"isolation_level": isolation}
        with self.engine.connect().execution_options(**options) as db, db.begin():
            db.exec_driver_sql(on_sqlite if self.is_sqlite else _LIMITS % limit)
            yield db

    def _let_readers_pass_writers(self) -> None:
        # SQLite's own checkpoints would run beside other writers.
        only_by_hand = "PRAGMA wal_autocheckpoint = 0"
        sql.event.listen(self.engine, "connect", lambda raw, _: raw.execute(only_by_hand))
        try:
            with self.at_once() as db:
                db.exec_driver_sql("PRAGMA journal_mode = WAL").all()
        except OperationalError as error:
            # Busy means that another process is doing the same.
            if getattr(error.orig, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                raise
