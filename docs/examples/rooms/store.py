"""Rooms in SQLite. Every version of a room is kept, so a phone can catch up from any of them."""

import json
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from werkzeug.exceptions import Conflict, NotFound, ServiceUnavailable

Json = dict[str, Any]

MAX_ROOMS = 200
# A room expires this long after its last change.
KEEP_SECONDS = 6 * 3600


class Store:
    def __init__(self, path: str) -> None:
        self.path = path
        self.changed = threading.Condition()
        with self.transaction() as db:
            # `due` is when the relay moves for whoever's turn it is.
            db.executescript("""
                PRAGMA journal_mode = WAL;
                CREATE TABLE IF NOT EXISTS rooms (id PRIMARY KEY, version, due, touched);
                CREATE TABLE IF NOT EXISTS versions (id, version, body, PRIMARY KEY (id, version));
            """)

    def create(self, room: Json) -> None:
        with self.transaction() as db:
            db.execute("INSERT INTO rooms VALUES (?, 0, NULL, ?)", [room["id"], time.time()])
            if db.execute("SELECT count(*) FROM rooms").fetchone()[0] > MAX_ROOMS:
                raise ServiceUnavailable("All the rooms are in use. Try again later.")
            db.execute("INSERT INTO versions VALUES (?, 0, ?)", [room["id"], json.dumps(room)])

    def save(self, room: Json, due: float | None) -> None:
        """Keep `room` as the version after the one that it was read as."""
        id, version = room["id"], room["version"] + 1
        with self.transaction() as db:
            # Of two changes that race, the second finds that the version has moved on.
            claim = (
                "UPDATE rooms SET version = ?, due = ?, touched = ? WHERE id = ? AND version = ?"
            )
            if not db.execute(claim, [version, due, time.time(), id, version - 1]).rowcount:
                raise Conflict("The game has moved on.")
            body = json.dumps(room | {"version": version})
            db.execute("INSERT INTO versions VALUES (?, ?, ?)", [id, version, body])
            db.execute("DELETE FROM versions WHERE id = ? AND version < ?", [id, room["began"]])
        with self.changed:
            self.changed.notify_all()

    def latest(self, id: str) -> Json:
        query = "SELECT body FROM rooms JOIN versions USING (id, version) WHERE id = ?"
        for (body,) in self.rows(query, id):
            return dict(json.loads(body))
        raise NotFound("There is no such room. It may have expired.")

    def after(self, id: str, version: int, patience: float) -> list[Json]:
        """The versions after this one, waiting up to `patience` seconds for there to be any."""
        query = "SELECT body FROM versions WHERE id = ? AND version > ? ORDER BY version"
        with self.changed:
            rows = self.changed.wait_for(lambda: self.rows(query, id, version), patience)
        return [json.loads(body) for (body,) in rows]

    def seconds_left(self, id: str, version: int) -> float | None:
        query = "SELECT due - ? FROM rooms WHERE id = ? AND version = ?"
        return next((left for (left,) in self.rows(query, time.time(), id, version)), None)

    def overdue(self) -> list[Json]:
        query = "SELECT body FROM rooms JOIN versions USING (id, version) WHERE due <= ?"
        return [json.loads(body) for (body,) in self.rows(query, time.time())]

    def restart_clocks(self, due: float) -> None:
        self.rows("UPDATE rooms SET due = ? WHERE due IS NOT NULL", due)

    def expire(self) -> None:
        with self.transaction() as db:
            if db.execute(
                "DELETE FROM rooms WHERE touched < ?", [time.time() - KEEP_SECONDS]
            ).rowcount:
                db.execute("DELETE FROM versions WHERE id NOT IN (SELECT id FROM rooms)")

    def rows(self, query: str, *values: Any) -> list[Any]:
        with self.transaction() as db:
            return db.execute(query, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self.path)) as db, db:
            yield db
