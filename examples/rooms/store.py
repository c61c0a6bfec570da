"""Rooms in SQLite. Each version of a game is kept, so a phone can catch up from any of them."""

import json
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

from playing import seconds_for_the_move
from room import Refusal, Room, for_the_store, from_the_store

MAX_ROOMS, MAX_VERSIONS = 200, 2000
# A room expires this long after its last change.
KEEP_SECONDS = 6 * 3600

_LATEST = "rooms JOIN versions USING (id, version)"


class Store:
    def __init__(self, path: str, now: Callable[[], float] = time.time) -> None:
        self.now = now
        self._db, self._lock = sqlite3.connect(path, check_same_thread=False), threading.Lock()
        # One for each room that has a stream, so that a move wakes no other room's.
        self._news: WeakValueDictionary[str, threading.Condition] = WeakValueDictionary()
        # `due` is when the computer moves for whoever's turn it is.
        self._db.executescript("""
            PRAGMA journal_mode = WAL;
            CREATE TABLE IF NOT EXISTS rooms (id PRIMARY KEY, version, due, touched);
            CREATE TABLE IF NOT EXISTS versions (id, version, body, PRIMARY KEY (id, version));
        """)

    def create(self, room: Room) -> None:
        # Of the rooms that were never played in, the first to go are those that nobody joined.
        make_way = f"""
            DELETE FROM rooms WHERE id = (
                SELECT id FROM {_LATEST} WHERE json_extract(body, '$.began') = 0
                ORDER BY version > 0, touched LIMIT 1
            )
        """
        with self._transaction() as db:
            if db.execute("SELECT count(*) FROM rooms").fetchone()[0] >= MAX_ROOMS:
                if not db.execute(make_way).rowcount:
                    raise Refusal(503, "All the rooms are in use. Try again later.")
                _sweep(db)
            db.execute("INSERT INTO rooms VALUES (?, 0, NULL, ?)", [room.id, self.now()])
            _insert(db, room)

    def latest(self, id: str) -> Room:
        for (body,) in self._rows(f"SELECT body FROM {_LATEST} WHERE id = ?", id):
            return from_the_store(json.loads(body))
        raise Refusal(404, "There is no such room. It may have expired.")

    def change(self, id: str, edit: Callable[[Room], Room]) -> Room:
        """Keep what `edit` makes of a room. If it loses a race, it is asked again."""
        while True:
            before = _less_its_news(self.latest(id))
            after = edit(before)
            if after == before or self._save(before, replace(after, version=before.version + 1)):
                return after

    def after(self, id: str, version: int, patience: float) -> list[Room]:
        """The versions after this one, waiting up to `patience` seconds for there to be any."""
        unchanged = "SELECT 1 FROM rooms WHERE id = ? AND version = ?"
        with (news := self._news_of(id)):
            news.wait_for(lambda: not self._rows(unchanged, id, version), patience)
        query = "SELECT body FROM versions WHERE id = ? AND version > ? ORDER BY version"
        return [from_the_store(json.loads(body)) for (body,) in self._rows(query, id, version)]

    def seconds_left(self, id: str, version: int) -> float | None:
        query = "SELECT due - ? FROM rooms WHERE id = ? AND version = ?"
        return next((left for (left,) in self._rows(query, self.now(), id, version)), None)

    def overdue(self) -> dict[str, int]:
        """The version of each room whose time is up, by its id."""
        return dict(self._rows("SELECT id, version FROM rooms WHERE due <= ?", self.now()))

    def postpone(self, seconds: float, id: str | None = None) -> None:
        """Start one room's countdown again, or every room's."""
        query = "UPDATE rooms SET due = ? WHERE due IS NOT NULL AND id = coalesce(?, id)"
        self._rows(query, self.now() + seconds, id)

    def expire(self) -> None:
        oldest = self.now() - KEEP_SECONDS
        with self._transaction() as db:
            if db.execute("DELETE FROM rooms WHERE touched < ?", [oldest]).rowcount:
                _sweep(db)

    def _save(self, before: Room, room: Room) -> bool:
        seconds = seconds_for_the_move(room)
        with self._transaction() as db:
            # Of two changes that race, the second finds that the version has moved on.
            claim = "UPDATE rooms SET version = ?, touched = ? WHERE id = ? AND version = ?"
            if not db.execute(claim, [room.version, self.now(), room.id, before.version]).rowcount:
                return False
            # A friend who joins must not start the countdown again.
            if (room.moved, seconds) != (before.moved, seconds_for_the_move(before)):
                due = None if seconds is None else self.now() + seconds
                db.execute("UPDATE rooms SET due = ? WHERE id = ?", [due, room.id])
            _insert(db, room)
            oldest = max(room.began, room.version - MAX_VERSIONS)
            db.execute("DELETE FROM versions WHERE id = ? AND version < ?", [room.id, oldest])
        with (news := self._news_of(room.id)):
            news.notify_all()
        return True

    def _news_of(self, id: str) -> threading.Condition:
        with self._lock:
            return self._news.setdefault(id, threading.Condition())

    def _rows(self, query: str, *values: Any) -> list[Any]:
        with self._transaction() as db:
            return db.execute(query, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._db:
            yield self._db


def _less_its_news(room: Room) -> Room:
    """The phones have been told of the last move, so the next version must not tell it again."""
    return replace(room, update=room.update and room.update | {"events": []}, moved_for=None)


def _insert(db: sqlite3.Connection, room: Room) -> None:
    body = json.dumps(for_the_store(room))
    db.execute("INSERT INTO versions VALUES (?, ?, ?)", [room.id, room.version, body])


def _sweep(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM versions WHERE id NOT IN (SELECT id FROM rooms)")
